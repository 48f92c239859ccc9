// <rule-rolls>: the reader's latest rolls.
import { element } from "../dom/build.js";
import * as storage from "../storage/local.js";
import { KEY, rolls } from "../storage/rolls.js";
import { dateFormat, tr } from "../words.js";

export class RollHistory extends HTMLElement {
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
    const clock = dateFormat();
    const items = rolls().map(({ label, text, page, time }) => {
      const when = [page, Number.isSafeInteger(time) && clock.format(time)].filter(Boolean).join(" · ");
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

export const historyBox = () => element("div", { class: "rb-more", tabindex: 0 }, element("rule-rolls"));
