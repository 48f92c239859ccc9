// Takes in an exported file. Nothing that the reader already has is replaced.
import manifest from "../manifest.js";
import { askWithSaves } from "../python/conversation.js";
import { newSeed } from "../python/requests.js";
import { linesOf, newId, newKeyBeside, toolOf } from "../storage/database.js";
import { FORMAT, VERSION } from "../storage/exporting.js";
import * as local from "../storage/local.js";
import * as saves from "../storage/saves.js";
import { shown, tr, trn } from "../words.js";

const MEGABYTE = 1_000_000;
const LARGEST_FILE = 250 * MEGABYTE;
const MOST_ENTRIES = 20_000;
const AT_ONCE = 10;

/** Unlike `file.text()`, this follows a byte order mark, which Windows writes before UTF-16. */
async function textOf(file) {
  const text = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  if (/[\0\ufffd]/.test(text)) throw new Error(tr("Save it as UTF-8 first."));
  return text.replace("\x1a", "");
}

async function readExport(file) {
  if (file.size > LARGEST_FILE)
    throw new Error(tr("It is past the limit of {limit} MB.", { limit: LARGEST_FILE / MEGABYTE }));
  const text = (await textOf(file)).trim();
  let backup;
  try {
    backup = text.startsWith("{") && JSON.parse(text);
  } catch {
    throw new Error(tr("It is damaged or cut short."));
  }
  const { format, version, entries, dates, selection } = backup;
  if (format !== FORMAT) throw new Error(tr("It is not a Live Rulebook export."));
  if (Number.isInteger(version) && version > VERSION)
    throw new Error(tr("It was made by a newer edition of this site."));
  if (
    version !== VERSION ||
    entries?.constructor !== Object ||
    Object.values(entries).some((each) => typeof each !== "string")
  )
    throw new Error(tr("It is damaged: its version or its entries are not as they were exported."));
  if (Object.keys(entries).length > MOST_ENTRIES)
    throw new Error(tr("It is past the limit of {limit} entries.", { limit: shown(MOST_ENTRIES) }));
  const under = (start) =>
    Object.entries(entries).flatMap(([name, value]) =>
      name.startsWith(start) ? [[name.slice(start.length), value]] : [],
    );
  return { saves: under("save:"), rulings: under("ruling:"), places: under("ui:"), dates: dates ?? {}, selection };
}

/** Returns a `summary`, and `details` of all that was renamed or left out. `progress` hears how many saves are done. */
export async function importFile(file, progress) {
  const backup = await readExport(file).catch((error) => {
    throw new Error(tr("This file cannot be imported. {cause}", { cause: error.message }));
  });
  await saves.read([]);
  const rulings = sortRulings(backup);
  const readers = { ...local.readAll("ruling:"), ...Object.fromEntries(rulings.added) };
  const results = new Map();
  const taken = new Set(saves.list().map(({ key }) => key));
  const homes = Object.fromEntries(backup.saves.flatMap(([key]) => (taken.has(key) ? [[key, newKeyBeside(key)]] : [])));
  const ofBook =
    (book) =>
    ([key]) =>
      key.split(".")[0] === book;
  for (const book of new Set(backup.saves.map(([key]) => key.split(".")[0]))) {
    // A scene can only follow its sheets once they have come in.
    const hasTies = ([, text]) => linesOf(text)[0].includes('"ties":');
    const waiting = backup.saves.filter(ofBook(book)).sort((one, other) => hasTies(one) - hasTies(other));
    const theirs = Object.fromEntries(backup.rulings.filter(ofBook(book)));
    // A scene that names no rulings of its own was played under the exporter's.
    const differs = [...Object.entries(readers), ...backup.rulings]
      .filter(ofBook(book))
      .some(([name]) => theirs[name] !== readers[name]);
    while (waiting.length) {
      progress(results.size, backup.saves.length);
      const some = waiting.splice(0, AT_ONCE);
      for (const [key, result] of await importSome(book, some, differs ? theirs : null, backup.dates, homes)) {
        results.set(key, result);
        if (result.key && (result.key !== key || key in homes)) homes[key] = result.key;
      }
    }
  }
  local.write(Object.fromEntries(rulings.added.map(([name, reading]) => [`ruling:${name}`, reading])));
  const places = importPlaces(backup.places, results);
  saves.tell([], { reopen: places });
  return reportOf(results, rulings, places);
}

async function importSome(book, some, rulings, fileDates, homes) {
  if (!Object.hasOwn(manifest.books, book))
    return some.map(([key]) => [key, { refused: tr("It belongs to a tool that this site does not have.") }]);
  const incoming = some.map(([key, text]) => [key, linesOf(text)[0]]);
  for (;;) {
    const { response, seen } = await askWithSaves(
      book,
      { op: "import", incoming, rulings, homes, seed: newSeed() },
      [],
      {
        histories: false,
      },
    );
    const [texts, dates] = [{}, {}];
    for (const [index, result] of response.imported.entries()) {
      const [{ key, snapshot, outcome }, [oldKey, text]] = [result, some[index]];
      if (outcome === "had" && seen.has(key) && mends(text, seen.get(key).text))
        [texts[key], result.outcome] = [text, "mended"];
      if (snapshot) texts[key] = snapshot + text.slice(incoming[index][1].length);
      if (snapshot && Number.isSafeInteger(fileDates[oldKey])) dates[key] = fileDates[oldKey];
    }
    if (!(await saves.write(texts, seen, { dates }))) continue;
    await saves.lendNumbers(Object.fromEntries(response.imported.map(({ key, numbers }) => [key, numbers])));
    return some.map(([key], index) => [key, response.imported[index]]);
  }
}

/** Whether a file has the very same scene as the reader, with the history that theirs has lost. */
function mends(theirs, mine) {
  const isWhole = (text) => {
    try {
      return Boolean(JSON.parse(linesOf(text)[1]));
    } catch {
      return false;
    }
  };
  return theirs !== mine && linesOf(theirs)[0] === linesOf(mine)[0] && !isWhole(mine) && isWhole(theirs);
}

/** An export of everything fills in the rulings that the reader has not switched. A friend's few saves change none. */
function sortRulings({ rulings, selection }) {
  const differing = rulings
    .map(([name, reading]) => [name, reading, local.read(`ruling:${name}`)])
    .filter(([, reading, mine]) => reading !== mine);
  const added = differing.filter(([, , mine]) => mine === null && !selection);
  return { added, skipped: differing.filter((each) => !added.includes(each)) };
}

/** A pin names its save in its key too. */
function followingItsSave([name, text], results) {
  const key = name.match(/^pin(?:ned)?:.* (\S+)$/)?.[1];
  const home = results.get(key)?.key;
  return home ? [name.replace(key, home), text.replace(key, home)] : [name, text];
}

/**
 * The reader's own inputs stay. A tool turns to the file's version of the save that it has open, or to the save that
 * the file had open, if that is new here. Returns the tools that have turned.
 */
function importPlaces(places, results) {
  const values = {};
  for (const [key, result] of results)
    if (result.snapshot && local.readObject(`ui:${toolOf(key)}`).save === key)
      values[toolOf(key)] = JSON.stringify({ save: result.key });
  for (const [name, text] of places.map((place) => followingItsSave(place, results))) {
    // A house rule that was edited on one side is kept in both versions.
    if (name.startsWith("house:")) {
      const isNew = !Object.values(local.readAll("ui:house:")).includes(text);
      if (isNew) values[local.read(`ui:${name}`) === null ? name : `house:${newId()}`] = text;
      continue;
    }
    const key = text.match(/"save": ?"([^"]+)"/)?.[1];
    const result = key && toolOf(key) === name && results.get(key);
    if (result?.snapshot || local.read(`ui:${name}`) === null)
      values[name] = result?.key ? text.replace(key, result.key) : text;
  }
  local.write(Object.fromEntries(Object.entries(values).map(([name, text]) => [`ui:${name}`, text])));
  return Object.keys(values);
}

function reportOf(results, rulings, places) {
  const all = [...results];
  const count = (...outcomes) => all.filter(([, { outcome }]) => outcomes.includes(outcome)).length;
  const refused = all.filter(([, result]) => result.refused);
  const added = all.flatMap(([, { outcome, name }]) => (outcome === "added" ? [`“${name}”`] : []));
  const words = (id) => id.split(".").at(-1).replaceAll("_", " ");
  const [pins, houseRules] = ["pin:", "house:"].map((kind) => places.filter((name) => name.startsWith(kind)).length);
  const saved = trn("{count} save", "{count} saves", count("added", "renamed"));
  const ruled = trn("{count} ruling", "{count} rulings", rulings.added.length);
  const imported = tr("Imported {what}.", { what: rulings.added.length ? `${saved} ${tr("and")} ${ruled}` : saved });
  const more = added.length > 20 ? `, ${tr("and {count} more", { count: added.length - 20 })}` : "";
  const summary = [
    imported,
    pins && trn("Added {count} pin.", "Added {count} pins.", pins),
    houseRules && trn("Added {count} house rule.", "Added {count} house rules.", houseRules),
    count("had", "mended") && tr("You already had {count}.", { count: count("had", "mended") }),
    refused.length &&
      trn("{count} save could not be imported.", "{count} saves could not be imported.", refused.length),
  ];
  const details = [
    ...refused.map(([key, result]) => tr("“{name}” was left out. {cause}", { name: key, cause: result.refused })),
    ...all.flatMap(([, { outcome, name, was }]) =>
      outcome === "renamed" ? [tr("“{was}” came in as “{name}”, beside yours.", { was, name })] : [],
    ),
    ...all.flatMap(([, { outcome, name }]) =>
      outcome === "mended" ? [tr("The damaged history of “{name}” was restored from the file.", { name })] : [],
    ),
    ...rulings.skipped.map(([name, theirs, mine]) =>
      tr("The ruling on {name} was skipped. The file has “{theirs}”, and yours stays {mine}.", {
        name: words(name),
        theirs: words(theirs),
        mine: mine ? tr("“{text}”", { text: words(mine) }) : tr("the default"),
      }),
    ),
    ...rulings.added.map(([name, reading]) =>
      tr("The ruling on {name} is now “{reading}”.", { name: words(name), reading: words(reading) }),
    ),
    added.length && tr("Added {names}.", { names: added.slice(0, 20).join(", ") + more }),
  ];
  return { summary: summary.filter(Boolean).join(" "), details: details.filter(Boolean), whole: !refused.length };
}
