// The one pop-up, which stands beside the words that opened it.
import { element } from "./elements.js";

const MARGIN = 8;
const HEADER = 60;
export const popup = element("div", { class: "rb rb-popup", id: "rb-popup", hidden: "" });
/** A pop-up that is not `pinned` goes when the pointer leaves. */
export const opened = { owner: null, pinned: false };

export function open(owner, { pinned, label }, ...content) {
  close();
  Object.assign(opened, { owner, pinned });
  owner.setAttribute("aria-describedby", popup.id);
  popup.setAttribute("role", "dialog");
  popup.setAttribute("aria-label", label);
  popup.hidden = false;
  popup.replaceChildren(...content);
  const box = owner.getBoundingClientRect();
  const above = box.bottom + popup.offsetHeight + MARGIN > innerHeight && box.top > popup.offsetHeight + HEADER;
  const left = Math.min(box.left, document.documentElement.clientWidth - popup.offsetWidth - MARGIN);
  popup.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  popup.style.top = `${(above ? box.top - popup.offsetHeight : box.bottom) + scrollY}px`;
}

export function close() {
  if (popup.contains(document.activeElement)) opened.owner.focus({ preventScroll: true });
  opened.owner?.removeAttribute("aria-describedby");
  popup.hidden = true;
  Object.assign(opened, { owner: null, pinned: false });
}

// The pop-up is at the end of the page, so the Tab key is led into it from its owner, and back out.
function onKey(event) {
  if (!opened.owner) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  const stops = [...popup.querySelectorAll("a, button, input, [tabindex='0']")].filter((stop) => stop.offsetParent);
  const focused = document.activeElement;
  if (focused === opened.owner && !event.shiftKey && stops.length) {
    event.preventDefault();
    stops[0].focus();
  } else if (!popup.contains(focused) || focused === stops.at(event.shiftKey ? 0 : -1)) {
    if (event.shiftKey && popup.contains(focused)) event.preventDefault();
    close();
  }
}

document.body.append(popup);
document.addEventListener("keydown", onKey);
document.addEventListener(
  "click",
  ({ target }) => (target.closest?.("a") || !(popup.contains(target) || opened.owner?.contains(target))) && close(),
  { capture: true },
);
for (const type of ["popstate", "rb-traverse"]) addEventListener(type, close);
