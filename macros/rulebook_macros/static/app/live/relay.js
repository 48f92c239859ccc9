// The connection to an MQTT relay. Messages are sent once and never retained: each side repeats what was not answered.
import { tr } from "../words.js";
import { LARGEST_VIEW } from "./messages.js";
import mqtt from "./mqtt.js";

const OPTIONS = { keepalive: 15, reconnectPeriod: 1000, connectTimeout: 8000, queueQoSZero: false, resubscribe: false };
export const HEARTBEAT_MS = 4000;
export const SILENCE_MS = 3 * HEARTBEAT_MS;
// The return codes of MQTT 3.1.1 for a wrong password, and for a client that is not let in.
const NOT_LET_IN = [4, 5];
const [HANG_UPS, TRY_AGAIN_MS] = [3, 60_000];

/** A clock that has been set back counts as time that has passed. */
export const since = (time) => Math.abs(Date.now() - time);

export class Relay {
  connected = false;
  #refusal = "";
  #client;
  #address;
  #changed;
  #listeners = new Map();
  #lastHeard = 0;
  #closing = new AbortController();
  // Sealing and opening take a varying time, and messages must keep their order.
  #sending = Promise.resolve();
  #opening = Promise.resolve();
  // A broker never names its limit on size. It only hangs up, each time, on a message that it has not acknowledged.
  #unacknowledged = new Set();
  #carried = 0;
  #hangUps = { count: 0, size: Infinity, time: 0 };
  #heldBackAt = 0;

  /** `changed` is called whenever the connection is made or lost, or has a new `problem`. */
  constructor(address, changed) {
    [this.#address, this.#changed] = [new URL(address), changed];
    this.reconnect();
    // A phone's socket can die in its sleep without ever closing.
    const wake = () => !document.hidden && since(this.#lastHeard) > HEARTBEAT_MS * 1.5 && this.reconnect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    addEventListener("online", wake, { signal: this.#closing.signal });
  }

  get problem() {
    const isTooLarge = since(this.#heldBackAt) < SILENCE_MS;
    return this.#refusal || (isTooLarge ? tr("A message is too large for this relay. Use another relay.") : "");
  }

  reconnect() {
    this.#client?.end(true);
    this.connected = false;
    this.#lastHeard = Date.now();
    const { protocol, host, pathname, search, username, password } = this.#address;
    const client = mqtt.connect(`${protocol}//relay`, {
      ...OPTIONS,
      ...(username && { username: decodeURIComponent(username), password: decodeURIComponent(password) }),
      reconnectOnConnackError: true,
      // The library's own reading of an address drops the brackets round IPv6.
      transformWsUrl: () => `${protocol}//${host}${pathname}${search}`,
    });
    const report = (connected, refusal = this.#refusal) => {
      if (client !== this.#client || (connected === this.connected && refusal === this.#refusal)) return;
      [this.connected, this.#refusal] = [connected, refusal];
      this.#changed();
    };
    this.#client = client;
    client.on("connect", async () => {
      const refusal = await this.#subscribe([...this.#listeners.keys()]);
      report(client.connected && !refusal, refusal);
    });
    client.on("close", () => {
      // The library would send each unacknowledged message again on every new connection.
      for (const id of Object.keys(client.outgoing)) client.removeOutgoingMessage(Number(id));
      this.#noteHangUp();
      report(false);
    });
    // The client tries again by itself.
    client.on("error", ({ code }) => {
      if (NOT_LET_IN.includes(code)) report(false, tr("The relay refused this user name and password, or needs them."));
    });
    client.on("message", (topic, bytes) => this.#receive(topic, bytes));
  }

  /** Returns the refusal, if there is one. */
  async #subscribe(topics) {
    const isRefused = await this.#client.subscribeAsync(topics).then(
      (granted) => granted.some(({ qos }) => qos > 2),
      ({ packet }) => packet?.cmd === "suback",
    );
    return isRefused ? tr("The relay does not let this site subscribe to its topics. Use another relay.") : "";
  }

  #noteHangUp() {
    const size = Math.max(...Array.from(this.#unacknowledged, ({ length }) => length), 0);
    this.#unacknowledged.clear();
    if (size <= this.#carried) return;
    this.#hangUps = { count: this.#hangUps.count + 1, size: Math.min(size, this.#hangUps.size), time: Date.now() };
  }

  #fits({ length }) {
    const { count, size, time } = this.#hangUps;
    return length <= LARGEST_VIEW && (count < HANG_UPS || length < size || since(time) > TRY_AGAIN_MS);
  }

  #receive(topic, bytes) {
    const { channel, largest, hear } = this.#listeners.get(topic) ?? {};
    if (!channel || bytes.length > largest) return;
    this.#opening = this.#opening
      .then(async () => {
        const message = await channel.open(bytes);
        if (!message) return;
        this.#lastHeard = Date.now();
        await hear(message);
      })
      // A message that cannot be acted on is dropped, like one that cannot be read.
      .catch(() => {});
  }

  async listen(channel, largest, hear) {
    this.#listeners.set(channel.topic, { channel, largest, hear });
    if (!this.#client.connected) return;
    this.#refusal = await this.#subscribe([channel.topic]);
    if (this.#refusal) this.#changed();
  }

  ignore(channel) {
    this.#listeners.delete(channel.topic);
    if (this.#client.connected) this.#client.unsubscribe(channel.topic, () => {});
  }

  /** If the message is too large for the relay, the `shorter` one goes instead. */
  send(channel, message, shorter) {
    this.#sending = this.#sending.then(async () => {
      let bytes = await channel.seal(message);
      if (!this.#fits(bytes)) [bytes, this.#heldBackAt] = [shorter && (await channel.seal(shorter)), Date.now()];
      if (bytes && this.#client.connected) this.#publish(channel.topic, bytes);
    });
  }

  /** Only a message that is larger than any before asks to be acknowledged. */
  #publish(topic, bytes) {
    if (bytes.length <= this.#carried) return this.#client.publish(topic, bytes, () => {});
    this.#unacknowledged.add(bytes);
    this.#client.publish(topic, bytes, { qos: 1 }, (error) => {
      if (error) return;
      this.#unacknowledged.delete(bytes);
      this.#carried = Math.max(this.#carried, bytes.length);
      if (bytes.length >= this.#hangUps.size) this.#hangUps = { count: 0, size: Infinity, time: 0 };
    });
  }

  async close() {
    this.#closing.abort();
    this.#listeners.clear();
    await this.#sending;
    const client = this.#client;
    [this.#changed, this.connected] = [() => {}, false];
    client.end(!client.connected);
  }
}
