"""Readings of the faces in one handful of dice, such as the highest, and their odds when taken together."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

from ..dice.notation import reach_of
from ..dice.numbered import Pool
from ..dice.odds import Odds
from ..dice.weights import Work


class Reading(NamedTuple):
    """`kind` is "total", "highest", "lowest", "matches", a "count" of the faces from `low` to `high`, or "hits".

    Hits are the throws that reach `low`, of which an exploding die may make several.
    """

    kind: str
    low: float = -inf
    high: float = inf


TOTAL = Reading("total")
_JOINS: dict[str, Callable[[int, int], int]] = {"highest": max, "lowest": min}


def read_hand(pool: Pool, faces: Sequence[int], readings: Sequence[Reading]) -> tuple[int, ...]:
    return _read(pool, pool._split(faces)[0], readings)


def _read(pool: Pool, kept: Sequence[int], readings: Sequence[Reading]) -> tuple[int, ...]:
    def read(kind: str, low: float, high: float) -> int:
        if kind == "total":
            return sum(kept) if pool._target is None else sum(face >= pool._target for face in kept)
        if kind == "hits":
            top = pool._die._top
            throws = (divmod(face, top) if pool._die.explodes else (0, face) for face in kept)
            return sum(again * (top >= low) + (last >= low) for again, last in throws)
        if kind == "count":
            return sum(low <= face <= high for face in kept)
        return (min if kind == "lowest" else max)(Counter(kept).values() if kind == "matches" else kept, default=0)

    return tuple(read(*each) for each in readings)


def hand_odds(pool: Pool, readings: Sequence[Reading], far: int) -> Odds[tuple[int, ...]]:
    """An exploding die that passes `far` counts as that."""
    if len(pool._ranks) < pool._count or any(each.kind == "matches" for each in readings):
        return pool.read(lambda kept: _read(pool, list(kept), readings))
    # Dice are added one at a time, keeping only what the readings need to know of those so far.
    work, die = Work(), pool._die
    one_die: Counter[tuple[int, ...]] = Counter()
    for face, ways in die._weights(die._low, min(die._high, max(far, 2 * reach_of(Pool(die, 1)))), work).items():
        one_die[_read(pool, [face], readings)] += ways
    joins: list[Any] = [_JOINS.get(each.kind, int.__add__) for each in readings]
    hands = one_die
    for _ in range(pool._count - 1):
        work.spend(len(hands) * len(one_die) * (5 + 3 * len(readings)))
        larger: Counter[tuple[int, ...]] = Counter()
        for hand, ways in hands.items():
            for more, each in one_die.items():
                larger[tuple([join(a, b) for join, a, b in zip(joins, hand, more, strict=True)])] += ways * each
        hands = larger
    return Odds(hands)
