// Opens an address that a game master has handed out: a second window, a link to one moment, or an invitation.

import { unpack } from "../seats/packing.js";
import { Seat } from "../seats/seat.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";

/** This window reads the save itself, so it follows the scene whichever tab changes it. */
async function watch(seat, save) {
  const [{ viewFrom }, saves] = await Promise.all([import("../seats/asking.js"), import("../storage/saves.js")]);
  const show = () =>
    viewFrom(save).then(
      ({ name, tree }) => {
        seat.show(name, tree);
        seat.say("");
      },
      ({ message }) => seat.say(message, "bad"),
    );
  seat.say(tr("Starting…"));
  saves.listen(seat, ({ keys }) => seat.isConnected && keys.includes(save) && show());
  show();
}

async function view(seat, packed) {
  const { name, tree } = await unpack(packed);
  seat.show(name, tree);
  seat.say(tr("This is the scene as it stood when the link was made. It does not follow play."));
}

async function join(seat, invitation) {
  const { askToJoin } = await import("./joining.js");
  await askToJoin(seat, invitation);
}

export async function arrive() {
  if (document.querySelector("rule-seat")) return;
  const [, way, detail] = location.hash.match(/^#players\.(watch|view|join)=(.*)/) ?? [];
  const seat = Object.assign(new Seat(), { hasRules: way !== "watch" });
  document.querySelector("article.md-content__inner").append(element("div", { class: "rb" }, seat));
  seat.show(tr("Players' view"));
  // The game master's own scene is at this page's address, and a TV must never come to show that.
  const leave = way === "watch" ? () => close() : () => location.assign(location.pathname);
  seat.bar.append(button(way === "watch" ? tr("Close") : tr("Leave"), leave));
  try {
    await { watch, view, join }[way](seat, detail);
  } catch {
    seat.say(tr("This link is damaged or cut short. Ask the game master for it again."), "bad");
  }
}
