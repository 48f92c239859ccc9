"""The second release is checked out and played. Today's books open its saves, and go on from its ledgers."""

import json

import pytest

from rules_core.engine.saves.packing import unpack
from site_tests.games.test_wounds_reach_sheets import GAMES, at
from site_tests.released.surface import FOLDER, holds
from site_tests.support.drivers import SHIPPED, Widget, tools_of_kind
from site_tests.support.hosting import SECOND_RELEASE, check_out, printed_by

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    checkout = check_out(SECOND_RELEASE, tmp_path_factory.mktemp("second"))
    return printed_by(checkout, FOLDER / "second_release.py", json.dumps({book: GAMES[book] for book in SHIPPED}))


def state_in(step):
    return json.loads(unpack(step.partition("~")[0]))


def test_its_saves_open_whole_with_their_notes_their_history_and_their_links(record):
    assert len(record["played"]) == len(tools_of_kind("tracker", "sheet"))
    for tool_id, case in record["played"].items():
        snapshot, history = map(json.loads, case["save"].split("\n"))
        key = f"{tool_id}/old"
        scene = Widget(tool_id, saves={key: case["save"]}).fill(save=key).do("redo").do("undo")
        now, lines = map(json.loads, scene.saves[key].split("\n"))
        assert holds(now, snapshot), tool_id
        assert (lines["log"], lines.get("aloud")) == (history["log"], history.get("aloud"))
        for step in reversed(history["undo"]):
            assert holds(scene.do("undo").state, state_in(step)), tool_id
        assert holds(Widget(tool_id).follow(case["link"]).do("copy").state, snapshot["state"]), tool_id


def test_a_wound_that_it_dealt_reaches_the_sheet_once_whichever_release_ends_the_session(record):
    for book, case in record["wounded"].items():
        game = GAMES[book]
        for saves in (dict(case["open"]), dict(case["ended"])):
            scene = Widget(game.tracker, saves=saves).fill(save=case["scene"])
            sheet = Widget(game.sheet, saves=saves).fill(save=case["sheet"])
            for healed, wounds in ((None, 3), (None, 3), (0, 0)):
                if healed is not None:
                    sheet.fill({game.on_sheet.rpartition(".")[2]: healed})
                scene.send().act("Add a note", text="Another night.")
                scene.act("End session")
                assert at(sheet.state, game.on_sheet) == wounds, book
