// The connection to an MQTT relay. Messages are sent once and never retained: each side repeats what was not answered.
import mqtt from "./mqtt.js";

const OPTIONS = { keepalive: 15, reconnectPeriod: 1000, connectTimeout: 8000, queueQoSZero: false, resubscribe: false };
export const HEARTBEAT_MS = 4000;
export const SILENCE_MS = 3 * HEARTBEAT_MS;

export class Relay {
  connected = false;
  #client;
  #address;
  #changed;
  #listeners = new Map();
  #lastHeard = 0;
  #closing = new AbortController();
  // Sealing and opening take a varying time, and messages must keep their order.
  #sending = Promise.resolve();
  #opening = Promise.resolve();

  /** `changed` is called whenever the connection is made or lost. */
  constructor(address, changed) {
    [this.#address, this.#changed] = [address, changed];
    this.reconnect();
    // A phone's socket can die in its sleep without ever closing.
    const wake = () => !document.hidden && Date.now() - this.#lastHeard > HEARTBEAT_MS * 1.5 && this.reconnect();
    document.addEventListener("visibilitychange", wake, { signal: this.#closing.signal });
    addEventListener("online", wake, { signal: this.#closing.signal });
  }

  reconnect() {
    this.#client?.end(true);
    this.connected = false;
    this.#lastHeard = Date.now();
    const client = mqtt.connect(this.#address, { ...OPTIONS, reconnectOnConnackError: true });
    const report = (connected) => {
      if (client !== this.#client || connected === this.connected) return;
      this.connected = connected;
      this.#changed();
    };
    this.#client = client;
    client.on("connect", () => client.subscribe([...this.#listeners.keys()], (error) => report(!error)));
    client.on("close", () => report(false));
    // The client tries again by itself.
    client.on("error", () => {});
    client.on("message", (topic, bytes) => this.#receive(topic, bytes));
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
    if (this.#client.connected) await this.#client.subscribeAsync(channel.topic).catch(() => {});
  }

  ignore(channel) {
    this.#listeners.delete(channel.topic);
    if (this.#client.connected) this.#client.unsubscribe(channel.topic, () => {});
  }

  send(channel, message) {
    this.#sending = this.#sending.then(async () => {
      this.#client.publish(channel.topic, await channel.seal(message), () => {});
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
