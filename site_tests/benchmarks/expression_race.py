"""Runs in stock Pyodide. Each side works out the whole distribution of each expression, and they must agree."""

import json
from fractions import Fraction
from statistics import median
from time import perf_counter

import icepool

from rules_core.dice import parse

# Exploding dice are compared up to this total, which icepool reaches exactly with the depths below.
CAP = 40


def d(sides):
    """A new die each time, since icepool keeps a die's sums."""
    return icepool.Die(range(1, sides + 1))


THEIRS = {
    "3d6": lambda: 3 @ d(6),
    "18d10 + 36": lambda: 18 @ d(10) + 36,
    "40d6": lambda: 40 @ d(6),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1 + 5": lambda: d(20).lowest(2) + 5,
    "10d10kh3": lambda: d(10).highest(10, 3),
    "8dF": lambda: 8 @ icepool.Die([-1, 0, 1]),
    "12d10>=8": lambda: 12 @ d(10).map(lambda face: int(face >= 8)),
    "4d6ro1ro2 - 2d8r1": lambda: 4 @ d(6).reroll([1, 2], depth=1) - 2 @ d(8).reroll([1], depth="inf"),
    "2d6 * d10": lambda: (2 @ d(6)) * d(10),
    "max(d8!, d6!)": lambda: icepool.highest(d(8).explode(depth=4), d(6).explode(depth=6)).clip(None, CAP),
    "5d10!kh3": lambda: d(10).explode(depth=3).highest(5, 3).clip(None, CAP),
}


def ours(notation):
    return parse.__wrapped__(notation).odds(up_to=CAP if "!" in notation else None)


def timed(work):
    taken = []
    for _ in range(9):
        start = perf_counter()
        for _ in range(5):
            work()
        taken.append((perf_counter() - start) * 200)
    return median(taken)


def race():
    times = {}
    for notation, theirs in THEIRS.items():
        odds, die = ours(notation), theirs()
        assert {total: odds[total] for total in odds} == {
            total: Fraction(ways, die.denominator()) for total, ways in die.items()
        }, notation
        times[notation] = timed(lambda notation=notation: ours(notation)), timed(theirs)
    return json.dumps(times)
