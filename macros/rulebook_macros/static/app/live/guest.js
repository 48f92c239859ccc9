// A player's side of live play. Each thing that they do is numbered, stored, and sent again until it is answered.
import manifest from "../manifest.js";
import * as local from "../storage/local.js";
import { after, agreedSecret, channelOf, newKeys } from "./keys.js";
import { LARGEST_VIEW, MOST_EVENTS } from "./messages.js";
import { HEARTBEAT_MS, Relay, SILENCE_MS, since } from "./relay.js";

const TICK_MS = 1000;
// The news that sharing has stopped is sent only once, so a phone that missed it must stop by itself.
const MOST_UNANSWERED_TICKS = 300;
// This keeps the numbers of events small enough for a save to hold.
const NUMBER_EVERY_MS = 100;

export class Guest {
  /** The game master's latest message, and the latest view. */
  news = {};
  view = null;
  #me;
  #relay;
  #channels;
  #changed;
  #version;
  #unanswered = 0;
  #sentAt = 0;
  #heardAt = 0;
  #triedAt = Date.now();
  #sentUpTo = 0;
  #timer;

  /** `changed` hears the events that have just been answered, and whether there is a new view. */
  static async join({ secret, publicKey, relay }, changed) {
    const guest = new Guest();
    let me = local.readObject("guest");
    if (me.host !== publicKey) {
      const keys = await newKeys();
      me = {
        host: publicKey,
        publicKey: keys.publicKey,
        secret: await agreedSecret(keys.privateKey, publicKey),
        events: [],
      };
    }
    const [lobby, up, down] = await Promise.all([
      channelOf(secret, "lobby"),
      channelOf(me.secret, "up"),
      channelOf(me.secret, "down"),
    ]);
    [guest.#me, guest.#channels, guest.#changed] = [me, { lobby, up }, changed];
    guest.remember({});
    guest.#relay = new Relay(relay, () => guest.#onConnection());
    guest.#relay.listen(down, LARGEST_VIEW, (message) => guest.#onMessage(message));
    guest.#timer = setInterval(() => guest.#tick(), TICK_MS);
    return guest;
  }

  get me() {
    return this.#me;
  }

  get hasRelay() {
    return this.#relay.connected;
  }

  get problem() {
    return this.#relay.problem;
  }

  get hasHost() {
    return this.hasRelay && since(this.#heardAt) < SILENCE_MS;
  }

  get isOutdated() {
    return Boolean(this.news.build) && this.news.build !== manifest.build;
  }

  remember(more) {
    local.write({ guest: JSON.stringify(Object.assign(this.#me, more)) });
  }

  /** Returns false for a press made while another is unanswered, since it would be made on a scene that is past. */
  act(event) {
    const { events, number } = this.#me;
    if (events.some(({ type }) => type !== "edit")) return false;
    const last = events.at(-1);
    // The newer edit takes the place of the older under a new number, so it counts even if that has arrived.
    const joins = event.type === "edit" && last?.scope === event.scope;
    const values = joins ? { values: { ...last.values, ...event.values } } : {};
    const numbered = { ...event, ...values, revision: this.view?.revision, number: after(number, NUMBER_EVERY_MS) };
    this.remember({ number: numbered.number, events: [...(joins ? events.slice(0, -1) : events), numbered] });
    if (!this.#sentUpTo) this.#send();
    return true;
  }

  leave() {
    clearInterval(this.#timer);
    return this.#relay.close();
  }

  #onConnection() {
    this.#heardAt = 0;
    this.#send();
    this.#changed([], false);
  }

  #tick() {
    this.#unanswered = this.hasHost ? 0 : this.#unanswered + 1;
    if (this.#unanswered > MOST_UNANSWERED_TICKS) {
      this.news = { ended: "silent" };
      this.leave();
    } else if (Math.min(since(this.#heardAt), since(this.#triedAt)) > SILENCE_MS) {
      this.#triedAt = Date.now();
      this.#relay.reconnect();
    }
    const isWaiting = this.#me.events.length > 0 || !this.hasHost;
    if (since(this.#sentAt) >= (isWaiting ? TICK_MS : HEARTBEAT_MS) - 100) this.#send();
    this.#changed([], false);
  }

  #send() {
    if (!this.hasRelay) return;
    const events = this.#me.events.slice(0, MOST_EVENTS);
    if (!this.#heardAt) this.#relay.send(this.#channels.lobby, { publicKey: this.#me.publicKey });
    [this.#sentAt, this.#sentUpTo] = [Date.now(), events.at(-1)?.number ?? 0];
    this.remember({ serial: after(this.#me.serial) });
    const { serial, heard = 0 } = this.#me;
    this.#relay.send(this.#channels.up, { serial, heard, build: manifest.build, has: this.#version, events });
  }

  #onMessage(message) {
    if (!(message.serial > (this.#me.heard ?? 0))) return;
    const isFirst = !this.#heardAt;
    [this.news, this.#heardAt] = [message, Date.now()];
    const answered = this.#me.events.filter(({ number }) => number <= message.number);
    this.remember({ heard: message.serial, events: this.#me.events.slice(answered.length) });
    const isNew = Boolean(message.view) && message.version !== this.#version && !this.isOutdated;
    if (isNew) [this.view, this.#version] = [message.view, message.version];
    if (message.number >= this.#sentUpTo) this.#sentUpTo = 0;
    if (message.ended) {
      this.leave();
      local.write({ guest: null });
    } else if (isFirst || (this.#me.events.length && !this.#sentUpTo)) this.#send();
    this.#changed(answered, isNew);
  }
}
