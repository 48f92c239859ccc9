"""Every odds function against brute force and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from operator import sub

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_core import percent
from rules_core.dice import Die, Roller, SymbolDie, symbol_odds

D6, EXPLODING = Die(6), Die(6, explodes=True)
symbol_dice = st.lists(st.text("abc", max_size=3), min_size=1, max_size=5).map(lambda faces: SymbolDie("die", faces))
tallies = st.dictionaries(st.sampled_from("abc"), st.integers(-2, 2))


def table(odds):
    return {outcome: odds[outcome] for outcome in odds}


def counted(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(ways, counts.total()) for outcome, ways in counts.items()}


def from_icepool(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def throws(sides, count):
    return product(range(1, sides + 1), repeat=count)


@given(st.integers(2, 8), st.integers(0, 4), st.integers(-1, 10))
def test_sums_successes_and_roll_under_match_brute_force(sides, count, target):
    die = Die(sides)
    assert table(die.total(count)) == counted(map(sum, throws(sides, count)))
    assert table(die.successes(count, target)) == counted(sum(f >= target for f in t) for t in throws(sides, count))
    assert die.at_most(target) == Fraction(sum(face <= target for face in range(1, sides + 1)), sides)


@pytest.mark.parametrize("target", range(1, 25))
def test_exploding_sixes_match_brute_force(target):
    def total(throw):
        last = next((index for index, face in enumerate(throw) if face != 6), 3)
        return sum(throw[: last + 1])

    assert EXPLODING.at_least(target) == counted(total(throw) >= target for throw in throws(6, 4))[True]


def test_exploding_sixes_are_never_cut_short():
    assert EXPLODING.at_least(601) == Fraction(1, 6**100)
    with pytest.raises(ValueError, match="no highest total"):
        EXPLODING.total(1)


def test_large_pools_match_icepool():
    assert table(Die(10).total(30)) == from_icepool(30 @ icepool.d10)
    assert table(EXPLODING.successes(20, 14)) == from_icepool(20 @ (icepool.d6.explode(depth=3) >= 14))
    assert table(D6.total(3).against(Die(10).total(2), sub)) == from_icepool(3 @ icepool.d6 - 2 @ icepool.d10)
    assert D6.total(3).mean() == Fraction(21, 2)


@given(st.lists(symbol_dice, max_size=4), st.lists(tallies, min_size=1, max_size=3))
def test_symbol_odds_match_brute_force(pool, tallies):
    rolls = (sum(faces, ()) for faces in product(*(die.faces for die in pool)))
    expected = counted(tuple(sum(tally.get(symbol, 0) for symbol in roll) for tally in tallies) for roll in rolls)
    assert table(symbol_odds(pool, *tallies)) == expected


def test_a_large_symbol_pool_matches_icepool():
    good, bad = SymbolDie("good", ["", "h", "hh", "he", "e"]), SymbolDie("bad", ["", "m", "mm", "mf"])
    theirs = [
        icepool.Die([icepool.Vector((f.count("h") - f.count("m"), f.count("e") - f.count("f"))) for f in die.faces])
        for die in (good, bad)
    ]
    expected = {tuple(outcome): chance for outcome, chance in from_icepool(9 @ theirs[0] + 8 @ theirs[1]).items()}
    assert table(symbol_odds([good] * 9 + [bad] * 8, {"h": 1, "m": -1}, {"e": 1, "f": -1})) == expected


def chi_squared(rolled, chances):
    counts = Counter(rolled)
    assert set(counts) <= set(chances)
    return sum(
        (counts[key] - chance * counts.total()) ** 2 / (chance * counts.total()) for key, chance in chances.items()
    )


def test_the_roller_is_fair_across_neighbouring_seeds_dice_and_throws():
    pairs = dict.fromkeys(throws(6, 2), Fraction(1, 36))
    rollers = [Roller(seed) for seed in range(3600)]
    first, second = ([roller.roll(D6, 2) for roller in rollers] for _ in range(2))
    firsts = [throw[0] for throw in first]
    # 66.6 is passed by chance once in a thousand times, with 35 degrees of freedom.
    assert chi_squared(first, pairs) < 66.6
    assert chi_squared(zip(firsts, (throw[0] for throw in second), strict=True), pairs) < 66.6
    assert chi_squared(zip(firsts[::2], firsts[1::2], strict=True), pairs) < 66.6


def test_rolled_sixes_explode():
    chances = {**dict.fromkeys(range(1, 6), Fraction(1, 6)), **dict.fromkeys(range(7, 13), Fraction(1, 36))}
    assert chi_squared((min(total, 12) for total in Roller(1).roll(EXPLODING, 3600)), chances) < 29.6


def test_symbol_dice_roll_their_own_faces_and_keep_them_when_the_pool_grows():
    coin, other = SymbolDie("coin", ["h", "t", "t"]), SymbolDie("other", ["x", "y"])
    assert chi_squared(Roller(1).roll_symbols([coin] * 900), {("h",): Fraction(1, 3), ("t",): Fraction(2, 3)}) < 10.8
    assert Roller(2).roll_symbols([other, *[coin] * 9])[1:] == Roller(2).roll_symbols([coin] * 9)


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1, "100%"), ("1/16", "6.3%"), ("2/3", "66.7%"), ("1/5000", "<0.1%"), ("4999/5000", ">99.9%")],
)
def test_only_a_certainty_reads_as_one(chance, text):
    assert percent(Fraction(chance)) == text
