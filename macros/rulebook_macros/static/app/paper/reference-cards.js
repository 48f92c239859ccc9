// Lays a page of cards out for paper: a leaf for each part, in the largest type that fits on it.

import { element } from "../ui/elements.js";
import { fit, layOut } from "./printouts.js";

const [SMALLEST, LARGEST, STEP] = [8, 13, 0.25];
const WASTED = 0.2;
const SCREEN_ONLY = ".headerlink, .md-content__button, script, [hidden], rule-catalogue > :not(.rb-scroll)";

/** A copy of the article in which no tool wakes. */
function stillCopy(article) {
  const { content } = Object.assign(element("template"), { innerHTML: article.innerHTML });
  for (const each of content.querySelectorAll(SCREEN_ONLY)) each.remove();
  for (const each of content.querySelectorAll("[id]")) each.removeAttribute("id");
  const html = [...content.children].map((each) => each.outerHTML).join("");
  return Object.assign(element("div"), { innerHTML: html.replace(/<(\/?)rule-[a-z-]+/g, "<$1div") });
}

function leavesOf(article, game) {
  const copy = stillCopy(article);
  const title = copy.querySelector("h1");
  title?.remove();
  const parts = [[]];
  for (const child of copy.children) {
    if (child.matches("hr")) parts.push([]);
    else parts.at(-1).push(child);
  }
  const heading = () =>
    element("p", { class: "rb-leaf-game" }, element("b", {}, game), " ", element("span", {}, title?.textContent));
  const leaf = (part) =>
    element(
      "div",
      { class: "rb-leaf md-typeset" },
      element("header", {}, heading()),
      element("div", { class: "rb-card" }, ...part),
    );
  return parts.filter((part) => part.length).map(leaf);
}

function fillPages(leaf) {
  const card = leaf.lastElementChild;
  const spills = () => [...card.querySelectorAll(".rb-scroll")].some((it) => it.scrollWidth > it.clientWidth + 1);
  const setSize = (size) => card.style.setProperty("font-size", `${size}pt`);
  card.style.setProperty("--rows", card.querySelectorAll("tr").length);
  return fit(leaf, (pages) => {
    setSize(SMALLEST);
    // Each break between pages wastes some room.
    const room = Math.ceil(pages()) * (1 - WASTED) + WASTED;
    for (let size = LARGEST; size >= SMALLEST; size -= STEP) {
      setSize(size);
      if (pages() <= room && !spills()) break;
    }
  });
}

addEventListener("beforeprint", () => {
  const mark = document.querySelector('article > [data-layout="cards"]');
  if (!mark || document.querySelector(".rb-printout > :not(.rb-reference-cards)")) return;
  const leaves = leavesOf(mark.parentElement, mark.dataset.game).map(fillPages);
  layOut(element("div", { class: "rb-reference-cards" }, ...leaves));
});
