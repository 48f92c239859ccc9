"""A drawn plan, saved to a fortress sheet and brought into another run."""

import json
from dataclasses import replace

import pytest

from rules_core.dice import Roller
from rules_core.games.netrunning.data.opposition import Threat
from rules_core.games.netrunning.rules.map.generating import generated, laid_out, stocked
from rules_core.games.netrunning.rules.map.plans import drawn_from, plan_of, sheet_for
from rules_core.games.netrunning.rules.run.scene import side_from
from rules_core.games.netrunning.tools.examples import BREAK_IN, HALCYON
from site_tests.games.netrunning.netruns import SYSTEM, WIN, give, side, turn, unmapped
from site_tests.support.drivers import Widget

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


HALCYON_COST = 30_000 + 8 * 250 + 4 * 250 + 55 * 10 + 610 + 700 + 6000 + 6750 + 1320


def its_sheet(run):
    return Widget("netrunning.fortress_sheet", saves=run.saves).fill(save=sheet_key(run.saves))


def names(sheet):
    return [each["name"] for each in sheet.send().state["programs"]]


def enlarged(run):
    """A Hellhound, a gate of STR 20, a second wall, 10 more STR on the first, and 5 more points of Interface."""
    give(run, SYSTEM, "hellhound").act("Add wall or gate", SYSTEM, gate=True, strength=20)
    run.act("Add wall or gate", SYSTEM, strength=30).overrule("Halcyon Freight › Data Wall", strength=30)
    return run.overrule("Halcyon Freight › Scores", interface=45)


@pytest.mark.parametrize("saves_before", [0, 1])
def test_all_that_a_run_adds_is_saved_and_paid_for_once(saves_before):
    run = Widget("netrunning.netrun")
    for _ in range(saves_before):
        run.press("Save plan")
    enlarged(run).press("Save plan").press("Save plan")
    assert f"{HALCYON_COST + 10_000 + 2000 + 12 * 250 + 10 * 250 + 5 * 10:,} BUCs spent" in its_sheet(run).text
    before, after = side(run, SYSTEM), side(in_a_new_run(run.saves), 0)
    assert [after[each] for each in DRAWN] == [before[each] for each in DRAWN]


def test_an_edit_to_the_sheet_stands_beside_what_the_run_adds():
    run = give(Widget("netrunning.netrun").press("Save plan"), SYSTEM, "glue").press("Save plan")
    sheet = its_sheet(run).act("Remove program", program="Glue").act("Add program", listing="krash")
    sheet.fill(gates="16, 8, 8", others_bought=7, combat_bought=1)
    enlarged(run.send()).press("Save plan")
    assert names(sheet)[5:] == ["Krash", "Hellhound"]
    assert sheet.state["hardware"]["gates"] == [16, 8, 8, 20]
    assert [sheet.state["mind"][f"{it}_bought"] for it in ("others", "combat", "interface")] == [7, 1, 25]


def test_a_fortress_from_a_sheet_takes_its_additions_back_to_it():
    saves = {}
    sheet = Widget("netrunning.fortress_sheet", saves=saves).do("new").fill(cpus=2, knowledge_bonus=9)
    run = give(in_a_new_run(saves).act("Draw it for me", seed=1), 0, "stun").press("Save plan")
    run.do("copy").press("Save plan")
    assert (names(sheet), sheet.state["mind"]["knowledge_bonus"], sheet.state["mind"]["mrcap"]) == (["Stun"], 9, None)


def test_a_run_that_did_not_record_its_origin_adds_what_the_sheet_lacks():
    run = give(Widget("netrunning.netrun"), SYSTEM, "glue").act("Add wall or gate", SYSTEM, gate=True)
    head, history = run.saves[run.ui["save"]].split("\n")
    head = json.loads(head)
    del head["state"]["sides"][SYSTEM]["origin"]
    run.saves[run.ui["save"]] = f"{json.dumps(head)}\n{history}"
    sheet = Widget("netrunning.fortress_sheet", saves=run.saves).fill(wall_added=1)
    run.send().press("Save plan")
    hardware = sheet.state["hardware"]
    assert (names(sheet)[-1], hardware["wall_added"], hardware["gates"]) == ("Glue", 1, [12, 8, 8, 8])


def test_damage_is_not_saved_as_a_change():
    run = unmapped().act("Hammer", **WIN, effect_roll=14)
    turn(run).act("Killer IV", **WIN, effect_roll=9).act("Draw it for me", seed=1).press("Save plan")
    assert f"{HALCYON_COST:,} BUCs spent" in its_sheet(run).text
    assert {each["damage"] for each in its_sheet(run).state["programs"]} == {0}


def test_a_generated_fortress_is_not_mixed_with_another_of_its_name():
    run = Widget("netrunning.netrun").do("new").act("Generate a fortress", seed=5)
    sheet = Widget("netrunning.fortress_sheet", saves=run.saves).fill(name=side(run, 0)["name"])
    assert "another fortress called" in run.send().press("Save plan").text
    assert sheet.state["plan"] is None


@pytest.mark.parametrize("cpus", [1, 8])
def test_a_sheet_generates_the_whole_fortress_that_a_run_would_and_undo_brings_the_old_one_back(cpus):
    choices = {"cpus": cpus, "threat": "deadly", "seed": 5}
    sheet = its_sheet(Widget("netrunning.netrun").press("Save plan"))
    old = sheet.state
    made = side(in_a_new_run(sheet.act("Generate a fortress", **choices).saves), 0)
    direct = side(Widget("netrunning.netrun").do("new").act("Generate a fortress", **choices), 0)
    assert [made[each] for each in DRAWN] == [direct[each] for each in DRAWN]
    assert (len(made["files"]), len(made["walls"]) > 10) == (2 + cpus // 3, True)
    assert sheet.do("undo").state == old
