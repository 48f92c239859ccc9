"""One answer in the chapter, the calculator and the tracker, and the original's plain words as a choice."""

import pytest

from rules_core.games.matrix.rulings import SmokeCover
from site_tests.drivers import Widget, calc
from site_tests.games.matrix.test_run import ATTACK, next_turn, phul, preview, with_rival


def test_a_reboot_restores_worn_utilities_and_heals_nothing():
    run = Widget("matrix.run").overrule("Armor-4", wear=3).overrule("Phul Throttle", boxes=6).press("Reboot")
    assert (phul(run)["boxes"], phul(run)["utilities"][1]["wear"]) == (6, 0)


@pytest.mark.parametrize("rolled", [4, None])
def test_shield_8_with_4_rolled_in_a_green_node_gives_8_against_area_effect(rolled):
    shield = {"shield": 2, "shield_rating": 8, "shield_rolled": rolled}
    values = calc("matrix.attack_on_persona", attacker="decker", colour="green", rating=12, area=True, **shield)
    assert values["resist_target"] == 12 - 8


def test_the_tracker_doubles_the_successes_that_shield_rolled():
    run = with_rival(Widget("matrix.run").overrule("SPU", colour="green")).overrule("Kev › Shield-3", rating=8)
    run.press("Kev acts").act("Shield-8", successes=4).press("End action")
    run.overrule(f"Phul Throttle › {ATTACK}", rating=12, area_effect=1).press("Attack(M)-12").tap(0, 5)
    assert f"Resisted by 6 dice, target {12 - 1 - 8}" in preview(run, "Attack the area")


def test_a_wound_comes_off_the_next_initiative_roll_and_not_this_one():
    run = Widget("matrix.run").act(ATTACK, successes=3, resisted=1).press("End action")
    assert run.log[-1] == "Killer-4 acts on 14."
    assert (
        f"Killer-4 acts on {7 + 4 - 3 + 6}" in run.press("End the turn").act_with_dice("Start the turn", 2, 6).log[-1]
    )


def test_sleaze_counts_turns_from_the_first_sleaze_in_the_tracker_and_the_calculator():
    run = next_turn(Widget("matrix.run").press("Armor-4").tap(2, 4))
    for turns in range(3):
        assert calc("matrix.sleaze", target_rating=3, earlier_turns=turns)["target"] == 3 + turns
        assert f"target {3 + turns})" in run.act("Sleaze-5", successes=4).log[-1]
        next_turn(run)


def test_a_mobile_utility_moves_its_rating_before_it_reaches():
    assert [calc("matrix.reach", across=far, mobile_rating=4)["in_reach"] for far in (5, 6)] == [True, False]


@pytest.mark.parametrize(("reading", "misled"), [("net", False), ("rolled", True)])
def test_relocate_counts_net_or_rolled_successes(reading, misled):
    rulings = {"relocate_success": reading}
    assert calc("matrix.relocate", colour="green", successes=4, resisted=2, rulings=rulings)["misled"] is misled


@pytest.mark.parametrize(("reading", "points"), [("ignored", 3 * 6), ("subtracted", (3 - 2) * 6)])
def test_a_frames_test_may_face_the_security_rating(reading, points):
    assert calc("matrix.frame", colour="green", successes=3, rulings={"frame_security": reading})["capacity"] == points


@pytest.mark.parametrize(("reading", "target"), [(SmokeCover.BOTH_WAYS, 4 + 2), (SmokeCover.INSIDE, 4)])
def test_smoke_may_be_confined_to_its_own_square(reading, target):
    run = Widget("matrix.run", rulings={"smoke_cover": reading.id}).press("Armor-4").act("Smoke-4", pool=4, successes=7)
    assert f"4 dice, target {target}." in preview(run.press("End action"), "Attack")
