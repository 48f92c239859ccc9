// Lets one element fill the window, and keeps the screen awake meanwhile.

let staged = null;
let awake = null;
const madeInert = new Set();

async function keepAwake() {
  if (!staged || document.hidden || awake?.released === false) return;
  // A phone that is saving its battery refuses, and play goes on all the same.
  awake = { released: false, release() {} };
  awake = await navigator.wakeLock?.request("screen").catch(() => null);
  if (!staged) awake?.release();
}

export function fillWindow(element) {
  staged = element;
  element.toggleAttribute("data-playing", true);
  document.documentElement.toggleAttribute("data-rb-playing", true);
  // What is covered must be out of the keyboard's reach too. The header is only hidden, since search lives there.
  for (let part = element; part.parentElement && part.parentElement !== document.body; part = part.parentElement)
    for (const other of part.parentElement.children) if (other !== part && !other.inert) madeInert.add(other);
  for (const other of madeInert) other.inert = true;
  keepAwake();
}

export function leaveWindow(element) {
  if (staged !== element) return;
  staged = null;
  element.removeAttribute("data-playing");
  document.documentElement.removeAttribute("data-rb-playing");
  for (const other of madeInert) other.inert = false;
  madeInert.clear();
  awake?.release();
}

// The browser lets go whenever the page is hidden, and an iPhone only agrees again during a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, keepAwake);
