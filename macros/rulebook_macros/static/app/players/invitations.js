// An invitation names a relay, and holds the lobby's secret and the game master's public key.
import { tr } from "../words.js";

export const invitationText = ({ secret, publicKey, relay }) => `${secret}.${publicKey}.${encodeURIComponent(relay)}`;

/** Throws if it is not whole. */
export function readInvitation(text) {
  const [, secret, publicKey, relay] = text.match(/^([\w-]{22})\.([\w-]{87})\.(.+)$/);
  return { secret, publicKey, relay: decodeURIComponent(relay) };
}

/** Why this page cannot use a relay, or nothing if it can. */
export function obstacleTo(relay) {
  if (!isSecureContext)
    return tr("Live play is encrypted, and browsers allow that only at an https address or on localhost.");
  let url;
  try {
    url = new URL(relay);
  } catch {
    // It is refused below.
  }
  if (!["ws:", "wss:"].includes(url?.protocol)) return tr("A relay's address starts with wss:// and names a host.");
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const isBlocked = location.protocol === "https:" && url.protocol === "ws:" && !isLocal;
  return isBlocked ? tr("A page at an https address can only use a relay whose address starts with wss://.") : "";
}

export const whatARelaySees = () =>
  tr(
    "The relay passes encrypted messages along. It can see each device's network address, and the time and size of each message. It cannot read or change them.",
  );
