// Shows a widget's new content without losing the reader's place: their focus, or where their finger is.

import { land } from "../navigation/targets.js";
import { keepActorInView } from "./boards.js";
import { keepTabStop } from "./controls.js";
import { morph, takesText } from "./morph.js";

// Safari does not focus a button that is tapped, so the last one touched is remembered.
let touched = null;
document.addEventListener("pointerdown", ({ target }) => {
  touched = target.closest?.("button, label, input, select, textarea");
});
document.addEventListener("keydown", () => {
  touched = null;
});

// In play mode, parts of the window scroll in place of the page.
function scrollerOf(element) {
  const parts = [element.closest(".rb-zone"), element.closest(".rb-stage")];
  return parts.find((part) => part && getComputedStyle(part).overflowY === "auto") ?? window;
}

export function redraw(body, content, lastEvent, prepare) {
  const focused = body.contains(document.activeElement) ? document.activeElement : null;
  const opener = body.querySelector('[aria-expanded="true"]');
  // A ruling's switch stays under the finger while a table above it changes height.
  const ruling = (touched ?? document.activeElement)?.closest("rule-switch");
  const anchor = lastEvent ? (body.contains(touched) ? touched : focused) : ruling;
  const top = anchor?.getBoundingClientRect().top;
  const form = body.querySelector(".rb-action");
  const wasInTurn = form?.closest(".rb-turn");

  const typing = takesText(focused) && lastEvent?.type === "edit";
  morph(body, content, typing ? focused : null, prepare);

  keepActorInView(body);

  if (focused && document.activeElement !== focused) {
    const next = [focused, opener, body].find((element) => element?.isConnected);
    next.focus({ preventScroll: true });
  }
  if (focused?.isConnected) keepTabStop(focused);
  if (anchor?.isConnected)
    scrollerOf(anchor).scrollBy({ top: anchor.getBoundingClientRect().top - top, behavior: "instant" });
  // What comes next in the turn starts at its top, wherever the form before it had been scrolled to.
  if (wasInTurn ? !form.isConnected : body.querySelector(".rb-turn > .rb-action"))
    body.querySelector(".rb-turn")?.scrollTo(0, 0);
  // A target cannot be picked on a map that has been scrolled away.
  if (body.querySelector(".rb-action") !== form && body.querySelector(".rb-map [data-pick]"))
    body.querySelector(".rb-stage").scrollTo(0, 0);
  if (!lastEvent) return;
  if (lastEvent.name === "delete") body.querySelector('.rb-saves [data-do="cancel"]')?.focus();
  if (lastEvent.name === "confirm_delete") body.querySelector("[data-restore]")?.focus();
  if (lastEvent.type === "link" && showStep(body, lastEvent.fragment)) return;
  // In play mode, the bar at the foot has the result, and the buttons must stay under the thumb.
  const fresh = body.querySelector(".rb-action") ?? body.querySelector(":not(.rb-turn) > .rb-outcome");
  if (fresh && fresh !== form) reveal(fresh);
  else if (anchor && !anchor.isConnected) reveal(opener?.isConnected ? opener : body.querySelector(".rb-result"));
  if (lastEvent.name?.startsWith("submit")) reveal(body.querySelector(".rb-action .rb-error"));
}

// A step of a walk through the rules opens at the button that it tells the reader to press.
function showStep(body, fragment) {
  const step = [...document.querySelectorAll("[data-leads-to]")].find(({ hash }) => hash === `#${fragment}`);
  const button = step && body.querySelector(`[data-press="${CSS.escape(step.dataset.leadsTo)}"]`);
  if (!button) return false;
  land(button, { scroll: false });
  button.scrollIntoView({ behavior: "instant", block: "center", inline: "center" });
  button.focus({ preventScroll: true });
  return true;
}

// Scrolls as little as will show an element between the bars that stay in view, or its top if it is too tall.
function reveal(element) {
  if (!element) return;
  const scroller = scrollerOf(element);
  if (scroller !== window) {
    const [inner, outer] = [element, scroller].map((each) => each.getBoundingClientRect());
    const top = Math.min(Math.max(inner.bottom + 8 - outer.bottom, 0), inner.top - 8 - outer.top);
    return scroller.scrollBy({ top, behavior: "instant" });
  }
  const body = element.closest(".rb-body");
  const answer = body.querySelector(".rb-answer");
  const ceiling = answer ? Number.parseFloat(getComputedStyle(answer).top) + answer.offsetHeight : 60;
  const floor = innerHeight - (body.querySelector(".rb-latest")?.offsetHeight ?? 0);
  const { top, bottom } = element.getBoundingClientRect();
  if (top < ceiling && bottom > floor && !element.matches(".rb-action, .rb-outcome")) return;
  scrollBy({ top: Math.min(Math.max(bottom + 8 - floor, 0), top - 8 - ceiling), behavior: "instant" });
}
