// A fragment such as #book.tool?rating=5 opens those inputs in the first widget of that tool.
import { targetOf } from "./targets.js";

const linkedWidget = () => (location.hash.includes("?") ? targetOf(location.hash) : null);

/** Such an address shows a seat at someone's scene in place of the page. */
export const isForPlayers = () => location.hash.startsWith("#players.");

export const fragmentFor = (widget) => (linkedWidget() === widget ? location.hash.slice(1) : null);

/** While a link is open, the address follows the reader's changes to it, so a reload or Back keeps them. */
export function setFragment(widget, fragment) {
  if (!fragmentFor(widget)) return;
  try {
    history.replaceState(history.state, "", location.pathname + location.search + (fragment && `#${fragment}`));
  } catch {
    // Safari limits how often a page may do this. The next change will catch up.
  }
}

export function watchLinks() {
  addEventListener("hashchange", () =>
    isForPlayers() ? location.reload() : linkedWidget()?.follow?.(location.hash.slice(1)),
  );
}
