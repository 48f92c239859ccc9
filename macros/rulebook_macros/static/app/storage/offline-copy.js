// Keeps the site for offline use, and offers each new edition without forcing it on a scene.

import { toast } from "../dom/toast.js";
import manifest from "../manifest.js";
import { root, savingData } from "../site.js";
import * as storage from "./local.js";

const KEPT = "This site is kept on your device, and works offline.";
export const offline = Object.assign(new EventTarget(), { status: "" });
let keeping = null;

function report(status) {
  offline.status = status;
  offline.dispatchEvent(new Event("change"));
}

// Reading this throws where storage is blocked.
function workers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

function offerUpdate(registration) {
  const update = () => {
    if (!storage.isSaved()) return toast(storage.NOT_SAVED);
    if (!registration.waiting) return location.reload();
    workers().addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("update");
  };
  toast("A new edition of this site is ready. Your saves will be kept.", { Update: update, Later: null });
}

function watch(registration) {
  const follow = (worker) => {
    const first = !registration.active;
    worker?.addEventListener("statechange", () => {
      if (!first && worker.state === "installed") offerUpdate(registration);
      if (first && worker.state === "activated") {
        report(KEPT);
        toast(KEPT);
      }
      if (first && worker.state === "redundant" && !registration.active) {
        keeping = null;
        report("The site could not be kept for offline use. Check your connection and your free space, and try again.");
      }
    });
  };
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  if (registration.active) report(KEPT);
  if (registration.active && registration.waiting) offerUpdate(registration);
  // Instant navigation makes no requests that would prompt the browser to look.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

export function keepOffline() {
  if (!manifest.offline) return report("Offline use is switched off in this preview.");
  if (!workers()) return report("This browser cannot keep the site offline. It needs a secure (https) address.");
  if (keeping) return;
  report("Downloading the site…");
  storage.askToPersist();
  keeping = workers()
    .register(new URL("rulebook-offline.js", root))
    .then(watch)
    .catch(() => {
      keeping = null;
      report("This browser would not keep the site offline.");
    });
}

let used = false;

export function toolWasUsed() {
  if (!used && !savingData()) keepOffline();
  used = true;
}

export async function watchForEditions() {
  const registration = await workers()
    ?.getRegistration(root)
    .catch(() => null);
  if (registration?.scope !== root.href || keeping) return;
  if (!manifest.offline) return registration.unregister();
  keeping = Promise.resolve(watch(registration));
  registration.update().catch(() => {});
}
