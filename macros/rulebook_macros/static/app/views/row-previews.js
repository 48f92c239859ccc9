// Gives a preview to each catalogue row that a tracker or a sheet names.

import { element } from "../ui/elements.js";
import { tr } from "../words.js";

const CONTROLS = "button, a, label, legend, option, summary, svg, .rb-board, .rb-printed, .rb-log, .rb-feed, .rb-error";

// A name stands apart from these. In a script without spaces, it can stand anywhere.
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}])[\\p{L}\\p{M}\\d_-]";

const searchBox = () => document.querySelector(".md-search__input");
const searchButton = () =>
  searchBox() &&
  element("button", { type: "button", class: "rb-button", "data-key": "search" }, tr("Search the rules"));

export function openSearch() {
  document.querySelector("#__search:not(:checked)")?.click();
  searchBox().focus({ preventScroll: true });
  searchBox().select();
}

/** Returns a function that marks up a tool's new content. `rows` are triples of a name, a meaning and an address. */
export function previewer(rows, root) {
  const known = new Map(rows.map(([name, meaning, address]) => [name, { meaning, address }]).reverse());
  const longestFirst = [...known.keys()].sort((one, other) => other.length - one.length);
  const pattern = new RegExp(
    `(?<!${LETTER})(${longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)"})(?!${LETTER})`,
    "u",
  );
  const about = (name) => ({
    "data-term": name,
    "data-meaning": known.get(name).meaning,
    "data-to": root + known.get(name).address,
  });
  const term = (name, kind = "") =>
    element("button", { type: "button", class: `rb-term ${kind}`.trim(), ...about(name) }, name);

  return (content) => {
    const named = new Set();
    const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (pattern.test(walker.currentNode.data)) texts.push(walker.currentNode);
    for (const text of texts) {
      const pieces = text.data.split(pattern);
      const control = text.parentElement?.closest(CONTROLS);
      if (!control)
        text.replaceWith(...pieces.filter(Boolean).map((piece) => (known.has(piece) ? term(piece) : piece)));
      // A tap on a button has its own job, so its preview is among the chips below.
      else if (control.matches(".rb-button, label, summary")) named.add(pieces[1]);
    }
    const chips = [...named].sort().map((name) => term(name, "rb-button"));
    const row = element("div", { class: "rb-buttons" }, searchButton(), ...chips);
    const fold = element(
      "details",
      { class: "rb-panel rb-look-ups", "data-key": "look up" },
      element("summary", {}, tr("Look up")),
      row,
    );
    if (row.children.length) content.querySelector(".rb-log")?.before(fold);
  };
}
