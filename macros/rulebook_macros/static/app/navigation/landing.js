// Every link ends with its entry on screen and marked, and Back returns to where the reader was.
//
// Material gets both wrong after a scroll. It notes the position in the history a moment late, by which time a link
// may have made a new entry; and its search, which locks a phone's page, puts the old position back after the jump.
import { root } from "../site.js";
import { land, pushEntry, targetOf } from "./targets.js";

let shownPath = location.pathname;
// Where the page that is on its way must open: at `y`, or else at the address's fragment.
let arriving = null;
let restoredAt = null;

function closeSearch() {
  const { body } = document;
  if (body.hasAttribute("data-md-scrolllock")) {
    const y = -Number.parseInt(body.style.top, 10);
    body.removeAttribute("data-md-scrolllock");
    body.style.top = "";
    scrollTo({ top: y, behavior: "instant" });
  }
  for (const toggle of document.querySelectorAll("#__search:checked, #__drawer:checked")) toggle.click();
  // Material reads the position on this event, and stores what it last read.
  dispatchEvent(new Event("scroll"));
}

function onClick(event) {
  const link = event.target.closest?.("a[href]");
  if (!link?.href.startsWith?.(root.href) || link.target || link.hasAttribute("download")) return;
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    link.closest(".tabbed-labels, .md-annotation, .rb-look-up > .rb")
  )
    return;
  // "Try it" uses this page's own calculator, if it has one.
  if (link.dataset.try && !link.closest(".rb-look-up") && targetOf(link.hash)) link.href = link.hash;
  // A seat stands in for its page, and must keep its address.
  const here = link.pathname === location.pathname && !document.querySelector("article rule-seat");
  const lookingUp = link.closest("[data-kind=tracker], .rb-pin > div + *, .rb-popup, .md-search, .rb-look-up-page");
  const overScene =
    !here &&
    ("entry" in link.dataset || (lookingUp && document.querySelector("[data-kind=tracker], .rb-pin, .rb-look-up")));
  closeSearch();
  if (!(overScene || (here && (!link.hash || targetOf(link.hash))))) {
    arriving = here ? null : {};
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  // The link will not hear its own click.
  link.dispatchEvent(new Event("rb-follow"));
  restoredAt = null;
  if (overScene)
    return import("./look-up.js").then(
      ({ lookUp }) => lookUp(link.href),
      () => location.assign(link.href),
    );
  if (link.href !== location.href) pushEntry(link.href);
  dispatchEvent(new Event("hashchange"));
  if (!link.hash) scrollTo(0, 0);
}

function onTraverse(event) {
  const y = event.state?.y;
  if (location.pathname !== shownPath || arriving) {
    arriving = { y };
    return;
  }
  // Material would fetch this same page again, and lose its open folds and forms.
  event.stopImmediatePropagation();
  dispatchEvent(new Event("rb-traverse"));
  if (y === undefined) return;
  arriving = null;
  scrollTo({ top: y, behavior: "instant" });
  restoredAt = location.href;
}

function onArrival() {
  shownPath = location.pathname;
  if (!arriving) return;
  const { y } = arriving;
  arriving = null;
  const target = targetOf(location.hash);
  land(target, { scroll: y === undefined });
  if (y !== undefined || !target) scrollTo({ top: y ?? 0, behavior: "instant" });
  history.replaceState({ x: scrollX, y: scrollY }, "");
}

export function watchLanding() {
  document.addEventListener("click", onClick, { capture: true });
  // The plugin puts a listener for this ahead of Material's. A site that is built without it has only the second.
  window.rulebookTraverse = onTraverse;
  addEventListener("popstate", onTraverse);
  addEventListener("hashchange", () => {
    land(targetOf(location.hash), { scroll: restoredAt !== location.href });
    restoredAt = null;
  });
  // A page that the browser kept whole comes back with no news from Material.
  addEventListener("pageshow", () => {
    arriving = null;
  });
  window.document$?.subscribe(onArrival);
  land(targetOf(location.hash), { scroll: performance.getEntriesByType("navigation")[0]?.type === "navigate" });
}
