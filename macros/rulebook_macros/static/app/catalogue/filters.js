// The controls of a table's filters: tick boxes with counts, ranges, and boxes to type in.
import { element, shown } from "../ui/elements.js";
import { tr } from "../words.js";
import { askedOf, isRange, numberOf } from "./query.js";

const MOST_ON_A_PHONE = 3;

function ticks(facet, change) {
  const boxes = facet.values.map((value) => element("input", { type: "checkbox", name: facet.name, value }));
  const counts = boxes.map(() => element("small"));
  const labels = boxes.map((box, index) =>
    element("label", {}, box, element("span", {}, `${facet.labels[index]} `, counts[index])),
  );
  const input = () => change(boxes.flatMap(({ checked, value }) => (checked ? [value] : [])));
  return {
    box: element("div", { class: "rb-chips rb-ticks", input }, ...labels),
    show(_asked, wanted, numbers) {
      for (const [index, box] of boxes.entries()) {
        box.checked = wanted?.[index] ?? false;
        const count = shown(numbers[index]);
        if (counts[index].textContent !== count) counts[index].textContent = count;
        labels[index].toggleAttribute("data-none", !numbers[index]);
      }
    },
  };
}

// Text that already says what the address does is left as it was typed.
const fill = (box, text) => {
  if (box.value.trim() !== text) box.value = text;
};

function range(facet, change) {
  const numbered = facet.labels.filter((_label, index) => facet.numbers[index] !== null);
  const end = (placeholder, label) => element("input", { type: "text", placeholder, "aria-label": label });
  const ends = [end(numbered[0], tr("{label}, at least", facet)), end(numbered.at(-1), tr("{label}, at most", facet))];
  const error = element("p", { class: "rb-error", hidden: "" }, tr("Type a number, such as 3 or 1/4."));
  const input = () => {
    const texts = ends.map(({ value }) => value.trim());
    change(texts.some(Boolean) ? [texts.join("..")] : [], { typing: true });
  };
  return {
    box: element("div", {}, element("div", { class: "rb-range", input }, ends[0], tr("to"), ends[1]), error),
    show(asked) {
      const texts = asked.find((text) => isRange(facet, text))?.split("..") ?? ["", ""];
      for (const [index, box] of ends.entries()) fill(box, texts[index]);
      error.hidden = !texts.some((text) => text && Number.isNaN(numberOf(text)));
    },
  };
}

function text(facet, change) {
  const input = () => change([box.value.trim()].filter(Boolean), { typing: true });
  const box = element("input", { type: "search", "aria-label": facet.label, input });
  return { box, show: (asked) => fill(box, asked[0] ?? "") };
}

/** `change` hears a facet's name and what is now asked of it. Returns the `box`, and how to `show` a query's result. */
export function filtersFor(facets, change) {
  const controls = facets.map((facet) =>
    facet.controls.map((kind) => ({ ticks, range, text })[kind](facet, (...more) => change(facet.name, ...more))),
  );
  const chosen = facets.map(() => element("small"));
  const folds = facets.map(
    (facet, place) =>
      controls[place].length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, facet.label, chosen[place]),
        ...controls[place].map(({ box }) => box),
      ),
  );
  const all = element("div", { class: "rb-facets" }, ...folds);
  const inUse = element("small");
  // Many filters would push the rows off a phone's screen.
  const isCrowded = all.children.length > MOST_ON_A_PHONE && matchMedia("(max-width: 600px)").matches;
  return {
    box: isCrowded ? element("details", {}, element("summary", {}, tr("Filters"), inUse), all) : all,
    show(query, { wanted, counts }) {
      for (const [place, facet] of facets.entries()) {
        const asked = askedOf(facet, query);
        for (const control of controls[place]) control.show(asked, wanted[place], counts[place]);
        const words = asked
          .map((text) => facet.labels[facet.values.indexOf(text)] ?? text.replace("..", "…"))
          .join(", ");
        if (chosen[place].textContent !== words) chosen[place].textContent = words;
      }
      inUse.textContent = chosen
        .flatMap(({ textContent }, place) => (textContent ? `${facets[place].label} ${textContent}` : []))
        .join(" · ");
    },
  };
}
