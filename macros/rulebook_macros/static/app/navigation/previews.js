// Previews what a term or a [[name]] means, on a tap, under the mouse or with the keyboard's focus.
import { element } from "../ui/elements.js";
import { close, open, opened, popup } from "../ui/popup.js";

function preview(owner, pinned) {
  const { term, meaning, to } = owner.dataset;
  const href = to ?? owner.href;
  open(owner, { pinned, label: term }, element(href ? "a" : "b", { href }, term), ` ${meaning}`);
}

export function watchTerms() {
  // A finger cannot hover, so its tap on a [[name]] shows the preview, which has the link.
  let isTouch = false;
  document.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  const previewInstead = (event) => {
    const name = isTouch && event.detail && event.target.closest?.(".rb-reference");
    if (!name) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    preview(name, true);
  };
  document.addEventListener("click", previewInstead, { capture: true });
  document.addEventListener("click", ({ target }) => {
    const term = target.closest?.(".rb-term, .rb-token[data-meaning]");
    if (term && opened.pinned && opened.owner === term) close();
    else if (term) preview(term, true);
  });
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (opened.pinned || pointerType !== "mouse" || popup.contains(target)) return;
    const term = target.closest?.("[data-meaning]:not(.rb-grid > *)");
    if (term) preview(term, false);
    else close();
  });
  document.addEventListener("focusin", ({ target, relatedTarget }) => {
    if (target.matches?.(".rb-reference:focus-visible") && !popup.contains(relatedTarget)) preview(target, false);
  });
}
