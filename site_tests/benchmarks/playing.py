"""How quickly tools answer once started, and whether memory holds steady."""

import subprocess
from statistics import median

from rulebook_macros.verify.trials import bound_inputs
from site_tests.benchmarks.crowding import crowded
from site_tests.support.drivers import book_with

# The time from doing something until the widget has been redrawn and laid out.
TIMED = """const timed = (widget, act) => new Promise((resolve) => {
    const start = performance.now();
    const watch = new MutationObserver(() => {
        if (widget.hasAttribute("aria-busy")) return;
        watch.disconnect();
        widget.offsetHeight;
        resolve(performance.now() - start);
    });
    watch.observe(widget, { attributeFilter: ["aria-busy"] });
    act();
});
const rest = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));"""
EDITS = f"""async (widget, count) => {{
    {TIMED}
    const box = widget.querySelector("[data-min]") ?? widget.querySelector("[data-scope=inputs] [name]");
    const first = Number(box.value || box.dataset.min);
    const times = [];
    for (let edit = 0; edit < count; edit++) {{
        if (box.dataset.min) box.value = first + (edit % 2) * (first < box.dataset.max ? 1 : -1);
        times.push(await timed(widget, () => box.dispatchEvent(new Event("input", {{ bubbles: true }}))));
        await rest();
    }}
    return times;
}}"""
# Presses buttons in a fixed, scattered order, and keeps the time of each press that wrote to the log.
PLAY = f"""async (widget, count) => {{
    {TIMED}
    const logged = () => Number(widget.querySelector(".rb-log ol").start);
    const times = [];
    for (let press = 1; times.length < count && press < count * 20; press++) {{
        const buttons = [...widget.querySelectorAll(".rb-button[data-press]:not([aria-disabled])")];
        const shown = buttons.filter((button) => !button.closest("details"));
        const before = logged();
        const from = shown.length && press % 10 ? shown : buttons;
        await timed(widget, () => from[(press * 7919) % 104729 % from.length].click()).then(async (time) => {{
            const submit = widget.querySelector('[data-do="submit"]');
            const taken = submit ? await timed(widget, () => submit.click()) : time;
            if (logged() > before) times.push(taken);
        }});
        await rest();
    }}
    return times;
}}"""
WEIGH_REQUESTS = """window.sizes = [];
    window.Worker = class extends Worker {
        postMessage(message) { if (message.request) sizes.push(message.request.length); super.postMessage(message); }
    };"""
TIME_REQUESTS = """async ([requests, book]) => {
    const script = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/requests.js"));
    const { ask } = await import(script.name);
    const medians = [];
    for (const request of requests) {
        const times = [];
        do {
            const start = performance.now();
            await ask(request, [book]);
            times.push(performance.now() - start);
        } while (times.length < 5 && Math.min(...times) > 30);
        medians.push(times.sort((a, b) => a - b)[(times.length - 1) >> 1]);
    }
    return medians;
}"""


def calculators(bench):
    homes = {tool_id: f"rulebooks/{book_with(tool_id).id}/tools/" for tool_id in bench.some("calculator")}
    times = {}
    with bench.reader() as reader:
        for tool_id, page in homes.items():
            tool = reader.tool(tool_id, None if reader.page.url.endswith(page) else page)
            times[tool_id] = median(tool.element.evaluate(EDITS, bench.size(15)))
    slowest = max(times, key=times.get)
    yield f"Input to answer, middle of {len(times)} calculators", f"{median(times.values()):.1f} ms", "16 ms"
    quick = sum(time <= 16 for time in times.values())
    yield "The slowest of them", f"{times[slowest]:.1f} ms (`{slowest}`); {quick} are within 16 ms", ""


def trackers(bench):
    for tool_id in bench.some("tracker"):
        with bench.reader() as reader:
            reader.add_script(WEIGH_REQUESTS)
            tracker = reader.tool(tool_id, f"rulebooks/{book_with(tool_id).id}/play/")
            times = tracker.element.evaluate(PLAY, bench.size(550))
            sizes = reader.page.evaluate("sizes")
            # Play also adds people to a scene. A copy has them all but no history, so it shows what the history costs.
            played = tracker.control("save").input_value()
            fresh = median(tracker.press("Duplicate").element.evaluate(PLAY, bench.size(50)))
            long = median(tracker.fill(save=played).element.evaluate(PLAY, bench.size(50)))
        early, late = median(times[:50]), median(times[-50:])
        yield f"An action in `{tool_id}`", f"{early:.0f} ms", "33 ms"
        first, last = (median(some) / 1e3 for some in (sizes[:50], sizes[-50:]))
        result = f"{late / early:.2f} times; a request of {last:.1f} kB against {first:.1f}"
        yield f"The same after {len(times) - 50} actions", result, "1.1 times"
        yield "The same, beside a copy of that scene with no history", f"{long / fresh:.2f} times", "1.1 times"


def crowds(bench):
    for tool_id in bench.some("tracker"):
        page, times = f"rulebooks/{book_with(tool_id).id}/play/", []
        for address in (page, f"{page}#{crowded(tool_id).link}"):
            with bench.reader() as reader:
                times.append(reader.tool(tool_id, address).element.evaluate(PLAY, bench.size(60)))
        example, largest = map(median, times)
        result = f"{largest:.0f} ms, {largest / example:.1f} times the example's; slowest, {max(times[1]):.0f} ms"
        yield f"The largest `{tool_id}`", result, "75 ms"


def slowest(bench):
    found = []
    with bench.reader() as reader:
        for tool_id in bench.some("calculator"):
            book = book_with(tool_id)
            tool = book.tool(tool_id)
            switched = {name: list(ruling)[-1].id for name, ruling in book.rulings.items()}
            requests = [
                {"op": "widget", "tool": tool_id, "preset": typed, "ui": {"seed": 1}, "rulings": rulings}
                for typed in [*bound_inputs(tool), *HEAVY.get(tool_id, ())]
                for rulings in ({}, switched)
            ]
            page = reader.page if found else reader.tool("matrix.node_area", "rulebooks/matrix/nodes/").page
            found.append((max(page.evaluate(TIME_REQUESTS, [requests, book.id])), tool_id))
    yield "The slowest calculator input tried", "{:.0f} ms (`{}`)".format(*max(found)), "250 ms"


# The costliest legal inputs of tools whose bounds, taken all at once, break a rule and are refused.
_TARGET = {"damage": "100000", "rounds": "1000", "shield": "100000", "armor_rating": "99", "armor_hp": "100000"}
_ATTACK = {"rating": "20", "pool": "20", "damage": "moderate", "smoke": "20", "modifier": "20", "resist_modifier": "20"}
HEAVY = {
    "artifact.attack": [{**_TARGET, "successes": "20"}],
    "artifact.attack_roll": [{**_TARGET, "attribute": "10", "advantages": ",".join(["50"] * n)} for n in (3, 5, 8, 10)],
    "matrix.attack_odds": [{**_ATTACK, "ic_rating": "20", "running": "10"}],
    "matrix.attack_on_persona": [
        {**_ATTACK, "attacker": "decker", "bod": "20", "armor": armor, "resist_pool": pool, "mpcp": "20"}
        for armor, pool in (("0", "20"), ("20", "20"), ("20", "30"))
    ],
    "slicing.pool_odds": [{"pool": "20y 20r"}, {"pool": "10y 5g 5b 10r 5p 5k"}],
}


def memory(bench):
    with bench.reader() as reader:
        page, started = reader.page, []
        page.on("worker", lambda worker: worker.url.endswith("/worker.js") and started.append(worker))
        protocol, browser = reader.context.new_cdp_session(page), bench.browser.new_browser_cdp_session()
        reader.open("rulebooks/matrix/nodes/")
        heaps, processes = [], []
        for change in range(1, 3 * bench.times(25) + 1):
            tool_id, address = [("matrix.node_area", "nodes"), ("matrix.attack_staging", "combat")][change % 2]
            page.locator(f'a[href$="{address}/"]').first.dispatch_event("click")
            reader.tool(tool_id).element.evaluate(EDITS, 20)
            # The first 25 changes warm the browser up.
            if change % bench.times(25) == 0:
                protocol.send("HeapProfiler.collectGarbage")
                heaps.append(protocol.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
                ids = [
                    each["id"]
                    for each in browser.send("SystemInfo.getProcessInfo")["processInfo"]
                    if each["type"] == "renderer"
                ]
                processes.append(
                    max(map(int, subprocess.check_output(["ps", "-o", "rss=", *map(str, ids)]).split())) / 1e3
                )
    heap, process = (
        " → ".join(f"{size:.{places}f}" for size in sizes) for sizes, places in ((heaps, 1), (processes, 0))
    )
    result = f"Page heap {heap} MB; whole process {process} MB; runtimes: {len(started)}"
    yield "Memory over 1,000 calculations and 50 page changes", result, "No upward trend; one"
