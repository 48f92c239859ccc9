// The part of a roll's pop-up that says where each named number came from, and asks for any that is not known.

import { button, element, modifierBox, shown } from "../ui/elements.js";
import { tr } from "../words.js";
import { characterFor } from "./character.js";
import { throwPlan } from "./throw.js";

const withSign = (number) => (number < 0 ? shown(number) : `+${shown(number)}`);
const namesIn = (plan) => (Array.isArray(plan) ? plan.flatMap(namesIn) : plan.name ? [plan] : []);

/** What a plan of named numbers comes to, if the reader need not be asked. */
export async function known(plan, owner) {
  const numbers = new NamedNumbers(plan, owner);
  return (await numbers.read()) ? { total: throwPlan(plan, null, numbers.numberFor).total, text: numbers.text } : null;
}

export class NamedNumbers {
  #names;
  #book;
  #character;
  #numbers = new Map();

  constructor(plan, owner) {
    this.#names = [...new Map(namesIn(plan).map((each) => [each.name, each])).values()];
    this.#book = owner.dataset.book ?? owner.closest("[tool]")?.getAttribute("tool").split(".")[0] ?? "";
  }

  /** Returns whether every number is known. One that differs from roll to roll is kept only while this is open. */
  async read() {
    this.#character = await characterFor(this.#book, this.#names);
    this.#lookUp();
    return this.#names.every(({ name }) => this.#numbers.get(name));
  }

  #lookUp() {
    for (const each of this.#names) if (each.key) this.#numbers.set(each.name, this.#character.number(each));
  }

  numberFor = (name) => this.#numbers.get(name).value;

  /** Such as "Ilsa: STR +2", for the history. */
  get text() {
    const numbers = this.#names.map(({ name }) => `${name} ${withSign(this.numberFor(name))}`).join(", ");
    return [this.#character.sheet?.name, numbers].filter(Boolean).join(": ");
  }

  sources(change) {
    const { sheet } = this.#character;
    const lines = this.#names.map(({ name }) => {
      const { label, value } = this.#numbers.get(name);
      const typed = sheet ? tr("typed for {name}", sheet) : tr("as you typed it");
      const source = label ? tr("{label} on {name}'s sheet", { label, name: sheet.name }) : typed;
      return element("p", {}, element("b", {}, `${name} ${withSign(value)}`), ` · ${source}`);
    });
    return element("div", { class: "rb-named" }, element("div", {}, ...lines), button(tr("Change"), change));
  }

  /** `done` is called once every number is known. */
  form(action, done) {
    const [answers, boxes] = [new Map(), element("div", { class: "rb-thrown" })];
    const error = element("p", { class: "rb-error", role: "alert", hidden: "" }, tr("Type a whole number."));
    const submit = (event) => {
      event?.preventDefault();
      error.hidden = [...answers.values()].every(({ value }) => value !== null);
      if (!error.hidden) return;
      for (const [each, answer] of answers) {
        if (answer !== this.#numbers.get(each.name)) this.#character.remember(each, answer);
        this.#numbers.set(each.name, answer);
      }
      done();
    };
    const fill = () => boxes.replaceChildren(...this.#names.map((each) => this.#question(each, answers, submit)));
    fill();
    const finish = element("button", { class: "rb-button", "data-primary": "" }, action);
    return element("form", { class: "rb-thrown", submit }, this.#picker(fill), boxes, error, finish);
  }

  #picker(changed) {
    const { sheets, sheet } = this.#character;
    const choices = [...sheets].sort((one, other) => one.name.localeCompare(other.name));
    const options = [...choices, { key: "", name: tr("No sheet") }].map(({ key, name }) =>
      element("option", { value: key, selected: key === (sheet?.key ?? "") ? "" : null }, name),
    );
    const change = ({ target }) => {
      this.#character.play(target.value);
      this.#numbers.clear();
      this.#lookUp();
      changed();
    };
    return (
      sheets.length && element("label", { class: "rb-named" }, tr("Playing"), element("select", { change }, ...options))
    );
  }

  #question(each, answers, submit) {
    const [known, question] = [this.#numbers.get(each.name), tr("Your number for {name}", each)];
    answers.set(each, known ?? { value: null });
    const box = modifierBox((value) => answers.set(each, { value }), question);
    const input = box.querySelector("input");
    Object.assign(input, { placeholder: "?", value: known ? withSign(known.value) : "" });
    // Here an empty box is no answer, where a modifier's means zero.
    box.addEventListener("click", ({ target }) => {
      if (target !== input) input.value ||= "0";
    });
    input.addEventListener("input", () => input.value.trim() || answers.set(each, { value: null }));
    const offers = this.#character.offers(each).map(([label, value]) =>
      button(`${label} ${shown(value)}`, () => {
        answers.set(each, { label, value });
        input.value = withSign(value);
        if (answers.size === 1) submit();
      }),
    );
    return element(
      "div",
      { class: "rb-thrown" },
      element("div", { class: "rb-named" }, question, box),
      offers.length && element("div", { class: "rb-row" }, ...offers),
    );
  }
}
