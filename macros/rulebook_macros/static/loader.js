// A classic script, so that it still runs where modules cannot: in an old browser, or on a site opened from a folder.
(() => {
  const ROLLS = "[data-dice], [data-roll-table], [data-generate]";
  const fromFolder = location.protocol === "file:";
  const tr = (english) => self.rulebookLanguage?.words[english] ?? english;
  let failed = false;
  let early = null;

  // A tap that comes before the dice have loaded is played when they have.
  const hold = ({ target }) => {
    early = target.closest?.(ROLLS) ?? early;
    if (failed && early)
      alert(
        fromFolder
          ? tr("The dice cannot run from a folder. Open this site through a web server.")
          : tr("The dice could not load. Reload the page to try again."),
      );
    if (failed) early = null;
  };
  const fail = () => {
    failed = true;
    for (const widget of document.querySelectorAll("rule-widget")) {
      const problem = widget.querySelector(".rb-problem");
      widget.dataset.state = "error";
      widget.querySelector(".rb-body").inert = true;
      problem.hidden = false;
      problem.firstElementChild.textContent = fromFolder
        ? tr("The calculators cannot run from a folder. Open this site through a web server.")
        : tr("The calculators could not load, so this shows one fixed answer.");
      problem.lastElementChild.onclick = () => location.reload();
    }
  };
  const begin = ({ start }) => {
    document.removeEventListener("click", hold);
    start(fail);
    early?.click();
  };
  document.addEventListener("click", hold);
  if (fromFolder) fail();
  else import(new URL("APP_FOLDER/main.js", document.currentScript.src).href).then(begin, fail);
})();
