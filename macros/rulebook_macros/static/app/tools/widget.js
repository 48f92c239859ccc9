// <rule-widget> and <rule-table>: sends what the reader does to Python, and shows what comes back.

import manifest from "../manifest.js";
import { pageOf } from "../navigation/articles.js";
import { fragmentFor, isForPlayers, setFragment } from "../navigation/share-links.js";
import { leafFrom, printAlone } from "../paper/printouts.js";
import { Conversation } from "../python/conversation.js";
import { forgetFailure, OutOfDate, progress, RuleFault } from "../python/requests.js";
import { savingData } from "../site.js";
import { exportFile } from "../storage/exporting.js";
import * as storage from "../storage/local.js";
import { wasUsed } from "../storage/offline-copy.js";
import { noteUse } from "../storage/recent-tools.js";
import * as saves from "../storage/saves.js";
import { copy, copyLink, TooLarge } from "../ui/clipboard.js";
import { toast } from "../ui/toast.js";
import { watchBoards } from "../views/boards.js";
import { earlyEdits, editOf, insert, keepTabStop, onArrowKey, showInputs, step } from "../views/controls.js";
import { fillWindow, leaveWindow } from "../views/play-mode.js";
import { redraw } from "../views/redraw.js";
import { openSearch, previewer } from "../views/row-previews.js";
import { tr } from "../words.js";
import { bookDetails } from "./book-details.js";

const DOUBLE_TAP_MS = 300;
const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) target.wake();
});

const isSaved = () => storage.isSaved() && saves.isSaved();
const rescue = async () => toast((await exportFile()).text);
// What was typed is always kept. A delete, or a tap that broke a rule, is not repeated behind the reader's back.
const worthRepeating = ({ type, name }, error) =>
  type === "edit" || type === "link" || !(error instanceof RuleFault || name === "confirm_delete");

export class Widget extends HTMLElement {
  #events = [];
  #unanswered = new Set();
  #again = false;
  #running = null;
  #latest = null;
  #lastTap = {};
  #leaving;
  #talk;
  #prepare;
  #outOfDate = false;

  get #body() {
    return this.querySelector(".rb-body");
  }

  get #isTable() {
    return this.dataset.kind === "table";
  }

  get #keepsSaves() {
    return this.dataset.kind === "tracker" || this.dataset.kind === "sheet";
  }

  // In a look-up, a tool is away from its own page.
  get #path() {
    return this.dataset.path ?? location.pathname;
  }

  /** The key of the save that is open, if any. */
  get save() {
    return this.#keepsSaves ? this.#talk.ui.save || undefined : undefined;
  }

  get #playingKey() {
    return `playing:${location.pathname}#${this.dataset.home ?? this.id}`;
  }

  connectedCallback() {
    if (isForPlayers() && !this.closest(".rb-look-up")) {
      this.remove();
      return import("../players/arriving.js").then(({ arrive }) => arrive());
    }
    const tool = this.getAttribute("tool");
    const home = this.dataset.home ?? (this.#keepsSaves ? `ui:${tool}` : `ui:${pageOf(this.#path)}#${this.id}`);
    const [preset, meanings] = [this.dataset.preset, this.dataset.meanings].map((text) => JSON.parse(text ?? "{}"));
    const { links, rows } = bookDetails(this, tool.split(".")[0]);
    this.#talk = new Conversation({ tool, home, preset, meanings, links, dom: this.id });
    this.#prepare = this.#keepsSaves ? previewer(rows, this.dataset.root) : null;
    if (!this.querySelector(".rb-look-ups")) this.#prepare?.(this.#body);
    this.#leaving = new AbortController();
    const { signal } = this.#leaving;
    storage.listen(this.#talk, (key) => this.#onRuling(key), signal);
    saves.listen(this.#talk, (news) => this.#onSaves(news), signal);
    progress.addEventListener("progress", ({ detail }) => this.#showProgress(detail), { signal });
    this.addEventListener("click", (event) => this.#onClick(event), { signal });
    if (!this.#isTable) this.#listen(signal);

    const early = earlyEdits(this.#body);
    const fragment = fragmentFor(this);
    const personal =
      Object.keys(this.#talk.ui).length > 0 || this.#rulings().some((name) => storage.read(`ruling:${name}`));
    if (!fragment) this.#events.push(...this.#talk.unsentEdits());
    if (fragment) this.follow(fragment);
    else if (personal) {
      showInputs(this.#body, { ...this.#talk.ui.inputs, ...Object.assign({}, ...early.map((edit) => edit.values)) });
      this.#refresh();
    }
    if (!this.#body.inert) for (const edit of early) this.#send(edit);
    if (!this.#isTable && !savingData()) inView.observe(this);
    if (storage.read(this.#playingKey)) this.#play(true);
  }

  disconnectedCallback() {
    this.#leaving?.abort();
    inView.unobserve(this);
    leaveWindow(this);
  }

  #listen(signal) {
    const on = (type, listener) => this.addEventListener(type, listener, { signal });
    on("input", ({ target }) => target.form && target.name && this.#send(editOf(target)));
    on("submit", (event) => event.preventDefault());
    // The box keeps the focus, and a phone its keyboard, while its own buttons are tapped.
    on("mousedown", (event) => event.target.dataset.insert && event.preventDefault());
    on("keydown", onArrowKey);
    watchBoards(this, signal);
    addEventListener("beforeprint", () => this.#readyForPaper(), { signal });
    on("focusin", ({ target }) => keepTabStop(target));
    on("focusin", () => this.wake());
    on("pointerup", () => this.wake());
  }

  wake() {
    if (this.dataset.state === "static") this.#run();
  }

  /** Shows a share link or an example. */
  follow(fragment) {
    this.#talk.visiting = true;
    this.#events.push({ type: "link", fragment });
    this.#markStale();
    this.#run();
  }

  #rulings() {
    if (this.#keepsSaves)
      return Object.keys(storage.readAll("ruling:")).filter((name) => name.startsWith(`${this.#talk.book}.`));
    return this.dataset.rulings.split(" ").filter(Boolean);
  }

  #onRuling(key) {
    const { book, ui } = this.#talk;
    if (!key.startsWith(`ruling:${book}.`)) return;
    // The reader has just chosen, which outranks a link's rulings. A scene keeps its own, and says so.
    if (this.dataset.kind !== "tracker") ui.rulings = undefined;
    const awake = this.dataset.state !== "static";
    if (awake || this.#keepsSaves || this.#rulings().includes(key.slice("ruling:".length))) this.#refresh(true);
  }

  #onSaves({ keys, reopen, forked }) {
    const { book, tool, visiting } = this.#talk;
    if (forked)
      toast(
        tr("Another tab changed “{forked}” meanwhile. Your work here is now a second save of that name.", { forked }),
      );
    if (this.#keepsSaves && !visiting && reopen?.includes(tool)) this.#leave();
    else if (this.dataset.state !== "static" && !this.#isTable && keys.some((key) => key.startsWith(`${book}.`)))
      this.#run();
  }

  // What is on show was not worked out for this reader. A tap on the example's controls must not reach their own save.
  #markStale() {
    this.toggleAttribute("data-stale", true);
    this.#body.inert = this.#keepsSaves;
  }

  #refresh(asked = false) {
    this.#markStale();
    if (asked || this.#isTable || !savingData()) this.#run();
    else this.#say(tr("Tap to work this out with your saved inputs and rulings."));
  }

  #onClick(event) {
    const button = event.target.closest("button");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const { dataset } = button;
    if ("retry" in dataset) this.#retry();
    else if ("rescue" in dataset) rescue();
    else if (dataset.restore)
      saves.takeFromBin([saves.lastDeleted(dataset.restore)].filter(Boolean)).then(
        () => this.#reopen(dataset.restore),
        ({ message }) => toast(message),
      );
    else if (dataset.step) step(button.parentElement.querySelector("input"), Number(dataset.step));
    else if (dataset.insert) insert(button.previousElementSibling, dataset.insert);
    else if (dataset.key === "search") openSearch();
    else if ("playMode" in dataset) this.#play(!this.#talk.playing);
    else if ("players" in dataset) this.#showPlayers().catch(({ message }) => toast(message));
    else if (dataset.copy === "recap") copy(button.previousElementSibling.textContent, tr("Recap copied."));
    else if (dataset.copy) this.#copy(dataset.copy).catch(({ message }) => toast(message));
    else if (dataset.print) this.#print(dataset.print).catch(({ message }) => toast(message));
    else if (dataset.do === "leave") this.#leave();
    else if ((dataset.press || dataset.do) && !this.#isDoubleTap(event, dataset.do)) {
      this.#send(dataset.press ? { type: "press", key: dataset.press } : { type: "do", name: dataset.do });
    }
  }

  /** The key of the scene, which keeps a log for the players from now on. */
  async #watched() {
    this.#send({ type: "do", name: "watch" });
    await this.#running;
    return this.#talk.ui.save;
  }

  async #showPlayers() {
    const [{ showPlayers }, save] = await Promise.all([import("../players/dialog.js"), this.#watched()]);
    if (this.dataset.state === "ready") await showPlayers(save, location.origin + this.#path);
  }

  // A reload comes back to play mode.
  #play(playing) {
    this.#talk.playing = playing;
    storage.write({ [this.#playingKey]: playing ? "1" : null });
    (playing ? fillWindow : leaveWindow)(this);
    if (!playing) this.scrollIntoView({ behavior: "instant" });
    this.#run();
  }

  // The second tap of a pair would act twice, or land on whatever has just moved under the finger.
  #isDoubleTap({ detail, timeStamp }, command) {
    const soon = timeStamp - this.#lastTap.timeStamp < DOUBLE_TAP_MS;
    this.#lastTap = { timeStamp };
    return soon && detail > 1 && command !== "undo" && command !== "redo";
  }

  #send(event) {
    // A second tap on a button that has not answered yet would act on whatever has taken its place.
    if (this.#keepsSaves && event.type === "press") {
      if (this.#unanswered.has(event.key)) return;
      this.#unanswered.add(event.key);
    }
    const last = this.#events.at(-1);
    if (event.type === "edit") this.#talk.keepTyped(event, this.dataset.state === "ready");
    if (event.type === "edit" && last?.type === "edit" && last.scope === event.scope)
      Object.assign(last.values, event.values);
    else this.#events.push(event);
    if (this.dataset.state !== "ready") this.toggleAttribute("data-stale", true);
    forgetFailure();
    this.#run();
    noteUse(this.#talk.tool);
    wasUsed({ withPython: true });
  }

  #run() {
    this.#again = true;
    this.#running ??= this.#catchUp().finally(() => {
      this.#running = null;
    });
    return this.#running;
  }

  // One request at a time, each carrying everything that has happened since the last.
  async #catchUp() {
    if (this.dataset.state !== "ready") this.#setState("loading");
    this.setAttribute("aria-busy", "true");
    const done = [];
    let events = [];
    try {
      if (this.dataset.build !== manifest.build)
        throw new OutOfDate(tr("This site has been updated since you opened it."));
      while (this.#again) {
        this.#again = false;
        events = this.#events.splice(0);
        this.#latest = await this.#talk.send(events);
        this.#talk.accept(this.#latest, events, this.#events);
        done.push(...events.splice(0));
      }
      this.#show(done);
    } catch (error) {
      this.#events.unshift(...events.filter((event) => worthRepeating(event, error)));
      this.#outOfDate = error instanceof OutOfDate;
      if (done.length || this.#events.length) this.toggleAttribute("data-stale", true);
      this.#setState(
        "error",
        error.message + (this.#isTable ? ` ${tr("This table may not follow your rulings.")}` : ""),
      );
    }
    this.#unanswered = new Set(this.#events.map(({ key }) => key));
    this.removeAttribute("aria-busy");
  }

  #show(events) {
    const { html, announce, consulted, ui, link } = this.#latest;
    this.#body.inert = false;
    this.toggleAttribute("data-stale", false);
    redraw(this.#body, html, events.at(-1), this.#prepare);
    this.dataset.rulings = consulted?.join(" ") ?? "";
    this.#setState("ready", this.#isTable || isSaved() ? "" : storage.NOT_SAVED);
    if (!events.length || !this.isConnected) return;
    this.querySelector(".rb-announce").textContent = announce;
    setFragment(this, ui.shared ? link : "");
  }

  #setState(state, problem = "") {
    this.dataset.state = state;
    const box = this.querySelector(".rb-problem");
    box.hidden = !problem;
    box.querySelector("[data-rescue]").hidden = isSaved();
    if (box.firstElementChild.textContent !== problem) box.firstElementChild.textContent = problem;
    this.#say(state === "loading" ? tr("Starting…") : "");
  }

  #showProgress(share) {
    if (this.dataset.state === "loading") this.style.setProperty("--rb-loaded", share);
  }

  #say(text) {
    const line = this.querySelector(".rb-progress");
    if (line) line.textContent = text;
  }

  #retry() {
    if (this.#outOfDate && isSaved()) return location.reload();
    forgetFailure();
    storage.write({});
    for (const widget of document.querySelectorAll('[tool][data-state="error"]')) widget.#run();
    this.#run();
  }

  #reopen(key) {
    if (!saves.list().some((record) => record.key === key))
      return toast(tr("It was deleted for good, and cannot be brought back."));
    this.#send({ type: "edit", scope: "save", values: { save: key } });
  }

  async #leave() {
    await this.#running;
    this.#talk.returnHome();
    setFragment(this, "");
    this.#markStale();
    this.#run();
  }

  async #copy(what) {
    await (this.#running ?? (this.dataset.state === "ready" ? null : this.#run()));
    if (this.dataset.state !== "ready") return toast(tr("There is nothing to copy until the calculator is running."));
    const page = location.origin + this.#path;
    if (what === "text") return copy(this.#latest.text, tr("Result copied."));
    if (what === "view") {
      const link = Promise.all([import("../players/handouts.js"), this.#watched()]);
      return copyLink(
        link.then(([{ viewLink }, save]) => viewLink(page, save)),
        tr("Link copied. It shows what the players see now."),
      );
    }
    const isScene = this.dataset.kind === "tracker";
    const done = isScene
      ? tr("Link copied. It holds the whole scene, so keep it from your players.")
      : tr("Link copied.");
    return copyLink(this.#ownLink(page), done);
  }

  async #print(copy) {
    await (this.#running ?? (this.dataset.state === "ready" ? null : this.#run()));
    if (this.dataset.state !== "ready") return;
    const leaf = leafFrom((await this.#talk.send([], { paper: copy })).paper);
    printAlone(leaf, leaf.dataset.title);
  }

  // When the whole page is printed, a sheet's printout stands in for it.
  #readyForPaper() {
    const holder = this.querySelector("[data-paper]");
    const html = this.#latest ? this.#latest.paper : holder?.dataset.paper;
    holder?.replaceChildren(html ? leafFrom(html) : "");
  }

  async #ownLink(page) {
    const link = this.#latest.link ?? (await this.#talk.send([], { link: true })).link;
    if (link) return `${page}#${link}`;
    throw new TooLarge(async () => toast((await exportFile([this.save].filter(Boolean))).text));
  }
}
