// What the reader has pinned to the GM screen. Each pin has a key of its own, so that tabs and imports only add.
import { root } from "../site.js";
import * as local from "./local.js";

export const PREFIX = "ui:pin:";
const keyOf = ({ address, save }) => PREFIX + address + (save ? ` ${save}` : "");
/** Where a pinned tool remembers its inputs, or its open save, apart from the same tool on its own page. */
export const homeOf = (pin) => keyOf(pin).replace(PREFIX, "ui:pinned:");

// An imported file could hold any address.
function isOnSite(address) {
  try {
    return typeof address === "string" && new URL(address, root).href.startsWith(root.href);
  } catch {
    return false;
  }
}

/** In their order on the screen. Each has an `address` and a `title`, and may be `wide` or `folded`. */
export function pins() {
  const stored = Object.keys(local.readAll(PREFIX)).map((name) => ({
    ...local.readObject(PREFIX + name),
    key: PREFIX + name,
  }));
  return stored
    .filter((pin) => isOnSite(pin.address) && pin.key === keyOf(pin))
    .sort((one, other) => one.order - other.order);
}

export const isPinned = (pin) => local.read(keyOf(pin)) !== null;

export function keep(...changed) {
  local.askToPersist();
  local.write(Object.fromEntries(changed.map(({ key: _key, ...pin }) => [keyOf(pin), JSON.stringify(pin)])));
}

export function pin(...added) {
  const last = pins().at(-1)?.order ?? 0;
  for (const each of added) if (each.save) local.write({ [homeOf(each)]: JSON.stringify({ save: each.save }) });
  keep(...added.map((each, index) => ({ order: last + 1 + index, ...each })));
}

export const unpin = (pin) => local.write({ [keyOf(pin)]: null, [homeOf(pin)]: null });

export function move(key, by) {
  const all = pins();
  const from = all.findIndex((pin) => pin.key === key);
  all.splice(Math.max(from + by, 0), 0, ...all.splice(from, 1));
  keep(...all.map((pin, order) => ({ ...pin, order })));
}
