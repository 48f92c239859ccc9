// Custom elements wake whenever they enter the page, so instant navigation needs no hook.

import { watchLinks } from "./dom/share-links.js";
import { Catalogue } from "./elements/catalogue.js";
import { watchProse } from "./elements/popup.js";
import { Switch } from "./elements/ruling-switch.js";
import { Saves } from "./elements/saves-page.js";
import { Widget } from "./elements/widget.js";
import { watchForEditions } from "./storage/offline-copy.js";

customElements.define("rule-widget", Widget);
customElements.define("rule-table", class extends Widget {});
customElements.define("rule-switch", Switch);
customElements.define("rule-catalogue", Catalogue);
customElements.define("rule-saves", Saves);
watchLinks();
watchProse();
watchForEditions();

// Material turns the page on "n", "p", "," and ".", even while one of our buttons or options has the focus.
document.addEventListener("keydown", (event) => {
  if (event.key.length === 1 && event.target.closest?.(".rb")) event.stopPropagation();
});

// Material holds on to every page that it has swapped out, and so would hold each of its tools too.
new MutationObserver((changes) => {
  for (const page of changes.flatMap(({ removedNodes }) => [...removedNodes]))
    if (page.dataset?.mdComponent === "container" && !page.isConnected) page.querySelector("article")?.remove();
}).observe(document.body, { childList: true });
