// <rule-switch>: stores a ruling. Widgets hear of it through storage.

import { toast } from "../dom/toast.js";
import * as storage from "../storage/local.js";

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
    storage.write({ [this.#key]: radio.defaultChecked ? null : radio.value }, this);
    if (!storage.isSaved()) toast(storage.NOT_SAVED);
    this.#show();
  }

  #show() {
    const radios = [...this.querySelectorAll("input")];
    const chosen = radios.find((radio) => radio.value === storage.read(this.#key)) ?? radios[0];
    chosen.checked = true;
    for (const line of this.querySelectorAll("[data-reading]")) {
      line.toggleAttribute("data-chosen", line.dataset.reading === chosen.value);
    }
  }
}
