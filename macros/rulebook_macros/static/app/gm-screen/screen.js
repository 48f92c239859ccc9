// <rule-screen>: the GM screen, with a card for each pin.

import { root } from "../site.js";
import * as local from "../storage/local.js";
import { keep, move, PREFIX, pin, pins, unpin } from "../storage/pins.js";
import * as saves from "../storage/saves.js";
import { button, element } from "../ui/elements.js";
import { toast } from "../ui/toast.js";
import { tr } from "../words.js";
import { contentOf } from "./cards.js";
import { showHouseRules } from "./house-rules.js";
import { offerReadyScreens, showReadyScreens } from "./ready.js";
import { fillTray } from "./tray.js";

class Screen extends HTMLElement {
  #cards = new Map();
  #leaving;

  connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    local.listen(this, (key) => (!key || key.startsWith(PREFIX)) && this.#show(), signal);
    const arranging = this.querySelector("[data-arrange]");
    const arrange = () => arranging.setAttribute("aria-pressed", this.toggleAttribute("data-arranging"));
    arranging.addEventListener("click", arrange, { signal });
    const tray = this.querySelector("form.rb-tray");
    if (tray) fillTray(tray);
    offerReadyScreens(this, signal);
    saves.listen(this, () => this.#show(), signal);
    saves.ready.then(() => this.#show());
    this.#show();
    showHouseRules();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #show() {
    const [all, fetched, board] = [pins(), new Map(), this.querySelector(".rb-pins")];
    const focused = document.activeElement;
    for (const [key, card] of this.#cards) {
      if (all.some((each) => each.key === key)) continue;
      card.remove();
      this.#cards.delete(key);
    }
    for (const [index, each] of all.entries()) {
      if (!this.#cards.has(each.key)) this.#cards.set(each.key, this.#card(each, fetched));
      const card = this.#cards.get(each.key);
      // A sheet or a scene may have been renamed since it was pinned.
      const title = saves.list().find(({ key }) => key === each.save)?.name ?? String(each.title);
      card.ariaLabel = card.querySelector("h2 > a").textContent = title;
      for (const name of ["wide", "folded"]) {
        card.toggleAttribute(`data-${name}`, Boolean(each[name]));
        card.querySelector(`[data-toggle="${name}"]`).setAttribute("aria-pressed", Boolean(each[name]));
      }
      if (board.children[index] !== card) board.insertBefore(card, board.children[index] ?? null);
    }
    if (focused?.isConnected && focused !== document.activeElement) focused.focus();
    this.toggleAttribute("data-empty", !all.length);
    showReadyScreens(this);
  }

  #card(pinned, fetched) {
    const { key, title, address } = pinned;
    const now = () => pins().find((each) => each.key === key);
    const toggle = (name, label) =>
      button(label, () => keep({ ...now(), [name]: !now()[name] }), { "data-toggle": name });
    const remove = () => {
      const was = now();
      unpin(was);
      toast(tr("“{title}” is unpinned.", was), { [tr("Undo")]: () => pin(was), [tr("Close")]: null });
    };
    const body = element("p", { class: "rb rb-help" }, tr("Looking it up…"));
    contentOf(pinned, fetched).then(
      (content) => {
        body.replaceWith(content);
        dispatchEvent(new Event("rb-pages"));
      },
      ({ message }) => body.replaceChildren(`${tr("This could not be fetched.")} ${message}`),
    );
    const head = element(
      "div",
      { class: "rb rb-pin-head" },
      element("h2", { class: "rb-title" }, element("a", { href: new URL(address, root) }, String(title))),
      element(
        "div",
        { class: "rb-buttons" },
        button("←", () => move(key, -1), { "aria-label": tr("Move {title} earlier", pinned) }),
        button("→", () => move(key, 1), { "aria-label": tr("Move {title} later", pinned) }),
        toggle("wide", tr("Wide")),
        toggle("folded", tr("Fold")),
        button(tr("Unpin"), remove),
      ),
    );
    return element("section", { class: "rb-pin", "aria-label": title }, head, body);
  }
}

customElements.define("rule-screen", Screen);
