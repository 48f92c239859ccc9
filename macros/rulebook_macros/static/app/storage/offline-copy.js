// Keeps the site for offline use, and offers each new edition without forcing it on a scene.

import manifest from "../manifest.js";
import { root, savingData, workers } from "../site.js";
import { toast } from "../ui/toast.js";
import { tr } from "../words.js";
import * as storage from "./local.js";

const KEPT = tr("This site is kept on your device, and works offline.");
const PAGES_KEPT = tr("These pages and their dice now work offline. The calculators will too, once you have used one.");
const NOT_KEPT = tr(
  "The site could not be kept for offline use. Check your connection and your free space, and try again.",
);
const WORKER = new URL("rulebook-offline.js", root);
const HANDOVER_MS = 4000;
const OUTGOING = `rulebook-update:${root.pathname}`;
const HAS_PYTHON = Object.keys(manifest.books).length > 0;
export const offline = Object.assign(new EventTarget(), { status: "" });
let keeping = null;
let pythonWanted = false;
let fetchingPython = false;

function report(status) {
  offline.status = status;
  offline.dispatchEvent(new Event("change"));
}

function offerUpdate(registration) {
  const update = async () => {
    if (!storage.isSaved() || !(await import("./saves.js")).isSaved()) return toast(storage.NOT_SAVED);
    if (!registration.waiting) return location.reload();
    // Chromium sometimes leaves the new worker waiting until a navigation, which the old one may still answer.
    const impatience = setTimeout(() => {
      sessionStorage.setItem(OUTGOING, manifest.build);
      location.reload();
    }, HANDOVER_MS);
    workers().addEventListener("controllerchange", () => {
      clearTimeout(impatience);
      location.reload();
    });
    registration.waiting.postMessage("update");
    registration.active?.postMessage("give way");
  };
  toast(tr("A new edition of this site is ready. Your saves will be kept."), {
    [tr("Update")]: update,
    [tr("Later")]: null,
  });
}

async function lookForNews(registration) {
  try {
    await registration.update();
  } catch {
    // With no network this fails too. An answer means that the host is there, and the site is not.
    const answer = await fetch(WORKER, { cache: "no-store", redirect: "manual" }).catch(() => null);
    const moved = answer?.type === "opaqueredirect";
    if (moved || [404, 410].includes(answer?.status)) tellGone(moved);
  }
}

function tellGone(moved) {
  const exportSaves = async () => {
    const { text } = await (await import("./exporting.js")).exportFile();
    tellGone(moved);
    toast(text);
  };
  const news = moved
    ? tr("This site has moved, and you are reading the copy on your device.")
    : tr("This site has gone from this address, and you are reading the copy on your device.");
  const message = `${news} ${tr("To take your saves along, export them here and import them at its new address.")}`;
  const follow = moved ? { [tr("Go to the new address")]: () => location.assign(new URL("?online", root)) } : {};
  toast(message, { [tr("Export my saves")]: exportSaves, ...follow, [tr("Later")]: null });
}

function watch(registration) {
  const follow = (worker) => {
    const first = !registration.active;
    worker?.addEventListener("statechange", () => {
      if (!first && worker.state === "installed") offerUpdate(registration);
      if (first && worker.state === "activated") reportKept({ fresh: true });
      if (first && worker.state === "redundant" && !registration.active) {
        keeping = null;
        report(NOT_KEPT);
      }
    });
  };
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  if (registration.active) reportKept({ fresh: false });
  if (registration.active && registration.waiting) offerUpdate(registration);
  // Instant navigation makes no requests that would prompt the browser to look.
  document.addEventListener("visibilitychange", () => document.hidden || lookForNews(registration));
  return registration;
}

/** The runtime is most of a site's size, so it is only kept `withPython`. */
export async function keepOffline({ withPython = true } = {}) {
  if (!manifest.offline) return report(tr("Offline use is switched off in this preview."));
  if (!workers()) return report(tr("This browser cannot keep the site offline. It needs a secure (https) address."));
  pythonWanted ||= withPython && HAS_PYTHON;
  if (keeping) return pythonWanted && (await keeping)?.active && keepPython();
  report(tr("Downloading the site…"));
  keeping = workers()
    .register(WORKER)
    .then(watch)
    .catch(() => {
      keeping = null;
      report(tr("This browser would not keep the site offline."));
    });
}

/** Asks the service worker whether it holds the runtime, after telling it to fetch that if `fetch` is set. */
async function holdsPython(fetch) {
  const { active } = await workers().ready;
  const { port1, port2 } = new MessageChannel();
  active.postMessage(fetch ? "keep python" : "holds python", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

async function keepPython() {
  if (offline.status === KEPT || fetchingPython) return;
  fetchingPython = true;
  report(tr("Downloading the site…"));
  const kept = await holdsPython(true);
  fetchingPython = false;
  report(kept ? KEPT : NOT_KEPT);
  if (kept) toast(KEPT);
}

async function reportKept({ fresh }) {
  if (pythonWanted) return keepPython();
  const status = HAS_PYTHON && !(await holdsPython(false)) ? PAGES_KEPT : KEPT;
  report(status);
  if (fresh) toast(status);
}

const used = new Set();

/** A reader who has used a tool or rolled some dice will want them at the table, where there may be no signal. */
export function wasUsed({ withPython }) {
  if (!used.has(withPython) && !savingData()) keepOffline({ withPython });
  used.add(withPython);
}

export async function watchForEditions() {
  const registration = await workers()
    ?.getRegistration(root)
    .catch(() => null);
  if (registration?.scope !== root.href || keeping) return;
  if (!manifest.offline) return registration.unregister();
  const stale = sessionStorage.getItem(OUTGOING) === manifest.build;
  sessionStorage.removeItem(OUTGOING);
  if (stale) return location.reload();
  keeping = Promise.resolve(watch(registration));
  lookForNews(registration);
}
