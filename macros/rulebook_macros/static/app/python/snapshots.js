// Python's memory just after start-up, kept on the device so that later visits skip that work.
// Without one, Python starts the ordinary way.
import manifest from "../manifest.js";
import { bundle, root } from "../site.js";
import { UNPACKED } from "./archives.js";

const CACHE = `rulebook-snapshot:${root.pathname}`;
// Pyodide cannot restore a memory that has grown past the 30 MiB that it starts with.
const LARGEST = 31 * 2 ** 20;
const EDITION = new URL(`${manifest.runtime}snapshot?${manifest.library}&${manifest.core}&`, bundle).href;
const keyOf = (book) => EDITION + (book?.files ?? "");

export async function findSnapshot(book) {
  try {
    return await caches.match(keyOf(book), { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

export async function readSnapshot(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (response.headers.get("Checksum") !== checksum(bytes)) throw new Error("the memory snapshot is damaged");
  return bytes;
}

/** Keeps this snapshot and the one before it: a reader often passes one book on the way to another. */
export async function keepSnapshot(book, bytes) {
  if (bytes.length > LARGEST) return;
  try {
    const cache = await caches.open(CACHE);
    const older = await cache.keys();
    const spared = older.findLast(({ url }) => url.startsWith(EDITION));
    await Promise.all(older.filter((key) => key !== spared).map((key) => cache.delete(key)));
    await cache.put(keyOf(book), new Response(bytes, { headers: { Checksum: checksum(bytes) } }));
  } catch {
    // The next visit will try again.
  }
}

export async function dropSnapshots() {
  try {
    await Promise.all([CACHE, UNPACKED].map((name) => caches.delete(name)));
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
