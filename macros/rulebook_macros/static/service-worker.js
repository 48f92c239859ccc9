// The service worker. It serves one whole edition of the site from the cache, and fetches the next one beside it.

// The build declares FILES above this: each file's path, and the start of its SHA-256.
const SCOPE = new URL(self.registration.scope);
// Sites on one host share its caches.
const CACHE = `rulebook:${SCOPE.pathname}`;

// The next edition cannot take over while this one waits on a download.
let downloads = new AbortController();

function giveWay() {
  downloads.abort();
  downloads = new AbortController();
}

const isPython = (path) => /^rulebook\/(python\/|pyodide-)/.test(path);
const addressOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), SCOPE).href;
const keyOf = (path) => `${addressOf(path)}?content=${FILES[path]}`;

async function hashOf(response) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return Array.from(hash.subarray(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The browser's own cache is tried first, since it has just fetched the runtime. The hash catches a stale copy.
async function keep(cache, path, signal) {
  if (await cache.match(keyOf(path))) return;
  for (const mode of ["force-cache", "reload"]) {
    const response = await fetch(addressOf(path), { cache: mode, signal });
    if (response.ok && (await hashOf(response)) === FILES[path]) {
      // A browser refuses a redirected response as the answer to a navigation.
      return cache.put(keyOf(path), response.redirected ? new Response(response.body, response) : response);
    }
  }
  // GitHub Pages holds such files back when Jekyll has had the site, and the rest is still worth keeping.
  if (/(^|\/)_/.test(path)) return;
  throw new Error(`${path} is not the file that was built.`);
}

async function keepAll(paths) {
  const cache = await caches.open(CACHE);
  const waiting = [...paths];
  const { signal } = downloads;
  const work = async () => {
    while (waiting.length) await keep(cache, waiting.pop(), signal);
  };
  await Promise.all([work(), work(), work(), work()]);
}

// Python is only kept for a reader who has used it, in this edition or an earlier one.
async function install() {
  const held = await (await caches.open(CACHE)).keys();
  const usesPython = held.some(({ url }) => isPython(url.slice(SCOPE.href.length)));
  await keepAll(Object.keys(FILES).filter((path) => usesPython || !isPython(path)));
}

async function holdsPython(fetchFirst) {
  const paths = Object.keys(FILES).filter(isPython);
  if (fetchFirst) await keepAll(paths).catch(() => {});
  const cache = await caches.open(CACHE);
  return (await Promise.all(paths.map((path) => cache.match(keyOf(path))))).every(Boolean);
}

async function activate() {
  const cache = await caches.open(CACHE);
  const current = new Set(Object.keys(FILES).map(keyOf));
  const old = (await cache.keys()).filter((request) => !current.has(request.url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await self.clients.claim();
}

async function respond(request, path) {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true }).catch(() => null);
  return kept ? partOf(kept, request.headers.get("Range")) : fetch(request, { signal: downloads.signal });
}

// Sound and film are asked for a piece at a time, and Safari will not play a whole file sent in answer.
async function partOf(response, range) {
  const [, from, to] = range?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return response;
  const whole = await response.blob();
  const first = from ? Number(from) : Math.max(whole.size - Number(to), 0);
  const last = from && to ? Math.min(Number(to), whole.size - 1) : whole.size - 1;
  if (first > last) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${whole.size}` } });
  const headers = { "Content-Range": `bytes ${first}-${last}/${whole.size}`, "Content-Length": last - first + 1 };
  return new Response(whole.slice(first, last + 1, whole.type), { status: 206, headers });
}

function pathOf(url) {
  try {
    return decodeURIComponent(url.pathname.slice(SCOPE.pathname.length));
  } catch {
    return null;
  }
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  if (event.data === "update") self.skipWaiting();
  else if (event.data === "give way") giveWay();
  else
    event.waitUntil(
      holdsPython(event.data === "keep python")
        .catch(() => false)
        .then((held) => event.ports[0]?.postMessage(held)),
    );
});
self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(SCOPE.href) || url.search === "?online") return;
  const path = pathOf(url);
  const file = path === "" || path?.endsWith("/") ? `${path}index.html` : path;
  if (Object.hasOwn(FILES, file)) {
    event.respondWith(respond(event.request, file));
  } else if (Object.hasOwn(FILES, `${path}/index.html`)) {
    url.pathname += "/";
    event.respondWith(Response.redirect(url.href));
  }
});
