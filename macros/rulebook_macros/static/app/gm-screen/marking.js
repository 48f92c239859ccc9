// Puts Pin and House rule buttons on a page for as long as the reader wants them.
import { HEADINGS, pageOf, titleOf } from "../navigation/articles.js";
import { root } from "../site.js";
import { wasUsed } from "../storage/offline-copy.js";
import { isPinned, pin, unpin } from "../storage/pins.js";
import { button, element } from "../ui/elements.js";
import { tr } from "../words.js";
import { editHouseRule } from "./house-rules.js";

const TOOLS = "rule-widget, rule-table, rule-roll, rule-generator";

function pinButton(described) {
  const show = () => made.setAttribute("aria-pressed", isPinned(described()));
  const toggle = () => {
    (isPinned(described()) ? unpin : pin)(described());
    show();
    wasUsed({ withPython: Boolean(document.querySelector("rule-widget")) });
  };
  const made = button(tr("Pin"), toggle, { "aria-label": tr("Pin {title}", described()) });
  show();
  return made;
}

/** A sheet or a scene is pinned with the save that it has open. */
function describe(tool, page) {
  const id = tool.id || tool.querySelector("[data-roll]")?.id;
  const named = tool.dataset.title ?? tool.getAttribute("aria-label") ?? tool.querySelector(".rb-title")?.textContent;
  const title = named ?? tool.querySelector(".rb-roller").dataset.name;
  const { save } = tool;
  const name = save && tool.querySelector('[name="save"]')?.selectedOptions[0].text;
  return {
    address: `${page}#${id}`,
    title: name || title,
    save,
    ...(tool.dataset.kind === "tracker" ? { wide: true } : {}),
  };
}

function stop() {
  for (const each of document.querySelectorAll(".rb-marking")) each.remove();
  document.querySelector("[data-mark-up]").setAttribute("aria-pressed", false);
}

export function toggleMarking(opener) {
  if (document.querySelector(".rb-marking")) return stop();
  const article = document.querySelector("article.md-content__inner");
  const own = (selector) =>
    [...article.querySelectorAll(selector)].filter((each) => !each.closest("rule-screen, summary"));
  const page = pageOf(location.pathname);
  const book = article.querySelector(".rb-page")?.dataset.book ?? "";
  const row = (...buttons) => element("div", { class: "rb rb-row rb-marking" }, ...buttons);
  // The headings in view stay where they are while the page grows.
  const anchor = own(`${HEADINGS}, p`).find((each) => each.getBoundingClientRect().top > 0);
  const top = anchor?.getBoundingClientRect().top;

  for (const heading of own(HEADINGS)) {
    const title = titleOf(heading);
    const rule = { page: heading.closest("[data-page]")?.dataset.page ?? page, heading: heading.id, title, book };
    const houseRule = button(tr("Add a house rule"), () => editHouseRule(rule), {
      "aria-label": tr("Add a house rule to {title}", rule),
    });
    heading.after(
      row(
        pinButton(() => ({ address: `${page}#${heading.id}`, title })),
        houseRule,
      ),
    );
  }
  for (const tool of own(TOOLS)) tool.before(row(pinButton(() => describe(tool, page))));

  const screen = element(
    "a",
    { class: "rb-button", href: new URL(opener.dataset.markUp, root) },
    tr("Open the GM screen"),
  );
  article.append(
    element(
      "div",
      { class: "rb rb-row rb-marking rb-marking-bar" },
      screen,
      button(tr("Done"), stop, { "data-primary": "" }),
    ),
  );
  opener.setAttribute("aria-pressed", true);
  if (anchor) scrollBy({ top: anchor.getBoundingClientRect().top - top, behavior: "instant" });
}

addEventListener("rb-pages", () => document.querySelector(".rb-marking") || stop());
