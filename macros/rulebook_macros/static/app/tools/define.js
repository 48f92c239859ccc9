// The elements that a book's Python puts on a page.
import "../catalogue/catalogue.js";
import { watchLinks } from "../navigation/share-links.js";
import { Saves } from "../saves-page/saves-page.js";
import { Example } from "./example.js";
import { Readings, Switch } from "./ruling-switch.js";
import { Widget } from "./widget.js";

customElements.define("rule-widget", Widget);
customElements.define("rule-table", class extends Widget {});
customElements.define("rule-switch", Switch);
customElements.define("rule-readings", Readings);
customElements.define("rule-example", Example);
customElements.define("rule-saves", Saves);
watchLinks();
