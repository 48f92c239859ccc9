// The sheet that a player brings from their own device, and writing what happens to their character back on it.

import { askAndStore } from "../python/conversation.js";
import { linesOf, toolOf } from "../storage/database.js";
import * as local from "../storage/local.js";
import * as saves from "../storage/saves.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";

const BROUGHT = "brought:";
const OWED = "owed:";

export async function ownSheets(tools) {
  await saves.read([]);
  return saves.list().filter(({ key, name, was }) => name && !was && tools.includes(toolOf(key)));
}

/** The tie is kept apart from the connection, so that it holds next week too, and in any copy of the scene. */
export const tie = ({ scene, who }, key) => local.write({ [`${BROUGHT}${scene} ${who}`]: key });
export const tiedSheet = (who) =>
  Object.entries(local.readAll(BROUGHT)).find(([name]) => name.endsWith(` ${who}`))?.[1];

/** The event that brings a sheet, as the member that it was before if there is one. Its history stays here. */
export async function joiningWith(key, party, largest) {
  const found = (await saves.read([key])).get(key);
  if (!found) throw new Error(tr("That sheet has been deleted."));
  const who = party.find(({ id }) => tiedSheet(id) === key)?.id;
  const { ledger = [], ...snapshot } = JSON.parse(linesOf(found.text)[0]);
  const sheet = JSON.stringify({ ...snapshot, ledger: ledger.filter(([, , member]) => member === who) });
  if (new Blob([JSON.stringify(sheet)]).size > largest) throw new Error(tr("That sheet is too large to send."));
  return { type: "join", sheet, who };
}

/** What has happened to a character is kept here as it happens, so that no reload or lost connection can lose it. */
export function keepGains({ scene, name, who, gains }) {
  const stored = local.readObject(OWED + who);
  const isSame = JSON.stringify(stored.gains ?? []) === JSON.stringify(gains);
  if (tiedSheet(who) && !isSame) local.write({ [OWED + who]: JSON.stringify({ scene, name, who, gains }) });
}

/** A button for each sheet that has yet to be given something. */
export async function owedUpdates() {
  const owed = Object.keys(local.readAll(OWED)).map((who) => local.readObject(OWED + who));
  if (owed.length) await saves.read([]);
  const hasSheet = (who) => saves.list().some(({ key }) => key === tiedSheet(who));
  return owed.filter(({ who, written }) => !written && hasSheet(who)).map(sheetUpdate);
}

/** A button that shows what a scene has changed, and then writes it on the sheet. */
export function sheetUpdate({ scene, name, who, gains }) {
  const key = tiedSheet(who);
  const box = element("div", { role: "status" });
  const say = (text, ...more) => box.replaceChildren(element("p", {}, text), ...more);
  const credit = async (write) => {
    say(tr("Working it out…"));
    try {
      const request = { op: "credit", key, scene, name, who, gains, write };
      const { changes } = (await askAndStore(key.split(".")[0], request, [key])).response;
      const listed = changes.map(([tally, now, later]) => `${tally} ${now} → ${later}`).join(", ");
      const confirm = button(tr("Write this on my sheet"), () => credit(true), { "data-primary": "" });
      if (listed && !write) return say(listed, confirm);
      // Gains that cancel out go in the ledger too.
      if (!write) return await credit(true);
      say(listed ? tr("Written on your sheet: {changes}.", { changes: listed }) : tr("Your sheet is up to date."));
      const stored = local.readObject(OWED + who);
      if (JSON.stringify(stored.gains) === JSON.stringify(gains))
        local.write({ [OWED + who]: JSON.stringify({ ...stored, written: true }) });
    } catch ({ message }) {
      say(message);
    }
  };
  box.append(button(tr("Update my sheet"), () => credit(false)));
  return box;
}
