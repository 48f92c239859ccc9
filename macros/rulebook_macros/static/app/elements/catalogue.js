// <rule-catalogue>: filters and sorts a table, with no need for Python.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
// So that "6750" finds 6,750, and "anti ic" finds Anti-IC.
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]|(?<=\d),(?=\d{3})/gu, "")
    .replace(/[−–]/g, "-")
    .toLowerCase();

const COMPARISONS = {
  "<": (value, bound) => value < bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  ">=": (value, bound) => value >= bound,
  "=": (value, bound) => value === bound,
};

/** A word is looked for in the text. In one column of numbers, it may also be a comparison such as >20. */
function matches(word, cells) {
  const [, sign, bound] = word.match(/^([<>]=?|=)?(-?\d+(?:\.\d+)?)$/) ?? [];
  if (bound && cells.length === 1 && cells[0].dataset.order) {
    return COMPARISONS[sign ?? "="](Number(cells[0].dataset.order), Number(bound));
  }
  return cells.some((cell) => folded(cell.textContent).includes(word));
}

// Numbers come before words, whichever way the column runs.
function compare(one, other, direction) {
  const [first, second] = [one.dataset.order, other.dataset.order];
  if (first && second) return direction * (first - second);
  return first ? -1 : second ? 1 : direction * collator.compare(one.textContent, other.textContent);
}

export class Catalogue extends HTMLElement {
  #column = null;
  #descending = false;
  #printed = [];

  constructor() {
    super();
    this.addEventListener("input", () => this.#filter());
    this.addEventListener("click", ({ target }) => target.dataset.sort && this.#sortBy(Number(target.dataset.sort)));
    this.addEventListener("rb-land", ({ target }) => {
      if (!target.hidden) return;
      this.querySelector("input").value = "";
      this.#filter();
    });
  }

  connectedCallback() {
    this.morphed();
  }

  /** The rows have just been rendered, in their printed order. */
  morphed() {
    this.#printed = [...this.querySelectorAll("tbody tr")];
    this.#sort();
    this.#filter();
  }

  #filter() {
    const words = folded(this.querySelector("input").value)
      .replace(/([<>=])\s+/g, "$1")
      .split(/\s+/);
    const column = this.querySelector("select").value;
    for (const row of this.#printed) {
      const cells = column ? [row.cells[column]] : [...row.cells];
      row.hidden = !words.every((word) => matches(word, cells));
    }
    const [shown, all] = [this.#printed.filter((row) => !row.hidden).length, this.#printed.length];
    this.querySelector("[role=status]").textContent = shown === all ? `${all} rows` : `${shown} of ${all} rows`;
  }

  // Taps on a heading go up, down, and back to the printed order.
  #sortBy(column) {
    const again = this.#column === column;
    this.#column = again && this.#descending ? null : column;
    this.#descending = again && !this.#descending;
    this.#sort();
  }

  #sort() {
    const column = this.#column;
    const direction = this.#descending ? -1 : 1;
    const rows = [...this.#printed];
    if (column !== null) rows.sort((one, other) => compare(one.cells[column], other.cells[column], direction));
    const body = this.querySelector("tbody");
    // Moving a row would take the focus from it.
    if (rows.some((row, index) => row !== body.rows[index])) body.append(...rows);
    for (const heading of this.querySelectorAll("thead th")) {
      if (heading.cellIndex === column)
        heading.setAttribute("aria-sort", this.#descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    }
  }
}
