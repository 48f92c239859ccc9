"""End session carries a netrunner's harm and files to their sheet."""

import pytest

from site_tests.drivers import Widget
from site_tests.games.netrunning.netruns import MOTH, SYSTEM, WIN, give, side, turn


@pytest.fixture
def sheet():
    return Widget("netrunning.netrunner_sheet").fill(name="Wren")


def run_with(sheet):
    """Wren against Halcyon Freight, with no map."""
    run = Widget("netrunning.netrun", saves=sheet.saves, seed=len(sheet.saves) * 7).do("new")
    run.act("Add from a sheet", sheet=sheet.ui["save"]).act("Add from a sheet", sheet="Halcyon Freight")
    return turn(run.press("Log on"))


def burnt(run):
    """Armor takes 9 off the 17."""
    return run.act("Hellbolt", **WIN, effect_roll=17)


def test_wounds_are_shown_first_and_written_once(sheet):
    run = burnt(run_with(sheet)).press("End session")
    assert ("PD taken 0 8" in run.text, sheet.state["damage"]) == (True, 0)
    run.do("submit").press("Other action").act("End session")
    assert sheet.state["damage"] == 8


def test_a_wound_that_is_undone_is_taken_back(sheet):
    run = burnt(run_with(sheet)).act("End session").do("undo").do("undo")
    run.act("End session")
    assert sheet.state["damage"] == 0


def test_a_netrunner_enters_the_next_run_hurt_and_heals_on_the_sheet(sheet):
    burnt(run_with(sheet)).act("End session")
    second = run_with(sheet)
    assert side(second, 0)["runner"]["damage"] == 8
    sheet.send().act("Heal", points=5)
    burnt(second).act("End session")
    assert sheet.state["damage"] == 8 - 5 + 8


def test_healing_on_the_sheet_is_brought_in_without_losing_new_wounds(sheet):
    run = burnt(run_with(sheet.fill(damage=10)))
    sheet.act("Heal", points=4).act("Add program", listing="sword")
    run.send().press("Update Wren")
    assert (side(run, 0)["runner"]["damage"], "Sword" in run.text) == (10 - 4 + 8, True)
    run.act("End session")
    assert sheet.state["damage"] == 14


def test_a_drained_mind_and_a_damaged_program_last_but_a_stun_does_not(sheet):
    run = give(run_with(sheet), SYSTEM, "brainwipe").act("Brainwipe", target="Wren (0)", **WIN, effect_roll=18)
    turn(run.act("Killer II", target="Hammer (16)", **WIN, effect_roll=10)).act("Stun", **WIN, effect_roll=6)
    run.act("End session")
    wren = side(run_with(sheet), 0)
    # A fifth of the M Trait is lost, and so a fifth of each Attribute, rounded down.
    assert [wren["runner"]["m_trait"], *(wren["scores"][it] for it in ("mrcap", "mrpow", "mrspd"))] == [72, 13, 12, 12]
    assert (wren["programs"][0]["damage"], wren["timers"]) == (10, [])
    assert sheet.send().press("Restore Hammer").state["programs"][0]["damage"] == 0


def test_a_dead_cpu_stays_dead_until_it_is_replaced_on_the_sheet(sheet):
    give(run_with(sheet), SYSTEM, "flatline").act("Flatline", **WIN).act("End session")
    assert sheet.send().state["lasting"] == ["cpu_destroyed"]
    assert "Log on" not in Widget("netrunning.netrun", saves=sheet.saves).act("Add from a sheet", sheet="Wren").labels
    assert side(run_with(sheet.fill(lasting="")), 0)["runner"]["online"]


PLANS = {"name": 'The "Plans", 3 pages', "contents": 'C:\\ "é": STR lost', "pages": 12}


def robbed(run):
    """Wren knocks the wall down, and copies a file."""
    run.act("Add a file", SYSTEM, **PLANS, alias="Menus").act("Hammer", **WIN, effect_roll=20)
    return turn(run).act("Files", command="copy")


def names(files):
    return [each["name"] for each in files]


def test_a_copied_file_is_shown_first_written_once_and_taken_back_by_undo(sheet):
    run = robbed(run_with(sheet)).press("End session")
    assert ("12 pages" in run.text, sheet.state["files"]) == (True, [])
    run.do("submit").overrule("Wren", name="Lark").act("End session")
    assert (
        sheet.state["files"] == side(run, 0)["files"] == [PLANS | {"alias": "", "lock": 0, "word": "", "square": None}]
    )
    assert PLANS["contents"] in sheet.send().text
    run.do("undo").do("undo").do("undo").do("undo").act("End session")
    assert sheet.state["files"] == []


def test_a_file_comes_into_the_next_run_and_takes_its_changes_back(sheet):
    robbed(run_with(sheet)).act("End session")
    second = give(run_with(sheet), MOTH, "filelocker").act("FileLocker", roll=1, word="plum")
    turn(second).act("Create file", name="Diary").act("End session")
    assert [(it["name"], it["word"]) for it in sheet.state["files"]] == [("Diary", ""), (PLANS["name"], "plum")]
    assert "The sheet differs" not in second.text
    give(second, SYSTEM, "poison_flatline").act("Poison Flatline", **WIN).act("End session")
    assert sheet.state["files"] == []


def test_a_file_that_is_removed_on_the_sheet_stays_removed_and_a_newer_one_is_kept(sheet):
    run = turn(robbed(run_with(sheet)).act("End session"))
    sheet.send().press(f"Remove {PLANS['name']}")
    turn(run.act("End session")).act("Create file", machine="Wren", name="Diary").press("Update Wren")
    assert (sheet.state["files"], names(side(run, 0)["files"])) == ([], ["Diary"])
    run.act("End session")
    assert names(sheet.state["files"]) == ["Diary"]
