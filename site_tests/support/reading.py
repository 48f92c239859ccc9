"""Uses a built site in a real browser, as a reader would."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from site_tests.support.drivers import typed

expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 900}, "has_touch": False, "is_mobile": False}


# Under Save-Data, Python starts only when a tool is touched.
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
# Material indexes the whole site on every page load, which would be most of the suite's time.
NO_SEARCH = """window.Worker = class extends Worker {
    constructor(script, ...rest) { super(String(script).includes("/search.") ? "data:," : script, ...rest); }
}"""
# No test may hang on luck. Dice in the text follow a fixed sequence, and a rule's seed depends only on the presses that
# a page has had, so it is the same however many requests a slow machine has needed to get there.
LOADED_DICE = """{
    const mixed = (hash, code) => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1) >>> 0;
    const [fairly, post] = [crypto.getRandomValues.bind(crypto), Worker.prototype.postMessage];
    let die = 1;
    crypto.getRandomValues = (words) => (words.length === 1 ? words.fill((die = mixed(die, 1))) : fairly(words));
    window.fairSeeds = new Set();
    Worker.prototype.postMessage = function (message) {
        const request = JSON.parse(message.request ?? "{}");
        if (!(request.names && request.seed)) return post.call(this, message);
        const { tool, names, guests = [request] } = request;
        const pressed = guests.flatMap(({ events = [] }) => events.flatMap(({ key, name }) => key ?? name ?? []));
        if (pressed.length) fairSeeds.add(request.seed);
        const cause = JSON.stringify([tool, Object.keys(names).length, fairSeeds.size, pressed]);
        request.seed = new TextEncoder().encode(cause).reduce(mixed);
        return post.call(this, { ...message, request: JSON.stringify(request) });
    };
}"""
HOLD_PYTHON = """{
    const released = new Promise((resolve) => { window.releasePython = resolve; });
    window.Worker = class extends Worker {
        postMessage(message) { released.then(() => super.postMessage(message)); }
    };
}"""
READY = """() => customElements.get("rule-roll") && document.fonts.status === "loaded" && !document.querySelector(
    ":is(rule-widget, rule-table, rule-switch, rule-example, rule-saves, rule-catalogue, rule-screen):not(:defined)")"""
SAVES = """async (name) => {
    const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    if (!(await indexedDB.databases()).some((each) => each.name === name)) return {};
    const database = await done(indexedDB.open(name));
    const texts = database.transaction("texts").objectStore("texts");
    const [keys, values] = await Promise.all([done(texts.getAllKeys()), done(texts.getAll())]);
    database.close();
    const saves = keys.map((key, index) => [key, values[index]]);
    return Object.fromEntries(saves.filter(([key]) => !key.startsWith("deleted/")));
}"""
ASK = """async ([requests, books]) => {
    const script = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/requests.js"));
    const { ask } = await import(script.name);
    return Promise.all(requests.map((request) => ask(request, books)));
}"""


class Reader:
    def __init__(self, browser, site, *, search=False, **options):
        self.site, self.problems, self._scripts = site, [], []
        permissions = ["clipboard-read", "clipboard-write"]
        self.context = browser.new_context(
            **{**PHONE, "service_workers": "block", "permissions": permissions, **options}
        )
        self.context.add_init_script(LOADED_DICE)
        if not search:
            self.context.add_init_script(NO_SEARCH)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on("request", self._watch)
        self.page = self.context.new_page()

    def add_script(self, script):
        """Run some JavaScript at the start of every page from now on."""
        self._scripts.append(self.context.add_init_script(script))

    @contextmanager
    def python_delayed(self):
        """On pages that are opened meanwhile, Python does not start until this ends."""
        script = self.context.add_init_script(HOLD_PYTHON)
        yield
        script.close()
        self.page.evaluate("releasePython()")

    def start_afresh(self):
        """Forget all that the reader did. Only downloads and Python's memory snapshot stay, so it starts quickly."""
        while self._scripts:
            self._scripts.pop().close()
        for page in self.context.pages:
            page.close()
        self.page, self.problems = self.context.new_page(), []
        origin = "{}://{}".format(*urlsplit(self.site))
        kinds = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
        self.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", kinds)

    def _watch(self, request):
        if not request.url.startswith((self.site, "data:", "blob:")):
            self.problems.append(f"A request left the site: {request.url}")

    def open(self, address):
        self.page.goto(self.site + address)
        self.page.wait_for_function(READY)
        return self

    def widget(self, tool_id):
        """A tool on this page, whether or not it has started."""
        return Tool(self.page, tool_id)

    def tool(self, tool_id, address=None):
        """Scroll to a tool, on the page at `address` if one is given, and wait until it is live."""
        if address is not None:
            self.open(address)
        return self.widget(tool_id).start()

    def reload(self, tool_id):
        self.page.reload()
        return self.tool(tool_id)

    def rule(self, ruling, reading):
        radio = self.page.locator(f'rule-switch[ruling="{ruling}"] input[value="{reading}"]').first
        radio.evaluate("(radio) => radio.closest('details')?.toggleAttribute('open', true)")
        radio.check()

    def ask(self, requests, books):
        """Put requests straight to the worker of this page."""
        return self.page.evaluate(ASK, [requests, books])

    @property
    def runtimes(self):
        """The page's workers, apart from Material's own for search."""
        return [worker for worker in self.page.workers if worker.url.endswith("/worker.js")]

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def saves(self):
        """The text of each save in the database, apart from the deleted ones."""
        return self.page.evaluate(SAVES, f"rulebook:{urlsplit(self.site).path}")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


class Tool:
    def __init__(self, page, tool_id):
        self.page, self.element = page, page.locator(f'rule-widget[tool="{tool_id}"]').first
        self.headline = self.element.locator("[data-headline]")
        self.result = self.element.locator(".rb-result")
        self.latest = self.element.locator(".rb-latest > p")
        self.problem = self.element.locator(".rb-problem")

    def start(self):
        self._unfold(self.element)
        self.element.scroll_into_view_if_needed()
        return self.settled()

    def settled(self):
        self.element.and_(self.page.locator('[data-state="ready"]:not([aria-busy])')).wait_for(state="attached")
        return self

    def send(self):
        """Catch up with what others have done, as a tab that is driven through the bridge does."""
        return self.settled()

    def control(self, name):
        """The control of this name, in the open action form if that has one."""
        in_action = self.element.locator(f'.rb-action [name="{name}"]')
        return in_action if in_action.count() else self.element.locator(f'[name="{name}"]')

    def _unfold(self, locator):
        for summary in locator.first.locator("xpath=ancestor::details/summary").all():
            if summary.evaluate("summary => !summary.parentElement.open"):
                summary.click()

    def fill(self, values=None, /, **named):
        for name, value in {**(values or {}), **named}.items():
            control, text = self.control(name), typed(value)
            self._unfold(control)
            kind = control.first.evaluate("control => 'flag' in control.dataset ? 'flag' : control.type")
            if kind in ("text", "textarea"):
                control.first.fill(text)
            elif kind == "select-one":
                control.first.select_option(text)
            elif kind == "flag":
                control.first.set_checked(text == "true")
            else:
                boxes = control.evaluate_all("boxes => boxes.map(box => box.value)")
                assert kind == "checkbox" or text in boxes, boxes
                for box in boxes:
                    if kind == "checkbox" or box == text:
                        control.and_(self.page.locator(f'[value="{box}"]')).set_checked(box in text.split(","))
            self.settled()
        return self

    def press(self, label, nth=0):
        """Press a button by its label, or a board's square by the label that a screen reader says."""
        named = self.page.get_by_text(label, exact=True)
        buttons = self.element.locator("button:not(.rb-term)")
        button = (
            buttons.filter(has=named).or_(buttons.and_(named.or_(self.page.get_by_label(label, exact=True)))).nth(nth)
        )
        self._unfold(button)
        button.click()
        return self.settled()

    def tap(self, x, y):
        self.element.locator(f'[data-x="{x}"][data-y="{y}"]').click()
        return self.settled()

    def submit(self):
        self.element.locator('[data-do="submit"]').click()
        return self.settled()

    def act(self, label, /, nth=0, **values):
        self.press(label, nth).fill(values).submit()
        expect(self.element.locator(".rb-error")).to_have_count(0)
        return self
