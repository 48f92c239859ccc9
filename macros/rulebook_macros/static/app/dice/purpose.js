// Says whose some dice are and what they are for, from where they stand, so that the history of rolls can be read.
const LONGEST = 40;

function ownerOf(dice) {
  const named = dice.closest(".rb-entry, .rb-pin, [tool]")?.querySelector("h1, .rb-entry-name, .rb-name, .rb-title");
  if (named) return named;
  const headings = [...(dice.closest(".md-typeset")?.querySelectorAll("h1, h2, h3, h4") ?? [])];
  return headings.findLast((each) => each.compareDocumentPosition(dice) & Node.DOCUMENT_POSITION_FOLLOWING);
}

function useOf(dice) {
  const holder = dice.closest("td, dd, li, p");
  if (holder?.matches("td, dd")) return holder.parentElement.firstElementChild;
  return holder?.firstChild?.matches?.("strong, b, em") && holder.firstChild;
}

export function purposeOf(dice) {
  if (dice.closest(".rb-screen-side")) return "";
  const parts = [ownerOf(dice), useOf(dice)].filter((each) => each && !each.contains(dice));
  const texts = parts.map(({ textContent }) => textContent.replace(/[\s¶.:]+$/, "").slice(0, LONGEST));
  return texts.length ? `${[...new Set(texts)].join(", ")} · ` : "";
}
