// A fragment such as #book.tool?rating=5 opens those inputs in the first widget of that tool.

const firstOf = (tool) => document.querySelector(`rule-widget[tool="${CSS.escape(tool)}"]`);
const widgetFor = (fragment) => (fragment.includes("?") ? firstOf(fragment.split("?")[0]) : null);

export function fragmentFor(widget) {
  const fragment = location.hash.slice(1);
  return widgetFor(fragment) === widget ? fragment : null;
}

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
  addEventListener("hashchange", () => widgetFor(location.hash.slice(1))?.follow(location.hash.slice(1)));
  // "Try it" stays on this page when the calculator is here. This runs before Material can take the click.
  const onClick = (event) => {
    const link = event.target.closest?.("a[data-try]");
    const widget = link && widgetFor(link.hash.slice(1));
    if (!widget || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    history.replaceState(history.state, "", link.hash);
    widget.follow(link.hash.slice(1));
    widget.querySelector(".rb-body").focus({ preventScroll: true });
  };
  document.addEventListener("click", onClick, { capture: true });
}
