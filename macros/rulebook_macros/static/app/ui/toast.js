// Brief messages at the foot of the window.

const SHOWN_MS = 5000;
const tray = Object.assign(document.createElement("div"), { className: "rb rb-toasts" });
tray.setAttribute("role", "status");
document.body.append(tray);

/** A message with `choices` stays until one is made. */
export function toast(message, choices = null, ...extra) {
  const box = Object.assign(document.createElement("div"), { className: "rb-toast" });
  box.append(Object.assign(document.createElement("span"), { textContent: message }), ...extra);
  for (const [label, choose] of Object.entries(choices ?? {})) {
    const button = Object.assign(document.createElement("button"), { className: "rb-button", textContent: label });
    button.addEventListener("click", () => {
      box.remove();
      choose?.();
    });
    box.append(button);
  }
  for (const other of tray.children) if (other.firstChild.textContent === message) other.remove();
  tray.append(box);
  if (!choices) setTimeout(() => box.remove(), SHOWN_MS);
}
