// Finds what an address names on a page, and brings it into view.

/** What a fragment names: an element by its id, a tool with some inputs, or a table with some filters. */
export function targetOf(hash, within = document) {
  const [name, inputs] = hash.slice(1).split("?");
  let id = name;
  try {
    id = decodeURIComponent(name);
  } catch {
    // Then it is the id as it stands.
  }
  const named = (...names) => within.querySelector(names.map((each) => `${each}="${CSS.escape(id)}"]`).join());
  if (!id) return null;
  return inputs === undefined ? named("[id") : named("[tool", "rule-catalogue[data-name");
}

export function land(target, { scroll = true } = {}) {
  for (const marked of document.querySelectorAll("[data-landed]")) marked.removeAttribute("data-landed");
  if (!target) return;
  target.setAttribute("data-landed", "");
  for (let part = target; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
    if (part.matches(".tabbed-block")) {
      const tab = part.closest(".tabbed-set").querySelectorAll(":scope > input");
      tab[[...part.parentElement.children].indexOf(part)]?.click();
    }
  }
  target.dispatchEvent(new Event("rb-land", { bubbles: true }));
  if (!scroll) return;
  target.scrollIntoView({ behavior: "instant" });
  // The theme gives whatever has the focus a class, and does not style a table that has one.
  const focused = target.matches("table") ? (target.closest("rule-roll") ?? target.parentElement) : target;
  if (!focused.matches("a, button, input, [tabindex]")) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
}

export function pushEntry(address, state = null) {
  history.replaceState({ x: scrollX, y: scrollY }, "");
  history.pushState(state, "", address);
}
