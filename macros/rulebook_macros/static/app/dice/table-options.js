// What a rollable table offers under Options: a modifier, each row's chance, and the history of rolls.

import { button, element, modifierBox } from "../ui/elements.js";
import { tr } from "../words.js";
import { historyBox } from "./dice-in-text.js";
import { cellAt, rowsOf } from "./tables.js";

function toggle(label, change) {
  const click = ({ currentTarget }) => {
    const on = currentTarget.getAttribute("aria-pressed") !== "true";
    currentTarget.setAttribute("aria-pressed", on);
    change(on);
  };
  return button(label, click, { "aria-pressed": false });
}

function showChances(rows, planned) {
  for (const row of rows) for (const chance of row.querySelectorAll(".rb-chance")) chance.remove();
  for (const { chance, key, cells } of planned)
    cellAt(rows, key ?? cells[0])?.append(element("span", { class: "rb-chance" }, ` ${chance}`));
}

export function tableOptions(frame, { listings }, { modify, rollApart }) {
  const help = tr("Each row's chance is for the dice alone, with no modifier.");
  const [note, history] = [element("p", { class: "rb-help", hidden: "" }, help), historyBox()];
  history.hidden = true;
  const controls = element(
    "div",
    { class: "rb-row" },
    modifierBox(modify),
    toggle(tr("Chances"), (on) => {
      note.hidden = !on;
      showChances(rowsOf(frame), on ? listings.flatMap(({ rows }) => rows) : []);
    }),
    toggle(tr("History"), (on) => {
      history.hidden = !on;
    }),
    rollApart && button(tr("Roll each column"), rollApart),
  );
  return [controls, note, history];
}
