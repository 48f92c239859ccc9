// Pyodide as it comes, running our sources: the yardstick.
import { loadPyodide } from "./runtime/pyodide.mjs";

self.onmessage = async ({ data: { archives, code } }) => {
  const fetched = archives.map((name) => fetch(name).then((response) => response.arrayBuffer()));
  const [pyodide, ...zips] = await Promise.all([loadPyodide({ indexURL: "./runtime/" }), ...fetched]);
  for (const zip of zips) pyodide.unpackArchive(zip, "zip");
  postMessage(pyodide.runPython(code));
};
