// The dice tray. Python reads typed notation, and each roll then stays as a button that needs no Python.

import * as local from "../storage/local.js";
import { element } from "../ui/elements.js";
import { tr } from "../words.js";

const KEY = "ui:tray";
const MOST_KEPT = 12;

function kept() {
  const { dice } = local.readObject(KEY);
  return Array.isArray(dice)
    ? dice.filter((each) => [each?.written, each?.plan].every((part) => typeof part === "string"))
    : [];
}

async function compiled(written) {
  const { ask, forgetFailure } = await import("../python/requests.js");
  forgetFailure();
  const { refused, plan, odds } = await ask({ op: "dice", notation: written });
  if (refused) throw new Error(refused);
  return { written, plan, odds };
}

export function fillTray(form) {
  const [row, report] = [form.querySelector("[data-typed]"), form.querySelector("[role=status]")];
  const die = ({ written, plan, odds }) =>
    element(
      "button",
      { type: "button", class: "rb-button", "data-dice": written, "data-plan": plan, "data-odds": odds },
      written,
    );
  const show = () => row.replaceChildren(...kept().map(die));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const written = form.notation.value.trim();
    report.textContent = tr("Working it out…");
    try {
      const typed = kept().find((each) => each.written === written) ?? (await compiled(written));
      const dice = [typed, ...kept().filter((each) => each.written !== written)].slice(0, MOST_KEPT);
      local.write({ [KEY]: JSON.stringify({ dice }) });
      report.textContent = "";
      show();
      row.firstChild.click();
    } catch ({ message }) {
      report.textContent = message;
    }
  });
  show();
}
