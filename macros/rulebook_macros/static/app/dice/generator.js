// <rule-generator>: sentences whose dice and tables are all rolled at a tap.

import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { sentence } from "./sentence.js";
import { record } from "./stored-rolls.js";

// Copying is not offered until the first roll, so its script waits for that.
let clipboard;

export class Generator extends HTMLElement {
  #id;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      if (target.closest("[data-generate]")) this.#roll();
      else if (target.closest("[data-copy]")) clipboard.then(({ copy }) => copy(this.#text, tr("Copied.")));
    });
  }

  get #text() {
    return Array.from(this.querySelector(".rb-sentences").children, (line) => line.textContent).join("\n");
  }

  #roll() {
    clipboard ??= import("../ui/clipboard.js");
    const changed = () => {
      this.#id = record(this.dataset.title, this.#text, this.#id);
    };
    const lines = JSON.parse(this.dataset.plan).map((parts) => element("p", {}, sentence(parts, { changed })));
    this.querySelector(".rb-sentences").replaceChildren(...lines);
    this.querySelector("[data-generate]").textContent = tr("Roll again");
    for (const waiting of this.querySelectorAll("[hidden]")) waiting.hidden = false;
    this.#id = undefined;
    changed();
  }
}
