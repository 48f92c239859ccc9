// <rule-catalogue>: filters and sorts a table, with no need for Python.

import { pushEntry, targetOf } from "../navigation/targets.js";
import { button, element, shown } from "../ui/elements.js";
import { tr, trn } from "../words.js";
import { filtersFor } from "./filters.js";
import { Rows, SEARCH, SORT } from "./query.js";

// A screenful shows at once, and the rest a moment later. Laying out thousands of rows waits until it is asked for.
const AT_ONCE = 30;
const [LONG_TABLE, OF_A_LONG_TABLE] = [500, 100];
const SOON_MS = 150;
const collator = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true, sensitivity: "base" });

// Numbers come before words and words before blanks, whichever way the column runs.
function compare(one, other, direction) {
  if (one.rank !== other.rank) return one.rank - other.rank;
  return (
    direction *
    (collator.compare(one.unit, other.unit) || one.order - other.order || collator.compare(one.text, other.text))
  );
}

function sortKey({ dataset, textContent }) {
  const rank = "order" in dataset ? 0 : "empty" in dataset ? 2 : 1;
  // Nothing says how many silver pieces make a gold one, so each unit's amounts stay together.
  const unit = rank ? "" : (textContent.match(/\p{L}+/u)?.[0] ?? "").replace(/s$/, "");
  return { rank, unit, order: Number(dataset.order ?? 0), text: textContent };
}

export class Catalogue extends HTMLElement {
  #query = new URLSearchParams();
  #printed = [];
  #sorted = [];
  #sortedBy;
  #passing = [];
  #shown = new Set();
  #facets;
  #rows;
  #filters;
  #typingIn = null;
  #isThorough = false;
  #timer;
  #leaving;
  #more = button("", () => this.#reveal(Infinity), { hidden: "" });
  #clear = button(tr("Clear"), () => this.#ask(new URLSearchParams()));
  #warning = element("p", { class: "rb-error", role: "alert" });

  constructor() {
    super();
    this.addEventListener("input", ({ target }) => {
      if (target === this.#search) this.#change(SEARCH, [target.value].filter(Boolean), { typing: true });
    });
    // A browser that translates the page wraps each heading's words in elements of its own.
    this.addEventListener("click", ({ target }) => {
      const heading = target.closest("[data-sort]");
      if (heading) this.#sortBy(heading.dataset.sort);
    });
    this.addEventListener("rb-land", ({ target }) => target.hidden && this.#bringOut(target));
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    for (const type of ["hashchange", "rb-traverse"]) addEventListener(type, () => this.#follow(), { signal });
    addEventListener("beforeprint", () => this.#reveal(Infinity), { signal });
    if (this.#ownsAddress) this.#query = this.#addressed;
    if (!this.#rows) this.morphed();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** The rows that pass the filters, in their order. */
  get passing() {
    return this.#passing;
  }

  get #unasked() {
    return this.#printed.length > LONG_TABLE ? OF_A_LONG_TABLE : LONG_TABLE;
  }

  get #search() {
    return this.querySelector(".rb-filter > input");
  }

  // In a look-up or on the GM screen, a table is away from its own page.
  get #ownsAddress() {
    return !this.closest(".rb-look-up, .rb-pin");
  }

  get #addressed() {
    const isOurs = location.hash.includes("?") && targetOf(location.hash) === this;
    return new URLSearchParams(isOurs ? location.hash.slice(location.hash.indexOf("?")) : "");
  }

  /** The rows have just been rendered, in their printed order. */
  morphed() {
    this.#printed = [...this.querySelector("tbody").children];
    this.#shown = new Set(this.#printed.filter((row) => !row.hidden));
    this.#facets = JSON.parse(this.dataset.facets);
    this.#rows = new Rows(this.#printed, this.#facets);
    this.#filters = filtersFor(this.#facets, (...asked) => this.#change(...asked));
    [this.#sorted, this.#sortedBy] = [this.#printed, null];
    const pick =
      (deed) =>
      async ({ currentTarget }) =>
        (await import("./picking.js"))[deed](this, currentTarget);
    const deeds = [
      button(tr("Random"), pick("random")),
      button(tr("Select"), pick("select"), { "aria-pressed": false }),
    ];
    for (const added of this.querySelectorAll(":scope > :not(.rb-filter, .rb-scroll)")) added.remove();
    this.querySelector(".rb-filter").after(
      this.#filters.box,
      element("div", { class: "rb-buttons" }, ...deeds, this.#clear),
      this.#warning,
    );
    this.append(this.#more);
    this.#show(this.#unasked);
    this.#search.addEventListener("focus", () => this.#rows.texts, { once: true });
  }

  /** Shows what a link in a look-up asks for. */
  follow(fragment) {
    this.#query = new URLSearchParams(fragment.slice(fragment.indexOf("?")));
    this.#show(this.#unasked);
  }

  #follow() {
    // A link to a heading further down the page leaves the list as it is, and so does closing an entry.
    const isElsewhere = location.hash.length > 1 && targetOf(location.hash) !== this;
    if (!this.#ownsAddress || isElsewhere || String(this.#addressed) === String(this.#query)) return;
    [this.#query, this.#typingIn] = [this.#addressed, null];
    this.#show(this.#unasked);
  }

  #change(name, values, { typing = false } = {}) {
    const query = new URLSearchParams(this.#query);
    query.delete(name);
    for (const value of values) query.append(name, value);
    this.#ask(query, typing ? name : null);
  }

  /** Each choice is a step that Back undoes. A run of typing in one box is one step. */
  #ask(query, typingIn = null) {
    const goesOn = typingIn !== null && typingIn === this.#typingIn;
    [this.#query, this.#typingIn] = [query, typingIn];
    this.#show(AT_ONCE);
    if (!this.#ownsAddress) return;
    const spelt = String(query).replaceAll("%2F", "/");
    const address = location.pathname + location.search + (spelt && `#${this.dataset.name}?${spelt}`);
    try {
      if (goesOn) history.replaceState(history.state, "", address);
      else pushEntry(address, { x: scrollX, y: scrollY });
    } catch {
      // Safari limits how often a page may do this. The next change will catch up.
    }
  }

  // Taps on a heading go up, down, and back to the printed order.
  #sortBy(name) {
    const now = this.#query.get(SORT);
    this.#change(SORT, now === name ? [`-${name}`] : now === `-${name}` ? [] : [name]);
  }

  #sort() {
    const by = this.#query.get(SORT);
    if (by === this.#sortedBy) return;
    const headings = [...this.querySelectorAll("thead th")];
    const direction = by?.startsWith("-") ? -1 : 1;
    const sorting =
      by && headings.find((each) => each.querySelector("[data-sort]").dataset.sort === by.replace(/^-/, ""));
    const keyed = this.#printed.map((row) => [row, sorting && sortKey(row.children[sorting.cellIndex])]);
    if (sorting) keyed.sort(([, one], [, other]) => compare(one, other, direction));
    [this.#sorted, this.#sortedBy] = [keyed.map(([row]) => row), by];
    this.querySelector("tbody").append(...this.#sorted);
    for (const heading of headings) heading.removeAttribute("aria-sort");
    if (sorting) sorting.setAttribute("aria-sort", direction < 0 ? "descending" : "ascending");
  }

  #show(most) {
    const query = this.#query;
    const result = this.#rows.filtered(query);
    const passing = new Set(this.#printed.filter((_row, index) => result.passes[index]));
    this.#sort();
    this.#passing = this.#sorted.filter((row) => passing.has(row));
    this.#reveal(most);
    if (most < this.#unasked) this.#timer = setTimeout(() => this.#reveal(this.#unasked), SOON_MS);
    this.#filters.show(query, result);
    if (this.#search.value !== (query.get(SEARCH) ?? "")) this.#search.value = query.get(SEARCH) ?? "";

    const [count, all] = [passing.size, this.#printed.length];
    this.querySelector(".rb-filter > [role=status]").textContent =
      count === all
        ? trn("{count} row", "{count} rows", all)
        : trn("{some} of {count} row", "{some} of {count} rows", all, { some: shown(count) });
    if (!count && query.get(SEARCH) && !this.#isThorough) this.#searchDescriptions();
    this.#clear.hidden = !String(query);
    const known = [SEARCH, SORT, ...this.#facets.map(({ name }) => name)];
    const name = [...query.keys()].find((each) => !known.includes(each));
    this.#warning.textContent = name
      ? tr("This table has no field “{name}”, so that filter is left out.", { name })
      : "";
  }

  async #searchDescriptions() {
    this.#isThorough = true;
    await this.#rows.readDescriptions().catch(() => {});
    this.#show(this.#unasked);
  }

  #reveal(most) {
    clearTimeout(this.#timer);
    const wanted = new Set(this.#passing.slice(0, most));
    for (const row of this.#shown) if (!wanted.has(row)) row.hidden = true;
    for (const row of wanted) if (!this.#shown.has(row)) row.hidden = false;
    this.#shown = wanted;
    this.#more.hidden = this.#passing.length <= Math.max(most, this.#unasked);
    this.#more.textContent = tr("Show all {count}", { count: shown(this.#passing.length) });
  }

  #bringOut(row) {
    if (!this.#passing.includes(row)) this.#query = new URLSearchParams();
    this.#show(Infinity);
  }
}

customElements.define("rule-catalogue", Catalogue);
