import base64
import json
import zlib

import pytest

from rules_core import Board, Cell
from rules_core.render.boards import board_html
from site_tests.support.drivers import Widget, ask, parse_html


def test_looking_at_the_example_saves_nothing_and_the_first_action_does():
    scene = Widget("cliff.ascent").press("Climb")
    assert "33.3% to reach 10 m" in scene.text
    assert scene.saves == {}
    scene.fill(die=3).do("submit")
    assert (scene.headline, scene.log, len(scene.saves)) == ("8 m up", ["Climbed 3."], 1)


def test_blank_dice_are_rolled_and_shown():
    scene = Widget("cliff.ascent").act("Climb")
    (die,) = scene.page.of_class("rb-die")
    assert scene.state["height"] == 5 + int(die.attrs["aria-label"])


def test_a_second_tap_on_submit_does_nothing():
    assert Widget("cliff.ascent").act("Climb", die=3).do("submit").log == ["Climbed 3."]


def test_a_refused_action_keeps_its_form_and_its_text():
    scene = Widget("cliff.ascent").press("Climb").fill(die=7).do("submit")
    assert scene.errors == ["7 is out of range: use 1 to 6."]
    assert scene.saves == {}


def test_an_action_cannot_take_a_number_past_its_field():
    scene = Widget("cliff.ascent").overrule("North face", height=99).press("Climb").fill(die=6).do("submit")
    assert scene.errors == ["Height: 105 is out of range: use 0 to 100."]
    assert scene.state["height"] == 99


def test_undo_and_redo_restore_state_and_log():
    scene = Widget("cliff.ascent").act("Climb", die=3).press("Slip")
    assert (scene.do("undo").headline, scene.log) == ("8 m up", ["Climbed 3."])
    assert scene.do("undo").do("undo").headline == "5 m up"
    assert (scene.do("redo").do("redo").headline, scene.log) == ("4 m up", ["Climbed 3.", "Slipped."])
    assert scene.do("undo").tap(2, 1).do("redo").log == ["Climbed 3.", "Camped at 2, 1."]


def test_the_last_fifty_steps_can_be_undone():
    scene = Widget("cliff.ascent")
    for step in range(60):
        scene.tap(step % 3, 0)
    assert len(scene.send(*[{"type": "do", "name": "undo"}] * 60).log) == 10


def test_the_game_master_overrules_a_nested_number():
    scene = Widget("cliff.ascent").act("Join").overrule("Ada › Rope", length=70)
    assert scene.state["party"][0]["rope"] == {"length": 70}
    assert scene.log[-1] == "Overruled Ada › Rope: Length 50 → 70."


def test_the_log_names_a_ruling_that_changed_an_action():
    scene = Widget("cliff.ascent", rulings={"cliff.halving": "up"}).press("Slip")
    assert scene.log == ["Slipped. (Ruling: Which way does half a metre round? Up.)"]


def test_deleting_asks_first():
    scene = Widget("cliff.ascent").press("Slip").do("delete")
    assert len(scene.saves) == 1
    assert scene.do("confirm_delete").saves == {}


def test_a_shared_scene_overwrites_nothing_and_becomes_a_copy_when_played():
    link = Widget("cliff.ascent").act("Climb", die=6).link
    mine = Widget("cliff.ascent").press("Slip")
    before = dict(mine.saves)
    assert (mine.follow(link).headline, mine.saves) == ("11 m up", before)
    assert mine.press("Slip").state["name"] == "North face 2"
    assert before.items() < mine.saves.items()


def test_a_sheet_saves_as_it_is_typed_and_a_run_of_edits_to_one_field_is_one_undo():
    sheet = Widget("cliff.climber").do("new").fill(name="Bo", grip=7, length=3).fill(length=30)
    assert sheet.state == {"name": "Bo", "grip": 7, "rope": {"length": 30}}
    assert sheet.do("undo").state == {"name": "Bo", "grip": 7, "rope": {"length": 50}}


def test_a_half_typed_field_keeps_its_text_hides_the_old_answer_and_holds_up_no_other():
    sheet = Widget("cliff.climber").do("new").fill(grip="x").fill(name="Bo")
    assert (sheet.errors, sheet.headline) == (["“x” is not a whole number."], "No answer yet")
    assert sheet.state == {"name": "Bo", "grip": 2, "rope": {"length": 50}}
    assert sheet.fill(grip=3).headline == "Grip 3"


def test_a_calculator_follows_changes_to_the_sheet_that_filled_it():
    sheet = Widget("cliff.climber").do("new").fill(length=30)
    fall = Widget("cliff.fall", saves=sheet.saves).fill({"sheet.Climber": sheet.ui["save"]})
    assert fall.fill(metres=20).send().headline == "10 damage"
    sheet.fill(length=80)
    assert fall.send().headline == "40 damage"


def test_a_sheet_lent_by_a_link_never_replaces_the_readers_own_of_that_name():
    theirs = Widget("cliff.climber").do("new").fill(name="Bo", grip=1)
    link = Widget("cliff.train", saves=theirs.saves).fill(who=theirs.ui["save"]).link
    mine = Widget("cliff.climber").do("new").fill(name="Bo", grip=9)
    training = Widget("cliff.train", saves=mine.saves).follow(link).press("Train").press("Train")
    assert (training.headline, mine.state["grip"], len(mine.saves)) == ("Grip 3", 9, 2)


def test_the_example_sheet_stays_picked_after_the_reader_makes_it_their_own():
    training = Widget("cliff.train").fill(who="cliff.climber/example")
    Widget("cliff.climber", saves=training.saves).fill(grip=9)
    assert training.send().headline == "Grip 4"
    assert "Ada (example)" in training.text


def test_a_half_typed_overrule_does_not_outlive_an_action():
    scene = Widget("cliff.ascent").fill(height=90).press("Slip").do("overrule")
    assert scene.state["height"] == 2


def test_two_sheets_cannot_share_a_name():
    sheet = Widget("cliff.climber").do("new").fill(name="Bo").do("new").fill(name="bo")
    assert sheet.errors == ["You already have one named “bo”."]


def test_a_sheet_fills_calculators_joins_scenes_and_is_stored_back():
    sheet = Widget("cliff.climber").do("new").fill(name="Bo", length=30)
    key, saves = sheet.ui["save"], sheet.saves
    assert Widget("cliff.fall", saves=saves).fill({"sheet.Climber": key}).headline == "15 damage"
    assert Widget("cliff.ascent", saves=saves).act("Join", who=key).log == ["Bo joins."]
    training = Widget("cliff.train", saves=saves).fill(who=key).press("Train")
    assert training.headline == sheet.send().headline == "Grip 3"
    assert Widget("cliff.train").follow(training.link).headline == "Grip 3"
    assert sheet.do("undo").headline == "Grip 2"


def test_storing_with_a_merge_keeps_edits_made_to_the_sheet_meanwhile():
    sheet = Widget("cliff.climber").do("new").fill(name="Bo")
    scene = Widget("cliff.ascent", saves=sheet.saves).act("Join").overrule("Bo", grip=8)
    sheet.fill(length=99)
    scene.press("Keep grip")
    assert sheet.state == {"name": "Bo", "grip": 8, "rope": {"length": 99}}


def test_names_stay_text():
    name = '<img src=x onerror="alert(1)">'
    sheet = Widget("cliff.climber").fill(name=name)
    scene = Widget("cliff.ascent", saves=sheet.saves).act("Join")
    for widget in (sheet, scene):
        assert name in widget.text
        assert not widget.page.find_all(lambda element: element.tag == "img" or "onerror" in element.attrs)


def stored(state, history='{"log":[],"undo":[],"redo":[]}', **head):
    return json.dumps({"format": 1, "tool": "cliff.ascent", "version": 2, "state": state, **head}) + "\n" + history


def opened(text):
    scene = Widget("cliff.ascent", saves={"cliff.ascent/a": text})
    return scene.fill(save="cliff.ascent/a")


def test_an_older_save_is_migrated_with_its_undo_history():
    earlier = base64.urlsafe_b64encode(zlib.compress(b'{"name":"Old","metres":3}')).decode()
    history = json.dumps({"log": ["Climbed 4."], "undo": [earlier], "redo": []})
    scene = opened(stored({"name": "Old", "metres": 7}, history, version=1))
    assert scene.headline == "7 m up"
    assert scene.do("undo").headline == "3 m up"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (stored({}, version=3), "newer edition"),
        (stored({}, format=2), "newer edition"),
        (stored({}, tool="cliff.climber"), "another tool"),
        (stored({}, version=1), "version 1 save"),
        (stored({"weather": "snow"}), "“weather”, which this edition does not know"),
        (stored({"height": "tall"}), "where a number should be"),
        (stored({"height": 101}), "out of range"),
        (stored({}, history='{"log":3}'), "history is damaged"),
        (stored({})[:30], "damaged or cut short"),
        ("[" * 5000, "nested more than 40 deep"),
        ("[1, 2]", "not a Live Rulebook save"),
    ],
    ids=lambda value: value[:30],
)
def test_a_save_that_cannot_be_opened_is_explained_and_never_overwritten(text, cause):
    scene = opened(text)
    assert cause in scene.text
    scene.do("undo").do("copy").do("new").press("Slip")
    assert scene.saves["cliff.ascent/a"] == text


def test_a_disabled_button_does_nothing_when_its_press_arrives_anyway():
    ledge = Widget("cliff.ledge")
    (key,) = (each.attrs["data-press"] for each in ledge.page.having("aria-disabled") if each.text == "Fly")
    assert (ledge.send({"type": "press", "key": key}).headline, ledge.saves, ledge.errors) == ("Ada", {}, [])


def test_each_roll_of_a_batch_throws_its_own_dice():
    scene = Widget("cliff.ascent")
    scene.send(*[{"type": "press", "key": dict(scene.buttons)["Climb"]}, {"type": "do", "name": "submit"}] * 12)
    assert (len(scene.log), len(set(scene.log)) > 1) == (12, True)


def test_a_pen_that_was_put_down_is_not_picked_up_again_by_another_tabs_undo():
    run = Widget("matrix.run").press("End action").press("Add a dataline")
    other = Widget("matrix.run", saves=run.saves).fill(save=run.ui["save"])
    assert "Cancel" in run.labels
    other.press("End action")
    assert "Cancel" not in run.send().labels
    other.do("undo")
    assert "Cancel" not in run.send().labels


def test_a_line_on_a_board_bends_in_the_middle_of_a_square_and_stops_short_at_its_ends():
    board = Board([Cell(0, 0), Cell(2, 1)], lines=[[(0, 0), (2, 0), (2, 0), (2, 1)], [(2, 1), (2, 1)]])
    (lines,) = parse_html(str(board_html(board, tuple, tuple))).of_class("rb-lines")
    assert lines.attrs["d"] == "M0.90 0.50L2.50 0.50L2.50 1.10"


def test_a_save_that_python_has_seen_is_named_by_its_fingerprint_and_any_other_is_asked_for():
    scene = Widget("cliff.ascent").act("Climb", die=3)
    known, key = scene.response["fingerprints"], scene.ui["save"]
    request = {"op": "widget", "tool": "cliff.ascent", "ui": scene.ui, "names": {key: "North face"}}
    assert ask(**request, fingerprints=known)["html"] == scene.send().response["html"]
    assert ask(**request, fingerprints={key: known[key] + 1}) == {"need": [key]}
