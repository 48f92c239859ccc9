// Prints something in place of the page.

import { element } from "../ui/elements.js";

const BACK = ["pointerdown", "keydown", "rb-pages"];
// The room between the margins of a Letter page, which is shorter than A4, less a line.
const PAGE_PX = (247 * 96) / 25.4;
const MOST_SPARE_ROWS = 12;
const MAP_HEIGHTS_MM = [160, 145, 130, 120, 110, 100, 90, 80, 70];

/** Puts `content` where it is all that paper shows, until the reader is back or something else is to be printed. */
export function layOut(content) {
  document.querySelector(".rb-printout")?.remove();
  const printout = element("div", { class: "rb-printout" }, content);
  document.body.append(printout);
  // While the page is hidden it has no height, and so loses the reader's place.
  const top = scrollY;
  addEventListener("afterprint", () => scrollTo({ top, behavior: "instant" }), { once: true });
  // A phone may fire "afterprint" before it has laid the pages out.
  for (const type of BACK) addEventListener(type, () => printout.remove(), { once: true });
}

/** The browser heads each page with the `title`, and names a PDF after it. */
export function printAlone(content, title = document.title) {
  layOut(content);
  const usual = document.title;
  document.title = title;
  print();
  document.title = usual;
}

/** Lays a leaf out at the width of an A4 page, out of sight, while `adjust` asks how many pages it takes. */
export function fit(leaf, adjust) {
  const bench = element("div", { class: "rb-measuring" }, leaf);
  document.body.append(bench);
  adjust(() => leaf.offsetHeight / PAGE_PX);
  bench.remove();
  return leaf;
}

/** A sheet or a map. Its map shrinks to fit the page, and its lists have as many spare rows as there is room for. */
export function leafFrom(html) {
  const leaf = Object.assign(element("template"), { innerHTML: html }).content.firstElementChild;
  return fit(leaf, (pages) => {
    const fitsWith = (height) => {
      leaf.style.setProperty("--map-height", `${height}mm`);
      return pages() <= 1;
    };
    if (!MAP_HEIGHTS_MM.some(fitsWith)) return fitsWith(MAP_HEIGHTS_MM[0]);
    for (let rows = 1; rows < MOST_SPARE_ROWS; rows++)
      for (const spare of leaf.querySelectorAll("[data-spare]")) {
        spare.append(spare.firstChild.cloneNode(true));
        if (pages() > 1) spare.lastChild.remove();
      }
  });
}
