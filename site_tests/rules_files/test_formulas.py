"""The formula language. Odds are checked against every way that the dice can fall."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.declared.throws import Throws
from rules_core.dice import parse
from rules_core.formulas.checking import Scope
from rules_core.formulas.evaluating import Evaluator
from rules_core.formulas.formula import Formula
from site_tests.support.drivers import Refused, Widget, answer, calc

RULES = ["", "kh1", "dl1", "KL2"]
JOINS = ["{} + {}", "{}−{}", "({}) x {}", "-max({}, {})", "min({},{})*2", "{} + 3d6r1ro2>=5 - {}"]
POOLS = st.builds("{}d{}{}".format, st.integers(2, 4), st.sampled_from([3, 4, 6]), st.sampled_from(RULES))
NOTATIONS = st.recursive(
    POOLS,
    lambda parts: st.builds(str.format, st.sampled_from(JOINS), parts, parts | st.sampled_from(["3", "dF"])),
    max_leaves=3,
)
TABLES = """
tables:
  reach: {1-4: 5, 5-9: 10, 10+: 30}
  weapons: {Long knife: {damage: d6, weight: 1}, Maul: {damage: 2d6, weight: 4}}
  omens: [Crow, Owl]
"""


def calculator(**keys):
    return f"{TABLES}calculators:\n  it: {json.dumps(keys)}\n"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 × 3 − 4", 3),
        ("2x3 - -1", 7),
        ("1,200 / 7 * 7", 1200),
        ("0.1 + 0.2", "3/10"),
        ("round(5 / 2) * 10 + round(7 / 2)", 34),
        ("round(-5 / 2)", -3),
        ("floor(-1 / 2) + ceil(1 / 3) * 10 + abs(-300)", 309),
        ("mod(-1, 4)", 3),
        ("max(1,200)", 200),
        ("if(N > 3, 1, N > 2, 2, 3)", 2),
        ("if(n = 3, 5, 1 / 0)", 5),
        ("n >= 3 and not n <> 3 or false", True),
        ("(n > 1) + (n > 2) + (n > 3)", 2),
        ("lookup(reach, n * 3) + lookup(reach, 99)", 40),
        ("lookup(weapons, 'long knife').weight", 1),
        ("sum(weapons.weight) + sum(weapons, weight * n)", 20),
        ("count(weapons) * 10 + count(weapons, weight > n)", 21),
        ("highest(weapons.weight)", 4),
        ("first(where(weapons, weight > 1))", "Maul"),
        ("has(omens, 'owl')", True),
        ("lookup(monsters, 'Wolf').hp + lookup(lookup(monsters, 'rat'), 'might')", 15),
        ("ground = 'Packed earth' and ground == 'packed_earth'", True),
        ("ground * 2", 14),
        ("dice_in('Bite (2d1 + 3), or 1d6 fire') * 10 + dice_only('2d1+3 + d1')", 53),
        ("number_beside('14 HP, 2 Armor, axe (d12)', 'armor') + number_beside('Deals d4 STR', 'STR')", 2),
        ("number_beside('**AC** 15 **HP:** 1,200 (9d8) CR 1/4', 'HP') * number_beside('AC 15 CR 1/4', 'CR')", 300),
        ("=-2 ^ n * 10 + 4 ^ (-1)", "-319/4"),
        ("(-1) ^ 1001 + 1 ^ 999999999", 0),
        ("and(n > 1, n > 2, n > 3) + 2 * or(false, false, n)", 2),
        ("sides(lookup(weapons, 'Long knife').damage) + sides(n)", 9),
    ],
)
def test_arithmetic_is_exact_and_names_are_looked_up(declare, formula, value):
    inputs = {"n": {"min": 3, "max": 3}, "ground": {"choices": {"Packed earth": 7}}}
    declare(calculator(inputs=inputs, steps={"result": formula}))
    assert calc("burrow.it", seed=1) == {"result": value}


def by_brute_force(sides, read, count):
    ways = Counter(read(*faces) for faces in product(*(range(1, each + 1) for each in sides)))
    return [str(Fraction(ways[place], ways.total())) for place in range(count)]


@pytest.mark.parametrize(
    ("keys", "sides", "read"),
    [
        ({"roll": "2d6 + n", "outcomes": ["10+", "7-9", "6-"]}, [6, 6], lambda a, b: (a + b < 7) + (a + b < 4)),
        (
            {
                "roll": "(n + 1)d6",
                "outcomes": ["count(roll, 6) >= 2", "highest(roll) = 6", "highest(roll) > 3", "else"],
            },
            [6] * 4,
            lambda *dice: 0 if dice.count(6) > 1 else 1 if 6 in dice else 2 if max(dice) > 3 else 3,
        ),
        (
            {"roll": "if(n = 3, 2d6kl1, n d6)", "outcomes": ["count(roll, 6) > 1", "highest(roll) >= 4", "else"]},
            [6, 6],
            lambda a, b: 1 if min(a, b) > 3 else 2,
        ),
        (
            {"steps": {"pool": "4d8", "net": "count(pool, n + 3, 8) - count(pool, 1)"}, "outcomes": ["1+", "0", "<0"]},
            [8] * 4,
            lambda *dice: 0 if (net := sum(d > 5 for d in dice) - dice.count(1)) > 0 else 2 if net else 1,
        ),
        (
            {"roll": "3d4", "outcomes": ["matches(roll) = 3", "lowest(roll) * 2 + 5 > roll", "else"]},
            [4] * 3,
            lambda *dice: 0 if len({*dice}) == 1 else 1 if min(dice) * 2 + 5 > sum(dice) else 2,
        ),
        (
            {"steps": {"one": "d6", "twice": "one - one + d4 / 2"}, "outcomes": ["twice > 1", "else"]},
            [6, 4],
            lambda _, b: int(b <= 2),
        ),
        (
            {
                "steps": {"hit": "d8", "harm": "if(hit = 8, 2d4, hit > n, lookup(weapons, 'Long knife').damage, 0)"},
                "outcomes": ["5+", "1-4", "0"],
            },
            [8, 4, 4, 6],
            lambda hit, a, b, knife: 2 if hit < 4 else int((a + b if hit == 8 else knife) < 5),
        ),
        *(
            ({"steps": {"roll": "3d6", "some": count}, "outcomes": ["2+", "1-"]}, [6] * 3, read)
            for count, read in (
                ("count(roll >= 5)", lambda *d: int(sum(e >= 5 for e in d) < 2)),
                ("count(3d6>=5)", lambda *d: int(sum(e >= 5 for e in d) < 2)),
                ("count(roll > n)", lambda *d: int(sum(e > 3 for e in d) < 2)),
                ("count(roll < n)", lambda *d: int(sum(e < 3 for e in d) < 2)),
                ("count(roll = 1)", lambda *d: int(d.count(1) < 2)),
                ("hits(roll, 5)", lambda *d: int(sum(e >= 5 for e in d) < 2)),
            )
        ),
        (
            {"roll": "2d6", "outcomes": ["12+", "10+", "7+", "6-"]},
            [6, 6],
            lambda a, b: (a + b < 12) + (a + b < 10) + (a + b < 7),
        ),
        ({"roll": "d20", "outcomes": ["<= n * 4", "else"]}, [20], lambda a: int(a > 12)),
        ({"roll": "(d3)d4", "outcomes": ["6+", "5-"]}, [3, 4, 4, 4], lambda n, *dice: int(sum(dice[:n]) < 6)),
        ({"roll": "3d(n * 2)kh(n - 1)", "outcomes": ["9+", "8-"]}, [6] * 3, lambda *d: int(sum(d) - min(d) < 9)),
        ({"roll": "4d6>=(n + 2)", "outcomes": ["2+", "1-"]}, [6] * 4, lambda *d: int(sum(e > 4 for e in d) < 2)),
        ({"steps": {"made": "2d6 >= 8"}, "outcomes": ["made", "else"]}, [6, 6], lambda a, b: int(a + b < 8)),
        (
            {"steps": {"it": "pick(weapons).damage"}, "outcomes": ["7+", "6-"]},
            [2, 6, 6],
            lambda w, a, b: int(w == 1 or a + b < 7),
        ),
    ],
)
def test_chances_agree_with_brute_force(declare, keys, sides, read):
    outcomes = {key: f"Outcome {place}" for place, key in enumerate(keys["outcomes"])}
    declare(calculator(**{**keys, "inputs": {"n": {"min": 3, "max": 3}}, "outcomes": outcomes}))
    assert calc("burrow.it")["chances"] == by_brute_force(sides, read, len(outcomes))


def test_an_exploding_die_has_exact_odds_however_far_the_target(declare):
    inputs = {"target": {"min": 1, "max": 601, "default": 601}}
    declare(calculator(inputs=inputs, roll="d6!", outcomes={"roll >= target": "Made", "else": "Missed"}))
    assert calc("burrow.it")["chance"] == str(Fraction(1, 6**100))


def test_each_throw_of_an_exploding_die_can_be_a_hit(declare):
    declare(calculator(steps={"pool": "2d4!", "made": "hits(pool, 3)"}, outcomes={"3+": "A", "1-2": "B", "0": "C"}))

    def hits(*throws):
        """Three throws of a die are enough to tell whether it has three hits."""
        last = next((place for place, face in enumerate(throws) if face < 4), 2)
        return sum(face >= 3 for face in throws[: last + 1])

    def read(*throws):
        return {0: 2, 1: 1, 2: 1}.get(hits(*throws[:3]) + hits(*throws[3:]), 0)

    values = calc("burrow.it", pool=(11, 5))
    assert (values["made"], values["chances"]) == (4, by_brute_force([4] * 6, read, 3))


def test_a_die_that_is_chosen_can_explode(declare):
    declare(calculator(inputs={"die": ["d4", "d8"]}, roll="max(die!, d6!)", outcomes={"10+": "A", "9-": "B"}))
    # A d8 reaches 10 on an 8 and then 2 or more, and a d6 on a 6 and then 4 or more.
    assert calc("burrow.it", die="d8")["chance"] == str(1 - (1 - Fraction(7, 64)) * (1 - Fraction(3, 36)))


@settings(max_examples=60)
@given(NOTATIONS)
def test_any_notation_is_a_formula_with_the_same_odds(notation):
    evaluator = Evaluator(Throws({}, {}, None, odds=True))
    odds = evaluator.spread(Formula(notation, "", Scope(None)).run(evaluator.value, {}))
    wanted = parse(notation).odds()
    assert {each: odds[each] for each in odds} == {each: wanted[each] for each in wanted}


def test_real_dice_are_typed_as_a_total_or_one_by_one(declare):
    declare(calculator(roll="2d6 + 1", outcomes={"10+": "Opens", "7-9": "Loudly", "6-": "Holds"}))
    assert answer("burrow.it")["headline"] == "27.8%: Opens"
    assert [calc("burrow.it", roll=dice)["outcome"] for dice in (9, (2, 4), 5)] == ["Opens", "Loudly", "Holds"]
    for dice, cause in (((7, 1), "cannot show 7"), (1, "cannot total 1"), ((1, 2, 3), "Type all 2 dice")):
        with pytest.raises(Refused, match=cause):
            calc("burrow.it", roll=dice)


def test_dice_that_are_read_by_their_faces_need_each_one(declare):
    declare(calculator(roll="3d10", outcomes={"highest(roll) = 10": "Top", "else": "Less"}))
    assert calc("burrow.it", roll=(0, 2, 3)) | {"chance": 0, "chances": 0} == {
        "outcome": "Top",
        "roll": 15,
        "chance": 0,
        "chances": 0,
    }
    with pytest.raises(Refused, match="Type all 3 dice"):
        calc("burrow.it", roll=15)


def test_a_later_roll_is_made_only_when_it_is_needed_and_the_odds_count_those_typed(declare):
    steps = {"hit": "d20", "harm": "if(hit > 10, d4, 0)"}
    declare(calculator(steps=steps, outcomes={"3+": "Hard", "2-": "Soft"}))
    widget = Widget("burrow.it")
    assert widget.headline == "25.0%: Hard"
    assert widget.fill(hit=15).headline == "50.0%: Hard"
    assert widget.fill(harm=4).headline == "Hard"
    assert widget.fill(hit=2).headline == "Soft"
    assert Widget("burrow.it").follow(widget.fill(hit=11).link).headline == "Hard"


def test_like_dice_in_different_branches_share_one_box(declare):
    declare(calculator(steps={"hit": "d20", "harm": "if(hit = 20, d6 + d6, hit > 10, d6, 0)"}))
    boxes = [each.attrs["name"] for each in Widget("burrow.it").page.having("name")]
    assert boxes == ["hit", "harm", "harm_2"]
    assert [calc("burrow.it", hit=hit, harm=4, harm_2=1)["harm"] for hit in (20, 11, 3)] == [5, 4, 0]


def test_the_working_shows_each_step_with_its_numbers(declare):
    inputs = {"metres": {"min": 1, "max": 60, "default": 9}, "roped": False}
    steps = {"wounds": "if(roped, max(dice - 2, 0), dice)", "dice": "min(ceil(metres / 3), 10)"}
    declare(calculator(inputs=inputs, steps=steps, answer="{wounds} wounds"))
    lines = ["It", "1 wounds", "Dice: 3 (min(ceil(9 / 3), 10))", "Wounds: 1 (max(3 - 2, 0))"]
    assert answer("burrow.it", roped=True)["text"].splitlines() == lines


def test_the_working_counts_a_switch_as_one_or_nothing(declare):
    declare(calculator(inputs={"push": True, "aid": False}, steps={"dice": "2 + (push or aid) + aid"}))
    assert "Dice: 3 (2 + 1 + 0)" in answer("burrow.it")["text"]


def test_a_ruling_switches_a_formula_and_is_named_when_it_matters(declare):
    declare("""
        rulings:
          halves:
            question: Do halves round up?
            readings: {up: Round up, down: {label: Round down, as_written: true}}
        calculators:
          it:
            inputs: {n: 3}
            steps: {half: "if(halves = 'up', ceil(n / 2), floor(n / 2))"}
        """)
    down = {"halves": "down"}
    assert [calc("burrow.it")["half"], calc("burrow.it", rulings=down)["half"]] == [2, 1]
    assert answer("burrow.it", rulings=down)["rulings"] == down


def test_an_input_can_wait_on_another_and_inputs_can_be_refused(declare):
    inputs = {"armed": False, "class": {"default": 2, "when": "armed"}, "people": {"min": 0, "max": 9, "default": 2}}
    declare(calculator(inputs=inputs, refuse={"people = 0": "Someone must share."}, steps={"each": "class / people"}))
    widget = Widget("burrow.it")
    assert "Class" not in widget.text
    assert widget.fill({"armed": True, "class": 3}).headline == "1.5"
    assert "Someone must share." in widget.fill(people=0).text


def test_a_page_table_is_rolled_or_looked_up(declare):
    page = """
        ## Sky

        | d4 | Sky |
        |---|---|
        | 1-3 | Rain |
        | 4 | Sun |

        ## Pay

        | Rank | Years | Pence | Hat |
        |---|---|---|---|
        | Cook | 0-2 | 1,200 | Paper |
        | Cook | 3+ | 1,500 | Linen |
        """
    steps = {"pay": "lookup([[Pay]], 'cook', 4) + 1", "hat": "lookup([[Pay]], 'cook', 1).hat", "sky": "[[Sky]]"}
    declare(calculator(steps=steps, outcomes={"sky = 'rain'": "Wet", "else": "Dry"}), {"docs/index.md": page})
    values = calc("burrow.it", sky=4)
    assert [values[name] for name in ("pay", "hat", "sky", "chances")] == [1501, "Paper", "Sun", ["3/4", "1/4"]]


def test_a_roll_too_costly_for_odds_can_still_be_thrown(declare):
    declare(calculator(steps={"a": "d1000", "b": "d1000", "c": "mod(a * b, a + b)"}, outcomes={"9+": "A", "8-": "B"}))
    assert "past the limit on work" in answer("burrow.it")["detail"]
    assert calc("burrow.it", a=3, b=4)["outcome"] == "B"


def test_an_input_that_starts_with_a_fraction_takes_any(declare):
    declare(calculator(inputs={"miles": 2.5}, steps={"hours": "miles / 3"}))
    assert [calc("burrow.it")["hours"], calc("burrow.it", miles="1½")["hours"]] == ["5/6", "1/2"]


def test_a_reader_who_meets_a_division_by_zero_is_told_so(declare):
    declare(calculator(inputs={"n": 2}, steps={"share": "10 / n"}))
    assert "“10 / n” has no answer. It divides by zero." in Widget("burrow.it", n=0).text
