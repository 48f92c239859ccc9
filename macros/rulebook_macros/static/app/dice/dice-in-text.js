// A tap on dice in the text rolls them, and offers their odds, a modifier and another roll.

import { button, element, modifierBox, shown, signed } from "../ui/elements.js";
import { open, opened, popup } from "../ui/popup.js";
import { tr } from "../words.js";
import { purposeOf } from "./purpose.js";
import { record } from "./stored-rolls.js";
import { holds } from "./tables.js";
import { throwPlan } from "./throw.js";

// A region that was on the page before its words changed is the only kind that every screen reader speaks.
const voice = element("p", { class: "rb-announce", role: "status" });
let current = null;

const faceText = ({ throws }) => throws.map(shown).join("+");
export const diceText = (dice) => dice.map((die) => (die.counts ? faceText(die) : `[${faceText(die)}]`)).join(", ");

export function historyBox() {
  import("./roll-history.js");
  return element("div", { class: "rb-more", tabindex: 0 }, element("rule-rolls"));
}

function faces(dice) {
  const mixed = new Set(dice.map(({ sides }) => sides)).size > 1;
  const face = (die) => {
    const attributes = { "data-counts": die.counts, "data-sides": mixed && die.sides ? tr("d6")[0] + die.sides : null };
    return element(
      "span",
      { class: "rb-face", title: die.counts ? null : tr("Does not count"), ...attributes },
      faceText(die),
    );
  };
  return dice.map(face);
}

function oddsTable({ rows, mean, refusal }, modifier, total) {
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

class Roll {
  #modifier = 0;
  #showing = null;
  #thrown;
  #id;
  #answer = element("p", { class: "rb-headline" });
  #faces = element("div", { class: "rb-faces" });
  #more = element("div");
  #toggles = [tr("Odds"), tr("History")].map((label) =>
    button(label, () => this.#toggle(label), { "aria-expanded": false }),
  );
  again = button(tr("Roll again"), () => this.roll(), { "data-primary": "" });

  constructor(dice) {
    this.dice = dice;
    const modify = (modifier) => {
      this.#modifier = modifier;
      this.#show();
    };
    this.box = element(
      "div",
      { class: "rb-thrown" },
      this.#answer,
      this.#faces,
      element("div", { class: "rb-row" }, this.again, modifierBox(modify)),
      element("div", { class: "rb-row" }, ...this.#toggles),
      this.#more,
    );
    this.roll();
  }

  roll() {
    this.#thrown = throwPlan(JSON.parse(this.dice.dataset.plan));
    this.#id = undefined;
    this.#faces.replaceChildren(...faces(this.#thrown.dice));
    this.#show();
  }

  #show() {
    const { dice: written, means } = this.dice.dataset;
    if (this.#modifier === null) {
      this.#more.replaceChildren();
      return this.#answer.replaceChildren(
        element("span", { class: "rb-error" }, tr("The modifier must be a whole number.")),
      );
    }
    const total = shown(this.#thrown.total + this.#modifier);
    const label = (means ? tr("{written}, as {means}", { written, means }) : written) + signed(this.#modifier);
    this.#answer.replaceChildren(element("strong", {}, total), " ", element("span", {}, label));
    this.#id = record(purposeOf(this.dice) + label, `${total} (${diceText(this.#thrown.dice)})`, this.#id);
    voice.textContent = `${label}: ${total}. ${tr("Dice")}: ${diceText(this.#thrown.dice)}`;
    this.#showMore();
  }

  #toggle(label) {
    this.#showing = this.#showing === label ? null : label;
    for (const each of this.#toggles) each.setAttribute("aria-expanded", each.textContent === this.#showing);
    this.#showMore();
    popup.scrollIntoView({ block: "nearest" });
  }

  #showMore() {
    if (this.#showing !== tr("Odds")) return this.#more.replaceChildren(this.#showing ? historyBox() : "");
    // One button of each kind on a page carries the odds.
    const { dice, odds } = this.dice.dataset;
    const chart = odds ?? document.querySelector(`[data-dice="${CSS.escape(dice)}"][data-odds]`).dataset.odds;
    const table = oddsTable(JSON.parse(chart), this.#modifier ?? 0, this.#thrown.total);
    const box = element("div", { class: "rb-more", tabindex: 0 }, table);
    this.#more.replaceChildren(box);
    box.scrollTop = (table.querySelector("[data-mark]")?.offsetTop ?? 0) - box.clientHeight / 2;
  }
}

export function watchDice() {
  document.body.append(element("div", { class: "rb", style: "position:fixed;top:0;margin:0" }, voice));
  document.addEventListener("click", ({ target, detail }) => {
    const dice = target.closest?.("[data-dice][data-plan]");
    if (!dice) return;
    if (opened.owner === dice) return current.roll();
    current = new Roll(dice);
    open(dice, { pinned: true, label: tr("Roll of {dice}", { dice: dice.dataset.dice }) }, current.box);
    // A screen reader's swipe could never reach the end of the page, where the pop-up is.
    if (!detail) current.again.focus({ preventScroll: true });
  });
}
