// One row of a catalogue, away from its table.
import { element } from "../ui/elements.js";

export const nameOf = (row) => row.firstElementChild.textContent;

export function rowAsCard(row) {
  const headings = row.closest("table").rows[0].cells;
  const fact = (cell) =>
    element(
      "div",
      {},
      element("dt", {}, headings[cell.cellIndex].textContent),
      " ",
      element("dd", {}, ...cell.cloneNode(true).childNodes),
    );
  return element(
    "dl",
    { class: "rb-entry-facts" },
    ...[...row.cells]
      .slice(1)
      .filter(({ dataset }) => !("empty" in dataset))
      .map(fact),
  );
}
