// The page's side of the one worker. Requests are pure, so one that loses its worker is simply sent again.
import manifest from "../manifest.js";
import { root } from "../site.js";
import { tr } from "../words.js";

const TICK_MS = 250;
// How long the worker may stay silent, in ticks.
const PATIENCE = { working: 16, loading: 160 };
const books = Object.fromEntries(Object.entries(manifest.books).map(([id, book]) => [id, book.package]));

export const progress = new EventTarget();
/** The rule itself raised, or never finished. */
export class RuleFault extends Error {}
/** The site's files have changed since this page was loaded. */
export class OutOfDate extends Error {}
class Stalled extends Error {}

let worker = null;
let queue = Promise.resolve();

export function newSeed() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high % 2 ** 16) * 2 ** 32 + low;
}

const couldNotStart = (cause) => tr("The calculators could not start ({cause}). Check your connection.", { cause });
let language = null;

/** The words that Python is to answer in. */
async function fetchLanguage() {
  const { forRules } = self.rulebookLanguage ?? {};
  if (!forRules || language) return;
  const response = await fetch(new URL(forRules, root)).catch(() => null);
  if (!response?.ok) throw new Error(couldNotStart(tr("a script did not load")));
  language = await response.text();
}

// A worker is told them once, with its first request.
const inLanguage = (request) => (language && !worker.started ? `{"language":${language},${request.slice(1)}` : request);

/** Answers one request, after those before it. `bookIds` are the books that it needs. */
export function ask(request, bookIds = []) {
  const asked = JSON.stringify({ ...request, books });
  const answer = queue.then(fetchLanguage).then(() => askTwice({ request: asked, bookIds }));
  queue = answer.catch(() => {});
  return answer;
}

// After a failed start, the requests already in line get its message rather than each trying again.
let failure = null;

export function forgetFailure() {
  failure = null;
}

async function askTwice(message) {
  if (failure) throw failure;
  if (typeof WebAssembly !== "object") {
    throw new Error(tr("This browser has WebAssembly switched off, and the calculators need it."));
  }
  let response;
  try {
    // The second worker starts without the memory snapshot, in case that was the trouble.
    response = await exchange(message).catch(() => exchange({ ...message, afresh: true }));
  } catch (error) {
    if (error instanceof Stalled)
      throw new RuleFault(tr("This calculation never finished. Change an input, or try again."));
    const Kind = error.missing ? OutOfDate : Error;
    failure = new Kind(couldNotStart(error.message));
    throw failure;
  }
  if (response.fault)
    throw new RuleFault(tr("This rule has a fault, so there is no answer ({cause}).", { cause: response.fault }));
  return response;
}

function exchange(message) {
  return new Promise((resolve, reject) => {
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let phase = worker.started ? "working" : "loading";
    let silence = 0;
    // Ticks, not the clock: a suspended tab does not tick, and its worker is not to blame.
    const watchdog = setInterval(() => {
      if (!document.hidden && ++silence > PATIENCE[phase]) {
        fail(phase === "working" ? new Stalled() : new Error(tr("the download stalled")));
      }
    }, TICK_MS);
    const fail = (error) => {
      clearInterval(watchdog);
      worker.terminate();
      worker = null;
      reject(error);
    };
    worker.onerror = () => fail(Object.assign(new Error(tr("a script did not load")), { missing: true }));
    worker.onmessage = ({ data }) => {
      silence = 0;
      if (data.error) return fail(Object.assign(new Error(data.error), { missing: data.missing }));
      if (data.phase) phase = data.phase;
      if (data.share) progress.dispatchEvent(new CustomEvent("progress", { detail: data.share }));
      if (data.response) {
        clearInterval(watchdog);
        worker.started = true;
        worker.onmessage = null;
        worker.onerror = null;
        resolve(JSON.parse(data.response));
      }
    };
    worker.postMessage({ ...message, request: inLanguage(message.request) });
  });
}
