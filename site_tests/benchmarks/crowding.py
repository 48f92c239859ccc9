"""The largest scene that each tracker accepts."""

from site_tests.drivers import Widget

# Each button is pressed, with these values, until the tracker takes no more.
ADDITIONS = {
    "artifact.scene": {"Add an NPC": {}, "Add a vehicle": {}},
    "matrix.run": {"Add a node": {"colour": "red", "rating": 20}, "Add a decker": {}, "Add IC": {}},
    "netrunning.netrun": {"Add from a sheet": {}, "Add program": {}, "Add LDL": {}, "Add wall or gate": {}},
    "slicing.encounter": {"Add an intruder": {"name": "Slicer {}"}},
}


def crowded(tool_id):
    tracker = Widget(tool_id)
    for label, values in ADDITIONS[tool_id].items():
        for nth in range(tracker.labels.count(label)):
            _add_all(tracker, label, nth, values)
    return tracker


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
