"""What a page needs to throw some dice and show their odds with no Python: all of it worked out here."""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, compress, pairwise
from math import inf

from ..api.errors import RuleError
from ..api.language import on_change, tr
from ..api.words import percent, shown
from .expressions import Expression, Named, Sum
from .names import as_read, lasting_key, stem_of
from .notation import parse_named

MOST_ROWS = 100
# Totals further out than this chance share a row.
_RARE = Fraction(1, 2000)
# Outcomes have their chances ready for a modifier this large, and for named numbers that add up to this much.
_LARGEST_MODIFIER, _LARGEST_NUMBERS = 20, 120
# A lowest and a highest total. None leaves that side open.
Span = tuple[int | None, int | None]


class _Asked(Named):
    """Its `key` finds it on a sheet, and its `stem` the numbers that it might be. With no key, it is asked for."""

    def _plan(self) -> object:
        key = lasting_key(name := as_read(self.name))
        return {"name": name, "key": key, "stem": stem_of(key)}


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def plan_of(notation: str) -> object:
    """A number, a name, a pool, or a list of an operator and its plans. `dice/throw.js` reads it."""
    return _roll(notation)._plan()


@lru_cache(maxsize=512)
def _roll(notation: str) -> Expression:
    return parse_named(notation, _Asked)


def is_named(roll: Expression) -> bool:
    return isinstance(roll, Named) or any(map(is_named, roll._parts))


def added_names(notation: str) -> object:
    """The plan of the named numbers that a roll adds to its dice, if it does nothing else with them."""
    parts = [part for part in Sum(_roll(notation))._parts if is_named(part)]
    return Sum(*parts)._plan() if parts and _only_adds_names(_roll(notation)) else None


def _only_adds_names(roll: Expression) -> bool:
    """Whether its named numbers move every total alike, so that one set of odds serves for them all."""
    return not any(is_named(part) and any(part._leaves()) for part in Sum(roll)._parts)


@lru_cache(maxsize=512)
def chart_of(notation: str) -> dict[str, object]:
    """`rows` of a lowest total, a highest, their chance, and the chance of at least the lowest. Or else a `refusal`.

    A row that has no end on one side has None there. Named numbers count as zero.
    """
    if not _only_adds_names(roll := _roll(notation)):
        return {"refusal": tr("Odds are only given where a named number is added or taken away.")}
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


def holds(span: Span, total: int) -> bool:
    return (span[0] is None or span[0] <= total) and (span[1] is None or total <= span[1])


@lru_cache(maxsize=512)
def outcomes_plan(notations: tuple[str, ...], outcomes: tuple[tuple[Span, ...], ...]) -> dict[str, object]:
    """Each outcome's label and totals, and for each way of rolling, their chances."""
    return {
        "outcomes": [{"label": ", ".join(map(_label, spans)), "totals": spans} for spans in outcomes],
        "chances": [_chances(_roll(notation), outcomes) for notation in notations],
    }


def _label(span: Span) -> str:
    low, high = span
    return f"≤ {high}" if low is None else f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}"


def _chances(roll: Expression, outcomes: tuple[tuple[Span, ...], ...]) -> dict[str, object] | None:
    """One of the `rows` for each amount that may be added, from the `least`. Its last chance is that of no outcome.

    If they are `whole`, the chances stay as they are beyond either end.
    """
    ends = [end for spans in outcomes for span in spans for end in span if end is not None]
    below, above, reach = min(ends) - 1, max(ends) + 1, _LARGEST_NUMBERS if is_named(roll) else _LARGEST_MODIFIER
    least, most = min(below - roll._high, 0), max(above - roll._low, 0)
    is_whole, least, most = -reach <= least and most <= reach, max(least, -reach), min(most, reach)
    try:
        odds = roll.odds(down_to=below - most, up_to=above - least)
    except RuleError:
        return None
    totals = range(below - most, above - least + 1)
    up_to = dict(zip(totals, accumulate(odds[total] for total in totals), strict=True))
    # The outcomes cut the totals into bands, of which each is wholly in an outcome or wholly out of it.
    tops = sorted({top for end in ends for top in (end - 1, end)})
    holding = [[any(holds(span, total) for span in spans) for total in (*tops, above)] for spans in outcomes]
    holding.append([not any(band) for band in zip(*holding, strict=True)])

    def row(added: int) -> list[str]:
        reached = [Fraction(0), *(up_to[top - added] for top in tops), Fraction(1)]
        bands = [high - low for low, high in pairwise(reached)]
        return [percent(sum(compress(bands, held), Fraction(0))) for held in holding]

    rows = list(map(row, range(least, most + 1)))
    return {"least": least, "rows": rows, "whole": is_whole} if _only_adds_names(roll) else None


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


on_change.extend([chart_of.cache_clear, outcomes_plan.cache_clear])
