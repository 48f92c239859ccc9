// The bundler's archives: a line of JSON that gives each file's size, then the files, all gzipped.
import { bundle } from "../site.js";

export async function fetchArchive(path) {
  const response = await fetch(new URL(path, bundle));
  if (!response.ok) throw Object.assign(new Error(`${path}: ${response.status}`), { missing: true });
  // Each chunk shows the page that a slow download is still alive.
  const heartbeat = new TransformStream({
    transform(chunk, output) {
      postMessage({});
      output.enqueue(chunk);
    },
  });
  const unzipped = new Response(response.body.pipeThrough(heartbeat).pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(
    await unzipped.arrayBuffer().catch(() => Promise.reject(new Error(`${path} was cut short`))),
  );
  let offset = bytes.indexOf(10) + 1;
  const files = new Map();
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset))))) {
    files.set(name, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}

export function unpack(files, FS, folder) {
  for (const [name, data] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data);
  }
}
