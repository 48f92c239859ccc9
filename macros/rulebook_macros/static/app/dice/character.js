// The numbers of the character whom the reader is playing: those that Python stored on a sheet, and those that they typed.

import { root } from "../site.js";
import * as local from "../storage/local.js";

const PLAYING = "ui:playing";
const GIVEN = "ui:numbers";

/** The index of saves is read here without the scripts that write it, which would add 4 kB to a first tap. */
function recordsOf(book) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`rulebook:${root.pathname}`);
    // Where there is no database yet, none is made.
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = reject;
    opening.onsuccess = ({ target: { result: database } }) => {
      const keys = book ? IDBKeyRange.bound(`${book}.`, `${book}/`) : null;
      const reading = database.transaction("index").objectStore("index").getAll(keys);
      Object.assign(reading, { onsuccess: () => resolve(reading.result), onerror: reject });
      database.close();
    };
  });
}

/** It is read afresh for each roll, so that it holds whatever any tab has done to a sheet. */
export async function characterFor(book, names) {
  const records = await recordsOf(book).catch(() => []);
  const sheets = records.filter(({ numbers, was }) => Array.isArray(numbers) && !was);
  return new Character(book, names, sheets);
}

class Character {
  #book;
  #open;

  constructor(book, names, sheets) {
    this.#book = book;
    this.sheets = sheets.sort((one, other) => other.modified - one.modified);
    const open = sheets.filter(({ key }) => local.readObject(`ui:${key.split("/")[0]}`).save === key);
    this.#open = String(open.map(({ key }) => key).sort());
    // The reader's choice holds until they open another sheet.
    const chosen = local.readObject(PLAYING)[book];
    const picked = sheets.find(({ key }) => key === chosen?.key);
    const knows = (sheet) => names.some((name) => offers(sheet, name).length);
    if (chosen?.open === this.#open && (picked || !chosen.key)) this.sheet = picked;
    else this.sheet = open.find(knows) ?? (sheets.length === 1 ? sheets[0] : open[0]);
  }

  play(key) {
    this.sheet = this.sheets.find((sheet) => sheet.key === key);
    update(PLAYING, { [this.#book]: { key, open: this.#open } });
  }

  /** The sheet's numbers that a name might mean, each as a label and a value. */
  offers(name) {
    return offers(this.sheet, name);
  }

  #place({ key }) {
    return `${this.sheet?.key ?? this.#book} ${key}`;
  }

  /** A `value`, with its `label` if that is the sheet's. Nothing, if the reader must be asked. */
  number(name) {
    const given = name.key ? local.readObject(GIVEN)[this.#place(name)] : null;
    // A typed number lapses when the sheet's own changes, as a modifier does when its score goes up.
    if (Number.isInteger(given?.value) && given.beside === String(this.offers(name))) return { value: given.value };
    const numbers = this.sheet?.numbers ?? [];
    const [label, value] =
      numbers.find(([label]) => label === given?.label) ?? numbers.find(([, , keys]) => keys.includes(name.key)) ?? [];
    return label && { label, value };
  }

  remember(name, { label, value }) {
    if (name.key)
      update(GIVEN, { [this.#place(name)]: label ? { label } : { value, beside: String(this.offers(name)) } });
  }
}

const offers = (sheet, { stem }) =>
  (sheet?.numbers ?? []).filter((number) => number[3].includes(stem)).map((number) => number.slice(0, 2));

const update = (key, changes) => local.write({ [key]: JSON.stringify({ ...local.readObject(key), ...changes }) });
