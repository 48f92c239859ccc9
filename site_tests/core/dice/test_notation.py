"""Notation and expressions, against brute force, icepool and sums worked by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product
from operator import add, mul, sub

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core import Check, Roll, RuleError, Verdict, percents
from rules_core.dice import Die, Roller, highest, parse
from rules_core.dice.expressions import Number
from rules_core.dice.notation import parse_named
from site_tests.core.dice.test_dice import chi_squared, from_icepool, table
from site_tests.support.notations import notations

OPERATORS = {"+": add, "-": sub, "*": mul, "max": max, "min": min}


def one_die(sides, reroll, explodes, depth):
    """Each total's chance, following explosions only so deep. The rest of the chance is left out."""
    chances = Counter()
    for first, second in product(range(1, sides + 1), repeat=2):
        if reroll != "r1" or 1 not in (first, second):
            chances[second if reroll == "ro1" and first == 1 else first] += 1
    chances = {face: Fraction(ways, chances.total()) for face, ways in chances.items()}
    if not explodes:
        return chances
    again = chances.pop(sides)
    return {n * sides + face: chance * again**n for n in range(depth) for face, chance in chances.items()}


def brute_force(tree, depth=0):
    chances = Counter()
    if isinstance(tree, int):
        return {tree: 1}
    if tree[0] in OPERATORS:
        for (a, p), (b, q) in product(brute_force(tree[1], depth).items(), brute_force(tree[2], depth).items()):
            chances[OPERATORS[tree[0]](a, b)] += p * q
        return chances
    count, sides, reroll, explodes, keep, target = tree
    die = one_die(sides, reroll, explodes, depth)
    die = {face: float(chance) for face, chance in die.items()} if depth else die
    kept = {"": slice(None), "kh1": slice(-1, None), "kl1": slice(1), "dl1": slice(1, None), "dh1": slice(-1)}[keep]
    for throw in product(die, repeat=count):
        faces, chance = sorted(throw)[kept], 1
        for face in throw:
            chance *= die[face]
        chances[sum(face >= target for face in faces) if target else sum(faces)] += chance
    return chances


@settings(max_examples=200)
@given(notations(explode=False), st.integers(-20, 40))
def test_odds_match_brute_force(written, target):
    notation, tree = written
    expected, roll = brute_force(tree), parse(notation)
    assert table(roll.odds()) == expected
    assert roll.at_least(target) == sum(chance for total, chance in expected.items() if total >= target)
    assert roll.mean() == sum(total * chance for total, chance in expected.items())
    assert Roller(target).throw(roll).total in expected


@settings(max_examples=150)
@given(notations(explode=True, most_dice=2, operators=("+", "-", "max", "min"), leaves=2), st.integers(-15, 25))
def test_exploding_odds_match_a_brute_force_that_goes_deep(written, target):
    notation, tree = written
    expected, roll = brute_force(tree, depth=24), parse(notation)
    left_out = 1 - sum(expected.values())
    found = sum(chance for total, chance in expected.items() if total >= target)
    assert found - 1e-12 <= roll.at_least(target) <= found + left_out + 1e-12
    assert roll.mean() == pytest.approx(
        sum(total * chance for total, chance in expected.items()), abs=1e-9 + 500 * left_out
    )


@pytest.mark.parametrize(
    ("notation", "tree"),
    [
        ("d4! * d3!", ("*", (1, 4, "", True, "", 0), (1, 3, "", True, "", 0))),
        ("3d4!dl1 - d6!", ("-", (3, 4, "", True, "dl1", 0), (1, 6, "", True, "", 0))),
        ("d6! - 3d4!dh1", ("-", (1, 6, "", True, "", 0), (3, 4, "", True, "dh1", 0))),
        ("2 * d4! - 3 * d6!", ("-", ("*", 2, (1, 4, "", True, "", 0)), ("*", 3, (1, 6, "", True, "", 0)))),
        (
            "max(d8!, d6!) - d4!",
            ("-", ("max", (1, 8, "", True, "", 0), (1, 6, "", True, "", 0)), (1, 4, "", True, "", 0)),
        ),
        ("d4! - max(d4!, 40)", ("-", (1, 4, "", True, "", 0), ("max", (1, 4, "", True, "", 0), 40))),
        ("(d4! - d4!) * d4", ("*", ("-", (1, 4, "", True, "", 0), (1, 4, "", True, "", 0)), (1, 4, "", False, "", 0))),
    ],
)
def test_dice_that_explode_against_each_other_do_too(notation, tree):
    expected = brute_force(tree, depth=24)
    for target in (-45, -7, 0, 1, 9, 30):
        found = sum(chance for total, chance in expected.items() if total >= target)
        assert parse(notation).at_least(target) == pytest.approx(found, abs=1e-10)


@pytest.mark.parametrize(
    ("notation", "target", "chance"),
    [
        ("d6!", 8, "5/36"),
        ("d6! + 1", 602, f"1/{6**100}"),
        # A tie is 5/36 + 5/36² + … = 1/7, and each side wins half of the rest.
        ("d6! - d6!", 1, "3/7"),
        ("1d66", 61, "1/6"),
        ("d666", 666, "1/216"),
        ("d%", 96, "1/20"),
        ("4dF", 4, "1/81"),
        ("2W6", 12, "1/36"),
        ("2D20KH1", 20, "39/400"),
        ("3d6×10", 171, "1/216"),
        ("3d6 x 1,000", 18000, "1/216"),
        ("1d20 − 1", 19, "1/20"),
        ("1d20–1", 0, "1"),
        ("2 + 3 * d2", 8, "1/2"),
        ("-(d4 - 1)", 0, "1/4"),
        ("max(d6+1,100)", 101, "0"),
        ("8d6>=5", 8, "1/6561"),
        ("d1", 1, "1"),
    ],
)
def test_chances_worked_by_hand(notation, target, chance):
    assert parse(notation).at_least(target) == Fraction(chance)


def test_large_rolls_match_icepool():
    d = icepool.d
    for notation, theirs in {
        "33d20 + 330": 33 @ d(20) + 330,
        "10d10kh3": d(10).highest(10, 3),
        "9d6dl2dh3": d(6).pool(9)[2:-3].sum(),
        "12d8r1r2 - 7d12": 12 @ d(8).reroll([1, 2], depth="inf") - 7 @ d(12),
        "15d6ro1ro2": 15 @ d(6).reroll([1, 2], depth=1),
    }.items():
        assert table(parse(notation).odds()) == from_icepool(theirs), notation
    assert table(parse("5d10!kh3").odds(up_to=40)) == from_icepool(d(10).explode(depth=4).highest(5, 3).clip(None, 40))


def test_operators_mean_what_notation_means():
    d6 = Die(6)
    for notation, roll in {
        "4d6dl1 * 2 - d4": 2 * (4 @ d6).drop_lowest() - Die(4),
        "10 - max(d6, 2d6ro1kl1)": 10 - highest(d6, (2 @ d6).reroll(1, once=True).keep_lowest()),
        "5d6!>=8 + 4dF": (5 @ d6).explode().count(8) + 4 @ Die([-1, 0, 1]),
    }.items():
        assert table(roll.odds()) == table(parse(notation).odds())
        assert Roller(3).throw(roll) == Roller(3).throw(notation)


@pytest.mark.parametrize("notation", ["4d6kh3", "2d4r1 - d3ro3", "3d4!>=6", "max(d4!, d6) * 2", "d66", "2dF"])
def test_rolls_follow_the_odds(notation):
    chances = table(parse(notation).odds(up_to=None if "!" not in notation else 14))
    rolled = (min(Roller(seed).throw(notation).total, max(chances)) for seed in range(4000))
    assert chi_squared(rolled, chances) < 2 * len(chances) + 15


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("", "It ends where dice or a number should be"),
        ("2d", "“d” stands where"),
        ("2 d6", "“d6” stands where"),
        ("1d6 +", "It ends where dice"),
        ("1d6/2", "“/2” stands where"),
        ("1d6 × 1.5", "“.5” stands where"),
        ("(1d6", "a closing bracket"),
        ("max(2d6)", "compares two or more"),
        ("d0", "at least one side"),
        ("d1!", "another face to stop on"),
        ("d6!!", "One ! is enough"),
        ("d2r1r2", "would never stop"),
        ("d6r7", "no 7 to reroll"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("2d6dl2", "cannot drop 2 of 2"),
        ("600d6 + 401d4", "limit of 1,000 dice"),
        ("d10001", "limit of 10,000 sides"),
        ("(" * 11 + "d6" + ")" * 11, "limit of 10 deep"),
        ("d6+" * 70 + "1", "limit of 200 characters"),
        ("d10000*d10000*d10000*d10000", "Its totals are past the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_notation_is_refused_with_its_cause(notation, cause):
    with pytest.raises(RuleError, match="is not a roll") as refusal:
        parse(notation)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("notation", "target", "cause"),
    [
        ("1000d10000", 5_000_000, "limit on work"),
        ("500d1000kh250", 200_000, "limit on work"),
        ("d10000 * d10000", 5_000_000, "limit on work"),
        ("d6!", 10**11, "limit on work"),
        ("2d6!", 10**11, "limit on work"),
        ("40d20!kh20 - 40d12!kh20", 0, "limit on work"),
        ("d6! * d6! - d6!", 0, "no exact odds"),
    ],
)
def test_odds_past_the_limit_are_refused_and_the_dice_still_roll(notation, target, cause):
    with pytest.raises(RuleError, match=cause):
        parse(notation).at_least(target)
    assert Roller(1).throw(notation).faces


PIECES = [*"0123456789dDwF%!+-−x*(), ²٣\0", "kh", "dl", "ro", "r", ">=", "max(", "d6", "2d8", "99"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_a_roll_or_a_refusal(text):
    try:
        total = Roller(1).throw(text).total
        assert parse(text).at_least(total) > parse(text).at_least(total + 1)
    except RuleError as error:
        assert "is not a roll" in str(error) or "odds" in str(error)


def test_a_check_follows_large_exploding_dice_past_two_hundred():
    die = {face + 100 * tops: Fraction(1, 100 ** (tops + 1)) for tops in range(3) for face in range(1, 100)}
    pair = Counter()
    for one, other in product(die, repeat=2):
        pair[one + other] += die[one] * die[other]
    short = sum(chance * die[last] for total, chance in pair.items() for last in die if total + last < 250)
    check = Check(Roll("dice", "Dice", "3d100!"), read=lambda total: Verdict(total >= 250, total >= 250))
    assert check._result({}, None).values["chance"] == 1 - short


def test_the_parts_of_a_chance_add_up():
    assert percents([Fraction(1, 16), Fraction(15, 16)]) == ["6.2%", "93.8%"]
    assert percents([Fraction(1, 10**5), 1 - Fraction(1, 10**5)]) == ["<0.1%", ">99.9%"]


def test_a_roll_may_name_a_number() -> None:
    assert parse_named("2d6 + STR - Wil")._plan() == [
        "+",
        {"dice": 2, "faces": 6},
        {"name": "STR"},
        ["*", {"name": "Wil"}, -1],
    ]
    assert parse_named("2d6 + DEX", lambda name: Number(2)).at_least(10) == Fraction(15, 36)
    with pytest.raises(RuleError, match="STR"):
        parse("2d6 + STR")
