// <rule-example>: says when it was worked under a ruling that the reader has since switched.
import * as storage from "../storage/local.js";
import { tr } from "../words.js";

export class Example extends HTMLElement {
  #leaving;

  connectedCallback() {
    this.#leaving = new AbortController();
    storage.listen(this, () => this.#show(), this.#leaving.signal);
    this.#show();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #show() {
    const ignored = JSON.parse(this.dataset.readings).filter(
      ({ ruling, used, usual }) => (storage.read(`ruling:${ruling}`) ?? usual) !== used,
    );
    const note = this.querySelector(".rb-help");
    note.textContent = tr("This example does not follow your ruling. It uses: {rulings}", {
      rulings: ignored.map(({ said }) => said).join(" "),
    });
    note.hidden = !ignored.length;
  }
}
