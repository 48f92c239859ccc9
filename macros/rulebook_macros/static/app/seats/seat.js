// A scene as one seat sees it, filling the window.
import { button, element } from "../ui/elements.js";
import { watchBoards } from "../views/boards.js";
import { editOf, insert, keepTabStop, onArrowKey, step } from "../views/controls.js";
import { fillWindow, leaveWindow } from "../views/play-mode.js";
import { redraw } from "../views/redraw.js";
import { openSearch } from "../views/row-previews.js";
import { tr } from "../words.js";
import { built } from "./trees.js";

export class Seat extends HTMLElement {
  /** Hears each thing that the player does. */
  act = () => {};
  /** The game master's own look at a seat lies over their scene, and leaves that as it is. */
  isGlimpse = false;
  /** A look-up can lead on to the game master's own pages, so only a player's device has one. */
  hasRules = false;
  bar = element("div", { class: "rb-bar" });
  /** For anything that stands above the scene, such as the choice of a seat. */
  lobby = element("div", { class: "rb-lobby" });
  #leaving;
  #title = element("p", { class: "rb-title", role: "heading", "aria-level": 1 });
  #status = element("div", { class: "rb-connection", role: "status" });
  #body = element("div", { class: "rb-body", tabindex: -1 });

  constructor() {
    super();
    this.addEventListener("submit", (event) => event.preventDefault());
    this.#body.addEventListener("input", ({ target }) => target.form && target.name && this.act(editOf(target)));
    this.#body.addEventListener("click", (event) => this.#onClick(event));
    this.#body.addEventListener("mousedown", (event) => event.target.dataset.insert && event.preventDefault());
    this.#body.addEventListener("keydown", onArrowKey);
    this.#body.addEventListener("focusin", ({ target }) => keepTabStop(target));
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    // Links then open over the scene, as they do in a tracker.
    this.dataset.kind = "tracker";
    watchBoards(this, this.#leaving.signal);
    if (this.hasRules && document.querySelector(".md-search__input")) this.bar.prepend(button(tr("Rules"), openSearch));
    const head = element("div", { class: "rb-head" }, this.#title, this.bar);
    this.replaceChildren(head, this.#status, this.lobby, this.#body);
    if (this.isGlimpse) this.toggleAttribute("data-playing", true);
    else fillWindow(this);
  }

  disconnectedCallback() {
    this.#leaving.abort();
    leaveWindow(this);
  }

  #onClick({ target }) {
    const pressed = target.closest("button");
    if (!pressed || pressed.getAttribute("aria-disabled") === "true") return;
    const { dataset } = pressed;
    if (dataset.step) step(pressed.parentElement.querySelector("input"), Number(dataset.step));
    else if (dataset.insert) insert(pressed.previousElementSibling, dataset.insert);
    else if (dataset.press) this.act({ type: "press", key: dataset.press });
    else if (dataset.do) this.act({ type: "do", name: dataset.do });
  }

  /** `lastEvent` is what this view is the answer to. */
  show(title, tree, lastEvent) {
    this.#title.textContent = title;
    if (tree) redraw(this.#body, built(tree), lastEvent);
  }

  /** `state` is "good", "warn" or "bad". */
  say(text, state = "good") {
    this.#status.dataset.tone = state;
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }
}

customElements.define("rule-seat", Seat);
