"""The largest scene that each tracker accepts."""

import random
from dataclasses import replace

from rules_core.engine.saves.save import Save
from rules_core.games.matrix.rules.nodes.floor import Dataline
from rules_core.games.matrix.rules.run.state.pieces import Cloud
from rules_core.games.netrunning.rules.run.pieces import Ldl
from site_tests.support.drivers import Widget, book_with

# Each button is pressed, with these values, until the tracker takes no more.
ADDITIONS = {
    "artifact.scene": {"Add an NPC": {}, "Add a vehicle": {}},
    "matrix.run": {"Add a node": {"colour": "red", "rating": 13}, "Add a decker": {}, "Add IC": {}},
    "netrunning.netrun": {
        "Generate a fortress": {"cpus": 5},
        "Add from a sheet": {},
        "Add program": {},
        "Add a file": {},
    },
    "slicing.encounter": {"Add an intruder": {"name": "Slicer {}"}},
}


def crowded(tool_id):
    tracker = Widget(tool_id)
    for label, values in ADDITIONS[tool_id].items():
        for nth in range(tracker.labels.count(label)):
            _add_all(tracker, label, nth, values)
    if fill := {"matrix.run": _filled_run, "netrunning.netrun": _filled_netrun}.get(tool_id):
        key, tool = tracker.ui["save"], book_with(tool_id).tool(tool_id)
        scene = Save.read(tool_id, tool, tracker.saves[key].partition("\n")[0]).state
        tracker.saves[key] = Save(tool_id, tool, fill(scene)).text()
    return tracker.send()


def _add_all(tracker, label, nth, values):
    for number in range(100):
        if tracker.labels.count(label) <= nth:
            return
        numbered = {name: str(value).format(number) for name, value in values.items()}
        if tracker.press(label, nth).fill(numbered).do("submit").errors:
            tracker.do("cancel")
            return
        if "Done" in tracker.labels:
            tracker.press("Done")


def _filled_run(run):
    """Scatters the pieces, and adds the datalines, clouds and utilities that would take thousands of taps."""
    chance, floor = random.Random(1), list(run.floor.nodes)
    gaps = sorted({side for square in floor for side in square.sides() if 0 <= side.x < 30 and 0 <= side.y < 60})
    gaps = chance.sample([square for square in gaps if square not in run.floor], 40 - len(run.datalines))
    ends = ([chance.choice(node.edge()) for node in chance.sample(run.nodes, 2)] for _ in gaps)
    run = replace(
        run,
        datalines=(*run.datalines, *(Dataline(*pair, gap) for pair, gap in zip(ends, gaps, strict=True))),
        clouds=tuple(Cloud(chance.choice(floor), 30) for _ in range(60)),
        personas=tuple(replace(it, square=chance.choice(floor), utilities=it.utilities * 5) for it in run.personas),
        ic=tuple(replace(it, squares=(chance.choice(floor),)) for it in run.ic),
    )
    assert [len(each) for each in (run.nodes, run.personas, run.ic, run.personas[0].utilities)] == [20, 8, 40, 30]
    return run


def _filled_netrun(scene):
    """The whole map is open, and every netrunner is on it after the longest route."""
    sides = tuple(side.with_runner(online=True, route=(Ldl(),) * 30) for side in scene.sides)
    assert (len(sides), sum(len(side.programs) for side in sides)) == (6, 100)
    return replace(scene, sides=sides, columns=16, rows=26)
