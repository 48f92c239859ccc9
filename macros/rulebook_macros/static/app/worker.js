// Starts Pyodide, and passes each request to the rules.
import { fetchArchive, unpack } from "./archive.js";
import manifest from "./manifest.js";
import { bundle } from "./site.js";
import { dropSnapshot, keepSnapshot, readSnapshot } from "./snapshot.js";

const runtime = new URL(manifest.runtime, bundle);
const HOME = "/home/pyodide";
const loadedBooks = new Set();
let started = null;
let afterFirstAnswer = null;

// Pyodide only logs a failure to load its WebAssembly, and then waits for ever. This also reports the download.
function watchWasm() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (pending, imports) => {
      try {
        const response = await pending;
        if (!response.ok) throw Object.assign(new Error(`pyodide.asm.wasm: ${response.status}`), { missing: true });
        const download = reportDownload(response.clone().body.getReader());
        download.catch(() => {});
        // Some servers give WebAssembly the wrong type, which streaming refuses.
        if (response.headers.get("Content-Type") === "application/wasm") return await instantiate(response, imports);
        return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
}

async function reportDownload(reader) {
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    received += chunk.value.length;
    postMessage({ share: (0.9 * received) / manifest.wasmBytes });
  }
}

// Python is in the middle of an import, so this has to block.
function fetchWholeLibrary(FS, path) {
  if (FS.analyzePath(path).exists) return;
  postMessage({ phase: "loading" });
  const request = new XMLHttpRequest();
  request.open("GET", new URL("python_stdlib.zip", runtime), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`python_stdlib.zip: ${request.status}`);
  FS.writeFile(path, new Uint8Array(request.response));
  postMessage({ phase: "working" });
}

async function start(afresh) {
  if (afresh) await dropSnapshot();
  const wasmFailure = watchWasm();
  const booting = Promise.all([import(new URL("pyodide.mjs", runtime)), readSnapshot()]).then(
    async ([loader, snapshot]) => {
      const memory = snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: !afresh };
      const files = {
        indexURL: runtime.href,
        stdLibURL: new URL(manifest.library, bundle).href,
        lockFileContents: manifest.lock,
      };
      return { snapshot, pyodide: await Promise.race([loader.loadPyodide({ ...files, ...memory }), wasmFailure]) };
    },
  );
  const [{ pyodide, snapshot }, core] = await Promise.all([booting, fetchArchive(manifest.core)]);
  unpack(core, pyodide.FS, HOME);
  if (!snapshot) pyodide.runPython("import in_browser");
  if (!snapshot && !afresh) {
    const made = pyodide.makeMemorySnapshot();
    afterFirstAnswer = () => keepSnapshot(made);
  }
  const rules = pyodide.pyimport("in_browser");
  rules.start((path) => fetchWholeLibrary(pyodide.FS, path));
  return { FS: pyodide.FS, answer: rules.answer };
}

self.onmessage = async ({ data: { request, bookIds, afresh } }) => {
  try {
    started ??= start(afresh);
    const wanted = bookIds.filter((id) => Object.hasOwn(manifest.books, id) && !loadedBooks.has(id));
    if (wanted.length) postMessage({ phase: "loading" });
    const [python, ...books] = await Promise.all([
      started,
      ...wanted.map((id) => fetchArchive(manifest.books[id].file)),
    ]);
    for (const book of books) unpack(book, python.FS, HOME);
    for (const id of wanted) loadedBooks.add(id);
    postMessage({ phase: "working" });
    postMessage({ response: python.answer(request, wanted.length > 0) });
    afterFirstAnswer?.();
    afterFirstAnswer = null;
  } catch (error) {
    postMessage({
      error: String(error?.message ?? error)
        .trim()
        .split("\n")
        .pop(),
      missing: error?.missing,
    });
  }
};
