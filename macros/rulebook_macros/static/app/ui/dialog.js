// A modal dialog with a title and a Close button. It leaves the page when it closes.
import { tr } from "../words.js";
import { button, element } from "./elements.js";

export function openDialog(title, ...content) {
  const head = element(
    "div",
    { class: "rb-row" },
    element("p", { class: "rb-title" }, title),
    button(tr("Close"), () => dialog.close()),
  );
  const dialog = element(
    "dialog",
    { class: "rb rb-dialog", "aria-label": title, close: () => dialog.remove() },
    head,
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
