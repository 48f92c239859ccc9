// Finds the entries that answer a hurried query: a name, the start of one, its initials, or a slip of one letter.
import { folded, JOINS_WORDS } from "./folding.js";

const SMALL_WORDS = new Set("a an and are at do does for how i in is it my of on or the to what when with".split(" "));
// Of entries with one name, a row holds the figures and a section the rule, where a term only says what it is.
const RANK = { table: 4, row: 3, section: 2, term: 1 };

// In these scripts no space parts the words, so each character counts as one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*/gu;

const NUMERALS = Object.assign(Object.create(null), { ii: "2", iii: "3", iv: "4", vi: "6" });

const singular = (word) =>
  word.length < 4
    ? word
    : word
        .replace(/ies$/, "y")
        .replace(/(ss|x|ch|sh)es$/, "$1")
        .replace(/([^s])s$/, "$1");
const stem = (word) => (word.length < 6 ? word : word.replace(/(ing|ed)$/, "")).replace(/(?<=...)e$/, "");

/** The words of some text, each in one spelling. */
export function wordsOf(text) {
  const plain = folded(text).replace(UNSPACED, " $& ");
  return (plain.match(/[\p{L}\p{M}]+[+#]*(?!\d)|[\p{L}\p{M}]+|\d+/gu) ?? []).map(
    (word) => NUMERALS[word] ?? stem(singular(word)),
  );
}

/** Whether one letter was added, dropped, changed or swapped with the next. */
function isSlip(typed, word) {
  if (Math.abs(typed.length - word.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const same = (skipTyped, skipWord) => typed.slice(at + skipTyped) === word.slice(at + skipWord);
  return (
    same(1, 0) || same(0, 1) || same(1, 1) || (same(2, 2) && typed[at] === word[at + 1] && typed[at + 1] === word[at])
  );
}

const isContraction = (typed, word) =>
  !/[aeiou\d]/.test(typed.slice(1)) && new RegExp(`^${[...typed].join("[aeiouy]*")}`).test(word);

// A heading's id is often the word that players use for it.
const idOf = ({ type, location }) => (type === "section" && location.split("#")[1]) || "";

export class Index {
  // For each word, how often each entry has it.
  #uses = new Map();
  #inNames = new Set();

  /** Each entry has a `title`, `names`, `facts`, plain `text`, and a `type` that RANK knows. */
  constructor(entries) {
    for (const entry of entries) {
      const names = [entry.title.replace(/^\d+\. /, ""), ...entry.names, idOf(entry)]
        .map(wordsOf)
        .filter((words) => words.length)
        .flatMap((words) => {
          const large = words.filter((word) => !SMALL_WORDS.has(word));
          const short = large.length > 1 ? [[large.map((word) => word[0]).join("")], [stem(large.join(""))]] : [];
          return [{ words: large.length ? large : words }, ...short.map((joined) => ({ words: joined, joined: true }))];
        });
      for (const word of names.flatMap(({ words, joined }) => (joined ? [] : words))) this.#inNames.add(word);
      const indexed = {
        entry,
        names,
        facts: entry.facts.map(wordsOf),
        within: wordsOf(entry.kind ?? ""),
        text: wordsOf(entry.text),
      };
      for (const word of [...names.flatMap(({ words }) => words), ...indexed.within, ...indexed.text]) {
        if (!this.#uses.has(word)) this.#uses.set(word, new Map());
        this.#uses.get(word).set(indexed, (this.#uses.get(word).get(indexed) ?? 0) + 1);
      }
    }
  }

  /** The words that a typed one may stand for, each with how sure that is. */
  #readings(typed) {
    const readings = new Map(this.#uses.has(typed) ? [[typed, 1]] : []);
    if (/\d/.test(typed)) return readings;
    const known = readings.size > 0;
    // A word that is only in passing text, such as "armour", may still be another spelling of a name.
    const mayBeSlipFor = (word) =>
      known ? typed.length > 5 && !this.#inNames.has(typed) && this.#inNames.has(word) : typed.length > 3;
    for (const word of this.#uses.keys()) {
      if (word === typed) continue;
      if (word.startsWith(typed) && typed.length > 1) readings.set(word, known ? 0.5 : 0.85);
      else if (JOINS_WORDS && typed.length > 3 && word.includes(typed)) readings.set(word, known ? 0.5 : 0.75);
      else if (mayBeSlipFor(word) && isSlip(typed, word)) readings.set(word, 0.8);
      else if (!known && typed.length > 2 && /^\w+$/.test(typed) && isContraction(typed, word)) readings.set(word, 0.7);
    }
    return readings;
  }

  /** The hits, best first, and the words that found them. `tier` puts whole groups of entries before others. */
  search(query, tier) {
    const typed = wordsOf(query.slice(0, 200));
    const large = typed.filter((word) => !SMALL_WORDS.has(word));
    const words = large.length ? large : typed;
    const ways = [words, ...(words.length > 1 ? [[stem(words.join(""))]] : [])].map((way) =>
      way.map((word) => this.#readings(word)),
    );
    const best = new Map();
    for (const readings of ways) {
      const candidates = new Set(
        readings.flatMap((each) => [...each.keys()].flatMap((word) => [...this.#uses.get(word).keys()])),
      );
      for (const indexed of candidates) {
        const hit = this.#judge(indexed, readings);
        if (!best.has(indexed) || hit.missed < best.get(indexed).missed || hit.score > best.get(indexed).score)
          best.set(indexed, hit);
      }
    }
    const fewest = Math.min(...[...best.values()].map(({ missed }) => missed));
    const hits = [...best.values()].filter(({ missed }) => missed === fewest);
    // An entry that only starts like the query never hides one that is the query, whichever book that is in.
    const sure = Math.max(...hits.map(({ sureness, score }) => (score > 95 ? sureness : 0))) * 0.75;
    const spelt = query.toLowerCase().split(/\s+/);
    for (const hit of hits)
      hit.score += Number(spelt.every((word) => hit.entry.title.toLowerCase().split(" ").includes(word))) / 2;
    // An entry that only mentions the query never hides one that has it for a name.
    const isNamed = hits.some(({ name }) => name > 95);
    const order = (hit) => [
      hit.sureness < sure,
      isNamed && hit.name < (hit.entry.book ? 50 : 95),
      tier(hit.entry),
      -hit.score,
    ];
    hits.sort((one, other) => order(one).reduce((found, value, index) => found || value - order(other)[index], 0));
    return { hits: hits.map(({ entry }) => entry), words: new Set(ways.flat().flatMap((each) => [...each.keys()])) };
  }

  #judge(indexed, readings) {
    const sureness = (reading, words) => words.reduce((most, word) => Math.max(most, reading.get(word) ?? 0), 0);
    const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
    const inOrder = (words) =>
      words.some((_, start) => readings.every((reading, step) => reading.has(words[start + step])));
    const isFact = (words) => inOrder(words) || inOrder([...words].reverse());

    const everywhere = readings.map((reading) =>
      sureness(reading, [...indexed.names.flatMap(({ words }) => words), ...indexed.within, ...indexed.text]),
    );
    const named = indexed.names.map(({ words, joined }) => {
      const asked = mean(
        readings.map((reading) => Math.max(sureness(reading, words), 0.9 * sureness(reading, indexed.within))),
      );
      const covered = mean(words.map((word) => Math.max(...readings.map((reading) => reading.get(word) ?? 0))));
      return joined
        ? covered > 0.75 && covered !== 0.85 && asked > 0.75
          ? 85 * asked
          : 0
        : (covered ? 60 : 20) * asked ** 2 + 40 * covered * asked;
    });
    const often = readings.map((reading) => {
      const count = indexed.text.reduce((sum, word) => sum + (reading.get(word) ?? 0), 0);
      return count / (count + 1 + indexed.text.length / 100);
    });
    const name = Math.max(...named);
    const score =
      name +
      (name > 50 ? RANK[indexed.entry.type] * 2 : 0) +
      (name <= 50 && indexed.facts.some(isFact) ? 45 : 0) +
      (readings.length > 1 && (name > 95 || inOrder(indexed.text)) ? 12 : 0) +
      // Of two sections with one name, the longer is more likely to be the rule.
      (name > 50 ? Math.min(indexed.text.length / 60, 1.4) : mean(often) * 15);
    return {
      entry: indexed.entry,
      name,
      score: score * (indexed.entry.boost ?? 1),
      missed: everywhere.filter((each) => !each).length,
      sureness: mean(everywhere),
    };
  }
}
