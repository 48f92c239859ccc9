// The game master's side of live play. This device alone holds the scene, and sends each player only their own view.
import manifest from "../manifest.js";
import { forgetFailure } from "../python/requests.js";
import { askSeats } from "../seats/asking.js";
import { treeOf } from "../seats/trees.js";
import * as local from "../storage/local.js";
import * as saves from "../storage/saves.js";
import { tr } from "../words.js";
import { after, agreedSecret, channelOf, newSecret } from "./keys.js";
import { isWellFormed, LARGEST_HELLO, LARGEST_MESSAGE, pace } from "./messages.js";
import { Relay, SILENCE_MS, since } from "./relay.js";

const MOST_GUESTS = 12;
const MOST_FORMER_GUESTS = 20;

/**
 * The stored `table` has the scene's `save`, the `relay`, the keys and the `guests`, so that a reload changes nothing.
 * A guest has a character `who`, the `serial` of their last message and the `number` of their last event.
 */
export class Host {
  party = [];
  // Why the players' views cannot be worked out, if they cannot.
  #fault = "";
  #table;
  #relay;
  #lobby;
  #changed;
  // For each guest, what need not outlast a reload: channels, the last view sent, and events not yet played.
  #lines = new Map();
  #running = false;
  #again = false;
  #sceneChanged = true;
  #stopping = new AbortController();

  constructor(table, changed) {
    [this.#table, this.#changed] = [table, changed];
  }

  async start() {
    const channels = await Promise.all(this.#table.guests.map(({ secret }) => this.#channelsOf(secret)));
    this.#lobby = await channelOf(this.#table.secret, "lobby");
    this.#relay = new Relay(this.#table.relay, () => this.#onConnection());
    this.#openLobby();
    for (const [index, guest] of this.#table.guests.entries()) this.#connect(guest, channels[index]);
    saves.listen(this, ({ keys }) => keys.includes(this.#table.save) && this.#refresh(), this.#stopping.signal);
    this.#refresh();
  }

  /** With `ended`, the players are told that it is for good. */
  stop({ ended = false } = {}) {
    for (const guest of ended ? this.#table.guests : []) this.#send(guest, { ended: "stopped" });
    this.#stopping.abort();
    return this.#relay?.close();
  }

  get table() {
    return this.#table;
  }

  get problem() {
    return this.#fault || (this.#relay?.problem ?? "");
  }

  get connected() {
    return Boolean(this.#relay?.connected);
  }

  get #seated() {
    return this.#table.guests.filter(({ ended }) => !ended);
  }

  get guests() {
    return this.#seated.map((guest) => {
      const { heard = 0, build } = this.#lines.get(guest) ?? {};
      const name = this.party.find(({ id }) => id === guest.who)?.name;
      const here = this.connected && since(heard) < SILENCE_MS;
      return { id: guest.id, name, here, outdated: here && build !== manifest.build };
    });
  }

  /** The players stay connected, and choose their seats afresh. */
  turnTo(save) {
    this.#table.save = save;
    for (const guest of this.#table.guests) Object.assign(guest, { who: null, ui: {} });
    this.#store();
    this.#refresh();
  }

  /** For a player who has come back on another device. */
  freeSeat(id) {
    Object.assign(
      this.#table.guests.find((each) => each.id === id),
      { who: null, ui: {} },
    );
    this.#store();
    this.#refresh();
  }

  /** They still hold the invitation, so it is replaced. The others have keys of their own, and play on. */
  async remove(id) {
    const guest = this.#table.guests.find((each) => each.id === id);
    this.#dismiss(guest, "removed");
    this.#relay.ignore(this.#lobby);
    this.#table.secret = newSecret();
    this.#store();
    this.#lobby = await channelOf(this.#table.secret, "lobby");
    this.#openLobby();
    this.#refresh();
  }

  #dismiss(guest, ended) {
    Object.assign(guest, { ended, who: null, ui: {} });
    this.#send(guest, { ended });
    const forgotten = this.#table.guests.filter((each) => each.ended).slice(0, -MOST_FORMER_GUESTS);
    for (const each of forgotten) this.#relay.ignore(this.#lines.get(each).up);
    this.#table.guests = this.#table.guests.filter((each) => !forgotten.includes(each));
  }

  #store() {
    if (this.#stopping.signal.aborted) return;
    local.write({ table: JSON.stringify({ ...this.#table, used: Date.now() }) }, this);
  }

  async #channelsOf(secret) {
    return { up: await channelOf(secret, "up"), down: await channelOf(secret, "down") };
  }

  #connect(guest, channels) {
    this.#lines.set(guest, { ...channels, events: [], mayPass: pace() });
    return this.#relay.listen(channels.up, LARGEST_MESSAGE, (message) => this.#onMessage(guest, message));
  }

  #openLobby() {
    const mayPass = pace();
    this.#relay.listen(this.#lobby, LARGEST_HELLO, ({ publicKey }) => mayPass() && this.#onHello(publicKey));
  }

  #onConnection() {
    for (const guest of this.connected ? this.#seated : []) this.#answer(guest);
    this.#changed();
  }

  async #onHello(publicKey) {
    const secret = await agreedSecret(this.#table.privateKey, publicKey);
    if (this.#table.guests.some((each) => each.secret === secret)) return;
    const channels = await this.#channelsOf(secret);
    const guest = { id: channels.up.topic.slice(-10), secret, who: null, ui: {}, serial: 0, number: 0 };
    const isFull = this.#seated.length >= MOST_GUESTS;
    this.#table.guests.push(guest);
    await this.#connect(guest, channels);
    if (isFull) this.#dismiss(guest, "full");
    this.#store();
    this.#run();
  }

  #onMessage(guest, message) {
    const line = this.#lines.get(guest);
    if (!isWellFormed(message) || message.serial <= guest.serial || !line.mayPass()) return;
    guest.serial = message.serial;
    Object.assign(line, { heard: Date.now(), build: message.build });
    // After a reload, a clock that has been set back would give numbers that the phone takes for old ones.
    if (Number.isSafeInteger(message.heard)) line.serial = Math.max(line.serial ?? 0, message.heard);
    if (guest.ended) return this.#send(guest, { ended: guest.ended });
    const latest = line.events.at(-1)?.number ?? guest.number;
    const fresh = message.build === manifest.build ? message.events.filter(({ number }) => number > latest) : [];
    if (fresh.length && !line.events.length) line.events = fresh;
    if (line.events.length || !line.view || this.#fault) this.#run();
    if (!line.events.length) this.#answer(guest, message.has);
    this.#changed();
  }

  /** A phone that `has` the latest view hears only that the game master is there. */
  #answer(guest, has) {
    const { view, version } = this.#lines.get(guest);
    const { number, refusal } = guest;
    const news = { number, refusal, version, troubled: Boolean(this.#fault) };
    this.#send(guest, has === version ? news : { ...news, view }, { ...news, troubled: true });
  }

  #send(guest, message, shorter) {
    const line = this.#lines.get(guest);
    if (!line) return;
    line.serial = after(line.serial);
    const stamp = { serial: line.serial, build: manifest.build };
    this.#relay.send(line.down, { ...stamp, ...message }, shorter && { ...stamp, ...shorter });
  }

  #refresh() {
    this.#sceneChanged = true;
    this.#run();
  }

  async #run() {
    this.#again = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#again && !this.#stopping.signal.aborted) {
      this.#again = false;
      try {
        await this.#play();
        this.#fault = "";
      } catch (error) {
        this.#refuseWaiting();
        [this.#fault, this.#sceneChanged] = [error.message, true];
        forgetFailure();
      }
    }
    this.#running = false;
    this.#changed();
  }

  #refuseWaiting() {
    for (const guest of this.#seated) {
      const { number } = this.#lines.get(guest).events.splice(0).at(-1) ?? {};
      if (!number) continue;
      Object.assign(guest, {
        number,
        refusal: tr("The game master's device could not play that, so nothing was done."),
      });
      this.#answer(guest);
    }
    this.#store();
  }

  /** Plays the events that wait, and sends each view that has changed. Typing in a form concerns only the typist. */
  async #play() {
    const waiting = new Map(this.#seated.map((guest) => [guest, this.#lines.get(guest).events]));
    const forAll = this.#sceneChanged || [...waiting.values()].flat().some(({ type }) => type !== "edit");
    const guests = this.#seated.filter((guest) => forAll || waiting.get(guest).length || !this.#lines.get(guest).view);
    if (!(guests.length || forAll)) return;
    this.#sceneChanged = false;
    const refusals = new Map(guests.map((guest) => [guest, this.#sit(guest, waiting.get(guest))]));
    const asked = guests.map((guest) => {
      const events = waiting.get(guest).filter(({ type }) => type !== "sit");
      return { id: guest.id, who: guest.who, ui: guest.ui, events };
    });
    const { save } = this.#table;
    const answer = await askSeats(save, asked, this);
    this.party = answer.party;
    for (const [index, guest] of guests.entries()) {
      const [seat, events] = [answer.guests[index], waiting.get(guest)];
      if (save === this.#table.save && !guest.ended) Object.assign(guest, { ui: seat.ui, who: seat.who ?? guest.who });
      if (!events.length) continue;
      Object.assign(guest, { number: events.at(-1).number, refusal: refusals.get(guest) || seat.refusal });
      this.#lines.get(guest).events = [];
    }
    this.#store();
    for (const [index, guest] of guests.entries())
      if (!guest.ended) this.#show(guest, answer, answer.guests[index], waiting.get(guest).length > 0);
  }

  /** Returns a refusal, if the seat that a guest wants is someone else's. */
  #sit(guest, events) {
    const { who } = events.findLast(({ type }) => type === "sit") ?? {};
    if (who === undefined) return "";
    if (who !== null && this.#seated.some((other) => other !== guest && other.who === who))
      return tr("Someone else has taken that seat.");
    if (who !== null && !this.party.some(({ id }) => id === who)) return tr("That seat is not on offer.");
    Object.assign(guest, { who, ui: {} });
    return "";
  }

  // Sending nothing when only a secret has changed keeps even its timing from the players.
  #show(guest, { name, party, sheets, rested }, { html, revision, who, gains }, asked) {
    const line = this.#lines.get(guest);
    const isTaken = ({ id }) => this.#seated.some((other) => other !== guest && other.who === id);
    const seats = party.map((each) => ({ ...each, taken: isTaken(each) }));
    const facts = { scene: this.#table.save, name, party: seats, sheets, rested, revision, who, gains };
    if (!asked && JSON.stringify(facts) === line.facts) return;
    Object.assign(line, {
      facts: JSON.stringify(facts),
      view: { ...facts, tree: treeOf(html) },
      version: after(line.version),
    });
    this.#answer(guest);
  }
}
