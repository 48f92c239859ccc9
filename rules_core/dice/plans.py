"""What a page needs to throw some dice and show their odds with no Python: all of it worked out here."""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import inf

from ..api.errors import RuleError
from ..api.language import on_change
from ..api.words import percent, shown
from .expressions import Expression
from .notation import parse

MOST_ROWS = 100
# Totals further out than this chance share a row.
_RARE = Fraction(1, 2000)


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def plan_of(notation: str) -> object:
    """A number, a pool, or a list of an operator and its plans. `dice/throw.js` reads it."""
    return parse(notation)._plan()


@lru_cache(maxsize=512)
def chart_of(notation: str) -> dict[str, object]:
    """`rows` of a lowest total, a highest, their chance, and the chance of at least the lowest. Or else a `refusal`.

    A row that has no end on one side has None there.
    """
    roll = parse(notation)
    try:
        low, high = likely_totals(roll)
        odds = roll.odds(down_to=low, up_to=high)
    except RuleError as error:
        return {"refusal": str(error)}
    totals = sorted(odds)
    size = -(-len(totals) // MOST_ROWS)
    rows: list[list[object]] = []
    reaching = Fraction(1)
    for index in range(0, len(totals), size):
        band = totals[index : index + size]
        chance = sum((odds[total] for total in band), Fraction(0))
        rows.append([band[0], band[-1], percent(chance), percent(reaching)])
        reaching -= chance
    rows[0][0], rows[-1][1] = rows[0][0] if low == roll._low else None, rows[-1][1] if high == roll._high else None
    return {"rows": rows, "mean": _mean(roll)}


def likely_totals(roll: Expression) -> tuple[int, int]:
    """The totals between which nearly every roll falls. A short range is given whole."""
    if roll._high - roll._low < MOST_ROWS:
        return roll._low, roll._high
    low = roll._low if roll._low > -inf else _far(lambda total: roll.at_most(total) < _RARE, min(roll._high, 0), -1)
    high = roll._high if roll._high < inf else _far(lambda total: roll.at_least(total) < _RARE, max(low, 0), 1)
    odds = roll.odds(down_to=low, up_to=high)
    ends = []
    for totals in (sorted(odds), sorted(odds, reverse=True)):
        passed = Fraction(0)
        ends.append(next(total for total in totals if (passed := passed + odds[total]) >= _RARE))
    return ends[0], ends[1]


def _far(is_rare: Callable[[int], bool], start: int, direction: int) -> int:
    distance = 16
    while not is_rare(start + direction * distance):
        distance *= 2
    return start + direction * distance


def _mean(roll: Expression) -> str | None:
    try:
        return shown(Fraction(round(roll.mean() * 100), 100))
    except RuleError:
        return None


on_change.append(chart_of.cache_clear)
