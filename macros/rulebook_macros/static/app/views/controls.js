// Reads and sets a form's controls, and gives steppers and boards their keys.
import { takesText } from "./morph.js";

const boxesOf = (control) => control.form.querySelectorAll(`[name="${CSS.escape(control.name)}"]`);

/** The edit that a control's present value amounts to. */
export function editOf(control) {
  let text = control.value;
  if ("flag" in control.dataset) text = String(control.checked);
  else if (control.type === "checkbox" || control.type === "radio") {
    text = Array.from(boxesOf(control), (box) => (box.checked ? [box.value] : []))
      .flat()
      .join(",");
  }
  return { type: "edit", scope: control.form.dataset.scope, values: { [control.name]: text } };
}

/** Edits made before this script arrived. */
export function earlyEdits(body) {
  const changed = (control) => {
    if (control.nodeName === "SELECT") return control.querySelector("[selected]")?.selected === false;
    return takesText(control) ? control.value !== control.defaultValue : control.checked !== control.defaultChecked;
  };
  return [...body.querySelectorAll("form [name]")].filter(changed).map(editOf);
}

export function showInputs(body, inputs) {
  for (const control of body.querySelectorAll('[data-scope="inputs"] [name]')) {
    const text = inputs?.[control.name];
    if (typeof text !== "string") continue;
    if (control.type === "checkbox" || control.type === "radio")
      control.checked = text.split(",").includes(control.value);
    else control.value = text;
  }
}

export function step(box, by) {
  const typed = box.value.replace(/[\s,]/g, "").replace(/[−–—]/, "-");
  const stepped = (Math.trunc(Number(typed)) || 0) + by;
  box.value = Math.min(Math.max(stepped, Number(box.dataset.min)), Number(box.dataset.max));
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function insert(box, text) {
  box.focus();
  box.setRangeText(text, box.selectionEnd, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function onArrowKey(event) {
  const { target } = event;
  const [across, down] = ARROWS[event.key] ?? [];
  if (across === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.dataset.min && down) {
    event.preventDefault();
    step(target, -down);
  } else if (target.dataset.x) {
    event.preventDefault();
    nextSquare(target, across, down)?.focus();
  }
}

/** A board is one stop for the Tab key: the square that last had the focus. */
export function keepTabStop(square) {
  if (!square?.dataset.x) return;
  for (const other of square.parentElement.querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
  square.tabIndex = 0;
}

// The nearest square in that direction, so that the keys can cross the gaps between regions.
function nextSquare(from, across, down) {
  let best = null;
  let least = Number.POSITIVE_INFINITY;
  for (const square of from.parentElement.querySelectorAll("[data-x]")) {
    const [dx, dy] = [square.dataset.x - from.dataset.x, square.dataset.y - from.dataset.y];
    const ahead = dx * across + dy * down;
    const distance = ahead + 10 * Math.abs(dx * down + dy * across);
    if (ahead > 0 && distance < least) [best, least] = [square, distance];
  }
  return best;
}
