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
