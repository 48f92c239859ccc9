// Makes elements. Children that are strings stay text.
import { shown, tr } from "../words.js";

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== null && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, click, attributes = {}) =>
  element("button", { type: "button", class: "rb-button", click, ...attributes }, label);

export { shown };
export const signed = (number) => (number < 0 ? ` − ${shown(-number)}` : number ? ` + ${shown(number)}` : "");

/** What a reader has typed as a whole number, or null if it is not one. */
export function typedNumber(text) {
  const digits = text.trim().replace(/^[−–—]/, "-");
  return /^[-+]?\d{1,9}$/.test(digits) ? Number(digits) : null;
}

/** A box between − and +. It calls back with its number, or null while it holds anything else. */
export function modifierBox(change, label = tr("Modifier")) {
  const box = element("input", { type: "text", inputmode: "numeric", placeholder: "+0", "aria-label": label });
  const read = () => (box.value.trim() ? typedNumber(box.value) : 0);
  box.addEventListener("input", () => change(read()));
  const step = (sign, by, name) => {
    const click = () => {
      const number = (read() ?? 0) + by;
      box.value = number > 0 ? `+${number}` : number || "";
      change(number);
    };
    return element("button", { type: "button", "aria-label": name, click }, sign);
  };
  return element(
    "div",
    { class: "rb-stepper" },
    step("−", -1, tr("Lower the modifier")),
    box,
    step("+", 1, tr("Raise the modifier")),
  );
}
