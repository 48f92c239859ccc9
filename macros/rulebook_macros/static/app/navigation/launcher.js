// Every tool of the site as a tile: those used last, then this page's book, then the others.
import { root } from "../site.js";
import { recentTools } from "../storage/recent-tools.js";
import books from "../tool-list.js";
import { openDialog } from "../ui/dialog.js";
import { element } from "../ui/elements.js";
import { tr } from "../words.js";

function tiles(title, tools, book) {
  const tile = ({ id, title: name, kind, address, of }) =>
    element(
      "a",
      { class: "rb-button", href: `${root}${address}#${id}`, "data-tool-kind": kind },
      name,
      of && element("small", {}, of),
    );
  return element(
    "section",
    { "aria-label": title, "data-book": book },
    element("p", { class: "rb-panel-title" }, title),
    element("div", { class: "rb-tiles" }, ...tools.map(tile)),
  );
}

export function openLauncher() {
  const here = document.querySelector(".rb-page")?.dataset.book;
  const every = books.flatMap(({ title, tools }) => tools.map((tool) => ({ ...tool, of: books.length > 1 && title })));
  const recent = recentTools().flatMap((id) => every.filter((tool) => tool.id === id));
  const inOrder = [...books].sort((one, other) => (other.id === here) - (one.id === here));
  const sections = inOrder.map(({ id, title, tools }) => tiles(title, tools, id));
  const dialog = openDialog(tr("Tools"), recent.length && tiles(tr("Recent"), recent), ...sections);
  // This must be heard before the link is followed, since nothing behind a dialog can take the focus.
  const leave = ({ target }) => dialog.contains(target) && target.closest("a") && dialog.close();
  addEventListener("click", leave, { capture: true });
  dialog.addEventListener("close", () => removeEventListener("click", leave, { capture: true }));
}
