// What must run before the theme's own script. The build writes this into the head of each page.

// Chromium calls a window's listeners in the order that they were added, and landing.js must hear before Material does.
addEventListener("popstate", (event) => window.rulebookTraverse?.(event));

// Material indexes the whole site on every visit, which would compete with Python's start. So that waits for a search.
window.Worker &&= class extends Worker {
  constructor(script, ...options) {
    super(script, ...options);
    if (!/\/workers\/search\./.test(script) || /[?&]q=/.test(location.search)) return;
    const searching = new Promise((resolve) => {
      const notice = () => document.activeElement?.matches(".md-search__input") && resolve();
      for (const type of ["focusin", "input"]) addEventListener(type, notice);
      notice();
    });
    this.postMessage = (message) => searching.then(() => super.postMessage(message));
  }
};
