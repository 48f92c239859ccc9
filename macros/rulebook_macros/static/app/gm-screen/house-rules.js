// The reader's own rules. Each shows under its heading wherever that appears, and on its book's printed card.
import { HEADINGS, pageOf, titleOf } from "../navigation/articles.js";
import { root } from "../site.js";
import { newId } from "../storage/database.js";
import * as local from "../storage/local.js";
import { openDialog } from "../ui/dialog.js";
import { button, element } from "../ui/elements.js";
import { toast } from "../ui/toast.js";
import { tr } from "../words.js";

const PREFIX = "ui:house:";
const LONGEST = 2000;

function houseRules() {
  const stored = Object.keys(local.readAll(PREFIX)).map((id) => ({ ...local.readObject(PREFIX + id), id }));
  const isWhole = (rule) => ["page", "heading", "title", "text"].every((name) => typeof rule[name] === "string");
  return stored.filter(isWhole).sort((one, other) => one.time - other.time);
}

function store({ id, ...rule }) {
  local.askToPersist();
  local.write({ [PREFIX + id]: rule.text ? JSON.stringify(rule) : null });
  if (!local.isSaved()) toast(local.NOT_SAVED);
}

/** `rule` has its `page`, the id of its `heading`, that heading's `title`, and its `book`. */
export function editHouseRule(rule) {
  const before = { id: newId(), time: Date.now(), text: "", ...rule };
  const box = element("textarea", { rows: 5, "aria-label": tr("House rule") }, before.text);
  const error = element("p", { class: "rb-error", role: "alert" });
  let isSettled = false;
  const keep = () => {
    const text = box.value.trim();
    if (text.length > LONGEST) {
      error.textContent = tr("That is too long: the limit is {limit} characters.", { limit: LONGEST });
      return;
    }
    isSettled = true;
    dialog.close();
    // If another tab has changed it meanwhile, both versions are kept.
    const now = local.readObject(PREFIX + before.id).text ?? "";
    if (text !== before.text) store({ ...before, text, ...(now === before.text ? {} : { id: newId() }) });
    if (before.text && !text)
      toast(tr("The house rule is removed."), { [tr("Undo")]: () => store(before), [tr("Close")]: null });
  };
  const remove = () => {
    box.value = "";
    keep();
  };
  const buttons = [button(tr("Save"), keep, { "data-primary": "" }), before.text && button(tr("Remove"), remove)];
  const dialog = openDialog(
    tr("House rule: {title}", rule),
    box,
    error,
    element("div", { class: "rb-buttons" }, ...buttons),
  );
  dialog.addEventListener("close", () => {
    const draft = box.value.trim();
    if (isSettled || !draft || draft === before.text) return;
    const reopen = () => {
      editHouseRule(rule).value = draft;
    };
    toast(tr("Your change to the house rule was not saved."), { [tr("Go back to it")]: reopen, [tr("Close")]: null });
  });
  box.focus();
  return box;
}

function ruleBox(rule, { named }) {
  const title = named ? tr("House rule: {title}", rule) : tr("House rule");
  const home = new URL(`./${rule.page}#${rule.heading}`, root);
  return element(
    "div",
    { class: "rb rb-house-rule" },
    element("p", { class: "rb-caption" }, named ? element("a", { href: home }, title) : title),
    element("p", { class: "rb-note" }, rule.text),
    button(tr("Edit"), () => editHouseRule(rule), {
      class: "rb-link",
      "aria-label": tr("Edit the house rule for {title}", rule),
    }),
  );
}

/** With `whole`, the part is a whole page, and a rule whose heading has gone stands at its end. */
function showUnderHeadings(part, page, rules, { whole }) {
  const headings = [...part.querySelectorAll(HEADINGS)];
  for (const rule of rules.filter((each) => each.page === page).reverse()) {
    const heading =
      headings.find(({ id, dataset }) => (dataset.id ?? id) === rule.heading) ??
      headings.find((each) => titleOf(each) === rule.title);
    if (heading) heading.after(ruleBox(rule, { named: false }));
    else if (whole) part.append(ruleBox(rule, { named: true }));
  }
}

export function showHouseRules() {
  for (const shown of document.querySelectorAll(".rb-house-rule")) shown.remove();
  const [rules, article] = [houseRules(), document.querySelector("article.md-content__inner")];
  if (!article) return;
  // A chapter of the whole book, a look-up and a card of the screen each say which page they are from.
  for (const part of document.querySelectorAll("[data-page]"))
    showUnderHeadings(part, part.dataset.page, rules, { whole: !part.closest("rule-screen") });
  showUnderHeadings(article, pageOf(location.pathname), rules, { whole: true });
  const card = article.querySelector(':scope > [data-layout="cards"]')?.dataset;
  const onCard = rules.filter(
    (rule) => card && rule.book === (card.book ?? "") && rule.page !== pageOf(location.pathname),
  );
  article.append(...onCard.map((rule) => ruleBox(rule, { named: true })));
  article.querySelector("[data-house-rules]")?.append(...rules.map((rule) => ruleBox(rule, { named: true })));
}

local.listen(null, (key) => (!key || key.startsWith(PREFIX)) && showHouseRules());
