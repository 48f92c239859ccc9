// The IndexedDB database of saves. `index` has a short record of each, `texts` the saves themselves, and `moved` a
// note of each that came from localStorage.
import manifest from "../manifest.js";
import { root } from "../site.js";

export const NAME = `rulebook:${root.pathname}`;
export const HAS_TOOLS = Object.keys(manifest.books).length > 0;
let opening = null;

async function open() {
  if (!HAS_TOOLS) throw new Error("A site with no tools has no saves.");
  const { openDB } = await import("./idb.js");
  const forget = () => {
    opening = null;
  };
  return openDB(NAME, 1, {
    upgrade(database) {
      database.createObjectStore("index", { keyPath: "key" });
      database.createObjectStore("texts");
      database.createObjectStore("moved");
    },
    // A later edition, or the reader clearing their data, must not have to wait for this tab.
    blocking(_, __, event) {
      event.target.close();
      forget();
    },
    terminated: forget,
  });
}

/** Does some work in one transaction. If the work throws, nothing that it wrote is kept. */
export async function transaction(mode, work) {
  let started;
  try {
    opening ??= open();
    started = (await opening).transaction(["index", "texts", "moved"], mode);
  } catch (error) {
    opening = null;
    throw error;
  }
  const [index, texts, moved] = ["index", "texts", "moved"].map((name) => started.objectStore(name));
  const working = work({ index, texts, moved }).catch((error) => {
    try {
      started.abort();
    } catch {
      // It has already failed by itself.
    }
    throw error;
  });
  return (await Promise.all([working, started.done]))[0];
}

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const toolOf = (key) => key.split("/")[0];
export const newKeyBeside = (key) => `${toolOf(key)}/${newId()}`;

/** A save is a snapshot on one line and its history on the next. */
export function linesOf(text) {
  const end = text.indexOf("\n");
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end + 1)];
}

/** What lists show of a save, and what dice read of a sheet. `revision` is new each time, which is how a tab sees that another has written. */
export function recordOf(key, text, modified = Date.now()) {
  let [name, numbers] = [null, undefined];
  try {
    const snapshot = JSON.parse(linesOf(text)[0]);
    [name, numbers] = [snapshot.state.name, snapshot.numbers];
  } catch {
    // Python will say what is wrong with it.
  }
  return { key, name: typeof name === "string" ? name : null, numbers, size: text.length, modified, revision: newId() };
}

export async function put({ index, texts }, key, text, modified) {
  const record = recordOf(key, text, modified);
  await texts.put(text, key);
  await index.put(record);
  return record;
}
