// Brings across the saves that the first edition kept in localStorage. Any step may be cut short and done again.
import { newKeyBeside, put, transaction } from "./database.js";
import * as local from "./local.js";

/** Returns the keys that changed in the database, and the text of each save that could not be copied. */
export async function moveSaves() {
  const changed = [];
  const stranded = new Map();
  for (const [key, text] of Object.entries(local.readAll("save:"))) {
    try {
      const { note, copied } = await transaction("readwrite", (stores) => copy(stores, key, text));
      if (copied) changed.push(note.key);
      if (await readsBack(key, text)) await release(key, text);
    } catch {
      stranded.set(key, text);
    }
  }
  return { changed, stranded };
}

async function copy(stores, key, text) {
  const earlier = await stores.moved.get(key);
  if (earlier?.text === text) return { note: earlier, copied: false };
  // Newer work from the old edition replaces its own earlier copy, but never anything that was done here.
  const target = earlier?.key ?? key;
  const there = await stores.index.get(target);
  const free = !there || there.revision === earlier?.revision || (await stores.texts.get(target)) === text;
  const record = await put(stores, free ? target : newKeyBeside(key), text);
  const note = { key: record.key, revision: record.revision, text };
  await stores.moved.put(note, key);
  return { note, copied: true };
}

/** Whether the copy is whole, or has since been played on here. */
function readsBack(key, text) {
  return transaction("readonly", async ({ index, texts, moved }) => {
    const note = await moved.get(key);
    const untouched = (await index.get(note.key))?.revision === note.revision;
    if (untouched && (await texts.get(note.key)) !== text) throw new Error("The copy is not whole.");
    return note.text === text;
  });
}

async function release(key, text) {
  if (local.read(`save:${key}`) !== text) return;
  local.write({ [`save:${key}`]: null }, moveSaves);
  if (local.isStored(`save:${key}`)) return;
  await transaction("readwrite", async ({ moved }) => {
    const note = await moved.get(key);
    if (note.text === text) await moved.put({ ...note, text: null }, key);
  }).catch(() => {});
}
