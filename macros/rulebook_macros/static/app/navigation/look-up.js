// Shows another page of the site over a scene or a list, which stays exactly as it was.

import { button, element } from "../ui/elements.js";
import { close as closePopup } from "../ui/popup.js";
import { tr } from "../words.js";
import { fetchArticle, pageOf } from "./articles.js";
import { land, pushEntry, targetOf } from "./targets.js";

const BEHIND = ".md-container, .md-header";
const page = element("div", { class: "rb-look-up-page md-typeset" });
const whole = element("a", { class: "rb-button" }, tr("Go to the page"));
const bar = element(
  "div",
  { class: "rb rb-row" },
  button("", () => leave(), { "data-primary": "" }),
  whole,
);
const box = element(
  "div",
  { class: "rb-look-up", role: "dialog", "aria-modal": true, "aria-label": tr("Look up") },
  bar,
  page,
);
let opener = null;
let wanted = null;
let leaving = null;

/** Steps back out of the look-up's own entry in the history, once however often it is asked, and then goes `onTo`. */
function leave(onTo) {
  if (leaving) return;
  leaving = { onTo };
  history.back();
}

function close() {
  if (!box.isConnected) return;
  const onward = leaving?.onTo && element("a", { href: leaving.onTo, hidden: "" });
  leaving = null;
  box.remove();
  page.replaceChildren();
  for (const behind of document.querySelectorAll(BEHIND)) behind.inert = false;
  opener?.focus({ preventScroll: true });
  if (!onward) return;
  // A click, so that Material swaps the page and Python goes on running.
  document.body.append(onward);
  setTimeout(() => {
    onward.click();
    onward.remove();
  });
}

export async function lookUp(address) {
  closePopup();
  wanted = whole.href = address;
  if (!box.isConnected) {
    opener =
      document.activeElement?.closest("[data-kind=tracker] *, rule-screen *, rule-catalogue *") ??
      document.querySelector("[data-kind=tracker] .rb-body");
    // So that Back, which is how a phone closes things, closes this and stays with the scene.
    pushEntry(location.href, { x: scrollX, y: scrollY });
    bar.firstChild.textContent = document.querySelector("[data-kind=tracker]") ? tr("Back to the scene") : tr("Back");
    document.body.append(box);
    for (const behind of document.querySelectorAll(BEHIND)) behind.inert = true;
  }
  page.replaceChildren(element("p", { role: "status" }, tr("Looking it up…")));
  bar.firstChild.focus({ preventScroll: true });
  try {
    const article = await fetchArticle(address);
    if (wanted !== address || !box.isConnected) return;
    const { hash } = new URL(address);
    // The scene keeps its own book's colours, and a tracker belongs on its own page.
    const isSeated = new URL(address).pathname === location.pathname;
    whole.hidden = isSeated;
    if (!isSeated && targetOf(hash, article)?.closest("[data-kind=tracker]")) return leave(address);
    for (const other of article.querySelectorAll(".rb-page, .md-content__button, .rb-entry-list, [data-kind=tracker]"))
      other.remove();
    page.replaceChildren(...article.childNodes);
    page.dataset.page = pageOf(new URL(address).pathname);
    dispatchEvent(new Event("rb-pages"));
    const target = targetOf(hash, page);
    if (hash.includes("?")) target?.follow?.(hash.slice(1));
    land(target, { scroll: false });
    page.scrollTop += target
      ? target.getBoundingClientRect().top - page.getBoundingClientRect().top - 16
      : -page.scrollTop;
  } catch (error) {
    page.replaceChildren(
      element("p", { role: "alert" }, tr("This page could not be fetched. {cause}", { cause: error.message })),
    );
  }
}

whole.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  leave(whole.href);
});
addEventListener("rb-traverse", close);
addEventListener("hashchange", close);
addEventListener("popstate", close);
addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && box.isConnected && document.getElementById("rb-popup").hidden && leave(),
  { capture: true },
);
