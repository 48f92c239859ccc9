// Marks the outcome that a roll came to, on the page and in its pop-up, beside the chances that Python worked out.

import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { holds } from "./tables.js";

/** `way` counts from the usual roll, and `added` is all that the reader adds to it. A null `total` marks nothing. */
export function showOutcomes(dice, way, total, added) {
  const { number, outcomes, chances } = JSON.parse(dice.dataset.outcomes);
  const { least, rows, whole } = chances[way] ?? { rows: [] };
  const row = rows[whole ? Math.min(Math.max(added - least, 0), rows.length - 1) : added - least] ?? [];
  const cameUp = outcomes.map(({ totals }) => total !== null && totals.some((span) => holds(span, total)));
  const said = [];
  // On the GM screen, each card numbers the outcomes of its own page.
  for (const words of dice.closest(".md-typeset, body").querySelectorAll(`[data-outcome^="${number}."]`)) {
    words.removeAttribute("aria-current");
    if (!cameUp[words.dataset.outcome.split(".")[1]]) continue;
    words.setAttribute("aria-current", "true");
    said.push(words.textContent.replace(/[.!?]$/, "$& "));
  }
  const item = (label, index, marked) =>
    element("li", { "data-mark": marked ? "" : null }, element("b", {}, label), " ", row[index]);
  const isNone = !cameUp.includes(true);
  const items = outcomes.map(({ label }, index) => item(label, index, cameUp[index]));
  if (isNone || (row.length && row.at(-1) !== "0%")) items.push(item(tr("Otherwise"), outcomes.length, isNone));
  const text = said.join("").trim();
  return {
    text,
    box: element("div", { class: "rb-outcomes" }, text && element("p", {}, text), element("ul", {}, ...items)),
  };
}
