"""What was released keeps working. The records here are added to, never edited."""

import json

import pytest

from site_tests.released.surface import FOLDER, holds, names_today, offers
from site_tests.support.drivers import Widget, book_with, tools_of_kind

SAMPLES = sorted((FOLDER / "saves").glob("*.json"))


def test_every_released_name_is_still_there():
    today, released = offers(names_today()), offers((FOLDER / "names.txt").read_text("utf-8").splitlines())
    assert released.keys() - today.keys() == set()
    assert {thing: words - today[thing] for thing, words in released.items() if words - today[thing]} == {}


def test_every_version_of_every_save_has_a_sample():
    tools = tools_of_kind("tracker", "sheet")
    wanted = {f"{tool_id}.v{version}.json" for tool_id, tool in tools for version in range(1, tool.version + 1)}
    assert {sample.name for sample in SAMPLES} == wanted


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_released_save_and_its_link_open_whole(sample):
    tool_id, text, link = json.loads(sample.read_text("utf-8")).values()
    snapshot, history = map(json.loads, text.split("\n"))
    scene = Widget(tool_id, saves={f"{tool_id}/old": text}).fill(save=f"{tool_id}/old").do("redo").do("undo")
    linked = Widget(tool_id).follow(link).do("copy")
    # What an earlier version's scene must hold is checked, by its own names, where the first release is played.
    if snapshot["version"] == book_with(tool_id).tool(tool_id).version:
        assert holds(scene.state, snapshot["state"])
        assert holds(linked.state, snapshot["state"])
    assert [scene.state["name"], linked.state["name"]] == [snapshot["state"]["name"]] * 2
    assert scene.log == history["log"]
    assert scene.send(*[{"type": "do", "name": "undo"}] * len(history["undo"])).log == []


def test_a_released_link_with_a_seed_shows_the_same_dice():
    released = json.loads((FOLDER / "rolled_links.json").read_text("utf-8"))
    widgets = {link: Widget(link.partition("?")[0]).follow(link) for link in released}
    assert {
        link: [die.attrs["aria-label"] for die in w.page.of_class("rb-die")] for link, w in widgets.items()
    } == released
