// Python's memory just after start-up, kept on the device so that later visits skip that work.
// Every failure here is ignored: without a snapshot, Python starts the ordinary way.
import manifest from "./manifest.js";
import { bundle, root } from "./site.js";

const CACHE = `rulebook-snapshot:${root.pathname}`;
const KEY = new URL(`${manifest.runtime}snapshot?${manifest.library}&${manifest.core}`, bundle);

export async function readSnapshot() {
  try {
    const response = await caches.match(KEY, { cacheName: CACHE });
    const bytes = new Uint8Array(await response.arrayBuffer());
    return response.headers.get("Checksum") === checksum(bytes) ? bytes : null;
  } catch {
    return null;
  }
}

export async function keepSnapshot(bytes) {
  try {
    await dropSnapshot();
    await (await caches.open(CACHE)).put(KEY, new Response(bytes, { headers: { Checksum: checksum(bytes) } }));
  } catch {
    // The next visit will try again.
  }
}

export async function dropSnapshot() {
  try {
    await caches.delete(CACHE);
  } catch {
    // Then there is none to read either.
  }
}

// Damaged memory might give a wrong number rather than a crash, so every word counts.
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = 0;
  for (let index = 0; index < words.length; index++) sum = (Math.imul(sum, 31) + words[index]) | 0;
  return `${bytes.length}:${sum}`;
}
