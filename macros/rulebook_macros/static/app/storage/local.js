// The small things that a page needs at once: inputs, rulings and rolls. Sites on one host share localStorage, so each
// key starts with the site's path.
import { root } from "../site.js";
import { tr } from "../words.js";

const PREFIX = `rulebook:${root.pathname}:`;
// Changes that the browser would not take. The tools go on from these, and each later write tries them again.
const unsaved = new Map();
const changes = new EventTarget();
const announce = (key, writer) => changes.dispatchEvent(new CustomEvent("change", { detail: { key, writer } }));
// A calculator's inputs and the latest rolls are not worth stopping a reader for.
const PASSING = /^(?!ui:pin:).*#|^(ui:rolls|guest|table)$/;
const warn = (event) => event.preventDefault();

export const NOT_SAVED = tr(
  "Not saved: this browser's storage is full or blocked. Export your saves before you leave.",
);
export const isSaved = () => unsaved.size === 0;

function stored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export const isStored = (key) => stored(key) !== null;
export const read = (key) => (unsaved.has(key) ? unsaved.get(key) : stored(key));

export function readObject(key) {
  try {
    const value = JSON.parse(read(key));
    return value?.constructor === Object ? value : {};
  } catch {
    return {};
  }
}

/** Everything whose key starts with `start`, by the rest of its key. */
export function readAll(start = "") {
  let keys = [];
  try {
    keys = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    // Blocked storage holds nothing.
  }
  const entries = [...keys, ...unsaved.keys()].filter((key) => key.startsWith(start)).map((key) => [key, read(key)]);
  return Object.fromEntries(
    entries.flatMap(([key, value]) => (value === null ? [] : [[key.slice(start.length), value]])),
  );
}

/** Stores each value, or removes its key if it is null, and tells every listener but `writer`. */
export function write(values, writer) {
  const changed = Object.keys(values).filter((key) => values[key] !== read(key));
  for (const key of changed) unsaved.set(key, values[key]);
  for (const [key, value] of unsaved) {
    try {
      if (value === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, value);
      unsaved.delete(key);
    } catch {
      // It stays among the unsaved.
    }
  }
  const worthKeeping = [...unsaved.keys()].some((key) => !PASSING.test(key));
  (worthKeeping ? addEventListener : removeEventListener)("beforeunload", warn);
  for (const key of changed) announce(key, writer);
}

/** Calls back with each key that changes, here or in another tab. An empty key means all of them. */
export function listen(listener, callback, signal) {
  changes.addEventListener("change", ({ detail }) => detail.writer !== listener && callback(detail.key), { signal });
}

let askedToPersist = false;

export function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) {
    unsaved.delete(key?.slice(PREFIX.length));
    announce(key?.slice(PREFIX.length) ?? "");
  }
});
