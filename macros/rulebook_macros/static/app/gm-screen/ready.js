// Ready screens: each button pins what its author chose, and takes those pins away again. The reader's own stay.
import { targetOf } from "../navigation/targets.js";
import { wasUsed } from "../storage/offline-copy.js";
import { isPinned, pin, pins, unpin } from "../storage/pins.js";
import { toast } from "../ui/toast.js";
import { tr } from "../words.js";

const buttonsOf = (screen) => screen.querySelectorAll("[data-pins]");
const wanted = (button) => JSON.parse(button.dataset.pins);
const wants = (button, { address }) => wanted(button).some((each) => each.address === address);
// A pin that a ready screen brought names, in `ready`, each screen that has asked for it.
const askers = ({ ready }) => (Array.isArray(ready) ? ready : []);
const brought = (button) => pins().filter((each) => askers(each).includes(button.id));

function open(button) {
  const shared = pins().filter((each) => askers(each).length && wants(button, each));
  const missing = wanted(button).filter((each) => !isPinned(each));
  pin(...[...shared, ...missing].map((each) => ({ ...each, ready: [...new Set([...askers(each), button.id])] })));
  wasUsed({ withPython: true });
}

function close(button) {
  const were = brought(button);
  for (const each of were) {
    const ready = askers(each).filter((id) => id !== button.id);
    (ready.length ? pin : unpin)({ ...each, ready });
  }
  const choices = { [tr("Undo")]: () => pin(...were), [tr("Close")]: null };
  toast(tr("“{title}” is unpinned.", { title: button.textContent }), choices);
}

/** A link to a button presses it, unless its screen is there already. */
function follow() {
  const button = targetOf(location.hash);
  if (!button?.dataset.pins) return;
  if (!brought(button).length) open(button);
  // Or a reload would bring back a screen that the reader has since put away.
  history.replaceState(history.state, "", location.pathname + location.search);
}

export function offerReadyScreens(screen, signal) {
  for (const button of buttonsOf(screen))
    button.addEventListener("click", () => (brought(button).length ? close : open)(button), { signal });
  addEventListener("hashchange", follow, { signal });
  follow();
}

export function showReadyScreens(screen) {
  for (const button of buttonsOf(screen)) button.setAttribute("aria-pressed", brought(button).length > 0);
}
