// <rule-catalogue>: filters and sorts a table, with no need for Python.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

function compare(one, other) {
  if (one.dataset.order && other.dataset.order) return one.dataset.order - other.dataset.order;
  return collator.compare(one.textContent, other.textContent);
}

export class Catalogue extends HTMLElement {
  #column = null;
  #descending = false;
  #printed = [];

  constructor() {
    super();
    this.addEventListener("input", () => this.#filter());
    this.addEventListener("click", ({ target }) => target.dataset.sort && this.#sortBy(Number(target.dataset.sort)));
  }

  connectedCallback() {
    this.morphed();
    addEventListener("hashchange", this);
    document.addEventListener("click", this);
  }

  disconnectedCallback() {
    removeEventListener("hashchange", this);
    document.removeEventListener("click", this);
  }

  /** The rows have just been rendered, in their printed order. */
  morphed() {
    this.#printed = [...this.querySelectorAll("tbody tr")];
    this.#sort();
    this.#filter();
    this.#land(location.hash);
  }

  handleEvent({ type, target }) {
    const hash = type === "click" ? target.closest?.("a")?.hash : location.hash;
    if (hash && this.#land(hash)?.hidden) {
      this.querySelector("input").value = "";
      this.#filter();
      this.#land(hash).scrollIntoView();
    }
  }

  // Instant navigation does not set :target, so the row that a link names is marked by hand.
  #land(hash) {
    const named = (row) => `#${encodeURI(row.id)}` === hash;
    for (const row of this.#printed) row.toggleAttribute("data-landed", named(row));
    return this.#printed.find(named);
  }

  #filter() {
    const words = folded(this.querySelector("input").value).split(/\s+/);
    for (const row of this.#printed) {
      const text = folded(Array.from(row.cells, (cell) => cell.textContent).join(" "));
      row.hidden = !words.every((word) => text.includes(word));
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
    if (column !== null) rows.sort((one, other) => direction * compare(one.cells[column], other.cells[column]));
    this.querySelector("tbody").append(...rows);
    for (const heading of this.querySelectorAll("thead th")) {
      if (heading.cellIndex === column)
        heading.setAttribute("aria-sort", this.#descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    }
  }
}
