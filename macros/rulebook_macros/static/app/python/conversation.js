// One widget's dealings with Python and with storage. It knows nothing of the page.
import * as storage from "../storage/local.js";
import { ask, newSeed } from "./requests.js";

export class Conversation {
  /** `ui` is the engine's memory of this widget; `home` is the key that it is stored under. */
  constructor({ tool, dom, home, preset, meanings, links }) {
    Object.assign(this, { tool, dom, home, preset, meanings, links, book: tool.split(".")[0] });
    this.returnHome();
  }

  /** While `visiting` a link, nothing is stored under `home`. */
  returnHome() {
    this.ui = storage.readObject(this.home);
    this.visiting = false;
  }

  /** What is typed into a calculator is kept at once, even if Python never arrives. */
  keepTyped({ scope, values }) {
    if (scope !== "inputs" || this.visiting) return;
    this.ui = { ...this.ui, inputs: { ...this.ui.inputs, ...values } };
    storage.write({ [this.home]: JSON.stringify(this.ui) }, this);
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

  /** A tab that the reader did nothing in stores nothing, or it would undo what they did in another. */
  accept(response, events, laterEvents) {
    this.ui = response.ui;
    this.visiting = Boolean(this.ui.shared) || laterEvents.some(({ type }) => type === "link");
    const values = Object.fromEntries(Object.entries(response.writes).map(([key, text]) => [`save:${key}`, text]));
    if (Object.keys(values).length) storage.askToPersist();
    if (events.length && !this.ui.shared)
      values[this.home] = Object.keys(this.ui).length ? JSON.stringify(this.ui) : null;
    storage.write(values, this);
    for (const event of laterEvents) this.keepTyped(event);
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
    const { tool, dom, preset, meanings, links, ui } = this;
    const rulings = storage.readAll(`ruling:${this.book}.`);
    return { op: "widget", tool, dom, preset, meanings, links, ui, events, seed, rulings, snapshots, histories };
  }
}
