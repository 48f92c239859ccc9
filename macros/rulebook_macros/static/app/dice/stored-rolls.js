// The one history of rolls, from every page of the site.

import * as storage from "../storage/local.js";

export const KEY = "ui:rolls";
const MOST_ROLLS = 200;
const LONGEST_TEXT = 2000;
// The answer is on screen before any download competes with it.
const KEEP_OFFLINE_AFTER_MS = 500;

const keepOffline = () =>
  import("../storage/offline-copy.js").then(
    ({ wasUsed }) => wasUsed({ withPython: false }),
    () => {},
  );

/** The latest first. */
export function rolls() {
  const stored = storage.readObject(KEY).rolls;
  return Array.isArray(stored) ? stored.filter((roll) => typeof roll?.text === "string") : [];
}

/** Returns the roll's id. Giving that id again rewrites the roll, as when a modifier is added to the same dice. */
export function record(label, text, id = `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`) {
  const page = document.querySelector("h1")?.firstChild?.textContent.trim() ?? "";
  const roll = { id, label, text: text.slice(0, LONGEST_TEXT), page, time: Date.now() };
  const kept = [roll, ...rolls().filter((each) => each.id !== id)].slice(0, MOST_ROLLS);
  storage.write({ [KEY]: JSON.stringify({ rolls: kept }) });
  setTimeout(keepOffline, KEEP_OFFLINE_AFTER_MS);
  return id;
}
