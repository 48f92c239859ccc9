// <rule-generator>: sentences whose dice and tables are all rolled at a tap. Only a page that has one loads this.

import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { sentence } from "./sentence.js";
import { record } from "./stored-rolls.js";

// Copying is not offered until the first roll, so its script waits for that.
let clipboard;

const textOf = (generator) =>
  Array.from(generator.querySelector(".rb-sentences").children, (line) => line.textContent).join("\n");

function roll(generator) {
  clipboard ??= import("../ui/clipboard.js");
  let id;
  const changed = () => {
    id = record(generator.dataset.title, textOf(generator), id);
  };
  const lines = JSON.parse(generator.dataset.plan).map((parts) => element("p", {}, sentence(parts, { changed })));
  generator.querySelector(".rb-sentences").replaceChildren(...lines);
  generator.querySelector("[data-generate]").textContent = tr("Roll again");
  for (const waiting of generator.querySelectorAll("[hidden]")) waiting.hidden = false;
  changed();
}

export function tapped(generator, target) {
  if (target.closest("[data-generate]")) roll(generator);
  else if (target.closest("[data-copy]")) clipboard.then(({ copy }) => copy(textOf(generator), tr("Copied.")));
}
