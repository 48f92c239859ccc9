// A sentence with its dice and tables rolled. Each rolled part is a button that rolls it again.
import { element } from "../ui/elements.js";
import { tr } from "../words.js";
import { rollPart } from "./tables.js";

export function sentence(parts, { inResult, changed }) {
  const nodes = parts.map((part) => {
    if (typeof part === "string") return part;
    if (part.link) return element("a", part.link, part.name);
    const rolled = element("button", {
      type: "button",
      class: "rb-part",
      title: tr("Roll {name} again", { name: part.name }),
    });
    // A link cannot stand inside a button, so those of a table's result follow it.
    const links = element("span");
    const roll = (asked) => {
      const met = { tables: 0, links: [] };
      rolled.replaceChildren(rollPart(asked ? { ...part, waits: false } : part, inResult || part.waits, met));
      const link = ({ link, name }) => element("a", { ...link, "aria-label": name, "data-onward": "" });
      links.replaceChildren(...met.links.map(link));
    };
    rolled.addEventListener("click", roll);
    rolled.addEventListener("click", changed);
    roll();
    return element("span", {}, rolled, links);
  });
  return element("span", {}, ...nodes);
}
