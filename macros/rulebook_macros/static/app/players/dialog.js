// The game master's Players dialog: every way to put a scene before the table.

import { viewFrom } from "../seats/asking.js";
import { Seat } from "../seats/seat.js";
import * as saves from "../storage/saves.js";
import { openDialog } from "../ui/dialog.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";
import { viewHandout } from "./handouts.js";
import { invitations } from "./inviting.js";

const section = (title, ...content) =>
  element("div", { class: "rb-panel" }, element("p", { class: "rb-panel-title" }, title), ...content);

async function lookThrough(save, who) {
  const { name, party, tree } = await viewFrom(save, who);
  const seat = new Seat();
  const dialog = element(
    "dialog",
    { class: "rb rb-eyes", "aria-label": tr("Through a player's eyes"), close: () => dialog.remove() },
    seat,
  );
  seat.isGlimpse = true;
  seat.bar.append(button(tr("Back"), () => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
  seat.show(party.find(({ id }) => id === who)?.name ?? name, tree);
  seat.say(tr("You are looking through a player's eyes. Nothing here can be pressed."), "warn");
}

/** `page` is the address of the scene's tracker. */
export async function showPlayers(save, page) {
  const { party } = await viewFrom(save);
  const handout = element("div");
  const handOut = async () => handout.replaceChildren(await viewHandout(page, await viewFrom(save)));
  const eyes = [{ id: null, name: tr("All players") }, ...party].map(({ id, name }) =>
    button(name, () => lookThrough(save, id)),
  );
  const closing = new AbortController();
  const dialog = openDialog(
    tr("Players"),
    section(tr("On their own phones"), invitations(save, page, closing.signal)),
    section(
      tr("With no network"),
      element(
        "div",
        { class: "rb-buttons" },
        button(tr("Open a window for a TV"), () => open(`${page}#players.watch=${save}`, "_blank", "popup")),
        button(tr("Make a link or QR code"), handOut),
      ),
      handout,
    ),
    section(
      tr("Look through their eyes"),
      element("div", { class: "rb-buttons" }, ...eyes),
      !party.length &&
        element(
          "p",
          { class: "rb-help" },
          tr("Nobody is a player's character yet. Choose them in the scene, under Secrets."),
        ),
    ),
  );
  dialog.addEventListener("close", () => closing.abort());
  saves.listen(dialog, ({ keys }) => keys.includes(save) && handout.replaceChildren(), closing.signal);
}
