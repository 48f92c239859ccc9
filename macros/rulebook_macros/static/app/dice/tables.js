// Looks totals up in the tables that Python compiled, and rolls whatever their results hold.
import { shown } from "../ui/elements.js";
import { tr } from "../words.js";
import { randomBelow, throwPlan } from "./throw.js";

const MOST_TABLES = 200;
const parsed = new WeakMap();

/** The plan of a table that this page can roll, or one that is open over it. */
export function tableNamed(key) {
  for (const holder of document.querySelectorAll("[data-table-plans]")) {
    if (!parsed.has(holder)) parsed.set(holder, JSON.parse(holder.dataset.tablePlans));
    if (key in parsed.get(holder)) return parsed.get(holder)[key];
  }
}

/** A frame's table or list, and any later halves of it. */
export function halvesOf(frame) {
  const later = (frame.closest(".md-typeset") ?? frame.getRootNode()).querySelectorAll("[data-continues]");
  const isOwn = (half) => half.dataset.continues === frame.dataset.table;
  return [frame.querySelector("[data-roll]"), ...[...later].filter(isOwn)];
}

export const rowsOf = (frame) => halvesOf(frame).flatMap((half) => [...(half.rows ?? half.children)]);
/** An item of a list is a row and its only cell. */
export const cellAt = (rows, [row, column]) => (rows[row]?.cells ? rows[row].cells[column] : rows[row]);

export const holds = ([low, high], total) => (low ?? total) <= total && total <= (high ?? total);
export const rowFor = ({ rows }, total) => rows.find(({ totals }) => totals.some((span) => holds(span, total)));

/** The end row that a modified total has gone past. A total that falls between two rows has none. */
export function endRowFor(listing, total) {
  const ends = listing.rows.flatMap(({ totals }) => totals.flat()).filter((end) => end !== null);
  const nearest = Math.min(Math.max(total, Math.min(...ends)), Math.max(...ends));
  return rowFor(listing, nearest);
}

/** What one part of a sentence comes to. Dice keep their notation `inResult`, and `met` gathers tables and links. */
export function rollPart(part, inResult, met) {
  if (typeof part === "string") return part;
  if (part.link) met.links.push(part);
  if (part.link || part.waits) return part.name;
  if (!part.tables) return shown(throwPlan(part.plan).total) + (inResult ? ` (${part.name})` : "");
  if (++met.tables > MOST_TABLES)
    return tr("[{name}: not rolled, after {limit} tables]", { name: part.name, limit: MOST_TABLES });
  const [key, only] = part.tables[part.tables.length > 1 ? randomBelow(part.tables.length) : 0];
  const columns = tableNamed(key).listings.flatMap((listing) => {
    const { results } = rowFor(listing, throwPlan(listing.plan).total);
    return results.map((parts, index) => [listing.columns[index], parts]);
  });
  const wanted = only === null ? columns : [columns[only]];
  const texts = wanted.map(([name, parts]) => {
    const text = parts.map((each) => rollPart(each, true, met)).join("");
    return text && name && wanted.length > 1 ? `${name}: ${text}` : text;
  });
  return texts.filter(Boolean).join("; ") || "—";
}
