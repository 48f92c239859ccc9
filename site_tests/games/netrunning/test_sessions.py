"""End session carries a netrunner's harm and files to their sheet."""

import pytest

from site_tests.games.netrunning.netruns import MOTH, SYSTEM, WIN, give, side, turn
from site_tests.support.drivers import Player, Widget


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
    assert (f"File “{PLANS['name']}” (“{PLANS['contents']}”, 12 pages) 0 1" in run.text, sheet.state["files"]) == (
        True,
        [],
    )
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


def programs(sheet):
    return [(each["name"], each["damage"]) for each in sheet.send().state["programs"][7:]]


def test_a_program_gained_in_a_run_reaches_the_sheet_once_with_its_damage(sheet):
    run = give(give(run_with(sheet), MOTH, "sword"), MOTH, "hammer")
    run.act("Killer II", target="Sword (12)", **WIN, effect_roll=5).act("End session").do("copy").act("End session")
    assert programs(sheet) == [("Hammer 2", 0), ("Sword", 5)]
    sheet.act("Remove program", program="Sword")
    run.send().press("Other action").act("End session").press("Update Wren")
    assert programs(sheet) == [("Hammer 2", 0)]
    assert names(side(run, MOTH)["programs"]) == names(sheet.state["programs"])


def test_a_gained_program_that_is_undone_leaves_the_sheet(sheet):
    give(run_with(sheet), MOTH, "hammer").act("End session").do("undo").do("undo").act("End session")
    assert names(sheet.state["programs"]).count("Hammer") == 1
    assert programs(sheet) == []


def test_a_healed_sheet_stays_healed_through_undo_and_copies(sheet):
    run = burnt(robbed(run_with(sheet))).act("End session").do("undo").act("End session")
    sheet.send().act("Heal", points=8).press(f"Remove {PLANS['name']}")
    turn(turn(run.send()).act("End session").do("copy")).act("End session")
    assert (sheet.state["damage"], sheet.state["files"]) == (0, [])


def test_a_netrunner_who_is_renamed_and_removed_still_takes_everything_away(sheet):
    run = burnt(robbed(run_with(sheet))).overrule("Wren", name="Lark").press("Remove").act("End session")
    assert (sheet.state["name"], sheet.state["damage"], names(sheet.state["files"])) == ("Wren", 8, [PLANS["name"]])
    assert f"File “{PLANS['name']}”" in run.log[-1]


def test_a_file_that_is_renamed_in_the_run_is_still_one_file(sheet):
    run = turn(run_with(sheet).act("Create file", name="Diary")).act("End session")
    run.overrule("Wren › Diary", name="Journal").act("End session")
    assert names(sheet.state["files"]) == ["Journal"]


def test_damage_follows_a_design_that_is_renamed_on_the_sheet(sheet):
    designer = Widget("netrunning.program_cost", saves=sheet.saves).fill(owner=sheet.ui["save"], name="Shrike")
    designer.press("Save Shrike to Wren")
    run = run_with(sheet).act("Killer II", target="Shrike (12)", **WIN, effect_roll=5)
    sheet.send().act("Rename a design", name="Mule")
    run.send().act("End session")
    assert programs(sheet) == [("Mule", 5)]


def test_a_phone_is_sent_a_copied_file_but_not_its_lock_or_any_other_file(sheet):
    run = Widget("netrunning.netrun").do("new").act("Add from a sheet", sheet="Halcyon Freight")
    run.act("Add a file", name="Ledger", contents="Marked-haul", lock=77, word="Marked-word")
    run.act("Add a file", name="Marked-name", alias="Menus", contents="Marked-text")
    run.overrule("Halcyon Freight › Data Wall", opened=True)
    wren = Player(run).bring(sheet).press("Log on")
    run.send().act_with_dice("Next turn", 10, 1).act(
        "Files", file="Ledger (locked)", command="copy", word="Marked-word"
    )
    sent = wren.received + Player(run.act("End session"), "Wren").received
    assert [it for it in ("haul", "word", "name", "text") if f"Marked-{it}" in sent] == ["haul"]
    assert "STR 77" not in sent


def test_the_recap_has_the_play_and_not_the_set_up():
    run = Widget("netrunning.netrun").act("Generate a fortress", seed=1).press("Clear its map", 1)
    run.act("Draw it for me", 1, seed=2).press("Draw").tap(6, 0).tap(6, 1).press("Gate").tap(6, 1).press("Done")
    give(run, SYSTEM, "glue").act("Add a file", SYSTEM).act("Add wall or gate", SYSTEM).act("Add LDL")
    run.act("Hide or show a program", SYSTEM).press("Place").tap(2, 0).tap(3, 0).act("End session")
    (recap,) = run.page.of_class("rb-recap")
    assert recap.text.partition(" Notes: ")[0] == "The Halcyon job - Moth moves 1 space to D1. - Session ended."
