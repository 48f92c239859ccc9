// What a reader can do with a table's rows: draw one at random, pin some to the GM screen, or print them as cards.

import { record } from "../dice/stored-rolls.js";
import { randomBelow } from "../dice/throw.js";
import { fetchArticle, pageOf } from "../navigation/articles.js";
import { land } from "../navigation/targets.js";
import { printAlone } from "../paper/printouts.js";
import { isPinned, pin } from "../storage/pins.js";
import { button, element } from "../ui/elements.js";
import { toast } from "../ui/toast.js";
import { tr, trn } from "../words.js";
import { nameOf, rowAsCard } from "./rows.js";

const MOST_PINS = 30;
const MOST_CARDS = 400;
const linkIn = (row) => row.querySelector("a[data-entry]");

export function random(catalogue) {
  const { passing, dataset } = catalogue;
  if (!passing.length) return toast(tr("No row passes these filters."));
  const row = passing[randomBelow(passing.length)];
  record(trn("{title}, from {count} row", "{title}, from {count} rows", passing.length, dataset), nameOf(row));
  if (linkIn(row)) linkIn(row).click();
  else land(row);
}

function pinRows(catalogue, rows) {
  const home = catalogue.closest("[data-path]")?.dataset.path ?? location.pathname;
  const addressOf = (row) =>
    linkIn(row) ? `${pageOf(linkIn(row).pathname)}#entry` : `${pageOf(home)}#${row.dataset.id ?? row.id}`;
  pin(...rows.map((row) => ({ address: addressOf(row), title: nameOf(row) })).filter((each) => !isPinned(each)));
  toast(trn("{count} entry is on the GM screen.", "{count} entries are on the GM screen.", rows.length));
}

async function printRows(_catalogue, rows) {
  const cardOf = async (row) =>
    linkIn(row)
      ? (await fetchArticle(linkIn(row).href)).querySelector(".rb-entry")
      : element("div", { class: "rb-entry" }, element("h1", {}, nameOf(row)), rowAsCard(row));
  const cards = await Promise.all(rows.map(cardOf));
  for (const control of cards.flatMap((card) => [...card.querySelectorAll("rule-frame, input")])) control.remove();
  for (const named of cards.flatMap((card) => [...card.querySelectorAll("[id]")])) named.removeAttribute("id");
  printAlone(element("div", { class: "rb-cards md-typeset" }, ...cards));
}

/** Gives each row a tick box. With none ticked, the selection is all that passes the filters. */
export function select(catalogue, opener) {
  const old = catalogue.querySelector(".rb-selection");
  opener.setAttribute("aria-pressed", !old);
  for (const box of catalogue.querySelectorAll(".rb-selection, tbody th > input")) box.remove();
  if (old) return;
  for (const row of catalogue.querySelector("tbody").children)
    row.firstElementChild.prepend(element("input", { type: "checkbox", "aria-label": nameOf(row) }));
  const deed = (label, act, most) =>
    button(label, async () => {
      const ticked = catalogue.passing.filter((row) => row.querySelector(":checked"));
      const rows = ticked.length ? ticked : catalogue.passing;
      if (!rows.length || rows.length > most) return toast(tr("Choose between 1 and {most} rows.", { most }));
      try {
        await act(catalogue, rows);
      } catch ({ message }) {
        toast(`${tr("This could not be fetched.")} ${message}`);
      }
    });
  const buttons = [
    deed(tr("Pin to the GM screen"), pinRows, MOST_PINS),
    deed(tr("Print as cards"), printRows, MOST_CARDS),
  ];
  const help = element(
    "p",
    { class: "rb-help" },
    tr("Tick some rows, or tick none to take all that pass the filters."),
  );
  catalogue.append(
    element("div", { class: "rb-selection" }, help, element("div", { class: "rb-buttons" }, ...buttons)),
  );
}
