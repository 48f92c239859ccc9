// <rule-saves>: exports and imports what the reader has stored, and lists it.

import { forgetFailure } from "../python/requests.js";
import { exportFile } from "../storage/exporting.js";
import * as local from "../storage/local.js";
import { keepOffline, offline } from "../storage/offline-copy.js";
import * as saves from "../storage/saves.js";
import { element } from "../ui/elements.js";
import { tr, trn } from "../words.js";

export class Saves extends HTMLElement {
  #leaving;
  #importing = false;

  async connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    const keep = () => {
      local.askToPersist();
      keepOffline();
    };
    this.querySelector("[data-export]").addEventListener("click", () => this.#export(), { signal });
    this.querySelector("[data-keep]").addEventListener("click", keep, { signal });
    this.querySelector("[type=file]").addEventListener("change", ({ target }) => this.#import(target), { signal });
    offline.addEventListener("change", () => this.#showOffline(), { signal });
    this.#showOffline();

    const [{ SavesList }] = await Promise.all([import("./saves-list.js"), saves.ready]);
    const list = new SavesList(this.querySelector("[data-list]"), JSON.parse(this.dataset.tools), {
      exportSome: (keys) => this.#export(keys),
      report: (text, tone) => this.#report(text, tone),
    });
    const show = () => {
      if (this.#importing) return;
      const count = saves.list().filter(({ was }) => !was).length;
      const held = trn(
        "This browser holds {count} saved sheet or scene, with your inputs and rulings. They are kept nowhere else.",
        "This browser holds {count} saved sheets and scenes, with your inputs and rulings. They are kept nowhere else.",
        count,
      );
      const hidden = tr("Its storage cannot be read just now, so it may hold more. Reload the page to try again.");
      this.querySelector("[data-count]").textContent = saves.isOutOfReach() ? `${held} ${hidden}` : held;
      list.show();
    };
    saves.listen(null, show, signal);
    this.addEventListener("rb-imported", show, { signal });
    show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #showOffline() {
    if (offline.status) this.querySelector("[data-offline]").textContent = offline.status;
  }

  #report(text, tone, details = []) {
    Object.assign(this.querySelector("[data-report]"), { textContent: text }).dataset.tone = tone;
    this.querySelector("[data-details]").replaceChildren(...details.map((line) => element("li", {}, line)));
  }

  async #export(keys) {
    const { text, whole } = await exportFile(keys);
    this.#report(text, whole ? "good" : "bad");
  }

  async #import(input) {
    const [file] = input.files;
    if (!file) return;
    const bar = this.querySelector("progress");
    const progress = (value, max) => {
      Object.assign(bar, { hidden: false, max, value });
      this.#report(tr("Importing… {value} of {max} saves.", { value, max }), "plain");
    };
    this.#report(tr("Importing…"), "plain");
    input.disabled = this.#importing = true;
    try {
      forgetFailure();
      const { importFile } = await import("./importing.js");
      const { summary, details, whole } = await importFile(file, progress);
      const stored = saves.isSaved() && local.isSaved();
      this.#report(stored ? summary : `${summary} ${local.NOT_SAVED}`, stored && whole ? "good" : "bad", details);
    } catch (error) {
      const advice =
        bar.value && !bar.hidden
          ? ` ${trn("{count} save was done. Import the file again for the rest.", "{count} saves were done. Import the file again for the rest.", bar.value)}`
          : "";
      this.#report(error.message + advice, "bad");
    }
    Object.assign(input, { disabled: false, value: "" });
    bar.hidden = true;
    this.#importing = false;
    this.dispatchEvent(new Event("rb-imported"));
  }
}
