// Starts, resumes and stops live play. Of all the game master's tabs, one at a time is the host.
import { NAME } from "../storage/database.js";
import * as local from "../storage/local.js";
import { tr } from "../words.js";
import { Host } from "./host.js";
import { newKeys, newSecret } from "./keys.js";
import { HEARTBEAT_MS } from "./relay.js";

const LOCK = `${NAME}:host`;
// Sharing that was left on does not go on contacting its relay for ever.
const LONGEST_IDLE_MS = 12 * 3600 * 1000;
export const hosting = Object.assign(new EventTarget(), { host: null });
let claim = null;

function report() {
  const { host } = hosting;
  const count = host?.guests.filter(({ here }) => here).length;
  const status = !host
    ? ""
    : host.problem
      ? tr("stuck")
      : host.connected
        ? tr("{count} live", { count })
        : tr("no relay");
  for (const each of document.querySelectorAll("[data-players] small")) {
    const text = host && each.closest("[tool]").save !== host.table.save ? tr("elsewhere") : status;
    if (each.textContent !== text) each.textContent = text;
  }
  hosting.dispatchEvent(new Event("change"));
}

function storedTable() {
  const table = local.readObject("table");
  if (Date.now() - table.used < LONGEST_IDLE_MS) return table;
  local.write({ table: null });
  return null;
}

/** Hosts the stored table once no other tab does, or with `steal`, at once. */
export function resume({ steal = false } = {}) {
  if (hosting.host || (claim && !steal)) return;
  claim?.abort();
  const mine = new AbortController();
  claim = mine;
  const serve = async () => {
    const table = storedTable();
    if (!table) return;
    hosting.host = new Host(table, report);
    await hosting.host.start();
    const beat = setInterval(() => (storedTable() ? report() : stopSharing()), HEARTBEAT_MS / 2);
    await new Promise((resolve) => (mine.signal.aborted ? resolve() : mine.signal.addEventListener("abort", resolve)));
    clearInterval(beat);
  };
  const over = (stolen) => {
    if (claim !== mine) return;
    release();
    if (stolen) resume();
  };
  navigator.locks.request(LOCK, steal ? { steal } : { signal: mine.signal }, serve).then(
    () => over(false),
    (error) => over(error.name === "AbortError"),
  );
}

/** A tab that the browser has suspended keeps its lock, so the tab in use takes it. */
export const takeOver = () => local.read("table") && resume({ steal: !document.hidden });

for (const type of ["visibilitychange", "pointerdown"]) document.addEventListener(type, takeOver);

function release(how) {
  hosting.host?.stop(how);
  claim?.abort();
  [hosting.host, claim] = [null, null];
  report();
}

export async function share(save, relay) {
  release({ ended: true });
  const table = { save, relay, ...(await newKeys()), secret: newSecret(), guests: [], used: Date.now() };
  local.write({ table: JSON.stringify(table), relay });
  resume({ steal: true });
}

export function stopSharing() {
  release({ ended: true });
  local.write({ table: null });
}
