// The elements that a book's Python puts on a page.
import "./catalogue/catalogue.js";
import { watchLinks } from "./dom/share-links.js";
import { Example } from "./elements/example.js";
import { Readings, Switch } from "./elements/ruling-switch.js";
import { Saves } from "./elements/saves-page.js";
import { Widget } from "./elements/widget.js";

customElements.define("rule-widget", Widget);
customElements.define("rule-table", class extends Widget {});
customElements.define("rule-switch", Switch);
customElements.define("rule-readings", Readings);
customElements.define("rule-example", Example);
customElements.define("rule-saves", Saves);
watchLinks();
