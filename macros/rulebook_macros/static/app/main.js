// Custom elements wake whenever they enter the page, so instant navigation needs no hook.

import { watchDice } from "./dice/dice-in-text.js";
import { RollTable } from "./dice/roll-table.js";
import { watchLanding } from "./navigation/landing.js";
import { watchTerms } from "./navigation/previews.js";
import { workers } from "./site.js";
import { read, readAll } from "./storage/local.js";

/** `fail` tells the reader that a page's tools could not be loaded. */
export function start(fail) {
  customElements.define("rule-roll", RollTable);
  watchDice();
  watchTerms();
  watchLanding();
  const search = document.querySelector(".md-search__input");
  const improveSearch = () => import("./search/results.js").catch(() => {});
  for (const type of ["focus", "input"]) search?.addEventListener(type, improveSearch);
  if (search?.value || search === document.activeElement) improveSearch();
  if (workers()?.controller)
    import("./storage/offline-copy.js").then(
      ({ watchForEditions }) => watchForEditions(),
      () => {},
    );

  const host = () => read("table") && import("./live/hosting.js").then(({ takeOver }) => takeOver());
  document.addEventListener("visibilitychange", host);
  host();

  // Material turns the page on "n", "p", "," and ".", even while one of our buttons or options has the focus.
  document.addEventListener("keydown", (event) => {
    if (event.key.length === 1 && event.target.closest?.(".rb, .rb-roll")) event.stopPropagation();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest?.("[data-launcher]"))
      import("./navigation/launcher.js").then(({ openLauncher }) => openLauncher());
    const generator = target.closest?.("rule-generator");
    if (generator) import("./dice/generator.js").then(({ tapped }) => tapped(generator, target));
    const pin = target.closest?.("[data-mark-up]");
    if (pin) import("./gm-screen/marking.js").then(({ toggleMarking }) => toggleMarking(pin));
  });

  // A page of text and dice never loads the scripts that talk to Python.
  const has = (selector) => document.querySelector(selector);
  const loadMore = () => {
    if (has("rule-widget, rule-table, rule-switch, rule-example, rule-saves")) import("./tools/define.js").catch(fail);
    if (has("rule-catalogue")) import("./catalogue/catalogue.js");
    if (has("rule-generator")) import("./dice/generator.js");
    if (has('[data-layout="cards"]')) import("./paper/reference-cards.js");
    if (has("rule-rolls")) import("./dice/roll-history.js");
    if (has("rule-screen")) import("./gm-screen/screen.js");
    if (Object.keys(readAll("ui:house:")).length)
      import("./gm-screen/house-rules.js").then(({ showHouseRules }) => showHouseRules());
  };
  // This is heard whenever a page, or a part of one, has arrived.
  addEventListener("rb-pages", loadMore);
  loadMore();
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => addedNodes[0]?.dataset?.mdComponent)) dispatchEvent(new Event("rb-pages"));
    // Material holds on to every page that it has swapped out, and so would hold each of its tools too.
    for (const page of changes.flatMap(({ removedNodes }) => [...removedNodes]))
      if (page.dataset?.mdComponent === "container" && !page.isConnected) page.querySelector("article")?.remove();
  }).observe(document.body, { childList: true });
}
