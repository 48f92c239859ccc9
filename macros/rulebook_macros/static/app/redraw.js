// Shows a widget's new HTML without losing the reader's place: their focus, or where their finger is.
import { morph } from "./morph.js";

// Safari does not focus a button that is tapped, so the last one touched is remembered.
let touched = null;
document.addEventListener("pointerdown", ({ target }) => {
  touched = target.closest?.("button, label, input, select");
});
document.addEventListener("keydown", () => {
  touched = null;
});

export function redraw(body, html, lastEvent) {
  const focused = body.contains(document.activeElement) ? document.activeElement : null;
  const opener = body.querySelector('[aria-expanded="true"]');
  const anchor = lastEvent && (body.contains(touched) ? touched : focused);
  const top = anchor?.getBoundingClientRect().top;
  const form = body.querySelector(".rb-action");

  const typing = focused?.type === "text" && (!lastEvent || lastEvent.type === "edit");
  morph(body, html, typing ? focused : null);

  if (focused && document.activeElement !== focused) {
    const next = [focused, opener, body].find((element) => element?.isConnected);
    next.focus({ preventScroll: true });
  }
  if (anchor?.isConnected) scrollBy({ top: anchor.getBoundingClientRect().top - top, behavior: "instant" });
  const fresh = body.querySelector(".rb-action, .rb-outcome");
  if (lastEvent && fresh && fresh !== form) fresh.scrollIntoView({ block: "nearest" });
  if (lastEvent?.name === "submit") body.querySelector(".rb-action .rb-error")?.scrollIntoView({ block: "nearest" });
}
