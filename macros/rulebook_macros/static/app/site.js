// Where this site lives.
export const root = new URL("../../", import.meta.url);
export const bundle = new URL("../", import.meta.url);
export const savingData = () => navigator.connection?.saveData === true;

// Reading this throws where storage is blocked.
export function workers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** The scripts that keep the site offline wait until they are needed. */
export const offlineCopy = () => import("./storage/offline-copy.js").catch(() => null);
