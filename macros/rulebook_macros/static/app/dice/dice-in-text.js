// A tap on dice in the text rolls them, and offers their odds, a modifier, and another roll in any way that the game has.

import { button, element, modifierBox, shown, signed } from "../ui/elements.js";
import { open, opened, popup } from "../ui/popup.js";
import { tr } from "../words.js";
import { purposeOf } from "./purpose.js";
import { record } from "./stored-rolls.js";
import { randomBelow, throwPlan } from "./throw.js";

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

/** One button of each kind on a page carries the odds, and any other ways to roll. */
function oddsOf({ dataset: { plan, odds } }) {
  return JSON.parse(
    odds ?? document.querySelector(`[data-plan="${CSS.escape(plan)}"][data-odds]`)?.dataset.odds ?? "{}",
  );
}

class Roll {
  #modifier = 0;
  #showing = null;
  // The usual way to roll comes first, and then any such as Advantage.
  #ways;
  #way = 0;
  // What each die drew, so that the same dice can be added up again with other numbers.
  #draws = null;
  #id;
  #numbers;
  #showOutcomes;
  #answer = element("p", { class: "rb-headline" });
  #details = element("div", { class: "rb-thrown" });
  #more = element("div");
  #result;
  #toggles = [tr("Odds"), tr("History")].map((label) =>
    button(label, () => this.#toggle(label), { "aria-expanded": false }),
  );
  #again = button(tr("Roll again"), () => this.roll(), { "data-primary": "" });

  constructor(dice, [named, outcomes], byKeyboard) {
    const [plan, odds] = [JSON.parse(dice.dataset.plan), oddsOf(dice)];
    Object.assign(this, { dice, byKeyboard });
    this.#ways = [{ ...odds, plan, means: dice.dataset.means }, ...(odds.ways ?? [])];
    this.#numbers = named && new named.NamedNumbers(plan, dice);
    this.#showOutcomes = outcomes?.showOutcomes;
    const modify = (modifier) => {
      this.#modifier = modifier;
      this.#show();
    };
    const ways = this.#ways.slice(1).map(({ label }, index) => {
      const click = () => {
        this.#way = this.#way === index + 1 ? 0 : index + 1;
        for (const [place, each] of ways.entries()) each.setAttribute("aria-pressed", this.#way === place + 1);
        this.roll();
      };
      return button(label, click, { "aria-pressed": false });
    });
    this.#result = element(
      "div",
      { class: "rb-thrown" },
      this.#answer,
      this.#details,
      element("div", { class: "rb-row" }, this.#again, modifierBox(modify)),
      ways.length && element("div", { class: "rb-row" }, ...ways),
      element("div", { class: "rb-row" }, ...this.#toggles),
      this.#more,
    );
  }

  async roll() {
    this.#draws = null;
    if (this.#numbers && !(await this.#numbers.read())) return this.#ask();
    this.#show();
    if (!this.#result.isConnected || opened.owner !== this.dice)
      this.#open(this.#result, this.byKeyboard && this.#again);
  }

  #ask() {
    const form = this.#numbers.form(this.#draws ? tr("Done") : tr("Roll"), () => {
      this.#show();
      this.#open(this.#result, this.#again);
    });
    const hasFocus = this.byKeyboard || this.#draws || matchMedia("(pointer: fine)").matches;
    this.#open(form, hasFocus && form.querySelector(this.#draws ? "[data-primary]" : "input"));
  }

  // A screen reader's swipe could never reach the end of the page, where the pop-up is, so it is given the focus.
  #open(content, focused) {
    if (current !== this) return;
    open(this.dice, { pinned: true, label: tr("Roll of {dice}", this.dice.dataset) }, content);
    if (focused) focused.focus({ preventScroll: true });
  }

  /** The dice are drawn only once. Their `plain` total is without the modifier and the named numbers. */
  #thrown() {
    if (!this.#draws) [this.#draws, this.#id] = [[], undefined];
    const added = (numberFor) => {
      let drawn = 0;
      const below = (limit) => (this.#draws[drawn++] ??= randomBelow(limit));
      return throwPlan(this.#ways[this.#way].plan, below, numberFor);
    };
    const { total, dice } = added(this.#numbers?.numberFor);
    return { total: total + this.#modifier, dice, plain: added(() => 0).total };
  }

  #show() {
    const { total, dice, plain } = this.#thrown();
    const isWhole = this.#modifier !== null;
    const outcome = this.#showOutcomes?.(this.dice, this.#way, isWhole ? total : null, total - plain);
    const parts = [this.#numbers?.sources(() => this.#ask()), isWhole && outcome?.box].filter(Boolean);
    this.#details.replaceChildren(element("div", { class: "rb-faces" }, ...faces(dice)), ...parts);
    if (!isWhole) {
      this.#more.replaceChildren();
      return this.#answer.replaceChildren(
        element("span", { class: "rb-error" }, tr("The modifier must be a whole number.")),
      );
    }
    const [written, { means }] = [this.dice.dataset.dice, this.#ways[this.#way]];
    const label = (means ? tr("{written}, as {means}", { written, means }) : written) + signed(this.#modifier);
    const named = this.#numbers ? ` (${this.#numbers.text})` : "";
    this.#answer.replaceChildren(element("strong", {}, shown(total)), " ", element("span", {}, label));
    this.#id = record(purposeOf(this.dice) + label + named, `${shown(total)} (${diceText(dice)})`, this.#id);
    const spoken = `${label + named}: ${shown(total)}. ${tr("Dice")}: ${diceText(dice)}`;
    voice.textContent = outcome?.text ? `${spoken}. ${outcome.text}` : spoken;
    this.#showMore();
  }

  async #toggle(label) {
    this.#showing = this.#showing === label ? null : label;
    for (const each of this.#toggles) each.setAttribute("aria-expanded", each.textContent === this.#showing);
    await this.#showMore();
    popup.scrollIntoView({ block: "nearest" });
  }

  async #showMore() {
    const odds = this.#showing === tr("Odds") && (await import("./odds.js"));
    if (this.#showing !== tr("Odds")) return this.#more.replaceChildren(this.#showing ? historyBox() : "");
    const { total, plain } = this.#thrown();
    const table = odds.oddsTable(this.#ways[this.#way], total - plain, plain);
    const box = element("div", { class: "rb-more", tabindex: 0 }, table);
    this.#more.replaceChildren(box);
    box.scrollTop = (table.querySelector("[data-mark]")?.offsetTop ?? 0) - box.clientHeight / 2;
  }
}

/** The scripts for named numbers and for outcomes go only to a reader whose dice have those. */
const extras = (has) =>
  Promise.all([
    has(`[data-plan*='"stem":']`) && import("./named-numbers.js"),
    has("[data-outcomes]") && import("./outcomes.js"),
  ]).then((scripts) => scripts.map((each) => each || null));

export function watchDice() {
  document.body.append(element("div", { class: "rb", style: "position:fixed;top:0;margin:0" }, voice));
  const getReady = () => extras((kind) => document.querySelector(`[data-dice]${kind}`)).catch(() => {});
  addEventListener("rb-pages", getReady);
  getReady();
  document.addEventListener("click", async ({ target, detail }) => {
    const dice = target.closest?.("[data-dice][data-plan]");
    if (!dice) return;
    if (opened.owner !== dice) {
      const scripts = await extras((kind) => dice.matches(kind)).catch(() => null);
      if (!scripts) return alert(tr("The dice could not load. Reload the page to try again."));
      current = new Roll(dice, scripts, !detail);
    }
    current.roll();
  });
}
