// Puts our hits in the theme's own search box. Where we find none, the theme's show.

import { root } from "../site.js";
import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { Index, wordsOf } from "./ranking.js";
import { siteIndex } from "./site-index.js";

const MOST_HITS = 30;
const EXCERPT = 220;
const input = document.querySelector(".md-search__input");
const panel = document.querySelector(".md-search-result");
const themes = [...panel.children];

const reader = document.createElement("textarea");
function plain(html) {
  reader.innerHTML = html.replace(/<[^>]*>/g, " ");
  return reader.value
    .replace(/\s+/g, " ")
    .replace(/ ([,.;:)])/g, "$1")
    .trim();
}

async function load() {
  const { docs } = await siteIndex();
  const titles = new Map(docs.map(({ location, title }) => [location, plain(title)]));
  const entries = docs.map(({ location, title, text, boost, rulebook }) => {
    const page = titles.get(location.split("#")[0]);
    const entry = {
      type: "section",
      names: [],
      facts: [],
      ...rulebook,
      boost,
      location,
      title: plain(title),
      text: plain(text),
    };
    return { ...entry, kind: entry.kind ?? (page === entry.title ? "" : page) };
  });
  return new Index(entries);
}

/** The reader's own book comes first, then the other books, then pages that are in none. */
function tier({ book, location: address }) {
  const own = document.querySelector(".rb-page")?.dataset.book;
  const folder = location.pathname.slice(root.pathname.length).split("/")[0];
  if (own ? book === own : !book && folder && address.startsWith(`${folder}/`)) return 0;
  return book ? 1 : 2;
}

function marked(text, words) {
  return text.split(/([\p{L}\p{M}\d'’,]*[\p{L}\d])/u).map((piece) => {
    const [word] = wordsOf(piece);
    return words.has(word) ? element("mark", {}, piece) : piece;
  });
}

/** A section is shown from the sentence that first has one of the words. Anything else is its own answer. */
function excerpt({ type, text, title, summary }, words) {
  if (summary && wordsOf(title).some((word) => words.has(word))) return summary;
  const sentences = text.split(/(?<=[.!?]) /);
  const first = type === "section" ? sentences.findIndex((each) => wordsOf(each).some((word) => words.has(word))) : 0;
  const rest = sentences.slice(Math.max(first, 0)).join(" ");
  const longest = type === "row" || type === "term" ? EXCERPT * 2 : EXCERPT;
  return rest.length > longest ? `${rest.slice(0, longest).replace(/\s\S*$/, "")}…` : rest;
}

function hit(entry, place, words, query) {
  const address = new URL(entry.location, root);
  if (features.includes("search.highlight")) address.searchParams.set("h", query);
  // On Enter, the theme follows the hit with the highest score.
  const article = element(
    "article",
    { class: "md-search-result__article md-typeset", "data-md-score": MOST_HITS - place },
    element("h2", {}, ...marked(entry.title, words), entry.bookTitle && ` · ${entry.bookTitle}`),
    entry.kind && element("small", {}, entry.kind),
    element("p", {}, ...marked(excerpt(entry, words), words)),
  );
  const link = element("a", { class: "md-search-result__link", href: address, tabindex: -1 }, article);
  return element("li", { class: "md-search-result__item rb-hit" }, link);
}

const features = JSON.parse(document.getElementById("__config")?.textContent ?? "{}").features ?? [];
const loading = load();

async function show() {
  const index = await loading;
  const { hits, words } = index.search(input.value, tier);
  if (!hits.length) return panel.replaceChildren(...themes);
  panel.replaceChildren(
    element("div", { class: "md-search-result__meta", role: "status" }, tr("{count} found", { count: hits.length })),
    element(
      "ol",
      { class: "md-search-result__list" },
      ...hits.slice(0, MOST_HITS).map((entry, place) => hit(entry, place, words, input.value)),
    ),
  );
  panel.parentElement.scrollTop = 0;
}

const update = () => show().catch(() => {});
input.addEventListener("input", update);
input.addEventListener("keyup", ({ key }) => key === "ArrowRight" && update());
input.addEventListener("focus", update);
input.form.addEventListener("reset", () => setTimeout(update));
update();
