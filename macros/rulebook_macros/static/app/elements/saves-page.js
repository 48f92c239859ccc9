// <rule-saves>: exports and imports everything that the reader has stored.

import manifest from "../manifest.js";
import { ask, forgetFailure, newSeed } from "../python/requests.js";
import * as storage from "../storage/local.js";
import { keepOffline, offline } from "../storage/offline-copy.js";

// Python refuses such a file too, but it should not have to be read first.
const LARGEST_FILE = 20_000_000;

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("This file could not be read."));
    reader.readAsDataURL(new Blob([file]));
  });
}

export class Saves extends HTMLElement {
  #leaving;

  connectedCallback() {
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    this.querySelector("[data-export]").addEventListener("click", () => this.#export(), { signal });
    this.querySelector("[data-keep]").addEventListener("click", () => keepOffline(), { signal });
    this.querySelector("input").addEventListener("change", ({ target }) => this.#import(target), { signal });
    offline.addEventListener("change", () => this.#show(), { signal });
    storage.listen(null, () => this.#show(), signal);
    this.#show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #show() {
    const count = Object.keys(storage.readAll("save:")).length;
    this.querySelector("[data-count]").textContent =
      `This browser holds ${count} saved ${count === 1 ? "sheet or scene" : "sheets and scenes"}, ` +
      "with your inputs and rulings. They are kept nowhere else.";
    if (offline.status) this.querySelector("[data-offline]").textContent = offline.status;
  }

  #report(text, tone) {
    const line = this.querySelector("[data-report]");
    line.textContent = text;
    line.dataset.tone = tone;
  }

  // No Python is needed, so saves can be rescued even when it will not start.
  #export() {
    const entries = Object.entries(storage.readAll());
    const file = JSON.stringify(
      { format: "live-rulebook", version: 1, entries: Object.fromEntries(entries.sort()) },
      null,
      1,
    );
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
    link.download = `rulebook-saves-${new Date().toISOString().slice(0, 10)}.json`;
    link.click();
    this.#report(`Exported as ${link.download}.`, "good");
  }

  async #import(input) {
    const [file] = input.files;
    if (!file) return;
    this.#report("Importing…", "plain");
    try {
      if (file.size > LARGEST_FILE) throw new Error("This file cannot be imported. It is past the limit of 20 MB.");
      forgetFailure();
      const request = { op: "import", file: await base64Of(file), held: storage.readAll(), seed: newSeed() };
      const { writes, report, refused } = await ask(request, Object.keys(manifest.books));
      if (refused) throw new Error(refused);
      storage.write(writes, this);
      storage.askToPersist();
      this.#report(storage.isSaved() ? report : `${report} ${storage.NOT_SAVED}`, storage.isSaved() ? "good" : "bad");
    } catch (error) {
      this.#report(error.message, "bad");
    }
    input.value = "";
  }
}
