// A sentence with its dice and tables rolled. Each rolled part is a button that rolls it again.
import { element } from "../dom/build.js";
import { tr } from "../words.js";
import { rollPart } from "./tables.js";

export function sentence(parts, { inResult, changed }) {
  const nodes = parts.map((part) => {
    if (typeof part === "string") return part;
    const rolled = element("button", {
      type: "button",
      class: "rb-part",
      title: tr("Roll {name} again", { name: part.name }),
    });
    const roll = () => rolled.replaceChildren(rollPart(part, inResult));
    rolled.addEventListener("click", roll);
    rolled.addEventListener("click", changed);
    roll();
    return rolled;
  });
  return element("span", {}, ...nodes);
}
