// A player's first step. Nothing is sent anywhere, and no sharing code is loaded, until they choose to join.

import { owedUpdates } from "../seats/own-sheet.js";
import * as local from "../storage/local.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";
import { obstacleTo, readInvitation, whatARelaySees } from "./invitations.js";

export async function askToJoin(seat, text) {
  const invitation = readInvitation(text);
  const obstacle = obstacleTo(invitation.relay);
  if (obstacle) return seat.say(obstacle, "bad");
  const join = async () => {
    seat.say(tr("Connecting…"), "warn");
    try {
      const { sitDown } = await import("../live/player.js");
      await sitDown(seat, invitation);
    } catch {
      seat.say(tr("Live play could not start. Check your connection, and reload the page."), "bad");
    }
  };
  if (local.readObject("guest").host === invitation.publicKey) return join();
  const { host } = new URL(invitation.relay);
  seat.lobby.replaceChildren(
    element("p", {}, tr("You are invited to a scene. Joining connects you to the relay at {host}.", { host })),
    element("p", { class: "rb-help" }, whatARelaySees()),
    button(tr("Join"), join, { "data-primary": "" }),
    ...(await owedUpdates()),
  );
}
