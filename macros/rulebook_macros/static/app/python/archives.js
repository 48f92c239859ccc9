// The runtime and the rules come packed with XZ, which is a quarter smaller than anything that a static host will send.
// Unpacking takes time, so what comes out is kept on the device.
import manifest from "../manifest.js";
import { bundle, root } from "../site.js";

export const UNPACKED = `rulebook-unpacked:${root.pathname}`;
const addressOf = (path) => new URL(path, bundle).href;
let received = 0;

async function download(path) {
  const [response, { default: xz }] = await Promise.all([fetch(addressOf(path)), import("./xz.js")]);
  if (!response.ok) throw Object.assign(new Error(`${path}: ${response.status}`), { missing: true });
  // Each chunk shows the page that a slow download is still alive.
  const progress = new TransformStream(
    {
      transform(chunk, output) {
        received += chunk.length;
        postMessage({ share: 0.9 * Math.min(received / manifest.startUpBytes, 1) });
        output.enqueue(chunk);
      },
    },
    {},
    // Files are unpacked one at a time, and those that wait must go on arriving.
    { highWaterMark: Number.POSITIVE_INFINITY },
  );
  const unpacked = new Response(new xz.XzReadableStream(response.body.pipeThrough(progress)));
  return unpacked.arrayBuffer().catch(() => Promise.reject(new Error(`${path} was cut short`)));
}

async function keep(path, bytes) {
  const books = Object.values(manifest.books).flatMap(({ files }) => files);
  const current = [manifest.wasm, manifest.library, manifest.core, ...books].map(addressOf);
  const cache = await caches.open(UNPACKED);
  for (const old of await cache.keys()) if (!current.includes(old.url)) await cache.delete(old);
  await cache.put(addressOf(path), new Response(bytes));
}

export async function fetchUnpacked(path) {
  try {
    const kept = await caches.match(addressOf(path), { cacheName: UNPACKED });
    if (kept) return await kept.arrayBuffer();
  } catch {
    // The network has it too.
  }
  const bytes = await download(path);
  keep(path, bytes).catch(() => {});
  return bytes;
}

/** An archive is a line of JSON that gives each file's size, and then the files. */
export async function fetchArchive(path) {
  const bytes = new Uint8Array(await fetchUnpacked(path));
  let offset = bytes.indexOf(10) + 1;
  const files = new Map();
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset))))) {
    files.set(name, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}

export function unpack(files, FS, folder) {
  const folders = new Set(Array.from(files.keys(), (name) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const each of folders) FS.mkdirTree(`${folder}/${each}`);
  for (const [name, data] of files) FS.writeFile(`${folder}/${name}`, data, { canOwn: true });
}
