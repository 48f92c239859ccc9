"""Generated systems, initiative, Force dice, the sheet's rolls and the literal readings."""

from fractions import Fraction

import pytest

from rules_core.dice import Roller
from rules_core.games.slicing.data.dice import Difficulty, Symbol
from rules_core.games.slicing.rules.dice.odds import CheckOdds, symbol_chance
from rules_core.games.slicing.rules.dice.pools import Modifier, Pool, assemble
from rules_core.games.slicing.rules.encounters.generator import Size, random_system
from site_tests.games.slicing.scenes import Scene
from site_tests.support.drivers import Widget, answer, calc


@pytest.mark.parametrize(("size", "programs", "commands"), [("SMALL", {0, 1}, 2), ("LARGE", {2, 3, 4}, 5)])
def test_generated_systems_keep_to_the_printed_table(size, programs, commands):
    for rating in Difficulty:
        systems = [random_system(rating, Size[size], Roller(seed)) for seed in range(40)]
        assert {each.programs for each in systems} == (programs if rating.dice else {0})
        assert {len(each.commands) for each in systems} == {commands}


def test_the_logged_seed_gives_the_same_system_again():
    first = Scene(seed=5).do("new").act("Generate a system")
    seed = first.log[-1].partition("seed ")[2].partition(":")[0]
    second = Scene(seed=9).do("new").act("Generate a system", seed=seed)
    assert (second.log, second.state["commands"]) == (first.log, first.state["commands"])
    assert [each["role"] for each in second.state["slicers"]] == ["defender"]


def test_a_new_system_is_a_fresh_encounter(inside):
    inside.act("Choose the rules", with_intermediate=True).act("Initiative: Vex", successes=1)
    inside.act("Create passkey", successes=4, advantage=15, despairs=3)
    spends = "Permanent Backdoor", "Quick Access", "Temporary Bypass", "Elegant Coding", "Cover the Tracks"
    for spend in (*spends, "Exceptional Performance", "Tripped Security", "Critical Error", "Fried Gear"):
        inside.press(spend)
    inside.turn_of("Vex").act("Trace User", threat=1).act("Generate a system", rating="simple", seed=7)
    vex = inside.slicer("Vex")
    assert ([each["name"] for each in inside.state["slicers"]], inside.headline) == (
        ["Vex", "Night clerk"],
        "Round 1: Vex",
    )
    assert (vex["access"], vex["authorised"], vex["backdoor"], vex["initiative"]) == ("out", False, False, None)
    assert ([each["name"] for each in vex["timers"]], vex["gear"]) == (["Exceptional Performance"], "minor")
    assert (inside.state["conditions"], inside.state["last_roll"], vex["tried"]) == ([], None, [])
    assert inside.log[-1].endswith(
        "Warden stays behind with the old system. Vex leaves 1 Threat unspent. A fresh encounter begins."
    )


def test_generating_again_replaces_the_administrator_even_on_their_turn():
    scene = Scene().do("new").act("Generate a system", rating="simple").act("Add an intruder", name="Rook")
    scene.act("Lockdown", advantage=1).act("Generate a system", rating="simple")
    assert ([each["name"] for each in scene.state["slicers"]], scene.headline) == (
        ["Rook", "Night clerk"],
        "Round 1: Rook",
    )


def test_a_defender_can_follow_the_intruders_to_the_next_system():
    scene = Scene().overrule("Warden › Vex", fragments=3).turn_of("Warden").act("Lockdown", advantage=3)
    scene.press("Telltale Sign").act("Generate a system", defenders_stay=True, defended=False)
    assert (scene.fragments("Warden"), scene.slicer("Warden")["timers"], scene.headline) == (3, [], "Round 1: Vex")


def test_players_who_defend_guard_the_new_system():
    scene = Scene().act("Choose the rules", side="defender").act("Generate a system")
    assert [each["name"] for each in scene.state["slicers"]] == ["Vex", "Warden"]


def test_the_generated_commands_that_copy_or_read_get_information():
    commands = {
        each for seed in range(20) for each in random_system(Difficulty.HARD, Size.LARGE, Roller(seed)).commands
    }
    assert len(commands) == 10
    assert all(each.for_data == each.name.startswith(("Copy", "Read")) for each in commands)


def test_a_known_command_sets_the_difficulty(inside):
    inside.act("Add a command", name="Vent", difficulty="daunting")
    assert inside.roll("Enact Command", command="Vent", successes=0) == "yyggppppk"


def test_a_new_defender_replaces_defensive_slicing_only_when_asked():
    scene = Scene().act("Add a defender", ready_made="master_slicer")
    assert scene.state["defensive_slicing"] == 1
    scene.act("Add a defender", ready_made="master_slicer", administrator=True)
    assert "The system now has Improved Defensive Slicing 2, where it had Defensive Slicing 1." in scene.log[-1]
    assert "Administrator Improved Defensive Slicing 2" in scene.text


@pytest.mark.parametrize(("successes", "advantage", "first"), [(2, 1, "Warden"), (2, 0, "Vex"), (1, 5, "Vex")])
def test_initiative_goes_by_successes_then_advantage_then_side(successes, advantage, first):
    scene = Scene().act("Initiative: Warden", successes=successes, advantage=advantage)
    assert scene.act("Initiative: Vex", successes=2).headline == f"Round 1: {first}"


def test_an_ally_who_acts_early_uses_the_sides_slot():
    scene = Scene().act("Add an intruder", name="Glitch")
    for name, successes in (("Vex", 3), ("Warden", 2), ("Glitch", 1)):
        scene.act(f"Initiative: {name}", successes=successes)
    scene.press("Glitch")
    assert [scene.press("Skip turn").headline for _ in range(3)] == ["Round 1: Warden", "Round 1: Vex", "Round 2: Vex"]


def test_force_dice_are_counted_apart():
    assert [symbol_chance(each, Pool(force=1)) * 12 for each in (Symbol.LIGHT, Symbol.DARK)] == [5, 7]
    assert calc("slicing.pool_odds", pool="yygpp 2w")["success"] == calc("slicing.pool_odds", pool="yygpp")["success"]
    assert "2 Dark side points" in answer("slicing.pool_builder", force=1, successes=1, dark=2)["detail"]
    assert "side point" in Scene().act("Access System", force=1).log[-1]


def test_added_symbols_count_in_the_odds():
    """Five of a purple die's eight faces show no Failure, and three show no Threat."""
    check = assemble([Modifier("", "", Pool(difficulty=1), symbols=(Symbol.SUCCESS, Symbol.ADVANTAGE))])
    assert CheckOdds(check).chances[:2] == (Fraction(5, 8), Fraction(3, 8))


def test_a_sheet_rolls_with_its_own_numbers():
    sheet = Widget("slicing.slicer").act("Computers", difficulty="hard", successes=1)
    assert sheet.log[-1].startswith("Vex: Computers (2 yellow, 2 green, 3 purple): Pass")
    assert sheet.act("Initiative", successes=2).log[-1] == "Vex: initiative (2 green): 2 Successes, 0 Advantage."


def test_as_written_defensive_slicing_guards_only_the_security_rating():
    scene = Scene(rulings={"defensive_slicing_checks": "security"}).overrule("customs house", programs=0)
    assert scene.roll("Access System", successes=1) == "yyggpppk"
    assert scene.turn_of("Vex").roll("Lockdown") == "yyggppp"


def test_as_written_a_trace_chooses_after_it_passes():
    scene = Scene(rulings={"trace_goal": "after"}).turn_of("Warden").act("Trace User", successes=1)
    assert (scene.fragments("Warden"), scene.press("Signature").fragments("Warden")) == (0, 1)
    assert "Location" not in scene.labels


def test_as_written_a_backdoor_works_once():
    vex = (
        Scene(rulings={"backdoor_uses": "once"}).overrule("Vex", backdoor=True).press("Use the backdoor").slicer("Vex")
    )
    assert (vex["access"], vex["backdoor"]) == ("backdoor", False)


@pytest.mark.parametrize(("reading", "shared"), [("buyer", False), ("everyone", True)])
def test_whom_quick_access_helps(reading, shared):
    scene = Scene(rulings={"quick_access": reading}).act("Choose the rules", with_intermediate=True)
    scene.act("Access System", advantage=2).press("Quick Access").turn_of("Warden").act("Lockdown", successes=0)
    assert ("1 Advantage to spend" in scene.log[-1]) is shared


@pytest.mark.parametrize(("reading", "offered"), [("named", True), ("every_droid", False)])
def test_whether_threat_buys_lost_skill(reading, offered):
    spends = calc("slicing.symbol_spending", table="intermediate", threat=3, rulings={"lost_skill": reading})
    assert ("Lost Skill" in spends["options"]) is offered
