from fractions import Fraction
from itertools import product

import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc


def refused_field(tool, **inputs):
    with pytest.raises(Refused) as refusal:
        calc(tool, **inputs)
    return refusal.value.field


@pytest.mark.parametrize(
    ("target", "chance"),
    [(0, "5/6"), (2, "5/6"), (6, "1/6"), (7, "1/6"), (8, "5/36"), (12, "1/36"), (13, "1/36"), (14, "5/216")],
)
def test_one_dies_chance_follows_the_rules_of_one_and_six(target, chance):
    assert calc("matrix.success_test", dice=1, target=target, needed=1)["chance"] == chance


@pytest.mark.parametrize(("target", "shown"), [(4, "91.0%"), (6, "17.8%")])
def test_nine_dice_for_three_successes(target, shown):
    assert answer("matrix.success_test", dice=9, target=target, needed=3)["headline"] == f"{shown} for 3 or more"


@pytest.mark.parametrize(("target", "needed"), [(3, 2), (6, 1), (9, 1), (11, 2)])
def test_success_odds_match_every_roll_of_two_dice_and_their_rerolls(target, needed):
    totals = [first + second if first == 6 else first for first, second in product(range(1, 7), repeat=2)]
    passes = sum(sum(total >= target for total in roll) >= needed for roll in product(totals, repeat=2))
    assert Fraction(calc("matrix.success_test", dice=2, target=target, needed=needed)["chance"]) == Fraction(
        passes, 36**2
    )


def test_your_own_dice_are_read_one_by_one():
    values = calc("matrix.success_test", dice=4, target=8, needed=2, faces=[1, 5, 8, 14])
    assert (values["successes"], values["passed"]) == (2, True)


def test_all_ones_is_a_mishap():
    assert "mishap" in answer("matrix.success_test", dice=3, faces=[1, 1, 1])["text"]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"faces": [4, 4]}, "faces"),
        ({"faces": [6, 2, 3], "target": 8}, "faces"),
        ({"successes": 4}, "successes"),
        ({"successes": 1, "faces": [4, 2, 3]}, "successes"),
    ],
)
def test_dice_that_cannot_have_been_rolled_are_refused(typed, field):
    assert refused_field("matrix.success_test", dice=3, **typed) == field


def test_the_page_shows_each_die_that_it_rolls_and_counts_them():
    widget = Widget("matrix.success_test", dice=12, target=4).do("roll")
    faces = [int(die.children[-1].text) for die in widget.page.of_class("rb-die")]
    assert len(faces) == 12
    assert widget.headline.split()[0] == str(sum(face >= 4 for face in faces))


def test_a_six_is_shown_rolled_again_only_when_the_target_is_above_six():
    def shown(target):
        dice = Widget("matrix.success_test", dice=2, target=target, faces=[9, 3]).page.of_class("rb-die")
        return [die.children[-1].text for die in dice]

    assert (shown(6), shown(7)) == (["6", "3"], ["9", "3"])


def test_a_long_chart_gathers_its_slivers():
    text = Widget("matrix.success_test", dice=20, target=4).text
    assert "3 successes or less" in text
    assert "17 successes or more" in text


@pytest.mark.parametrize(
    ("successes", "reading", "runs", "net"),
    [
        (6, "meet", True, 2),
        (4, "meet", True, 0),
        (3, "meet", False, 0),
        (4, "exceed", False, 0),
        (6, "exceed", True, 2),
    ],
)
def test_a_red_node_takes_four_successes(successes, reading, runs, net):
    values = calc(
        "matrix.execution_test", rating=6, colour="red", successes=successes, rulings={"beating_security": reading}
    )
    assert (values["runs"], values["net"]) == (runs, net)


def test_an_execution_test_adds_up_its_modifiers():
    values = calc(
        "matrix.execution_test", rating=4, pool=2, system_rating=5, running=2, wound_boxes=6, smoke=1, modifier=-2
    )
    assert (values["dice"], values["target"]) == (6, 5 + 4 + 3 + 1 - 2)


def test_pool_dice_on_an_execution_test_follow_the_ruling():
    assert refused_field("matrix.execution_test", rating=4, pool=5) == "pool"
    assert calc("matrix.execution_test", rating=4, pool=5, rulings={"execution_pool": "unlimited"})["dice"] == 9
    barred = {"execution_pool": "not_defensive"}
    assert calc("matrix.execution_test", rating=4, pool=4, rulings=barred)["dice"] == 8
    assert refused_field("matrix.defence", pool=1, rulings=barred) == "pool"
    assert refused_field("matrix.execution_test", utility="cloak", pool=1, rulings=barred) == "pool"
    assert calc("matrix.defence", rating=1, pool=1, system_rating=4)["chance"] == "1/4"


@pytest.mark.parametrize(
    ("running", "launching", "once", "launch_on_top", "running_only"),
    [
        (0, 0, 0, 0, 0),
        (0, 1, 0, 0, 0),
        (1, 0, 0, 0, 0),
        (1, 1, 2, 2, 0),
        (3, 0, 4, 4, 4),
        (0, 2, 2, 4, 2),
        (2, 2, 6, 8, 4),
    ],
)
def test_each_utility_after_the_first_costs_two(running, launching, once, launch_on_top, running_only):
    expected = {"once": once, "launch_on_top": launch_on_top, "running_only": running_only}
    for reading, penalty in expected.items():
        rulings = {"counting_utilities": reading}
        assert (
            calc("matrix.utility_penalty", running=running, launching=launching, rulings=rulings)["penalty"] == penalty
        )


@pytest.mark.parametrize(("running", "covered", "penalty"), [(0, 0, 0), (3, 3, 2), (3, 2, 2), (3, 1, 4), (3, 0, 6)])
def test_auto_execute_hides_others_but_not_itself(running, covered, penalty):
    assert calc("matrix.utility_penalty", running=running, auto_execute=True, covered=covered)["penalty"] == penalty


def test_cover_needs_auto_execute_and_something_to_cover():
    assert refused_field("matrix.utility_penalty", running=2, covered=1) == "covered"
    assert refused_field("matrix.utility_penalty", running=2, auto_execute=True, covered=3) == "covered"


def test_phuls_auto_execute_controls_five_points():
    values = calc(
        "matrix.auto_execute", rating=4, colour="blue", system_rating=3, successes=2, mpcp=5, others=[4, 3, 2]
    )
    assert (values["capacity"], values["covered"]) == (5, 2)


@pytest.mark.parametrize(("successes", "capacity", "fits"), [(0, 0, False), (1, 6, False), (2, 12, True)])
def test_a_frame_counts_every_success(successes, capacity, fits):
    values = calc("matrix.frame", rating=2, mpcp=6, armor=4, cloak=3, others=[4], successes=successes)
    assert values == {"capacity": capacity, "fits": fits, "chance": "1/4"}


@pytest.mark.parametrize(("rating", "net", "bonuses"), [(5, 3, [3, 3, 3, 2, 1, 0]), (3, 5, [3, 2, 1, 0, 0])])
def test_a_defences_bonus_falls_only_when_its_rating_sinks_below_it(rating, net, bonuses):
    for hits, bonus in enumerate(bonuses):
        values = calc("matrix.defence", rating=rating, pool=3, successes=net + 1, hits=hits)
        assert (values["bonus"], values["rating"]) == (bonus, max(rating - hits, 0))


@pytest.mark.parametrize(("reading", "track"), [("net", "+2 +1 +0"), ("literal", "+3 +2 +1 +0")])
def test_smoke_thins_by_one_each_turn(reading, track):
    widget = Widget("matrix.smoke", rating=7, colour="green", successes=7, rulings={"smoke_clouds": reading})
    assert widget.page.of_class("rb-track")[0].text == track


def test_smoke_that_fails_leaves_no_cloud_under_either_reading():
    assert calc("matrix.smoke", colour="red", successes=3, rulings={"smoke_clouds": "literal"})["penalty"] == 0


@pytest.mark.parametrize(
    ("rulings", "target", "hidden"),
    [({}, 5, False), ({"sleaze_target": "system_rating"}, 8, False), ({"sleaze_success": "runs"}, 5, True)],
)
def test_sleaze_on_the_third_turn(rulings, target, hidden):
    values = calc(
        "matrix.sleaze",
        target_rating=3,
        system_rating=6,
        colour="orange",
        earlier_turns=2,
        successes=3,
        rulings=rulings,
    )
    assert (values["target"], values["hidden"]) == (target, hidden)


@pytest.mark.parametrize(("resisted", "misled"), [(2, False), (1, True)])
def test_trace_wins_a_tie_with_relocate(resisted, misled):
    assert calc("matrix.relocate", colour="green", successes=4, resisted=resisted)["misled"] is misled


def test_relocate_odds_match_every_roll():
    wins = sum(
        sum(die >= 2 for die in roll[:3]) - 1 > sum(die >= 5 for die in roll[3:])
        for roll in product(range(1, 7), repeat=5)
    )
    chance = calc("matrix.relocate", rating=2, pool=1, trace_rating=2, masking=5, colour="blue")["chance"]
    assert Fraction(chance) == Fraction(wins, 6**5)


def test_a_defence_that_is_worn_away_has_no_chance_of_a_bonus():
    values = answer("matrix.defence", rating=4, hits=4)["values"]
    assert (values["rating"], values["chance"]) == (0, "0")
