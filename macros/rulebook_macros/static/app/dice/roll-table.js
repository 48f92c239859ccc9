// <rule-roll>: rolls on the table or list that it holds, or looks up the reader's own roll, and marks the row.

import { button, element, shown, signed, typedNumber } from "../ui/elements.js";
import { tr } from "../words.js";
import { diceText } from "./dice-in-text.js";
import { sentence } from "./sentence.js";
import { record } from "./stored-rolls.js";
import { cellAt, endRowFor, halvesOf, holds, rowFor, rowsOf, tableNamed } from "./tables.js";
import { throwPlan } from "./throw.js";

export class RollTable extends HTMLElement {
  // One for each column of results: its listing and index there, what was thrown for it, and what its rows came to.
  #picks = [];
  #modifier = 0;
  #hasModifier = false;
  // What the reader's character adds, under a heading such as "2d6 + Cool": its `total`, and its `text`.
  #named = null;
  #typed = false;
  #id;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      if (target.closest("[data-roll-table]")) this.#roll({ together: true });
      else if (target.closest("[data-options]")) this.#showOptions(this.querySelector(".rb-options").hidden);
    });
    this.addEventListener("input", ({ target }) => target.name === "own" && this.#lookUp(target.value));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      // The next number that is typed is another roll.
      event.target.own.select();
      this.#typed = false;
    });
    this.addEventListener("focusin", ({ target }) => {
      if (target.name !== "own") return;
      target.select();
      this.#typed = false;
    });
  }

  get #table() {
    return tableNamed(this.dataset.table);
  }

  async #pick(thrownFor) {
    const [{ adds, named }, ...others] = this.#table.listings;
    if (named && !others.length)
      this.#named = await import("./named-numbers.js").then(
        ({ known }) => known(named, this),
        () => null,
      );
    this.#picks = this.#table.listings.flatMap((listing, number) =>
      listing.columns.map((name, index) => ({ listing, name, index, thrown: thrownFor(number), seen: new Map() })),
    );
    if (adds && !this.#named) this.#showOptions(true);
    this.#show();
  }

  #roll({ together }) {
    const throwAll = () => this.#table.listings.map(({ plan }) => throwPlan(plan));
    const once = throwAll();
    this.querySelector("[name=own]").value = "";
    this.#id = undefined;
    this.#typed = false;
    this.#pick((number) => (together ? once : throwAll())[number]);
  }

  #lookUp(text) {
    const { listings } = this.#table;
    const numbers = text.trim()
      ? text
          .trim()
          .split(/[\s,;]+/)
          .map(typedNumber)
      : [];
    // Columns of keys for the same dice, such as Day and Night, can share one roll.
    if (numbers.length === 1 && listings.every(({ dice }) => dice === listings[0].dice))
      numbers.push(...listings.slice(1).map(() => numbers[0]));
    const totals = listings.map(({ alias }, index) =>
      alias && numbers[index] === alias[0] ? alias[1] : numbers[index],
    );
    const canRoll = (listing, total) =>
      Number.isInteger(total) && holds(listing.range, total) && (listing.needsModifier || rowFor(listing, total));
    if (numbers.length !== listings.length || !listings.every((listing, index) => canRoll(listing, totals[index]))) {
      this.#picks = [];
      const dice = listings.map((listing) => listing.dice).join(tr(", then "));
      return this.#show(
        numbers.length ? tr("Type a total that {dice} can roll. Any modifier goes under Options.", { dice }) : "",
      );
    }
    // The digits of one number are one roll in the history, not one each.
    if (!this.#typed) this.#id = undefined;
    this.#typed = true;
    const typed = totals.map((total) => ({ total, dice: [] }));
    this.#pick((number) => typed[number]);
  }

  #show(problem = this.#modifier === null ? tr("The modifier must be a whole number.") : "") {
    const rows = rowsOf(this);
    for (const half of halvesOf(this))
      for (const marked of half.querySelectorAll("[aria-current]")) marked.removeAttribute("aria-current");
    const answer = this.querySelector(".rb-rolled");
    if (problem) return answer.replaceChildren(element("p", { class: "rb-error" }, problem));
    const lines = this.#picks.map((pick, index) => this.#line(pick, this.#picks[index - 1], rows));
    answer.replaceChildren(...lines);
    for (const row of rows) {
      if (!row.cells?.length || ![...row.cells].every((cell) => cell.hasAttribute("aria-current"))) continue;
      for (const cell of row.cells) cell.removeAttribute("aria-current");
      row.setAttribute("aria-current", "true");
    }
    if (lines.length) this.#record();
  }

  #line(pick, before, rows) {
    const { listing, name, index, thrown, seen } = pick;
    const total = thrown.total + this.#modifier + (this.#named?.total ?? 0);
    // Such a table is never rolled with its dice alone, so any row would be a wrong one.
    const waits = listing.needsModifier && !this.#hasModifier && !this.#named;
    const row = waits ? null : (rowFor(listing, total) ?? endRowFor(listing, total));
    if (row && !seen.has(row))
      seen.set(row, sentence(row.results[index], { inResult: true, changed: () => this.#record() }));
    for (const place of row ? [row.key, row.cells[index]] : [])
      place && cellAt(rows, place)?.setAttribute("aria-current", "true");

    const notes = [
      (thrown.dice.length > 1 || this.#modifier || this.#named) &&
        tr("rolled {dice}", { dice: thrown.dice.length ? diceText(thrown.dice) : shown(thrown.total) }),
      this.#named?.text,
      listing.adds &&
        !this.#modifier &&
        !this.#named &&
        tr("without {modifier}", { modifier: listing.adds.replace(/^\+\s*/, "") }),
      row && !rowFor(listing, total) && tr("past the end of the table"),
    ].filter(Boolean);
    const rolled = `${listing.dice}${signed(this.#modifier)}: ${shown(total)}${notes.length ? ` (${notes.join("; ")})` : ""}`;
    const several = this.#picks.length > 1;
    const again = () => {
      Object.assign(pick, { thrown: throwPlan(listing.plan), seen: new Map() });
      this.#id = undefined;
      this.#show();
      this.querySelectorAll(".rb-rolled > div > button")[this.#picks.indexOf(pick)].focus();
    };
    const label = tr("Roll {name} alone", {
      name: name || tr("column {number}", { number: this.#picks.indexOf(pick) + 1 }),
    });
    return element(
      "div",
      {},
      element(
        "p",
        {},
        before?.thrown !== thrown && element("small", {}, `${rolled} `),
        several && name && element("b", {}, `${name}: `),
        seen.get(row) ?? (waits ? tr("Give the modifier to find the row.") : tr("No row has this total.")),
      ),
      several && button("↻", again, { class: "rb-link", "aria-label": label, title: label }),
    );
  }

  #record() {
    const text = Array.from(this.querySelectorAll(".rb-rolled p"), (line) =>
      Array.from(line.childNodes, (part) => part.textContent + (part.nodeName === "SMALL" ? "→ " : "")).join(""),
    );
    this.#id = record(this.#table.name, text.join("\n"), this.#id);
  }

  async #showOptions(shownNow) {
    const options = this.querySelector(".rb-options");
    options.hidden = !shownNow;
    this.querySelector("[data-options]").setAttribute("aria-expanded", shownNow);
    const { tableOptions } = await import("./table-options.js");
    if (options.children.length) return;
    const modify = (modifier) => {
      this.#modifier = modifier;
      this.#hasModifier = true;
      this.#show();
    };
    const rollApart = "columns" in options.dataset && (() => this.#roll({ together: false }));
    options.append(...tableOptions(this, this.#table, { modify, rollApart }));
  }
}
