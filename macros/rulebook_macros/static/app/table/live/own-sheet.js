// The sheet that a player brings from their own device, and writing a session's changes back on it.
import { button, element } from "../../dom/build.js";
import { askAndStore } from "../../python/conversation.js";
import { linesOf, toolOf } from "../../storage/database.js";
import * as local from "../../storage/local.js";
import * as saves from "../../storage/saves.js";
import { tr } from "../../words.js";
import { LARGEST_MESSAGE } from "./messages.js";

export async function ownSheets(tools) {
  await saves.read([]);
  return saves.list().filter(({ key, name, was }) => name && !was && tools.includes(toolOf(key)));
}

/** Its history, and its ledger of other scenes, stay on this device. */
export async function sheetToBring(key) {
  const found = (await saves.read([key])).get(key);
  if (!found) throw new Error(tr("That sheet has been deleted."));
  const { ledger: _ledger, ...snapshot } = JSON.parse(linesOf(found.text)[0]);
  const sheet = JSON.stringify(snapshot);
  if (new Blob([JSON.stringify(sheet)]).size > LARGEST_MESSAGE * 0.9)
    throw new Error(tr("That sheet is too large to send."));
  return sheet;
}

const tieKey = ({ scene, who }) => `brought:${scene} ${who}`;

/** The tie is kept apart from the connection, so that it holds next week too. */
export const tie = (view, key) => local.write({ [tieKey(view)]: key });
export const tiedSheet = (view) => local.read(tieKey(view));

/** A button that shows what the scene has changed, and then writes it on the sheet. */
export function sheetUpdate(key, { scene, name, who, gains }) {
  const box = element("div", { role: "status" });
  const say = (text, ...more) => box.replaceChildren(element("p", {}, text), ...more);
  const credit = async (write) => {
    say(tr("Working it out…"));
    try {
      const request = { op: "credit", key, scene, name, who, gains, write };
      const { changes } = (await askAndStore(key.split(".")[0], request, [key])).response;
      const listed = changes.map(([tally, now, later]) => `${tally} ${now} → ${later}`).join(", ");
      if (!listed) say(tr("Your sheet is up to date. Wounds reach it once the game master ends the session."));
      else if (write) say(tr("Written on your sheet: {changes}.", { changes: listed }));
      else
        say(
          listed,
          button(tr("Write this on my sheet"), () => credit(true), { "data-primary": "" }),
        );
    } catch ({ message }) {
      say(message);
    }
  };
  box.append(button(tr("Update my sheet"), () => credit(false)));
  return box;
}
