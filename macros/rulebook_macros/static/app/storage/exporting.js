// Writes the reader's work to a file. No Python is needed, so it can be rescued even when that will not start.
import { download } from "../ui/download.js";
import { tr, trn } from "../words.js";
import * as local from "./local.js";
import * as saves from "./saves.js";

export const FORMAT = "live-rulebook";
export const VERSION = 1;
const AT_ONCE = 25;
// A file of plain ASCII is the same in whichever encoding an editor saves it again.
const BEYOND_ASCII = /[\u0080-\uffff]/g;
const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Exports these saves with the rulings, or with no `keys`, everything. Returns what to tell the reader. */
export async function exportFile(keys) {
  await saves.read([]);
  const wanted = keys ?? saves.list().flatMap(({ key, was }) => (was ? [] : [key]));
  const small = Object.entries(local.readAll()).filter(
    ([key]) => key.startsWith("ruling:") || (!keys && key.startsWith("ui:")),
  );
  const line = ([name, text]) => `\n  ${JSON.stringify(name)}: ${JSON.stringify(text)}`.replace(BEYOND_ASCII, escaped);
  const pieces = small.sort().map(line);
  const dates = {};
  let unreadable = 0;
  // Each few become a blob, so that years of play are never one string in memory.
  for (let start = 0; start < wanted.length; start += AT_ONCE) {
    const some = wanted.slice(start, start + AT_ONCE);
    const found = await saves.read(some).catch(() => readEach(some));
    unreadable += some.length - found.size;
    for (const [key, { text, record }] of found) {
      pieces.push(new Blob([line([`save:${key}`, text])]));
      dates[key] = record.modified;
    }
  }
  const head = `{\n "format": "${FORMAT}",\n "version": ${VERSION},${keys ? '\n "selection": true,' : ""}\n "dates": ${JSON.stringify(dates)},\n "entries": {`;
  const file = new Blob([head, ...pieces.flatMap((piece, index) => (index ? [",", piece] : [piece])), "\n }\n}\n"], {
    type: "application/json",
  });

  const name = `rulebook-saves-${new Date().toISOString().slice(0, 10)}.json`;
  download(file, name);
  const warnings = [
    saves.isOutOfReach() && tr("This browser's storage cannot be read, so any saves that it holds are not in it."),
    unreadable &&
      trn("{count} could not be read, and is not in it.", "{count} could not be read, and are not in it.", unreadable),
    (await saves.isUnsavedElsewhere()) &&
      tr("Another tab has work that it could not store, which is not in it. Export from that tab too."),
  ].filter(Boolean);
  return { text: [tr("Exported as {name}.", { name }), ...warnings].join(" "), whole: !warnings.length };
}

/** When storage is failing, what is held in memory must still get out. */
async function readEach(keys) {
  const each = await Promise.all(keys.map((key) => saves.read([key]).catch(() => [])));
  return new Map(each.flatMap((found) => [...found]));
}
