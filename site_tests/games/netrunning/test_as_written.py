"""The literal readings, beside our own. The figures are typed from the original."""

import pytest

from site_tests.games.netrunning.netruns import MOTH, SYSTEM, WIN, effects, give, side, targets, turn, unmapped
from site_tests.support.drivers import Player, Refused, Widget, answer, calc

ONE_WALL = {"data_walls": "one_strength"}


@pytest.mark.parametrize(("reading", "most"), [("whole_deck", 10), ("bought_only", 20)])
def test_a_shop_sells_20_mu_as_written(reading, most):
    rulings = {"shop_memory": reading}
    assert calc("netrunning.deck_shop", more_memory=most, rulings=rulings)["cost"] == most * 500
    with pytest.raises(Refused, match=f"Memory {10 + most}"):
        calc("netrunning.deck_shop", more_memory=most + 1, rulings=rulings)
    # Moth has bought 5 already.
    sheet = Widget("netrunning.netrunner_sheet", rulings=rulings).act("Memory", points=most - 5)
    assert (sheet.state["deck"]["memory"], "Memory At the limit" in sheet.text) == (10 + most, True)


@pytest.mark.parametrize(("rulings", "next_door"), [({}, 20), (ONE_WALL, 20 - 8)])
def test_hammer_weakens_the_whole_wall_as_written(rulings, next_door):
    run = Widget("netrunning.netrun", rulings=rulings).act("Hammer", target="Wall C3 (20)", **WIN, effect_roll=8)
    assert {"Wall C3 (12)", f"Wall E3 ({next_door})"} <= set(targets(turn(run), "Hammer"))


@pytest.mark.parametrize(("program", "dice"), [("Hammer", {"effect_roll": 20}), ("Worm", {})])
def test_one_wall_falls_everywhere_and_its_plan_is_kept(program, dice):
    run = give(Widget("netrunning.netrun", rulings=ONE_WALL), MOTH, "worm")
    turn(turn(run.act(program, target="Wall C3 (20)", **WIN, **dice)))
    assert "Hammer" not in run.labels
    assert Player(run, "Moth").tap(4, 2).log[-1] == "Moth moves 3 spaces to E3."
    run.send().press("Save plan")
    (key,) = (key for key in run.saves if "fortress_sheet" in key)
    sheet = Widget("netrunning.fortress_sheet", saves=run.saves).fill(save=key)
    assert ("Data Wall 20" in sheet.text, len(sheet.state["plan"]["walls"])) == (True, 20 - 3)


@pytest.mark.parametrize(("reading", "turns"), [("full_stun", 6), ("nine_off", 0)])
def test_armor_takes_9_off_a_stun_as_written(reading, turns):
    rulings = {"armor_and_stun": reading}
    assert calc("netrunning.program_effect", program="stun", armor=True, roll=6, rulings=rulings)["amount"] == turns
    run = unmapped(rulings=rulings).act("Stun", **WIN, effect_roll=6)
    assert [it["rounds"] for it in side(run, MOTH)["timers"]] == ([turns] if turns else [])


def test_zombie_drains_each_attribute_as_written():
    rulings = {"mind_drain": "each_attribute"}
    text = "15 lost from each Mental Attribute"
    assert answer("netrunning.program_effect", program="zombie", roll=15, rulings=rulings)["headline"] == text
    run = give(unmapped(rulings=rulings), SYSTEM, "zombie").act("Zombie", target="Moth (0)", **WIN, effect_roll=15)
    # Moth's six Attributes are 16, 15, 14 and three of 15.
    assert f"{text}, leaving M Trait 1." in run.log[-1]
    assert ([side(run, MOTH)["scores"][it] for it in ("mrcap", "mrpow", "mrspd")], effects(run, MOTH)) == (
        [1, 0, 0],
        [],
    )
    assert effects(run.act("Zombie", target="Moth (0)", **WIN, effect_roll=3), MOTH) == ["mindless"]


def test_brainwipe_kills_as_written_unless_armor_takes_it_all():
    run = give(unmapped(rulings={"mind_death": "at_once"}), SYSTEM, "brainwipe")
    assert effects(run.act("Brainwipe", **WIN, effect_roll=9), MOTH) == []
    assert effects(run.act("Brainwipe", **WIN, effect_roll=10), MOTH) == ["killed"]
    assert "1 M Trait lost (killed)" in run.log[-1]


def test_filelocker_locks_at_its_own_str_as_written():
    rulings = {"file_locker": "own_strength"}
    assert calc("netrunning.contest", defence_program="FileLocker", rulings=rulings)["defender"] == 16
    run = give(unmapped(rulings=rulings), SYSTEM, "filelocker").act("FileLocker", roll=1)
    assert "is locked at STR 16." in run.log[-1]


@pytest.mark.parametrize(("reading", "runs"), [("tied_action", True), ("free_action", False)])
def test_virizz_leaves_gatemaster_no_action_as_written(reading, runs):
    run = give(give(unmapped(rulings={"gatemaster": reading}), MOTH, "gatemaster"), SYSTEM, "virizz")
    assert ("Gatemaster" in turn(run.act("Virizz", **WIN)).labels) is runs


@pytest.mark.parametrize(("reading", "blinds"), [("attacks_only", False), ("dogs_too", True)])
def test_flack_blinds_a_searching_dog_at_str_8_as_written(reading, blinds):
    run = give(give(unmapped(rulings={"flack": reading}), MOTH, "flack"), SYSTEM, "seeya")
    for dog in ("Watchdog", "Bloodhound"):
        assert ("Detect Moth behind Flack (8)" in targets(run, dog)) is blinds
    assert "Moth behind Flack (16)" in targets(run, "Stun")
    assert not [each for each in targets(run, "SeeYa") if "Flack" in each]


@pytest.mark.parametrize(("reading", "confuses"), [("searches_only", False), ("attacks_too", True)])
def test_replicator_confuses_attacking_ic_as_written(reading, confuses):
    run = give(give(unmapped(rulings={"replicator": reading}), MOTH, "replicator"), SYSTEM, "hellhound")
    for attacker, strength in (("Stun", 12), ("Hellhound", 16)):
        assert (f"Moth behind Replicator ({strength})" in targets(run, attacker)) is confuses
    assert "Detect Moth behind Replicator (16)" in targets(run, "Watchdog")


@pytest.mark.parametrize(
    ("rulings", "kind", "attacker", "guard", "use", "strength", "scores"),
    [
        ({"flack": "dogs_too"}, "detection", "Pit Bull", "Flack", "evasion", 8, 50 + 15),
        ({"replicator": "attacks_too"}, "personnel", "Sword", "Replicator", "protection", 12, 25 + 55),
    ],
)
def test_the_calculator_and_the_sheet_follow_them(rulings, kind, attacker, guard, use, strength, scores):
    contest = {"kind": kind, "attack_program": attacker, "defence_program": guard}
    assert calc("netrunning.contest", **contest, rulings=rulings)["defender"] == strength
    with pytest.raises(Refused):
        calc("netrunning.contest", **contest)
    sheet = Widget("netrunning.netrunner_sheet", rulings=rulings).act("Add program", listing=guard)
    assert f"(80 against {strength + scores})" in sheet.act(guard, use=use).log[-1]


@pytest.mark.parametrize(
    ("reading", "row", "deck_speed", "spaces"),
    [("attributes", "movement are not halved (our ruling)", 4, 5), ("all", "movement are halved too", 2, 2)],
)
def test_spazz_halves_what_its_row_says(reading, row, deck_speed, spaces):
    rulings = {"spazz": reading}
    text = answer("netrunning.listed_program", program="spazz", rulings=rulings)["text"]
    assert ("MRSpd" in text, row in text) == (True, True)
    run = give(Widget("netrunning.netrun", rulings=rulings), SYSTEM, "spazz").act("Wizard's Book", **WIN).tap(2, 4)
    turn(run.act("Spazz", **WIN, effect_roll=2))
    assert side(run, MOTH)["initiative"] == 1 + deck_speed - 14 // 2
    assert f"Moth can still move {spaces} spaces" in run.text
