// The reader's sheets and scenes. Work that the browser will not store is held in memory, and tried again.

import { tr } from "../words.js";
import { HAS_TOOLS, NAME, newId, newKeyBeside, put, recordOf, transaction } from "./database.js";
import { moveSaves } from "./first-release.js";
import * as local from "./local.js";

const UNSAVED_LOCK = `${NAME}:unsaved`;
const MOST_RECENT = 32;
let records = new Map();
let listed = false;
// Each has a `record` and a `text`. Unsaved work also has the revision that it was done `over`.
const unsaved = new Map();
let stranded = new Map();
// So has each of the few saves that are in play.
const recent = new Map();
let releaseLock = null;

const changes = new EventTarget();
const channel = new BroadcastChannel(NAME);
const announce = (detail) => changes.dispatchEvent(new CustomEvent("change", { detail }));

/**
 * Calls back with the `keys` that have changed, here or in another tab. The tools in `reopen` go to their stored place,
 * and `forked` names work of this tab that had to become a save of its own.
 */
export function listen(listener, callback, signal) {
  changes.addEventListener("change", ({ detail }) => detail.writer !== listener && callback(detail), { signal });
}

export function tell(keys, { writer, reopen } = {}) {
  channel.postMessage({ keys, reopen });
  announce({ keys, reopen, writer });
}

/** Other tabs stay with the save that they are playing. */
export const reopenHere = (tool) => announce({ keys: [], reopen: [tool] });

/** Whether the database has never answered, so that it may hold saves that are not listed. */
export const isOutOfReach = () => HAS_TOOLS && !listed;

const inMemory = (key) => unsaved.get(key) ?? (records.has(key) ? undefined : stranded.get(key));
export const isSaved = () => unsaved.size === 0;

/** Every save's record. A deleted one has the key that it `was` stored under. */
export function list() {
  const held = [...stranded, ...unsaved].map(([key]) => [key, inMemory(key)?.record ?? records.get(key)]);
  return [...new Map([...records, ...held]).values()];
}

/** The name of each of a book's saves, latest first. */
export function names(book) {
  const live = list().filter(({ key, was }) => !was && key.startsWith(`${book}.`));
  live.sort((one, other) => other.modified - one.modified);
  return Object.fromEntries(live.map(({ key, name }) => [key, name]));
}

async function refresh(keys) {
  await transaction("readonly", async ({ index }) => {
    if (!keys) records = new Map((await index.getAll()).map((record) => [record.key, record]));
    listed ||= !keys;
    for (const key of keys ?? []) note(key, await index.get(key));
  }).catch(() => {});
}

const note = (key, record) => (record ? records.set(key, record) : records.delete(key));

/** The `text` and `record` of each of these saves that there is. */
export async function read(keys) {
  await ready;
  if (isOutOfReach()) await refresh();
  await retry();
  const found = new Map(keys.filter(inMemory).map((key) => [key, inMemory(key)]));
  const stored = keys.filter((key) => !found.has(key));
  if (!stored.length) return found;
  const readOne = async ({ index, texts }, key) => {
    const [record, text] = await Promise.all([index.get(key), texts.get(key)]);
    note(key, record);
    if (record) found.set(key, { record, text });
  };
  await transaction("readonly", (stores) => Promise.all(stored.map((key) => readOne(stores, key)))).catch((error) => {
    if (stored.some((key) => records.has(key)))
      throw new Error(tr("Your save could not be read ({cause}).", { cause: error.message }));
  });
  return found;
}

function noteRecent(key, save) {
  recent.delete(key);
  recent.set(key, save);
  if (recent.size > MOST_RECENT) recent.delete(recent.keys().next().value);
}

/** As `read`, but it spares the database a save that nobody has said is changed. If it is, `write` will find out. */
export async function readRecent(keys) {
  const isCurrent = (key) => records.has(key) && recent.get(key)?.record.revision === records.get(key).revision;
  const current = new Map(isSaved() ? keys.filter(isCurrent).map((key) => [key, recent.get(key)]) : []);
  const found = await read(keys.filter((key) => !current.has(key)));
  for (const [key, save] of found) noteRecent(key, save);
  return new Map([...current, ...found]);
}

class Overtaken extends Error {}

/**
 * Stores each text, or bins the save if that is null. Returns false, and stores nothing, if any of them is no longer as
 * it was `seen`: then the caller does its work again on the newer version.
 */
export async function write(texts, seen, { writer, dates = {} } = {}) {
  const keys = Object.keys(texts);
  if (!keys.length) return true;
  local.askToPersist();
  const expected = (key) => seen.get(key)?.record.revision;
  if (keys.some((key) => unsaved.has(key) && unsaved.get(key).record.revision !== expected(key))) return false;
  let written;
  try {
    if (keys.some((key) => unsaved.has(key))) throw new Error("Earlier work is still waiting.");
    written = await transaction("readwrite", async (stores) => {
      const done = [];
      for (const key of keys) {
        const now = await stores.index.get(key);
        if (now?.revision !== (inMemory(key) ? undefined : expected(key))) throw new Overtaken();
        if (texts[key] === null) done.push([key], await bin(stores, key, now ?? inMemory(key).record));
        else done.push([key, await put(stores, key, texts[key], dates[key])]);
      }
      return done;
    });
  } catch (error) {
    if (error instanceof Overtaken) {
      await refresh(keys);
      return false;
    }
    if (keys.some((key) => texts[key] === null))
      throw new Error(tr("It could not be put in the bin, since storage is full or not working."));
    for (const key of keys) hold(key, texts[key], dates[key]);
  }
  for (const [key, record] of written ?? []) note(key, record);
  for (const key of written ? keys : []) {
    stranded.delete(key);
    if (records.has(key)) noteRecent(key, { record: records.get(key), text: texts[key] });
  }
  tell(written?.map(([key]) => key) ?? keys, { writer });
  return true;
}

/** Gives dice the numbers of some sheets that have not changed. The saves stay as they are, so no tab need be told. */
export async function lendNumbers(numbersByKey = {}, seen = undefined) {
  for (const [key, numbers] of Object.entries(numbersByKey)) {
    const known = seen?.get(key)?.record ?? records.get(key);
    if (!numbers || !known || JSON.stringify(known.numbers) === JSON.stringify(numbers)) continue;
    await transaction("readwrite", async ({ index }) => {
      if ((await index.get(key))?.revision === known.revision) await index.put(Object.assign(known, { numbers }));
    }).catch(() => {});
  }
}

async function bin({ index, texts }, key, record) {
  const binned = { ...record, key: `deleted/${newId()}`, was: key, deleted: Date.now() };
  await texts.put((await texts.get(key)) ?? inMemory(key).text, binned.key);
  await index.put(binned);
  await Promise.all([index.delete(key), texts.delete(key)]);
  return [binned.key, binned];
}

/** Takes deleted saves out of the bin, back to where they were. `forGood` removes any saves, and needs no room. */
export async function takeFromBin(keys, { forGood = false } = {}) {
  const changed = await transaction("readwrite", async (stores) => {
    const back = [];
    for (const key of keys) {
      const binned = await stores.index.get(key);
      if (binned && !forGood) {
        const home = (await stores.index.get(binned.was)) ? newKeyBeside(binned.was) : binned.was;
        back.push((await put(stores, home, await stores.texts.get(key), binned.modified)).key);
      }
      await Promise.all([stores.index.delete(key), stores.texts.delete(key)]);
    }
    return [...keys, ...back];
  });
  for (const key of keys) unsaved.delete(key);
  await refresh(changed);
  tell(changed);
}

export const lastDeleted = (key) =>
  list()
    .filter(({ was }) => was === key)
    .sort((one, other) => other.deleted - one.deleted)[0]?.key;

const warn = (event) => event.preventDefault();

function hold(key, text, modified) {
  const over = unsaved.has(key) ? unsaved.get(key).over : records.get(key)?.revision;
  unsaved.set(key, { text, over, record: recordOf(key, text, modified) });
  addEventListener("beforeunload", warn);
  if (releaseLock) return;
  const released = new Promise((resolve) => {
    releaseLock = resolve;
  });
  navigator.locks?.request(UNSAVED_LOCK, { mode: "shared" }, () => released).catch(() => {});
}

/** Whether another tab holds work that it could not store, and which an export from here would therefore lack. */
export async function isUnsavedElsewhere() {
  const locks = await navigator.locks?.query().catch(() => null);
  return (locks?.held.filter(({ name }) => name === UNSAVED_LOCK).length ?? 0) > Number(!isSaved());
}

let retrying = null;

function retry() {
  retrying ??= storeUnsaved().finally(() => {
    retrying = null;
  });
  return retrying;
}

async function storeUnsaved() {
  for (const [key, held] of [...unsaved]) {
    const record = await transaction("readwrite", async (stores) => {
      // If another tab has stored its own version since, that stands, and ours becomes a save beside it.
      const overtaken = (await stores.index.get(key))?.revision !== held.over;
      return put(stores, overtaken ? newKeyBeside(key) : key, held.text, held.record.modified);
    }).catch(() => null);
    if (!record) return;
    records.set(record.key, record);
    if (unsaved.get(key) === held) unsaved.delete(key);
    else if (record.key === key) unsaved.get(key).over = record.revision;
    tell([key, record.key]);
    if (record.key !== key) announce({ keys: [], forked: record.name });
  }
  if (!isSaved()) return;
  removeEventListener("beforeunload", warn);
  releaseLock?.();
  releaseLock = null;
}

async function bringAcross() {
  const moved = await moveSaves();
  stranded = new Map([...moved.stranded].map(([key, text]) => [key, { text, record: recordOf(key, text) }]));
  await refresh();
  if (moved.changed.length) tell(moved.changed);
}

export const ready = bringAcross();

channel.onmessage = async ({ data }) => {
  await refresh(data.keys);
  announce(data);
};
// A tab that was frozen heard nothing of the others.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  const before = records;
  await refresh();
  const keys = [...before.keys(), ...records.keys()].filter(
    (key) => before.get(key)?.revision !== records.get(key)?.revision,
  );
  if (keys.length) announce({ keys });
});
