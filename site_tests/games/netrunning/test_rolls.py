from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc

D100 = range(1, 101)
MUST_SUCCEED = {"opposed_tests": "must_succeed"}


def grade(steep, difficulty, roll, **more):
    return calc("netrunning.skill_check", steep=steep, difficulty=difficulty, roll=roll, **more)["grade"]


@pytest.mark.parametrize(
    ("steep", "difficulty", "target", "grades"),
    [
        (46, "hard", 46, (4, 42, 49, 5)),
        (55, "easy", 165, (16, 83, 0, 1)),
        (17, "extreme", 1, (0, 1, 90, 9)),
        (0, "easy", 0, (0, 0, 90, 10)),
    ],
)
def test_each_grade_takes_its_run_of_the_die(steep, difficulty, target, grades):
    names = ("special_success", "success", "failure", "special_failure")
    rolled = [grade(steep, difficulty, roll) for roll in D100]
    assert rolled == list(Counter(dict(zip(names, grades, strict=True))).elements())
    values = calc("netrunning.skill_check", steep=steep, difficulty=difficulty)
    assert (values["target"], Fraction(values["chance"])) == (target, Fraction(sum(grades[:2]), 100))


@pytest.mark.parametrize(
    ("difficulty", "target"),
    [("easy", 135), ("moderate", 90), ("hard", 45), ("difficult", 22), ("very_difficult", 11), ("extreme", 4)],
)
def test_difficulty_multiplies_steep_and_rounds_down(difficulty, target):
    assert calc("netrunning.skill_check", steep=45, difficulty=difficulty)["target"] == target


@pytest.mark.parametrize(
    ("steep", "roll", "expected"),
    [(120, 95, "success"), (120, 96, "failure"), (10, 99, "failure"), (10, 100, "special_failure")],
)
def test_under_the_other_ruling_only_100_is_a_special_failure(steep, roll, expected):
    assert grade(steep, "hard", roll, rulings={"special_failures": "only_100"}) == expected


@pytest.mark.parametrize(("attacker", "defender"), [(80, 80), (45, 35), (30, 20), (130, 110), (0, 150), (200, 0)])
def test_opposed_odds_match_every_pair_of_rolls(attacker, defender):
    wins = [mine for mine, theirs in product(D100, D100) if attacker - mine > defender - theirs]
    made = [mine for mine in wins if mine <= min(attacker, 99)]
    for rulings, ways in (({}, wins), (MUST_SUCCEED, made)):
        values = calc("netrunning.opposed_test", attacker=attacker, defender=defender, rulings=rulings)
        assert Fraction(values["chance"]) == Fraction(len(ways), 10_000)


def test_equal_totals_favour_the_defender():
    assert calc("netrunning.opposed_test", attacker=80, defender=80)["chance"] == "99/200"
    tie = answer("netrunning.opposed_test", attacker=130, defender=110, attack_roll=70, defence_roll=50)
    assert tie["headline"] == "Defender wins"


@pytest.mark.parametrize(("rulings", "wins"), [({}, True), (MUST_SUCCEED, False)])
def test_when_both_miss_the_ruling_decides(rulings, wins):
    values = calc("netrunning.opposed_test", attacker=30, defender=20, attack_roll=60, defence_roll=90, rulings=rulings)
    assert values["attacker_wins"] is wins


def test_one_typed_die_gives_the_odds_that_remain():
    values = calc("netrunning.opposed_test", attacker=80, defender=80, attack_roll=30)
    assert (values["chance"], values["attacker_wins"]) == ("7/10", None)


def test_a_route_defends_with_five_times_its_security_levels():
    values = calc("netrunning.ldl_route", security_levels=[2, 2, 3], interface=45)
    assert (values["defender"], Fraction(values["chance"])) == (35, Fraction(5905, 10_000))


@pytest.mark.parametrize(
    ("route", "strength", "tracer", "runner", "target", "traces"),
    [([1, 2, 3, 3, 4, 2], 24, 50, 50, 150, 0), ([2, 2, 3], 12, 40, 55, 70, 28), ([], 12, 40, 40, 0, 100)],
)
def test_a_trace_must_reach_ten_times_the_route(route, strength, tracer, runner, target, traces):
    inputs = {"trace_values": route, "strength": strength, "system_knowledge": tracer, "runner_knowledge": runner}
    values = calc("netrunning.trace", **inputs)
    assert (values["target"], Fraction(values["chance"])) == (target, Fraction(traces, 100))
    traced = [calc("netrunning.trace", **inputs, roll=roll)["traced"] for roll in D100]
    assert traced == [False] * (100 - traces) + [True] * traces


def test_logging_off_is_easy():
    assert calc("netrunning.log_off", interface=25)["chance"] == "3/4"


@pytest.mark.parametrize(
    ("strength", "holder", "chance"), [(16, None, "2/5"), (40, None, "99/100"), (16, 16, "99/200")]
)
def test_a_controller_rolls_against_the_holder_or_alone(strength, holder, chance):
    assert calc("netrunning.control_remote", strength=strength, holder=holder)["chance"] == chance


def test_a_roll_for_a_holder_who_is_not_there_is_refused():
    with pytest.raises(Refused, match="not made here"):
        calc("netrunning.control_remote", holder_roll=40)


@pytest.mark.parametrize(
    ("spaces", "turns", "cts", "to_range"), [(5, 1, 1, 0), (16, 4, 2, 0), (20, 4, 2, 0), (21, 5, 2, 1)]
)
def test_you_move_five_spaces_a_turn_and_reach_twenty(spaces, turns, cts, to_range):
    assert calc("netrunning.movement", spaces=spaces) == {"turns": turns, "cts": cts, "turns_to_range": to_range}


@pytest.mark.parametrize(
    "tool",
    ["skill_check", "opposed_test", "ldl_route", "trace", "log_off", "control_remote", "initiative", "contest"],
)
def test_the_page_rolls_and_shows_its_dice_only_when_asked(tool):
    widget = Widget(f"netrunning.{tool}")
    assert widget.page.of_class("rb-bars")
    assert not widget.page.of_class("rb-die")
    assert widget.do("roll").page.of_class("rb-die")
