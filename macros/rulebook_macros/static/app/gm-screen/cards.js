// Cuts a pinned tool, table or rule out of its page.
import { rowAsCard } from "../catalogue/rows.js";
import { halvesOf } from "../dice/tables.js";
import { fetchArticle, HEADINGS } from "../navigation/articles.js";
import { targetOf } from "../navigation/targets.js";
import { root } from "../site.js";
import { homeOf } from "../storage/pins.js";
import { element } from "../ui/elements.js";
import { tr } from "../words.js";

const KEEPS_SAVES = "[data-kind=tracker], [data-kind=sheet]";
let made = 0;

/** A heading and all that is under it, apart from the tools, which can be pinned by themselves. */
function ruleUnder(heading) {
  const parts = [heading];
  const ends = (next) => next.matches(HEADINGS) && next.localName <= heading.localName;
  for (let next = heading.nextElementSibling; next && !ends(next); next = next.nextElementSibling) parts.push(next);
  heading.hidden = true;
  return parts.filter((part) => !part.matches(":has(rule-widget, rule-screen, rule-saves), [hidden]:not([id])"));
}

function partsOf(target) {
  if (target.matches(HEADINGS)) return ruleUnder(target);
  if (target.matches("tr")) return [rowAsCard(target)];
  if (target.matches("rule-roll")) return [target, ...halvesOf(target).slice(1)];
  return [element("div", { class: "rb" }, target)];
}

/** `fetched` holds the pages that other cards have asked for. */
export async function contentOf(pin, fetched) {
  const address = new URL(pin.address, root);
  const page = address.origin + address.pathname;
  if (!fetched.has(page)) fetched.set(page, fetchArticle(page));
  const article = (await fetched.get(page)).cloneNode(true);
  const target = targetOf(address.hash, article);
  if (!target) throw new Error(tr("It is no longer on its page."));

  const tool = target.closest("rule-roll") ?? target;
  const parts = partsOf(tool);
  // One button of each kind on a page carries the odds, and it may be left behind.
  const charts = new Map(
    Array.from(article.querySelectorAll("[data-odds]"), ({ dataset }) => [dataset.plan, dataset.odds]),
  );
  const details = article.querySelectorAll("[data-book-details], [data-table-plans]");
  const content = element("div", { class: "md-typeset", "data-page": pin.address.split("#")[0] }, ...parts, ...details);
  for (const { dataset } of content.querySelectorAll("[data-dice]"))
    if (charts.has(dataset.plan)) dataset.odds ??= charts.get(dataset.plan);
  // A ready screen names no save, so it shows the one that the tool has open on its own page.
  if (pin.ready && tool.matches(KEEPS_SAVES)) tool.dataset.home = `ui:${tool.getAttribute("tool")}`;
  else if (tool.matches("[tool]")) tool.dataset.home = homeOf(pin);

  // Two cards may come from one page.
  made += 1;
  for (const each of content.querySelectorAll("[id]")) each.dataset.id = each.id;
  for (const name of ["id", "for", "aria-controls", "aria-describedby"])
    for (const each of content.querySelectorAll(`[${name}]`))
      each.setAttribute(name, each.getAttribute(name).replace(/\S+/g, `pin${made}-$&`));
  return content;
}
