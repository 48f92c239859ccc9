"""Importing, renaming and deleting saves, and the rulings and history that travel with them."""

import json

import pytest

from site_tests.support.drivers import Widget, ask


def imported(theirs, mine=None, rulings=None):
    """What becomes of each of their saves. The reader's own are stored in `mine`."""
    mine = {} if mine is None else mine
    incoming = [[key, text.partition("\n")[0]] for key, text in theirs.items()]
    snapshots = {key: text.partition("\n")[0] for key, text in mine.items()}
    results = ask(op="import", book="cliff", incoming=incoming, snapshots=snapshots, rulings=rulings, seed=7)[
        "imported"
    ]
    for result, text in zip(results, theirs.values(), strict=True):
        if result.get("snapshot"):
            mine[result["key"]] = result["snapshot"] + "\n" + text.partition("\n")[2]
    return [result.get("refused") or (result["outcome"], result["name"]) for result in results]


def opened(tool, saves, nth=-1, **options):
    return Widget(tool, saves=saves, **options).fill(save=list(saves)[nth])


def test_a_save_comes_back_exactly_and_only_once():
    theirs, mine = Widget("cliff.climber").fill(name="Zoë").saves, {}
    assert (imported(theirs, mine), mine) == ([("added", "Zoë")], theirs)
    assert (imported(theirs, mine), mine) == ([("had", "Zoë")], theirs)


@pytest.mark.parametrize(("name", "numbered"), [("Zoë", "Zoë 2"), ("x" * 40, "x" * 38 + " 2")])
def test_a_save_that_clashes_comes_in_beside_the_readers_own(name, numbered):
    theirs, mine = Widget("cliff.climber").fill(name=name).saves, Widget("cliff.climber").fill(name=name, grip=9).saves
    assert mine.keys() == theirs.keys()
    assert imported(theirs, mine) == [("renamed", numbered)]
    assert imported(theirs, mine) == [("had", numbered)]
    assert [opened("cliff.climber", mine, nth).headline for nth in (0, 1)] == ["Grip 9", "Grip 4"]


def test_an_old_version_that_is_renamed_keeps_its_history():
    old = '{"format":1,"tool":"cliff.ascent","version":1,"state":{"name":"North face","metres":7}}\n'
    mine = Widget("cliff.ascent").press("Slip").saves
    assert imported({"cliff.ascent/1": old + '{"log":["Up."],"undo":[],"redo":[]}'}, mine) == [
        ("renamed", "North face 2")
    ]
    assert (opened("cliff.ascent", mine).headline, opened("cliff.ascent", mine).log) == ("7 m up", ["Up."])


def test_foreign_and_damaged_saves_are_refused_and_the_rest_come_in():
    assert imported({"cliff.fall/1": "{}", "cliff.ascent/2": "{", **Widget("cliff.climber").fill(grip=1).saves}) == [
        "It belongs to a tool that this site does not have.",
        "It is damaged or cut short.",
        ("added", "Ada"),
    ]


def test_a_scene_holds_two_hundred_long_notes_in_any_script():
    scene = Widget("cliff.ascent").act("Add a note", text="ж" * 2000)
    head, _, history = scene.saves[scene.ui["save"]].partition("\n")
    (note,) = (head := json.loads(head))["marks"]["notes"]
    head["marks"]["notes"] = [{**note, "id": number} for number in range(199)]
    scene.saves[scene.ui["save"]] = f"{json.dumps(head, ensure_ascii=False)}\n{history}"
    assert len(scene.act("Add a note", text="я" * 2000).do("undo").do("redo").log) == 2
    assert scene.press("Add a note").fill(text="One more").do("submit").errors == ["A scene has room for 200 notes."]


def test_an_action_is_sent_only_its_own_save_and_a_sheet_only_once_it_is_picked():
    saves = {}
    for seed in range(5):
        Widget("cliff.climber", saves=saves, seed=seed).do("new").fill(name=f"Climber {seed}", grip=seed + 1)
        Widget("cliff.ascent", saves=saves, seed=seed).do("new")
    scene = opened("cliff.ascent", saves).press("Slip")
    assert list(scene.sent) == list(scene.response["writes"]) == [scene.ui["save"]]
    scene.act("Join", who="Climber 3")
    assert (len(scene.sent), scene.state["party"][0]["grip"]) == (2, 4)


UP = {"halving": "up"}


def test_a_scene_keeps_its_rulings_through_a_link_a_copy_and_an_export():
    # Half of 5 metres is 3 when halves round up, and half of that is 2.
    sender = Widget("cliff.ascent", rulings=UP).press("Slip")
    played = Widget("cliff.ascent").follow(sender.link)
    assert (
        "This scene keeps its own rulings. Which way does half a metre round? Up, where yours is Down." in played.text
    )
    kept = Widget("cliff.ascent").follow(sender.link).do("copy").do("copy")
    mine = {}
    imported(sender.saves, mine)
    for scene in (played, kept, opened("cliff.ascent", mine)):
        assert scene.press("Slip").headline == "2 m up"
        assert "keeps its own rulings" in opened("cliff.ascent", scene.saves).text
    assert "keeps its own" not in sender.text


def test_taking_the_readers_rulings_is_logged_and_can_be_undone():
    scene = opened("cliff.ascent", Widget("cliff.ascent", rulings=UP).press("Slip").saves).do("adopt")
    assert scene.log[-1] == "Rulings changed. Which way does half a metre round? Down."
    assert scene.press("Slip").headline == "1 m up"
    assert "keeps its own" in scene.do("undo").do("undo").text
    assert "keeps its own" not in scene.do("redo").text
    assert scene.do("undo").press("Slip").headline == "2 m up"


def test_a_scene_with_no_rulings_of_its_own_is_imported_with_its_exporters():
    mine = {}
    imported(Widget("cliff.ascent").do("copy").saves, mine, rulings={"cliff.halving": "up"})
    assert opened("cliff.ascent", mine).press("Slip").headline == "3 m up"


def test_a_history_cut_anywhere_leaves_the_scene_playable_with_the_log_that_is_left():
    ((key, text),) = Widget("cliff.ascent").act("Climb", die=4).press("Slip").saves.items()
    for end in range(text.index("\n") + 2, len(text), 7):
        scene = opened("cliff.ascent", {key: text[:end]})
        assert (scene.headline, "its history is damaged" in scene.text, scene.saves) == (
            "4 m up",
            True,
            {key: text[:end]},
        )
        lines = [line for line in ("Climbed 4.", "Slipped.") if json.dumps(line) in text[:end]]
        assert scene.press("Slip").log == [*lines, "Slipped."]
        assert scene.do("undo").headline == "4 m up"


def test_a_save_deleted_elsewhere_says_so_and_takes_no_action():
    scene = Widget("cliff.ascent").press("Slip")
    key = scene.buttons[1][1]
    scene.saves.clear()
    assert "This save has been deleted. Bring it back" in scene.send({"type": "press", "key": key}).text
    assert scene.saves == {}


def test_renaming_checks_the_name():
    saves = Widget("cliff.climber").fill(name="Bo").do("new").saves

    def rename(name):
        lines = {key: text.split("\n") for key, text in saves.items()}
        stored = {
            part: {key: pair[index] for key, pair in lines.items()}
            for index, part in enumerate(("snapshots", "histories"))
        }
        return ask(op="rename", book="cliff", key=list(saves)[1], name=name, **stored)

    assert [rename(name)["refused"][:22] for name in ("bo", " ", "x" * 41)] == [
        "You already have one n",
        "Give it a name.",
        "Name: That is too long",
    ]
    assert opened("cliff.climber", rename(" Cy  Twombly")["writes"]).state["name"] == "Cy Twombly"


def grips(saves):
    states = [json.loads(text.partition("\n")[0])["state"] for text in saves.values()]
    return [(state["name"], state["grip"]) for state in states]


def test_a_calculator_saves_to_the_sheet_that_was_picked_whatever_else_has_its_name():
    saves = Widget("cliff.climber").fill(grip=9).saves
    hold = Widget("cliff.train", saves=saves).fill(who="cliff.climber/example").press("Train").press("Train")
    assert grips(saves) == [("Ada", 9), ("Ada 2", 6)]
    saves["cliff.climber/twin"] = Widget("cliff.climber").fill(grip=1).saves.popitem()[1]
    hold.fill(who="cliff.climber/twin").press("Train").press("Train")
    assert grips(saves) == [("Ada", 9), ("Ada 2", 6), ("Ada", 3)]


def test_undo_does_not_bring_back_a_name_that_another_save_has():
    theirs, mine = Widget("cliff.climber").fill(grip=1).saves, Widget("cliff.climber").fill(grip=9).saves
    imported(theirs, mine)
    assert grips(opened("cliff.climber", mine).do("undo").saves) == [("Ada", 9), ("Ada 2", 4)]


def test_the_same_scene_under_other_rulings_is_another_save():
    mine, theirs = (Widget("cliff.ascent", rulings=each).act("Climb", die=1).saves for each in ({}, UP))
    assert imported(theirs, mine) == [("renamed", "North face 2")]
    assert imported(theirs, mine) == [("had", "North face 2")]


def test_an_import_asks_for_all_the_saves_of_like_name_at_once():
    ((key, text),) = Widget("cliff.climber").fill(grip=1).saves.items()
    names = {"cliff.climber/a": "Ada", "cliff.climber/b": "Ada 2", "cliff.climber/c": "Bo"}
    response = ask(op="import", book="cliff", incoming=[[key, text.partition("\n")[0]]], names=names)
    assert response == {"need": ["cliff.climber/a", "cliff.climber/b"]}


def test_a_tool_lists_its_latest_saves_and_the_open_one_and_the_rest_on_request():
    (text,) = Widget("cliff.ascent").press("Slip").saves.values()
    saves = {f"cliff.ascent/{number}": text.replace("North face", f"Day {number}.") for number in range(40)}
    scene = Widget("cliff.ascent", saves=saves)
    assert (scene.text.count("Day "), "List all 40 saves" in scene.text) == (30, True)
    assert scene.fill(save="all").text.count("Day ") == 40
    (picker,) = scene.fill(save="cliff.ascent/39").page.find_all(lambda element: element.attrs.get("name") == "save")
    assert [option.text for option in picker.having("selected")] == ["Day 39."]
