"""One answer in the chapter, the calculator and the tracker, and the original's plain words as a choice."""

import pytest

from rules_core.api.choices import literal_reading
from rules_core.games.matrix.rulings import SmokeCover
from site_tests.games.matrix.test_run import ATTACK, next_turn, phul, preview, refusal, with_rival
from site_tests.support.drivers import Widget, book_with, calc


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


AS_WRITTEN = {
    name: reading.id
    for name, ruling in book_with("matrix").rulings.items()
    if (reading := literal_reading(ruling)) is not None
}


@pytest.mark.parametrize(("barrier", "target"), [(True, 3), (False, 4)])
def test_as_written_sleaze_is_rolled_against_a_barriers_rating_and_otherwise_the_system_rating(barrier, target):
    ratings = {"barrier": barrier, "target_rating": 3, "system_rating": 4}
    assert calc("matrix.sleaze", **ratings, rulings=AS_WRITTEN)["target"] == target
    shown = {"barrier": barrier, "target_rating" if barrier else "system_rating": target}
    assert f"target {target})" in Widget("matrix.decker", rulings=AS_WRITTEN).act("Sleaze-5", **shown).log[-1]


def test_as_written_the_tracker_sleazes_a_spread_barrier_at_its_rating_and_access_at_the_nodes():
    run = (
        Widget("matrix.run", rulings=AS_WRITTEN)
        .overrule("Access-3", rating=8)
        .act("Place a piece", piece="Access-8")
        .tap(1, 4)
    )
    assert "5 dice, target 3" in preview(run.tap(2, 4), "Sleaze-5", target="Barrier-6")
    assert "5 dice, target 4" in preview(run, "Sleaze-5", target="Access-8")
    card = Widget("matrix.procedure_card", rulings=AS_WRITTEN).text
    assert ("Barrier Rating + pool Its rating" in card, "Scanner Rating + pool System Rating" in card) == (True, True)


def test_as_written_any_number_of_pool_dice_can_resist():
    assert calc("matrix.attack_on_persona", bod=4, resist_pool=6, rulings=AS_WRITTEN)["resist_dice"] == 4 + 6
    run = Widget("matrix.run", rulings=AS_WRITTEN).press("End action")
    assert "Resisted by 6 dice + 9 pool" in preview(run, "Attack", resist_pool=9)


def test_an_attack_from_the_sheet_limits_the_targets_pool_by_its_mpcp():
    sheet = Widget("matrix.decker", rulings={"resistance_pool": "mpcp"})
    assert "at most 3 pool dice" in refusal(sheet, ATTACK, rival=True, mpcp=3, resist_pool=4)


@pytest.mark.parametrize(
    ("running", "launching", "covered", "penalty"),
    [(0, 0, 0, 0), (0, 1, 0, 2), (0, 1, 1, 2), (1, 1, 0, 2), (2, 1, 0, 4), (0, 3, 0, 6), (0, 3, 3, 2), (1, 3, 2, 4)],
)
def test_as_written_auto_execute_costs_two_beside_anything_and_what_it_covers_costs_nothing(
    running, launching, covered, penalty
):
    in_use = {"running": running, "launching": launching, "covered": covered}
    assert calc("matrix.utility_penalty", **in_use, auto_execute=True, rulings=AS_WRITTEN)["penalty"] == penalty


@pytest.mark.parametrize(("net", "alongside", "target"), [(0, [], 6), (2, [], 6), (0, [2], 8), (2, [2], 6)])
def test_as_written_an_attack_beside_auto_execute_is_two_harder_in_the_tracker(net, alongside, target):
    run = Widget("matrix.run", rulings=AS_WRITTEN).press("Armor-4").overrule("Auto Execute-4", running=True, net=net)
    assert f"target {target}." in preview(run, ATTACK, alongside=alongside)


def test_each_auto_execute_covers_its_own_points():
    """Each has 5 points. The first covers the second, which covers Armor-4, and Attack-5 is left."""
    run = Widget("matrix.run").overrule("Auto Execute-4", running=True, net=1)
    run.overrule("Shield-3", utility="auto_execute", running=True, net=1)
    assert f"target {4 + 2}." in preview(run, ATTACK)


def test_intelligence_from_magic_adds_to_reaction_and_the_pool_but_not_to_movement():
    figures = calc("matrix.decker_figures", computer=6, quickness=4, intelligence=4, magic_intelligence=2)
    assert [figures[name] for name in ("reaction", "hacking_pool", "movement")] == [5, 11, 4]
    sheet = Widget("matrix.decker").do("new").fill(name="Kev", computer=6, quickness=4, magic_intelligence=2)
    assert "Hacking Pool 11 Initiative 5 + 1d6 Movement 4" in sheet.text
    run = Widget("matrix.run", saves=sheet.saves).act("Add a decker", decker=sheet.ui["save"]).tap(0, 4)
    assert "Pool 11 of 11 Moves 4 of 4" in run.press("Kev acts").text
    sheet.send().fill(magic_intelligence=4)
    assert "Pool 12 of 12 Moves 4 of 4" in run.send().press("Update Kev").text
