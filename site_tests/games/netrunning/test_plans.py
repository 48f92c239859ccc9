"""A drawn plan, saved to a fortress sheet and brought into another run."""

from dataclasses import replace

from rules_core.dice import Roller
from rules_core.games.netrunning.data.opposition import Threat
from rules_core.games.netrunning.rules.generating import generated, laid_out, stocked
from rules_core.games.netrunning.rules.plans import drawn_from, plan_of, sheet_for
from rules_core.games.netrunning.rules.scene import side_from
from rules_core.games.netrunning.tools.examples import BREAK_IN, HALCYON
from site_tests.drivers import Widget
from site_tests.games.netrunning.netruns import SYSTEM, WIN, side

DRAWN = ("walls", "barriers", "fittings", "posts", "files", "scores", "programs")


def sheet_key(saves):
    (key,) = [each for each in saves if "fortress_sheet" in each]
    return key


def in_a_new_run(saves):
    return Widget("netrunning.netrun", saves=saves).do("new").act("Add from a sheet", sheet=sheet_key(saves))


def test_a_saved_plan_comes_back_with_its_gates_shut():
    saves = {}
    run = Widget("netrunning.netrun", saves=saves).act("Wizard's Book", **WIN).press("Save plan")
    before, after = side(run.do("undo"), SYSTEM), side(in_a_new_run(saves), 0)
    assert [after[each] for each in DRAWN] == [before[each] for each in DRAWN]


def test_a_sheet_keeps_its_own_figures_and_has_the_last_word_on_them():
    saves = {}
    sheet = Widget("netrunning.fortress_sheet", saves=saves).fill(cpus=2, gates="30")
    sheet.act("Remove program", program="Watchdog")
    Widget("netrunning.netrun", saves=saves).press("Save plan")
    system = side(in_a_new_run(saves), 0)
    assert [it["unit"] for it in system["fittings"]].count("cpu") == 2
    assert [it["program"] for it in system["posts"]] == ["Bloodhound", "Killer II"]
    assert [it["strength"] for it in system["barriers"] if it["square"]] == [30, 8, 8]
    assert "Files: Manifests, Payoffs." in sheet.send().text
    assert "No plan yet" in sheet.press("Forget the plan").text


def test_a_design_keeps_its_post_when_it_is_renamed():
    sheet = replace(HALCYON, plan=plan_of(BREAK_IN.sides[SYSTEM])).renaming("Watchdog", "Rex")
    assert drawn_from(side_from(sheet), sheet.plan).places("Rex") == ((3, 6),)


def test_a_second_fortress_is_drawn_below_the_first():
    saves = {}
    run = Widget("netrunning.netrun", saves=saves).press("Save plan").act("Add from a sheet", sheet=sheet_key(saves))
    assert side(run, 2)["walls"] == [[x, y + 7] for x, y in side(run, SYSTEM)["walls"]]


def test_a_generated_fortress_survives_the_trip_through_a_sheet():
    for cpus in range(1, 9):
        made = generated(cpus, Threat.DEADLY, roller := Roller(cpus))
        system = stocked(laid_out(side_from(made), 0, roller), roller)
        sheet = sheet_for(system)
        assert sheet.cost.total == made.cost.total
        assert drawn_from(side_from(sheet), sheet.plan) == system
