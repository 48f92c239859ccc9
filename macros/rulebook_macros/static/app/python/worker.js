// Starts Pyodide, and passes each request to the rules.

import manifest from "../manifest.js";
import { bundle } from "../site.js";
import { fetchArchive, fetchUnpacked, unpack } from "./archives.js";
import { dropSnapshots, findSnapshot, keepSnapshot, readSnapshot } from "./snapshots.js";

const runtime = new URL(manifest.runtime, bundle);
const HOME = "/home/pyodide";
const loadedBooks = new Set();
let started = null;
let afterFirstAnswer = null;

// Set first and declared last, so that a copy of this file that was cut short fails at once.
self.onmessage = onRequest;

// Pyodide asks for its WebAssembly by name. It only logs a failure to load that, and then waits for ever.
function supplyWasm() {
  const [wasm, ordinaryFetch] = [fetchUnpacked(manifest.wasm), self.fetch];
  self.fetch = (address, ...more) =>
    String(address).endsWith("pyodide.asm.wasm") ? Promise.resolve(new Response()) : ordinaryFetch(address, ...more);
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  return new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_response, imports) =>
      compiled
        .then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }))
        .catch(reject);
  });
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
  const book = manifest.books[firstBook];
  const archives = [manifest.core, ...(book?.files ?? [])].map(fetchArchive);
  const boot = async () => {
    const finding = findSnapshot(book);
    // Pyodide only awaits this later, and reports any failure then.
    const reading = finding.then((snapshot) => snapshot && readSnapshot(snapshot));
    reading.catch(() => {});
    const [loader, snapshot, library] = await Promise.all([
      import(new URL("pyodide.mjs", runtime)),
      finding,
      fetchArchive(manifest.library),
      import(new URL("pyodide.asm.mjs", runtime)),
    ]);
    const stdLibURL = URL.createObjectURL(new Blob([library.get("library.zip")]));
    const pyodide = await loader.loadPyodide({
      indexURL: runtime.href,
      stdLibURL,
      lockFileContents: manifest.lock,
      ...(snapshot ? { _loadSnapshot: reading } : { _makeSnapshot: !afresh }),
    });
    URL.revokeObjectURL(stdLibURL);
    return { pyodide, restored: Boolean(snapshot) };
  };
  const [{ pyodide, restored }, ...files] = await Promise.all([Promise.race([boot(), supplyWasm()]), ...archives]);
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
