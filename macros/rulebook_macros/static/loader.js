// A classic script, so that it still runs where modules cannot: in an old browser, or on a site opened from a folder.
(() => {
  const fail = () => {
    const message =
      location.protocol === "file:"
        ? "Calculators cannot run from a folder. Open this site through a web server."
        : "The calculators could not load, so this shows one fixed answer.";
    for (const widget of document.querySelectorAll("rule-widget")) {
      const problem = widget.querySelector(".rb-problem");
      widget.dataset.state = "error";
      widget.querySelector(".rb-body").inert = true;
      problem.hidden = false;
      problem.firstElementChild.textContent = message;
      problem.lastElementChild.onclick = () => location.reload();
    }
  };
  if (location.protocol === "file:") fail();
  else import(new URL("APP_FOLDER/main.js", document.currentScript.src).href).catch(fail);
})();
