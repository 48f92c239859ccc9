// What a player sees round the scene: whether they are connected, the choice of a seat, and their own sheet.

import { joiningWith, keepGains, owedUpdates, ownSheets, sheetUpdate, tie, tiedSheet } from "../seats/own-sheet.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";
import { Guest } from "./guest.js";
import { LARGEST_MESSAGE } from "./messages.js";

const PATIENCE_MS = 1500;

function endingOf(reason) {
  if (reason === "removed") return tr("The game master has removed you from this scene.");
  if (reason === "silent")
    return tr("The game master has not answered for five minutes, and may have stopped sharing.");
  return reason === "full" ? tr("This table is full.") : tr("The game master has stopped sharing.");
}

class Player {
  #seat;
  #guest;
  #choosing = null;
  #refusal = "";
  #actedAt = 0;
  #lastAnswered;
  #isBehind = false;
  #lobbyShown;

  constructor(seat) {
    this.#seat = seat;
  }

  async join(invitation) {
    this.#seat.lobby.replaceChildren();
    this.#guest = await Guest.join(invitation, (answered, isNew) => this.#onChange(answered, isNew));
    this.#seat.act = (event) => this.#act(event);
    this.#seat.bar.lastChild.before(button(tr("Seat"), () => this.#choose(!this.#isChoosing)));
  }

  get #isChoosing() {
    return this.#choosing ?? !this.#guest.view?.who;
  }

  #choose(choosing) {
    this.#choosing = choosing;
    this.#showLobby();
  }

  #act(event) {
    if (this.#guest.news.ended) return;
    const isTaken = this.#guest.act(event);
    this.#refusal = isTaken ? "" : tr("Your last press has not been answered yet, so this one was not sent.");
    if (isTaken) this.#actedAt = Date.now();
    this.#showStatus();
  }

  #onChange(answered, isNew) {
    if (!this.#seat.isConnected) return this.#guest.leave();
    const { view, news, me } = this.#guest;
    if (answered.length) [this.#refusal, this.#lastAnswered] = [String(news.refusal ?? ""), answered.at(-1)];
    if (answered.some(({ type }) => type === "join") && view?.who) tie(view, me.sheet);
    if (answered.some(({ type }) => type === "join" || type === "sit") && !news.refusal && view?.who)
      this.#choosing = null;
    if (view?.who && (isNew || answered.length)) keepGains(view);
    this.#isBehind ||= isNew;
    // A view from before the latest keystroke would put older text back in its box.
    if (this.#isBehind && !me.events.some(({ type }) => type === "edit")) {
      const own = view.party.find(({ id }) => id === view.who);
      this.#seat.show(own?.name ?? view.name, view.tree, this.#lastAnswered);
      [this.#isBehind, this.#lastAnswered] = [false, undefined];
    }
    this.#seat.dataset.revision = view?.revision ?? "";
    this.#showStatus();
    this.#showLobby();
  }

  #showStatus() {
    const guest = this.#guest;
    const isWaiting = guest.me.events.length > 0;
    const kept = isWaiting ? ` ${tr("What you did is kept, and will be sent.")}` : "";
    this.#seat.toggleAttribute("data-waiting", isWaiting);
    if (guest.news.ended) this.#seat.say(endingOf(guest.news.ended), "bad");
    else if (guest.isOutdated)
      this.#seat.say(
        tr("You and the game master have different editions of this site. Both of you should reload."),
        "bad",
      );
    else if (guest.problem) this.#seat.say(guest.problem, "bad");
    else if (!guest.hasRelay) this.#seat.say(tr("Not connected. Trying the relay again…") + kept, "bad");
    else if (!guest.hasHost && !guest.view)
      this.#seat.say(tr("Waiting for the game master. If this lasts, ask for a new invitation."), "warn");
    else if (!guest.hasHost) this.#seat.say(tr("The game master is not connected.") + kept, "warn");
    else if (this.#refusal) this.#seat.say(this.#refusal, "bad");
    else if (guest.news.troubled)
      this.#seat.say(tr("The game master's device cannot show the scene just now."), "warn");
    else if (isWaiting && Date.now() - this.#actedAt > PATIENCE_MS)
      this.#seat.say(tr("Waiting for an answer…"), "warn");
    else this.#seat.say(tr("Connected"));
  }

  async #showLobby() {
    const { view, isOutdated, news } = this.#guest;
    const own = view?.who && tiedSheet(view.who);
    // Once a session or the sharing has ended, or the character has left, the sheet is offered its changes unasked.
    const isOver = Boolean(!view?.who || view.rested || news.ended);
    const open = Boolean(view) && this.#isChoosing && !news.ended;
    const shown = JSON.stringify([
      [isOutdated, open, isOver, news.ended],
      (open || isOver) && [view?.party, view?.who, view?.sheets, view?.gains],
    ]);
    if (shown === this.#lobbyShown) return;
    this.#lobbyShown = shown;
    const { lobby } = this.#seat;
    const reload = (label) => button(label, () => location.reload(), { "data-primary": "" });
    if (isOutdated) return lobby.replaceChildren(reload(tr("Reload")));
    const updates = isOver ? await owedUpdates() : [];
    if (shown !== this.#lobbyShown) return;
    if (!open) return lobby.replaceChildren(...updates, news.ended === "silent" ? reload(tr("Retry")) : "");

    const row = (caption, buttons) =>
      buttons.length
        ? element(
            "div",
            {},
            element("p", { class: "rb-caption" }, caption),
            element("div", { class: "rb-buttons" }, ...buttons),
          )
        : "";
    const sit = (who) => () => this.#act({ type: "sit", who });
    const seats = view.party.map(({ id, name, taken }) =>
      button(taken ? tr("{name} (taken)", { name }) : String(name), sit(id), {
        "aria-pressed": id === view.who,
        "aria-disabled": taken || null,
      }),
    );
    const watch = button(tr("Just watch"), () => {
      if (view.who) sit(null)();
      this.#choose(false);
    });
    const sheets = view.who ? [] : await ownSheets(view.sheets);
    if (shown !== this.#lobbyShown) return;
    const mayBring = !view.who && view.sheets.length > 0;
    lobby.replaceChildren(
      row(tr("Who do you play?"), [...seats, watch]),
      row(
        tr("Or bring your own sheet"),
        sheets.map(({ key, name }) => button(name, () => this.#bring(key))),
      ),
      mayBring && !sheets.length
        ? element(
            "p",
            { class: "rb-help" },
            tr("To bring your own character, fill in a sheet on this device, then open the invitation again."),
          )
        : "",
      ...(own ? [sheetUpdate(view)] : updates),
    );
  }

  async #bring(key) {
    try {
      const event = await joiningWith(key, this.#guest.view.party, LARGEST_MESSAGE * 0.9);
      this.#guest.remember({ sheet: key });
      this.#act(event);
    } catch ({ message }) {
      this.#refusal = message;
      this.#showStatus();
    }
  }
}

export const sitDown = (seat, invitation) => new Player(seat).join(invitation);
