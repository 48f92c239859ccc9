// <rule-switch> stores a ruling, and <rule-readings> all of a book's. Widgets hear of it through storage.

import manifest from "../manifest.js";
import * as storage from "../storage/local.js";
import { toast } from "../ui/toast.js";
import { tr } from "../words.js";

function store(readings, chooser) {
  storage.write(readings, chooser);
  if (!storage.isSaved()) return toast(storage.NOT_SAVED);
  const book = Object.keys(readings)[0].match(/:(\w+)/)[1];
  const hasScene = (tool) => tool.startsWith(`${book}.`) && storage.readObject(`ui:${tool}`).save;
  if (manifest.trackers.some(hasScene))
    toast(tr("A scene that you have started keeps its own rulings. To give it these, open it and press Use mine."));
}

export class Switch extends HTMLElement {
  #leaving;

  get #key() {
    return `ruling:${this.getAttribute("ruling")}`;
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    this.addEventListener("change", ({ target }) => this.#choose(target), { signal });
    storage.listen(this, () => this.#show(), signal);
    const early = this.querySelector("input:checked:not([checked])");
    if (early) this.#choose(early);
    else this.#show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #choose(radio) {
    store({ [this.#key]: radio.defaultChecked ? null : radio.value }, this);
    this.#show();
  }

  #show() {
    const radios = [...this.querySelectorAll("input")];
    const chosen = radios.find((radio) => radio.value === storage.read(this.#key)) ?? radios[0];
    chosen.checked = true;
    const summary = this.closest(".rb-ruling")?.querySelector("[data-switched]");
    if (summary)
      summary.textContent = chosen.defaultChecked
        ? ""
        : tr("Yours: {reading}.", { reading: chosen.labels[0].textContent });
    for (const line of this.querySelectorAll("[data-reading]")) {
      line.toggleAttribute("data-chosen", line.dataset.reading === chosen.value);
    }
  }
}

const readingsOf = (button) =>
  Object.entries(JSON.parse(button.dataset.readings)).map(([name, reading]) => [`ruling:${name}`, reading]);

export class Readings extends HTMLElement {
  #leaving;

  connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    this.addEventListener("click", ({ target }) => this.#choose(target.closest("button")), { signal });
    storage.listen(this, () => this.#show(), signal);
    this.#show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #choose(button) {
    if (!button) return;
    store(Object.fromEntries(readingsOf(button)), this);
    this.#show();
  }

  #show() {
    for (const button of this.children) {
      const inForce = readingsOf(button).every(([key, reading]) => (storage.read(key) ?? null) === reading);
      button.setAttribute("aria-pressed", inForce);
    }
  }
}
