// The part of the Players dialog that invites phones, and lists who is there. It loads sharing only when asked.

import manifest from "../manifest.js";
import * as local from "../storage/local.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";
import { linkHandout } from "./handouts.js";
import { invitationText, obstacleTo, whatARelaySees } from "./invitations.js";

function relayForm(invite) {
  const value = local.read("relay") ?? manifest.relay;
  const box = element("input", {
    type: "text",
    id: "rb-relay",
    value,
    placeholder: "wss://",
    spellcheck: false,
    autocapitalize: "off",
  });
  const error = element("p", { class: "rb-error", role: "alert" });
  const submit = (event) => {
    event.preventDefault();
    const relay = box.value.trim();
    error.textContent = obstacleTo(relay);
    if (error.textContent) return;
    invite(relay).catch(() => {
      error.textContent = tr("Live play could not start. Check your connection, and reload the page.");
    });
  };
  return element(
    "form",
    { class: "rb-form", submit },
    element("div", { class: "rb-field rb-wide" }, element("label", { for: box.id }, tr("Relay")), box, error),
    element("p", { class: "rb-help" }, whatARelaySees()),
    element("button", { class: "rb-button", "data-primary": "" }, tr("Invite players")),
  );
}

function guestList(host) {
  const row = ({ id, name: character, here, outdated }) => {
    const name = character ?? tr("Watching");
    const free = character && !here && button(tr("Free the seat"), () => host.freeSeat(id));
    const state = outdated
      ? tr("on another edition: both of you should reload")
      : here
        ? tr("connected")
        : tr("not connected");
    const remove = button(tr("Remove"), () => host.remove(id), { "aria-label": tr("Remove {name}", { name }) });
    return element("div", { class: "rb-row" }, element("span", {}, element("b", {}, name), ` ${state}`), free, remove);
  };
  return host.guests.length ? host.guests.map(row) : [element("p", { class: "rb-help" }, tr("Nobody has joined yet."))];
}

export function invitations(save, page, signal) {
  const box = element("div", { class: "rb-handout" });
  const [status, code, guests] = ["status", null, null].map((role) => element("div", { class: "rb-handout", role }));
  // Redrawing a part that has not changed would take the focus from it.
  const drawn = new Map();
  const draw = (part, facts, content) => {
    if (drawn.get(part) !== JSON.stringify(facts)) part.replaceChildren(...content());
    drawn.set(part, JSON.stringify(facts));
  };

  const show = (live) => {
    const { host } = live?.hosting ?? {};
    if (!host) return draw(box, false, () => [relayForm(invite)]);
    const { table, connected, problem } = host;
    const relay = new URL(table.relay).host;
    const words = connected
      ? tr("Sharing through {relay}. Players scan this code, or open the link.", { relay })
      : tr("Not connected to {relay}. Trying again. You can play on meanwhile.", { relay });
    draw(box, true, () => [status, code, guests, button(tr("Stop sharing"), live.stopSharing)]);
    draw(status, [words, problem, table.save], () => [
      element("p", { class: "rb-note", "data-tone": connected && !problem ? "good" : "bad" }, problem || words),
      table.save === save
        ? ""
        : button(tr("They are in another scene. Bring them to this one"), () => host.turnTo(save)),
    ]);
    draw(code, table.secret, () => [
      new URL(table.relay).username
        ? element(
            "p",
            { class: "rb-note", "data-tone": "warn" },
            tr("The invitation holds the relay's user name and password, since each phone needs them."),
          )
        : "",
      linkHandout(`${page}#players.join=${invitationText(table)}`),
    ]);
    draw(guests, [table.secret, host.guests], () => guestList(host));
  };
  const load = async () => {
    const live = await import("../live/hosting.js");
    live.hosting.addEventListener("change", () => show(live), { signal });
    return live;
  };
  const invite = async (relay) => (await load()).share(save, relay);

  show(null);
  if (local.read("table"))
    load().then((live) => {
      live.resume({ steal: true });
      show(live);
    });
  return box;
}
