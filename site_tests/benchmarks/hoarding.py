"""Ten years of play: whether it all goes in and comes out, and what it costs an action."""

import json
import time
from pathlib import Path
from statistics import median

from site_tests.benchmarks.playing import TIMED
from site_tests.support.drivers import Widget, tools_of_kind

SCENES, ACTIONS, SHEETS = 400, 300, 200
TOOL, PAGE = "matrix.run", "rulebooks/matrix/play/"
UNDO_AND_REDO = f"""async (widget) => {{
    {TIMED}
    const times = [];
    for (let step = 0; step < 20; step++) {{
        const button = widget.querySelector(`[data-do="${{step % 2 ? "redo" : "undo"}}"]`);
        times.push(await timed(widget, () => button.click()));
        await rest();
    }}
    return times;
}}"""
READY_AT = """new MutationObserver(() => {
    if (document.querySelector("[data-kind=tracker][data-state=ready]")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""
WATCH_STEPS = """(bar) => new MutationObserver(() => (window.steps ??= new Set()).add(bar.value))
    .observe(bar, { attributes: true })"""


def played(tool_id, actions):
    scene = Widget(tool_id).do("copy")
    for press in range(actions * 20):
        if len(scene.log) < actions and scene.buttons:
            key = scene.buttons[press * 7919 % len(scene.buttons)][1]
            scene.send({"type": "press", "key": key}, {"type": "do", "name": "submit"})
    return scene.saves[scene.ui["save"]]


def copies(tool_id, text, count):
    snapshot, history = text.split("\n")
    head = json.loads(snapshot)
    for number in range(count):
        head["state"]["name"] = f"Session {number + 1}"
        yield f"save:{tool_id}/{number:010x}", f"{json.dumps(head, separators=(',', ':'))}\n{history}"


def bring(reader, file, entries):
    """The seconds that an import takes, and how many steps of progress it showed."""
    place = {f"ui:{TOOL}": json.dumps({"save": f"{TOOL}/{0:010x}"})}
    file.write_text(json.dumps({"format": "live-rulebook", "version": 1, "entries": {**entries, **place}}))
    page, start = reader.open("saves/").page, time.perf_counter()
    page.locator("rule-saves progress").evaluate(WATCH_STEPS)
    page.get_by_label("Import a file").set_input_files(file)
    page.get_by_text("Imported ").wait_for(timeout=300_000)
    return time.perf_counter() - start, page.evaluate("steps.size")


def hoard(bench):
    """Every scene is of one tracker, which is the hardest case for its list of saves."""
    scenes = dict(copies(TOOL, played(TOOL, bench.size(ACTIONS)), bench.size(SCENES)))
    sheets = [tool_id for tool_id, _ in tools_of_kind("sheet")]
    each = (
        copies(tool_id, played(tool_id, 5), bench.size(SHEETS) * tool_id.startswith("matrix")) for tool_id in sheets
    )
    everything = {**scenes, **{key: text for some in each for key, text in some}}
    with bench.reader() as many, bench.reader() as one:
        bring(one, bench.scratch / "one.json", dict([next(iter(scenes.items()))]))
        seconds, steps = bring(many, file := bench.scratch / "all.json", everything)
        with many.open("saves/").page.expect_download(timeout=300_000) as download:
            many.page.get_by_role("button", name="Export everything").click()
        exported = json.loads(Path(download.value.path()).read_bytes())["entries"]
        whole = sum(exported.get(key) == text for key, text in everything.items())
        result = f"{whole} of {len(everything)} whole; {file.stat().st_size / 1e6:.0f} MB imported in {seconds:.0f} s, "
        yield f"{SCENES} scenes and {SHEETS} sheets: imported, reloaded, exported", f"{result}in {steps} steps", "All"

        openings, actions = {many: [], one: []}, {many: [], one: []}
        for reader in (many, one):
            reader.add_script(READY_AT)
        for reader in (many, one) * (bench.times(6) + 1):
            tracker = reader.tool(TOOL, PAGE)
            openings[reader].append(reader.page.evaluate("readyAt"))
            reader.page.wait_for_timeout(bench.times(2000))
            actions[reader] += tracker.element.evaluate(UNDO_AND_REDO)
            reader.page.goto("about:blank")
    for name, times, target in (("An action", actions, "1.2 times"), ("Opening a tracker", openings, "1.3 times")):
        crowded, alone = (median(times[reader][1:]) for reader in (many, one))
        yield (
            f"{name} with them, beside one save",
            f"{crowded / alone:.2f} times ({crowded:.0f} ms against {alone:.0f})",
            target,
        )
