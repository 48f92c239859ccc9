import pytest

from rules_core.games.netrunning.data.checks import Grade
from rules_core.games.netrunning.data.hardware import Stat
from rules_core.games.netrunning.rules.decks import Deck, work_check, work_on
from site_tests.support.drivers import Refused, answer, calc

PASS, FAIL = (Grade.SUCCESS,), (Grade.FAILURE,)
SHOP, WORKSHOP, FORTRESS = "netrunning.deck_shop", "netrunning.deck_workshop", "netrunning.fortress"


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, (0, 10, 10, 8)),
        ({"more_memory": 1}, (500, 11, 10, 8)),
        ({"less_speed": 1}, (1000, 10, 9, 8)),
        ({"more_wall": 1}, (250, 10, 10, 9)),
        ({"more_memory": 10, "less_speed": 10, "more_wall": 32}, (23_000, 20, 0, 40)),
        ({"more_memory": 10, "memory": 25, "memory_fitted": 15}, (5000, 35, 10, 8)),
    ],
)
def test_a_shop_charges_by_the_point(inputs, expected):
    assert calc(SHOP, **inputs) == dict(zip(("cost", "memory", "speed", "wall"), expected, strict=True))


@pytest.mark.parametrize(("stat", "interval"), [("memory", 5), ("speed", 2), ("wall", 8)])
def test_home_work_gets_harder_until_it_is_extreme(stat, interval):
    counts = (0, interval - 1, interval, 2 * interval, 3 * interval, 4 * interval, 9 * interval)
    ladder = [calc(WORKSHOP, stat=stat, **{f"{stat}_checks": count})["difficulty"] for count in counts]
    assert ladder == ["moderate", "moderate", "hard", "difficult", "very_difficult", "extreme", "extreme"]


@pytest.mark.parametrize(
    ("stat", "roll", "dice", "value", "cost"),
    [
        ("memory", 1, None, 12, 100),
        ("memory", 50, None, 11, 100),
        ("memory", 90, None, 10, 100),
        ("memory", 100, 7, 3, 100),
        ("memory", 100, None, None, 100),
        ("speed", 1, None, 8, 200),
        ("speed", 50, None, 9, 200),
        ("speed", 100, None, 11, 200),
        ("wall", 1, 12, 20, 60),
        ("wall", 50, None, 9, 60),
        ("wall", 100, 12, 0, 60),
    ],
)
def test_each_grade_of_home_work_changes_a_standard_deck(stat, roll, dice, value, cost):
    values = calc(WORKSHOP, stat=stat, cyberdeck_design=40, roll=roll, special_roll=dice)
    assert (values["value"], values["cost"]) == (value, cost)


@pytest.mark.parametrize(
    ("stat", "start", "results", "ladder", "cost", "end"),
    [
        (
            Stat.SPEED,
            Deck(),
            [FAIL, PASS, PASS, (Grade.SPECIAL_SUCCESS,), FAIL],
            "Moderate Moderate Hard Hard Moderate",
            1000,
            Deck(speed=6, speed_checks=1),
        ),
        (
            Stat.MEMORY,
            Deck(),
            [*[PASS] * 5, (Grade.SPECIAL_FAILURE, 7)],
            "Moderate Moderate Moderate Moderate Moderate Hard",
            600,
            Deck(memory=8, memory_checks=6, locked=(Stat.MEMORY,), memory_fitted=5),
        ),
        (Stat.WALL, Deck(wall=75), [(Grade.SPECIAL_SUCCESS, 11)], "Moderate", 60, Deck(wall=80)),
        (Stat.SPEED, Deck(speed=-9), [(Grade.SPECIAL_SUCCESS,)], "Moderate", 200, Deck(speed=-10)),
    ],
)
def test_a_run_of_home_checks(stat, start, results, ladder, cost, end):
    deck, spent, faced = start, 0, []
    for result in results:
        faced.append(work_check(deck, stat, 40).difficulty.label)
        deck, price = work_on(deck, stat, *result)
        spent += price
    assert (" ".join(faced), spent, deck) == (ladder, cost, end)


@pytest.mark.parametrize(
    ("cpus", "m_trait", "ai", "actions", "wall", "skills", "memory", "cost"),
    [
        (1, 30, False, 1, 4, 5, 40, 10_000),
        (2, 60, False, 1, 8, 5, 80, 20_000),
        (3, 90, False, 2, 12, 5, 120, 30_000),
        (4, 120, True, 2, 16, 10, 160, 40_000),
        (7, 210, True, 4, 28, 15, 280, 70_000),
        (8, 240, True, 4, 32, 20, 320, 90_000),
        (9, 270, True, 5, 36, 20, 360, 130_000),
        (10, 300, True, 5, 40, 25, 400, 210_000),
    ],
)
def test_cpus_decide_a_fortress(cpus, m_trait, ai, actions, wall, skills, memory, cost):
    expected = {"m_trait": m_trait, "ai": ai, "actions": actions, "wall": wall, "skills": skills, "memory": memory}
    assert calc(FORTRESS, cpus=cpus) == expected | {"gates": cpus, "cpu_cost": cost, "cost": cost}


@pytest.mark.parametrize(("reading", "cost"), [("doubling", 210_000), ("rising", 160_000), ("flat", 130_000)])
def test_the_cpu_ruling_reaches_the_calculator_and_the_table(reading, cost):
    rulings = {"cpu_prices": reading}
    assert calc(FORTRESS, cpus=10, rulings=rulings)["cpu_cost"] == cost
    assert answer("netrunning.fortress_table", rulings=rulings)["text"].count(f"{cost:,}") == 1


@pytest.mark.parametrize(
    ("extras", "cost"),
    [
        ({"wall_added": 4, "gates": [12, 8, 8, 8, 8]}, 44_000),
        ({"skill_points": 30}, 40_300),
        ({"cpu_price": 5000}, 20_000),
        ({"wall_added": 64, "gates": [80]}, 40_000 + 24 * 250 + 32 * 250),
    ],
)
def test_a_fortress_pays_for_what_a_shop_fits(extras, cost):
    assert calc(FORTRESS, cpus=4, **extras)["cost"] == cost


@pytest.mark.parametrize(
    ("cpus", "bonus", "steep", "best"),
    [(2, 10, 30, (50, 60, 300)), (6, 30, 50, (100, 130, 800)), (1, 25, 30, (20, 30, 0))],
)
def test_a_system_skill_stops_at_base_100_or_the_m_trait(cpus, bonus, steep, best):
    values = calc("netrunning.system_skill", cpus=cpus, bonus=bonus)
    assert (values["steep"], (values["best_base"], values["best_steep"], values["best_cost"])) == (steep, best)


@pytest.mark.parametrize(
    ("tool", "inputs", "field"),
    [
        (SHOP, {"more_memory": 11}, "more_memory"),
        (SHOP, {"more_memory": 1, "memory_bought": 10}, "more_memory"),
        (SHOP, {"more_memory": 1, "memory": 20}, "more_memory"),
        (SHOP, {"less_speed": 11}, "less_speed"),
        (SHOP, {"less_speed": 1, "speed": -2}, "less_speed"),
        (SHOP, {"more_wall": 33}, "more_wall"),
        (SHOP, {"more_wall": 1, "locked": "wall"}, "more_wall"),
        (WORKSHOP, {"stat": "memory", "locked": "memory"}, "stat"),
        (WORKSHOP, {"stat": "speed", "speed": -10}, "stat"),
        (WORKSHOP, {"stat": "wall", "wall": 80}, "stat"),
        (WORKSHOP, {"stat": "memory", "roll": 100, "special_roll": 11}, "special_roll"),
        (FORTRESS, {"cpus": 11}, "cpus"),
        (FORTRESS, {"cpus": 10, "wall_added": 41}, "wall_added"),
        (FORTRESS, {"cpus": 1, "skill_points": 51}, "skill_points"),
        ("netrunning.system_skill", {"cpus": 2, "bonus": 10, "bought": 31}, "bought"),
        ("netrunning.system_skill", {"cpus": 6, "bought": 81}, "bought"),
    ],
)
def test_hardware_against_the_rules_is_refused(tool, inputs, field):
    with pytest.raises(Refused) as refusal:
        calc(tool, **inputs)
    assert refusal.value.field == field
