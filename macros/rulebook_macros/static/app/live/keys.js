// Each player agrees a secret with the game master that no other player has. Topics and keys are drawn from secrets.
import { bytesOf, textOf } from "../seats/packing.js";

const { subtle } = crypto;
const CURVE = { name: "ECDH", namedCurve: "P-256" };
const NONCE_BYTES = 12;
const encoded = (text) => new TextEncoder().encode(text);

export const newSecret = () => textOf(crypto.getRandomValues(new Uint8Array(16)));

export async function newKeys() {
  const { publicKey, privateKey } = await subtle.generateKey(CURVE, true, ["deriveBits"]);
  return {
    publicKey: textOf(await subtle.exportKey("raw", publicKey)),
    privateKey: await subtle.exportKey("jwk", privateKey),
  };
}

export async function agreedSecret(ownPrivateKey, otherPublicKey) {
  const own = await subtle.importKey("jwk", ownPrivateKey, CURVE, false, ["deriveBits"]);
  const other = await subtle.importKey("raw", bytesOf(otherPublicKey), CURVE, false, []);
  return textOf(await subtle.deriveBits({ name: "ECDH", public: other }, own, 256));
}

/** Each `way` has its own topic and key, so a message cannot be turned back on its sender. */
export async function channelOf(secret, way) {
  const material = await subtle.importKey("raw", bytesOf(secret), "HKDF", false, ["deriveBits", "deriveKey"]);
  const drawing = (what) => ({
    name: "HKDF",
    hash: "SHA-256",
    salt: encoded("live-rulebook"),
    info: encoded(`${way} ${what}`),
  });
  const key = await subtle.deriveKey(drawing("key"), material, { name: "AES-GCM", length: 256 }, false, [
    "encrypt",
    "decrypt",
  ]);
  return {
    topic: `live-rulebook/${textOf(await subtle.deriveBits(drawing("topic"), material, 128))}`,

    async seal(message) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = new Uint8Array(
        await subtle.encrypt({ name: "AES-GCM", iv }, key, encoded(JSON.stringify(message))),
      );
      const whole = new Uint8Array(NONCE_BYTES + sealed.length);
      whole.set(iv);
      whole.set(sealed, NONCE_BYTES);
      return whole;
    },

    /** Gives null for anything that was not sealed with this key, or is not a message. */
    async open(bytes) {
      try {
        const plain = await subtle.decrypt(
          { name: "AES-GCM", iv: bytes.subarray(0, NONCE_BYTES) },
          key,
          bytes.subarray(NONCE_BYTES),
        );
        const message = JSON.parse(new TextDecoder().decode(plain));
        return message?.constructor === Object ? message : null;
      } catch {
        return null;
      }
    },
  };
}

/** A number that is higher than the last, even if that was forgotten or another tab has sent since. */
export const after = (last = 0, everyMs = 1) => Math.max(last + 1, Math.floor(Date.now() / everyMs));
