"""Start-up, download size and exact odds, beside stock Pyodide and icepool."""

import json
import shutil
from pathlib import Path
from statistics import median

import icepool

from rulebook_macros.project import Project
from rulebook_macros.runtime.compiler import zipped
from rulebook_macros.site.browser_files import files_in
from rulebook_macros.site.python_archives import runtime_folder
from site_tests.support.drivers import BOOKS
from site_tests.support.hosting import ROOT
from site_tests.support.reading import SAVE_DATA

HERE = Path(__file__).parent
TOOL, PAGE = "matrix.node_area", "rulebooks/matrix/nodes/"
RUNS = 5
RACES = ("odds_race.py", "expression_race.py")
TIME_FIRST_ANSWER = """
    window.firstAnswer = new Promise((resolve) => {
        window.Worker = class extends Worker {
            constructor(...settings) {
                const created = performance.now();
                super(...settings);
                this.addEventListener("message", ({ data }) => data.response && resolve(performance.now() - created));
            }
        };
    });"""
TIME_GOING_LIVE = """window.liveAt = new Promise((resolve) => new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.dataset.state === "ready")) resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));"""
RUN_STOCK = """(job) => new Promise((resolve, reject) => {
    const created = performance.now();
    const worker = new Worker("stock.js", { type: "module" });
    worker.onerror = reject;
    worker.onmessage = ({ data }) => { worker.terminate(); resolve([performance.now() - created, data]); };
    worker.postMessage(job);
})"""


def stock(bench, page, code, *archives):
    """How long stock Pyodide takes to start and run some code, and what that gives."""
    folder = bench.scratch / "stock"
    if not folder.exists():
        shutil.copytree(runtime_folder(Project(ROOT), print), folder / "runtime")
        shutil.copy(HERE / "stock.js", folder)
        (folder / "index.html").write_text("<!doctype html><title>Stock</title>")
        (folder / "rules.zip").write_bytes(zipped(files_in(ROOT / "rules_core", "rules_core")))
        race = {
            **files_in(Path(icepool.__file__).parent, "icepool"),
            **{name: (HERE / name).read_bytes() for name in RACES},
        }
        (folder / "race.zip").write_bytes(zipped(race))
        bench.host.sites["/stock/"] = folder
    page.goto(f"{bench.host.origin}/stock/")
    return page.evaluate(RUN_STOCK, {"archives": ["rules.zip", *archives], "code": code})


def stock_start(bench, page):
    request = json.dumps({"op": "widget", "tool": TOOL, "books": BOOKS})
    return stock(bench, page, f"from rules_core.bridge import handle\nhandle({request!r})")[0]


def opening(reader):
    """The milliseconds from opening a chapter at its calculator until that is live."""
    reader.page.goto(f"{reader.site}{PAGE}#{TOOL}", wait_until="commit")
    return reader.page.evaluate("liveAt")


def return_visit(bench):
    with bench.reader() as reader:
        reader.add_script(TIME_GOING_LIVE)
        runs = []
        for _ in range(bench.times(RUNS) + 1):
            ours = opening(reader)
            # The first visit stores its snapshot meanwhile.
            reader.page.wait_for_timeout(1000)
            runs.append((ours, stock_start(bench, reader.page)))
    ours, plain = map(median, zip(*runs[1:], strict=True))
    yield "A return visit, to a live answer", f"{ours / plain:.2f} of stock ({ours:.0f} ms against {plain:.0f})", "0.35"


def start_up(bench):
    with bench.reader() as reader:
        for script in (TIME_FIRST_ANSWER, SAVE_DATA):
            reader.context.add_init_script(script)

        def ours(*, snapshot):
            reader.open(PAGE)
            if not snapshot:
                reader.page.evaluate("caches.delete('rulebook-snapshot:/some-repo/')")
            # Python is started by a touch once the page is at rest, as stock Pyodide's blank page is.
            reader.page.wait_for_timeout(2500)
            reader.widget(TOOL).control("rating").focus()
            taken = reader.page.evaluate("firstAnswer")
            reader.page.wait_for_timeout(700)
            return taken

        runs = [
            (ours(snapshot=False), ours(snapshot=True), stock_start(bench, reader.page))
            for _ in range(bench.times(RUNS) + 1)
        ][1:]
    without, warm, plain = map(median, zip(*runs, strict=True))
    yield "Warm start", f"{warm / plain:.2f} of stock ({warm:.0f} ms against {plain:.0f})", "0.40; aim 0.25"
    yield "The same with no snapshot yet", f"{without / plain:.2f} of stock ({without:.0f} ms)", ""


def bytes_sent(bench):
    def sent(address, tool=None, leave_out="\0"):
        bench.host.requests.clear()
        with bench.reader() as reader:
            reader.tool(tool, address) if tool else reader.open(address).page.wait_for_load_state("networkidle")
        return sum(size for path, _, size in bench.host.requests if leave_out not in path)

    yield "Bytes to the first live answer", f"{sent(PAGE, TOOL) / 1e6:.2f} MB", "4.5 MB"
    times = []
    for _ in range(bench.times(3)):
        with bench.host.throttled(10e6), bench.reader() as reader:
            reader.add_script(TIME_GOING_LIVE)
            times.append(opening(reader))
    yield "A first visit on a 10 Mbit link, to a live answer", f"{median(times) / 1e3:.1f} s", ""
    yield "A page with no tool", f"{sent('rulebooks/matrix/rulings/', leave_out='search_index') / 1e3:.0f} kB", "250 kB"


def expressions(bench):
    with bench.reader(f"{bench.host.origin}/stock/") as reader:
        code = "import expression_race\nexpression_race.race()"
        times = json.loads(stock(bench, reader.page, code, "race.zip")[1])
    ratios = {notation: theirs / ours for notation, (ours, theirs) in times.items()}
    ours, theirs = map(sum, zip(*times.values(), strict=True))
    closest = min(ratios, key=ratios.get)
    result = f"Equal; {theirs / ours:.1f} times faster ({ours:.1f} ms against {theirs:.0f}). "
    result += f"The closest, `{closest}`, is {ratios[closest]:.1f} times"
    yield f"Odds of {len(times)} expressions, beside icepool", result, "Equal, and as fast"


def odds(bench):
    with bench.reader() as reader:
        times = json.loads(stock(bench, reader.page, "import odds_race\nodds_race.race()", "race.zip")[1])
    ways = (("whole_roll", "summing whole rolls", "50 times"), ("each_question", "tuned to one sum a question", ""))
    for way, name, target in ways:
        result = f"{times[way] / times['ours']:,.0f} times faster ({times['ours']:.1f} ms against {times[way]:,.0f})"
        yield f"Odds of 22 symbol dice, beside icepool {name}", result, target
