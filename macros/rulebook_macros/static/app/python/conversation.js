// One widget's dealings with Python and with storage. It knows nothing of the page.
import { linesOf, newId } from "../storage/database.js";
import * as local from "../storage/local.js";
import * as saves from "../storage/saves.js";
import { tr } from "../words.js";
import { ask, newSeed } from "./requests.js";

// By a save's key: the text that Python last saw, and the fingerprint that it knows that one by.
const remembered = new Map();

/** Python hears every save's name, and asks for any that it needs besides `keys`. Returns those as they were `seen`. */
export async function askWithSaves(book, request, keys, { histories: withHistories = true } = {}) {
  const wanted = new Set(keys.filter((key) => typeof key === "string"));
  for (;;) {
    const seen = await saves.readRecent([...wanted]);
    const [snapshots, histories, fingerprints] = [{}, {}, {}];
    for (const [key, { text }] of seen) {
      if (remembered.get(key)?.text === text) fingerprints[key] = remembered.get(key).fingerprint;
      else if (withHistories) [snapshots[key], histories[key]] = linesOf(text);
      else [snapshots[key]] = linesOf(text);
    }
    const stored = { names: saves.names(book), snapshots, histories, fingerprints };
    const response = await ask({ ...request, book, ...stored, outOfReach: saves.isOutOfReach() }, [book]);
    if (response.refused) throw new Error(response.refused);
    for (const [key, fingerprint] of Object.entries(response.fingerprints ?? {}))
      remembered.set(key, { text: response.writes[key] ?? seen.get(key).text, fingerprint });
    if (!response.need) return { response, seen };
    for (const key of response.need) {
      // A new worker has forgotten every fingerprint.
      if (key in snapshots) throw new Error(tr("A save could not be read."));
      remembered.delete(key);
      wanted.add(key);
    }
  }
}

/** If another tab changes a save meanwhile, the same request is played on its version instead. */
export async function askAndStore(book, request, keys, writer) {
  for (;;) {
    const { response, seen } = await askWithSaves(book, request, keys);
    await saves.lendNumbers(response.numbers, seen);
    if (await saves.write(response.writes, seen, { writer })) return { response, seen };
  }
}

export class Conversation {
  // The sheets that the last answer needed, which the next will probably need too.
  #sheets = [];
  playing = false;

  /** `ui` is the engine's memory of this widget; `home` is the key that it is stored under. */
  constructor({ tool, dom, home, preset, meanings, links }) {
    Object.assign(this, { tool, dom, home, preset, meanings, links, book: tool.split(".")[0] });
    this.returnHome();
  }

  /** While `visiting` a link, nothing is stored under `home`. */
  returnHome() {
    this.ui = local.readObject(this.home);
    this.visiting = false;
  }

  /**
   * What is typed is kept at once, even if Python never arrives. A sheet's edits wait for it under `early`, and `draft`
   * names the save that they will start.
   */
  keepTyped({ scope, values }, started) {
    if (this.visiting || (scope !== "inputs" && (started || !scope.startsWith("/")))) return;
    const { inputs, early } = this.ui;
    const typed =
      scope === "inputs"
        ? { inputs: { ...inputs, ...values } }
        : { early: { ...early, [scope]: { ...early?.[scope], ...values } }, draft: this.ui.draft ?? newId() };
    this.ui = { ...this.ui, ...typed };
    local.write({ [this.home]: JSON.stringify(this.ui) }, this);
  }

  /** The edits that were typed on an earlier visit, and that Python never saw. */
  unsentEdits() {
    return Object.entries(this.ui.early ?? {}).map(([scope, values]) => ({ type: "edit", scope, values }));
  }

  /** The `link` is only made when it is asked for, and so is any `paper` but a sheet's own. */
  async send(events, { link = false, paper } = {}) {
    const { tool, dom, preset, meanings, links, playing } = this;
    const { early: _, ...ui } = this.ui;
    const rulings = local.readAll(`ruling:${this.book}.`);
    const request = {
      op: "widget",
      tool,
      dom,
      preset,
      meanings,
      links,
      link,
      paper,
      playing,
      ui,
      events,
      rulings,
      seed: newSeed(),
    };
    const { response, seen } = await askAndStore(this.book, request, [ui.save, ...this.#sheets], this);
    const place = JSON.stringify(response.ui);
    this.#sheets = [...seen.keys()].filter(
      (key) => !key.startsWith(`${tool}/`) && (place.includes(key) || response.ui.open),
    );
    return response;
  }

  /** A tab that the reader did nothing in stores nothing, or it would undo what they did in another. */
  accept(response, events, laterEvents) {
    this.ui = response.ui;
    this.visiting = Boolean(this.ui.shared) || laterEvents.some(({ type }) => type === "link");
    if (events.length && !this.ui.shared)
      local.write({ [this.home]: Object.keys(this.ui).length ? JSON.stringify(this.ui) : null }, this);
    for (const event of laterEvents) if (event.type === "edit") this.keepTyped(event, true);
  }
}
