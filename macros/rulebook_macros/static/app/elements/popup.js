// The one pop-up, which previews a term or shows the dice that were tapped in the text.
import { ask, forgetFailure, newSeed } from "../python/requests.js";

const MARGIN = 8;
const popup = Object.assign(document.createElement("div"), { className: "rb rb-popup", id: "rb-popup", hidden: true });
let owner = null;
let pinned = false;

function show(button, ...content) {
  close();
  owner = button;
  button.setAttribute("aria-describedby", popup.id);
  popup.hidden = false;
  popup.replaceChildren(...content);
  const box = button.getBoundingClientRect();
  const left = Math.min(box.left, document.documentElement.clientWidth - popup.offsetWidth - MARGIN);
  const above = box.bottom + popup.offsetHeight + MARGIN > innerHeight && box.top > popup.offsetHeight + 60;
  popup.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  popup.style.top = `${(above ? box.top - popup.offsetHeight : box.bottom) + scrollY}px`;
}

function close() {
  owner?.removeAttribute("aria-describedby");
  popup.hidden = true;
  owner = null;
  pinned = false;
}

function preview(button) {
  const { term, meaning, to } = button.dataset;
  show(button, Object.assign(document.createElement("a"), { href: to, textContent: term }), ` ${meaning}`);
}

async function roll(button) {
  show(button, `Rolling ${button.dataset.dice}…`);
  pinned = true;
  forgetFailure();
  const template = document.createElement("template");
  try {
    const { html, refused } = await ask({ op: "dice", dice: button.dataset.dice, seed: newSeed() });
    if (refused) throw new Error(refused);
    template.innerHTML = html;
  } catch (error) {
    template.content.append(`${error.message} Tap the dice to retry.`);
  }
  if (owner !== button) return;
  show(button, template.content);
  pinned = true;
}

export function watchProse() {
  popup.setAttribute("role", "status");
  document.body.append(popup);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.(".rb-term, .rb-roll");
    if (button?.dataset.dice) roll(button);
    else if (button && !(pinned && owner === button)) {
      preview(button);
      pinned = true;
    } else if (button || !popup.contains(target) || target.closest("a")) close();
  });
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pinned || pointerType !== "mouse" || popup.contains(target)) return;
    if (target.matches?.(".rb-term")) preview(target);
    else close();
  });
  document.addEventListener("keydown", ({ key }) => (key === "Escape" || key === "Tab") && close());
  addEventListener("popstate", close);
}
