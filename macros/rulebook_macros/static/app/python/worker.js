// Starts Pyodide, and passes each request to the rules.

import manifest from "../manifest.js";
import { bundle } from "../site.js";
import { fetchArchive, unpack } from "./archives.js";
import { dropSnapshots, findSnapshot, keepSnapshot, readSnapshot } from "./snapshots.js";

const runtime = new URL(manifest.runtime, bundle);
const HOME = "/home/pyodide";
const loadedBooks = new Set();
let started = null;
let afterFirstAnswer = null;

// Set first and declared last, so that a copy of this file that was cut short fails at once.
self.onmessage = onRequest;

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

// The first book is part of the snapshot, since importing one takes as long as the rest of a warm start.
async function start(firstBook, afresh) {
  if (afresh) await dropSnapshots();
  const wasmFailure = watchWasm();
  const book = manifest.books[firstBook];
  const boot = async () => {
    const [loader, snapshot, library] = await Promise.all([
      import(new URL("pyodide.mjs", runtime)),
      findSnapshot(book),
      fetchArchive(manifest.library),
    ]);
    const stdLibURL = URL.createObjectURL(new Blob([library.get("library.zip")]));
    const reading = snapshot && readSnapshot(snapshot);
    // Pyodide only awaits this later, and reports any failure then.
    reading?.catch(() => {});
    const pyodide = await loader.loadPyodide({
      indexURL: runtime.href,
      stdLibURL,
      lockFileContents: manifest.lock,
      ...(snapshot ? { _loadSnapshot: reading } : { _makeSnapshot: !afresh }),
    });
    URL.revokeObjectURL(stdLibURL);
    return { pyodide, restored: Boolean(snapshot) };
  };
  const archives = [manifest.core, ...(book?.files ?? [])].map(fetchArchive);
  const [{ pyodide, restored }, ...files] = await Promise.all([Promise.race([boot(), wasmFailure]), ...archives]);
  for (const archive of files) unpack(archive, pyodide.FS, HOME);
  loadedBooks.add(firstBook);
  if (!restored) pyodide.runPython(`import in_browser; in_browser.preload(${JSON.stringify(book?.package ?? "")})`);
  if (!restored && !afresh) {
    const memory = pyodide.makeMemorySnapshot();
    afterFirstAnswer = () => keepSnapshot(book, memory);
  }
  const rules = pyodide.pyimport("in_browser");
  rules.start((path) => fetchWholeLibrary(pyodide.FS, path));
  return { FS: pyodide.FS, answer: rules.answer };
}

async function onRequest({ data: { request, bookIds, afresh } }) {
  try {
    started ??= start(bookIds[0], afresh);
    const python = await started;
    const wanted = bookIds.filter((id) => !loadedBooks.has(id));
    for (const id of wanted) {
      postMessage({ phase: "loading" });
      for (const files of await Promise.all(manifest.books[id].files.map(fetchArchive))) unpack(files, python.FS, HOME);
      loadedBooks.add(id);
    }
    postMessage({ phase: "working" });
    postMessage({ response: python.answer(request, wanted.length > 0) });
    afterFirstAnswer?.();
    afterFirstAnswer = null;
  } catch (error) {
    const lines = String(error?.message ?? error).trim();
    postMessage({ error: lines.slice(lines.lastIndexOf("\n") + 1), missing: error?.missing });
  }
}
