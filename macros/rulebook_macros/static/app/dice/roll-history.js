// <rule-rolls>: the reader's latest rolls.

import * as storage from "../storage/local.js";
import { clock } from "../ui/dates.js";
import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { KEY, rolls } from "./stored-rolls.js";

class RollHistory extends HTMLElement {
  #leaving;

  connectedCallback() {
    this.#leaving = new AbortController();
    storage.listen(this, (key) => (key === KEY || !key) && this.#show(), this.#leaving.signal);
    this.#show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #show() {
    const items = rolls().map(({ label, text, page, time }) => {
      const when = [!String(label).startsWith(page) && page, Number.isSafeInteger(time) && clock.format(time)]
        .filter(Boolean)
        .join(" · ");
      return element("li", {}, element("b", {}, `${label}: `), text, element("small", {}, when));
    });
    this.replaceChildren(
      storage.isSaved() ? "" : element("p", { class: "rb-error" }, storage.NOT_SAVED),
      items.length
        ? element("ol", { class: "rb-history", "aria-label": tr("Your rolls, the latest first") }, ...items)
        : element("p", { class: "rb-help" }, tr("You have rolled nothing yet.")),
    );
  }
}

customElements.define("rule-rolls", RollHistory);
