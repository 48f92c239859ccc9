// Every save by book, and the bin, with what can be done to any selection of them.

import { askAndStore } from "../python/conversation.js";
import { forgetFailure } from "../python/requests.js";
import { root } from "../site.js";
import { toolOf } from "../storage/database.js";
import * as local from "../storage/local.js";
import * as saves from "../storage/saves.js";
import { clock } from "../ui/dates.js";
import { button, element } from "../ui/elements.js";
import { tr, trn } from "../words.js";

const BIN = tr("Deleted");
const collator = new Intl.Collator(undefined, { numeric: true });
const sizeText = (size) => (size < 1e6 ? `${Math.ceil(size / 1e3)}\u00a0kB` : `${(size / 1e6).toFixed(1)}\u00a0MB`);
const nameOf = ({ name }) => name ?? tr("A save that cannot be opened");

export class SavesList {
  #chosen = new Set();
  #bar = element("div", { class: "rb-selection" });

  /** `tools` gives each tool's book, title and page, by its id. */
  constructor(panel, tools, { exportSome, report }) {
    Object.assign(this, { panel, tools, exportSome, report });
    panel.addEventListener("change", ({ target }) => target.type === "checkbox" && this.#choose(target));
  }

  show() {
    const records = saves.list().sort((one, other) => collator.compare(nameOf(one), nameOf(other)));
    const known = new Set(records.map(({ key }) => key));
    this.#chosen = new Set([...this.#chosen].filter((key) => known.has(key)));
    const groups = new Map(
      [...Object.values(this.tools).map(({ book }) => book), tr("Other"), BIN].map((title) => [title, []]),
    );
    for (const record of records)
      groups.get(record.was ? BIN : (this.tools[toolOf(record.key)]?.book ?? tr("Other"))).push(record);
    const focused = this.panel.contains(document.activeElement) && document.activeElement.value;
    this.panel.hidden = !records.length;
    this.panel.replaceChildren(
      ...[...groups].flatMap(([title, some]) => (some.length ? [this.#group(title, some)] : [])),
      this.#bar,
    );
    if (focused)
      this.panel.querySelector(`[type=checkbox][value="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    if (!this.#bar.querySelector("form")) this.#showActions();
  }

  #tick(value, checked, ...label) {
    const box = Object.assign(element("input", { type: "checkbox", value }), { checked });
    return element("label", { class: "rb-switch" }, box, element("span", {}, ...label));
  }

  #group(title, records) {
    const row = (record) => {
      const tool = this.tools[toolOf(record.was ?? record.key)];
      const facts = [
        tool?.title ?? toolOf(record.was ?? record.key),
        clock.format(record.deleted ?? record.modified),
        sizeText(record.size),
      ];
      const tick = this.#tick(
        record.key,
        this.#chosen.has(record.key),
        element("b", {}, nameOf(record)),
        element("small", {}, facts.join(" · ")),
      );
      return element("li", {}, tick, !record.was && typeof tool?.home === "string" && this.#openLink(record, tool));
    };
    const all = this.#tick(
      "",
      records.every(({ key }) => this.#chosen.has(key)),
      `${title} (${records.length})`,
    );
    return element(
      "fieldset",
      { class: "rb-saved" },
      element("legend", { class: "rb-panel-title" }, all),
      element("ul", {}, ...records.map(row)),
    );
  }

  #openLink(record, { home }) {
    const tool = toolOf(record.key);
    const point = () => {
      if (local.readObject(`ui:${tool}`).save !== record.key)
        local.write({ [`ui:${tool}`]: JSON.stringify({ save: record.key }) });
      saves.reopenHere(tool);
    };
    const attributes = {
      class: "rb-button",
      href: new URL(`${home}#${tool}`, root),
      "aria-label": tr("Open {name}", { name: nameOf(record) }),
    };
    return element("a", { ...attributes, click: point, auxclick: point, "rb-follow": point }, tr("Open"));
  }

  #choose(box) {
    const group = box.closest("fieldset");
    const rows = [...group.querySelectorAll("li input")];
    for (const each of box.value ? [box] : rows) {
      each.checked = box.checked;
      if (box.checked) this.#chosen.add(each.value);
      else this.#chosen.delete(each.value);
    }
    group.querySelector("legend input").checked = rows.every(({ checked }) => checked);
    this.#showActions();
  }

  #showActions() {
    const chosen = saves.list().filter(({ key }) => this.#chosen.has(key));
    const [live, binned] = [false, true].map((inBin) =>
      chosen.filter(({ was }) => Boolean(was) === inBin).map(({ key }) => key),
    );
    const actions = [
      live.length && button(tr("Export"), () => this.exportSome(live)),
      live.length === 1 && button(tr("Rename"), () => this.#askName(live[0])),
      live.length && button(tr("Delete"), () => this.#delete(live)),
      binned.length &&
        button(tr("Bring back"), () =>
          this.#try(
            () => saves.takeFromBin(binned),
            trn("Brought back {count} save.", "Brought back {count} saves.", binned.length),
          ),
        ),
      binned.length && button(tr("Delete for good"), () => this.#confirm(binned), { "data-tone": "bad" }),
    ];
    const prompt = chosen.length
      ? trn("{count} save selected", "{count} saves selected", chosen.length)
      : tr("Tick some saves to export, rename or delete them.");
    this.#bar.replaceChildren(
      element("p", { class: "rb-help" }, prompt),
      element("div", { class: "rb-buttons" }, ...actions),
    );
  }

  async #try(work, done) {
    try {
      await work();
    } catch (error) {
      this.#bar.querySelector(".rb-error")?.remove();
      return this.#bar.prepend(element("p", { class: "rb-error", role: "alert" }, error.message));
    }
    this.#finish(done);
  }

  #finish(done) {
    this.#chosen.clear();
    this.#bar.replaceChildren();
    this.show();
    this.report(done, "good");
    Object.assign(this.#bar.firstChild, { textContent: done, tabIndex: -1 }).focus({ preventScroll: true });
  }

  // The bin takes room, so a reader whose storage is full needs a way round it.
  #delete(keys) {
    this.#bin(keys).then(
      () =>
        this.#finish(
          `${trn("Deleted {count} save.", "Deleted {count} saves.", keys.length)} ${tr("You can bring them back from the end of this list.")}`,
        ),
      () =>
        this.#confirm(
          keys.filter((key) => saves.list().some((each) => each.key === key)),
          tr("There is no room in the bin, so this cannot be undone."),
        ),
    );
  }

  async #bin(keys) {
    for (const key of keys) {
      for (let seen = await saves.read([key]); seen.size && !(await saves.write({ [key]: null }, seen)); )
        seen = await saves.read([key]);
    }
  }

  #ask(label, control, confirm, submit) {
    const cancel = button(tr("Cancel"), () => this.#showActions());
    const buttons = element("div", { class: "rb-buttons" }, element("button", { class: "rb-button" }, confirm), cancel);
    const send = (event) => {
      event.preventDefault();
      submit();
    };
    this.#bar.replaceChildren(
      element(
        "form",
        { class: "rb-form", submit: send },
        element(control ? "label" : "p", {}, label, control),
        buttons,
      ),
    );
    (control ?? cancel).focus();
    control?.select();
  }

  #askName(key) {
    const box = element("input", { type: "text", value: saves.list().find((record) => record.key === key).name ?? "" });
    const rename = () => {
      forgetFailure();
      return askAndStore(key.split(".")[0], { op: "rename", key, name: box.value }, [key]);
    };
    this.#ask(tr("New name"), box, tr("Rename it"), () => this.#try(rename, tr("Renamed.")));
  }

  #confirm(keys, warning = tr("This cannot be undone.")) {
    const destroy = () =>
      this.#try(
        () => saves.takeFromBin(keys, { forGood: true }),
        trn("Deleted {count} save for good.", "Deleted {count} saves for good.", keys.length),
      );
    this.#ask(
      `${warning} ${trn("Delete {count} save for good?", "Delete {count} saves for good?", keys.length)}`,
      null,
      tr("Yes, for good"),
      destroy,
    );
  }
}
