// The table of a roll's odds, as Python worked them out.

import { element, shown, signed } from "../ui/elements.js";
import { tr } from "../words.js";
import { holds } from "./tables.js";

/** `modifier` is all that the reader adds to the `total` of the dice. */
export function oddsTable({ rows, mean, refusal }, modifier, total) {
  if (refusal) return element("p", {}, refusal);
  const label = (low, high) => {
    const [first, last] = [low, high].map((end) => shown(end + modifier));
    return low === null
      ? `≤ ${last}`
      : high === null
        ? `${first}+`
        : low === high
          ? first
          : tr("{low} to {high}", { low: first, high: last });
  };
  const share = (chance) => Number.parseFloat(chance) || 0;
  const tallest = Math.max(...rows.map((row) => share(row[2])));
  const lines = rows.map(([low, high, exactly, atLeast]) =>
    element(
      "tr",
      { "data-mark": holds([low, high], total) ? "" : null, style: `--share:${(100 * share(exactly)) / tallest}%` },
      element("th", { scope: "row" }, label(low, high)),
      ...[exactly, atLeast].map((chance) => element("td", {}, chance)),
    ),
  );
  return element(
    "table",
    { class: "rb-odds" },
    mean && element("caption", {}, tr("Average {mean}", { mean: mean + signed(modifier) })),
    element(
      "thead",
      {},
      element("tr", {}, ...[tr("Total"), tr("Chance"), tr("At least")].map((text) => element("th", {}, text))),
    ),
    element("tbody", {}, ...lines),
  );
}
