// One widget's dealings with Python and with storage. It knows nothing of the page.
import manifest from "./manifest.js";
import { ask, newSeed } from "./python.js";
import * as storage from "./storage.js";

export class Conversation {
  /** `ui` is the engine's memory of this widget; `home` is the key that it is stored under. */
  constructor({ tool, dom, home, preset, root }) {
    Object.assign(this, { tool, dom, home, preset, book: tool.split(".")[0], fragment: null });
    const links = Object.entries(manifest.books[this.book]?.links ?? {});
    this.links = Object.fromEntries(links.map(([name, address]) => [name, root + address]));
    this.returnHome();
  }

  returnHome() {
    this.fragment = null;
    this.ui = storage.readObject(this.home);
  }

  /** Returns whether this link was already open, in which case the reader's changes to it come back. */
  visit(fragment) {
    const last = storage.readObject(`link:${this.tool}`);
    this.fragment = fragment;
    if (last.fragment === fragment) this.ui = last.ui;
    return last.fragment === fragment;
  }

  /** What is typed into a calculator is kept at once, even if Python never arrives. */
  keepTyped({ scope, values }) {
    if (scope !== "inputs" || (this.fragment && !this.ui.shared)) return;
    this.ui = { ...this.ui, inputs: { ...this.ui.inputs, ...values } };
    this.#store({});
  }

  async send(events) {
    const seed = newSeed();
    const whole = new Set([this.ui.save]);
    for (;;) {
      const saves = this.#saves();
      const response = await ask(this.#request(events, seed, saves, whole), [this.book]);
      const now = this.#saves();
      if (response.need) whole.add(response.need);
      else if (response.refused) throw new Error(response.refused);
      // If another tab changed a save meanwhile, the same events are played on its version instead.
      else if (Object.keys(response.writes).every((key) => now[key] === saves[key])) return response;
    }
  }

  accept(response, laterEvents) {
    this.ui = response.ui;
    if (!this.ui.shared) this.fragment = null;
    const saves = Object.entries(response.writes).map(([key, text]) => [`save:${key}`, text]);
    if (saves.length) storage.askToPersist();
    this.#store(Object.fromEntries(saves));
    for (const event of laterEvents) this.keepTyped(event);
  }

  #store(values) {
    const { shared } = this.ui;
    const kept = shared ? { fragment: this.fragment, ui: this.ui } : this.ui;
    const text = Object.keys(kept).length ? JSON.stringify(kept) : null;
    storage.write({ ...values, [shared ? `link:${this.tool}` : this.home]: text }, this);
  }

  #saves() {
    return Object.fromEntries(
      Object.entries(storage.readAll(`save:${this.book}.`)).map(([key, text]) => [`${this.book}.${key}`, text]),
    );
  }

  // A save is a snapshot on one line and its history on the next. Histories are long, so few are sent.
  #request(events, seed, saves, whole) {
    const snapshots = {};
    const histories = {};
    for (const [key, text] of Object.entries(saves)) {
      const end = text.includes("\n") ? text.indexOf("\n") : text.length;
      snapshots[key] = text.slice(0, end);
      if (whole.has(key)) histories[key] = text.slice(end + 1);
    }
    const { tool, dom, preset, links, ui } = this;
    const rulings = storage.readAll(`ruling:${this.book}.`);
    return { op: "widget", tool, dom, preset, links, ui, events, seed, rulings, snapshots, histories };
  }
}
