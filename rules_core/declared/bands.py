"""Checks keys such as 7-9 and 10+, which head a table's rows or a roll's outcomes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf

from ..api.errors import quoted
from ..api.words import shown
from ..formulas.values import Span
from .places import Place

# The spans of each key of a rules file that is a band.
Bands = Mapping[str, list[Span]]


def check_bands(entries: Sequence[Place], bands: Bands, *, are_all: bool = True) -> None:
    """A band may stand before one that contains it, as 12+ does before 10+, since the first that fits is taken.

    Unless they `are_all` there is, something else may fill a gap between them. Lone numbers may always have gaps.
    """
    ends = {each: [(-inf if a is None else a, inf if b is None else b) for a, b in bands[each.key]] for each in entries}

    def is_inside(one: Place, other: Place) -> bool:
        return all(any(a <= low and high <= b for a, b in ends[other]) for low, high in ends[one])

    widest: list[Place] = []
    for each in entries:
        if earlier := next((other for other in widest if is_inside(each, other)), None):
            raise each.mistake(f"{quoted(earlier.key)} comes first and takes in all of {quoted(each.key)}. Swap them.")
        widest = [*(other for other in widest if not is_inside(other, each)), each]
    spans = sorted(((low, high, each) for each in widest for low, high in ends[each]), key=lambda span: span[0])
    has_no_gaps = are_all and not all(each.key.isdecimal() for each in entries)
    for (_, high, one), (low, _, other) in pairwise(spans):
        pair = f"{quoted(one.key)} and {quoted(other.key)}"
        if low <= high:
            raise other.mistake(f"{pair} overlap. Narrow one of them.")
        if has_no_gaps and low > high + 1:
            raise other.mistake(f"{pair} leave a gap at {shown(high + 1)}. Widen one of them to take it in.")
