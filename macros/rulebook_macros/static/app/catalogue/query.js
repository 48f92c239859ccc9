// What a reader has asked of a table, as it stands in the address: level=3&classes.name=Wizard&cr=1/4..2&_search=fire
// A row must pass every field. Within one field, any of the values will do.
import { folded } from "../search/folding.js";
import { siteIndex } from "../search/site-index.js";
import { root } from "../site.js";
import { tr } from "../words.js";

export const SEARCH = "_search";
export const SORT = "_sort";
const FRACTIONS = { "½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8" };

/** A typed number such as 1,200, 0,5, 1/4 or 1½, or else NaN. */
export function numberOf(text) {
  // Where a comma marks decimals, 1.000 may be one or a thousand.
  if (tr("1,000.5").at(-2) === "," && /^\s*[1-9]\d{0,2}[.,]\d{3}\s*$/.test(text)) return Number.NaN;
  const plain = text
    .replace(/[½⅓⅔¼¾⅛]/, (sign) => FRACTIONS[sign])
    .replace(/[−–]/, "-")
    .trim()
    .replace(/^([-+]?[1-9]\d{0,2})((?:[,\s]\d{3})+)(?![\d/])/, (_all, head, rest) => head + rest.replace(/\D/g, ""))
    .replace(",", ".");
  const [, sign, whole, above, below] = plain.match(/^([-+]?)(\d*\.?\d+(?![\d/]))? ?(?:(\d+)\/(\d+))?$/) ?? [];
  if (!(whole || above)) return Number.NaN;
  return (sign === "-" ? -1 : 1) * (Number(whole ?? 0) + (above ? above / below : 0));
}

export const isRange = (facet, text) => Boolean(facet.numbers) && text.includes("..");

/** For each of a facet's values, whether this text asks for it. */
export function wantedBy(facet, text) {
  if (isRange(facet, text)) {
    const ends = text.split("..");
    const [low, high] = [-Infinity, Infinity].map((open, end) => (ends[end].trim() ? numberOf(ends[end]) : open));
    return facet.numbers.map((number) => number !== null && low <= number && number <= high);
  }
  facet.folded ??= facet.values.map(folded);
  const word = folded(text);
  if (facet.controls.includes("text")) return facet.folded.map((value) => value.includes(word));
  if (facet.values.includes(text)) return facet.values.map((value) => value === text);
  const number = numberOf(text);
  return facet.folded.map((value, index) => value === word || facet.numbers?.[index] === number);
}

/** An address that was typed by hand may list its values with commas. */
export function askedOf(facet, query) {
  const isList = (text) => text.includes(",") && !isRange(facet, text) && !wantedBy(facet, text).includes(true);
  return query
    .getAll(facet.name)
    .flatMap((text) => (isList(text) ? text.split(",").map((each) => each.trim()) : [text]));
}

export class Rows {
  #rows;
  #facets;
  #texts;
  #descriptions;

  constructor(rows, facets) {
    [this.#rows, this.#facets] = [rows, facets];
  }

  /** Each row's words, and its numbers. Where rows have fields that are just numbers, only those count. */
  get texts() {
    this.#texts ??= this.#read();
    return this.#texts;
  }

  #read() {
    const labels = this.#facets.map(({ labels }) => labels.map(folded));
    const rows = this.#rows.map((row, index) => [
      ...Array.from(row.children, (cell) => folded(cell.textContent)),
      ...this.#facets.flatMap((facet, place) => facet.rows[index].map((value) => labels[place][value])),
    ]);
    const isNumber = (text) => /^[-+]?[\d.,/]+$/.test(text);
    const hasNumbers = rows.some((texts) => texts.some(isNumber));
    return rows.map((texts) => {
      const counted = texts.filter((text, place) => !hasNumbers || !place || isNumber(text)).join(" ");
      return { words: texts.join("\n"), numbers: counted.match(/-?\d+(?:[.,/]\d+)?/g) ?? [] };
    });
  }

  /** An entry's own words are too long for its row, so they come from the search index. */
  async readDescriptions() {
    const links = this.#rows.map((row) => row.querySelector("a[data-entry]")?.href);
    if (this.#descriptions || !links[0]) return;
    const { docs } = await siteIndex();
    const texts = new Map(docs.map(({ location, text }) => [new URL(location, root).href, text]));
    this.#descriptions = links.map((link) => folded(texts.get(link) ?? ""));
  }

  /** "level 3" asks one field for a number. */
  #testOfField(name, number) {
    const named = ({ label, numbers }) => numbers && folded(label).split(" ").includes(name);
    const facet = !Number.isNaN(number) && this.#facets.find(named);
    return facet && ((_row, index) => facet.rows[index].some((value) => facet.numbers[value] === number));
  }

  #testOf(word, next) {
    const number = numberOf(word);
    if (Number.isNaN(number)) {
      // Descriptions mention so much that they only count for a word which no row has.
      if (!this.#descriptions || this.texts.some(({ words }) => words.includes(word)))
        return ({ words }) => words.includes(word);
      return (_row, index) => this.#descriptions[index].includes(word);
    }
    // A number counts whole, so that 3 does not find 30 feet. Before its unit, it counts anywhere.
    const amount = next && ` ${word} ${next}`;
    return (row) =>
      row.numbers.some((each) => numberOf(each) === number) ||
      (amount && ` ${row.words.replaceAll("\n", "\n ")}`.includes(amount));
  }

  #searched(text) {
    const [words, tests] = [folded(text).split(/\s+/).filter(Boolean), []];
    while (words.length) {
      const [word, next = ""] = words;
      const ofField = this.#testOfField(word, numberOf(next)) || this.#testOfField(next, numberOf(word));
      tests.push(ofField || this.#testOf(word, next));
      words.splice(0, ofField ? 2 : 1);
    }
    return tests.length ? this.texts.map((row, index) => tests.every((test) => test(row, index))) : null;
  }

  /** Which rows pass, and for each facet, how many rows each value would give with the other filters as they are. */
  filtered(query) {
    const searched = this.#searched(query.get(SEARCH) ?? "");
    const wanted = this.#facets.map((facet) => {
      const each = askedOf(facet, query).map((text) => wantedBy(facet, text));
      return each.length ? facet.values.map((_value, index) => each.some((wants) => wants[index])) : null;
    });
    const counts = this.#facets.map(({ values }) => values.map(() => 0));
    const passes = this.#rows.map((_row, row) => {
      if (searched && !searched[row]) return false;
      const failed = [];
      for (const [place, wants] of wanted.entries())
        if (wants && !this.#facets[place].rows[row].some((value) => wants[value])) failed.push(place);
      for (const [place, facet] of failed.length < 2 ? this.#facets.entries() : [])
        if (!failed.length || failed[0] === place) for (const value of facet.rows[row]) counts[place][value]++;
      return !failed.length;
    });
    return { passes, wanted, counts };
  }
}
