"""A table that is read by finding the band a number falls in."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Generic, TypeVar

from ..errors import AuthorError, RuleError
from ..language import tr
from ..words import shown

T = TypeVar("T")


class Bands(Generic[T]):
    """Rows of `(lowest, highest, value)`, checked for gaps and overlaps. The last `highest` may be None."""

    def __init__(self, rows: Iterable[tuple[int, int | None, T]]) -> None:
        self._rows = sorted(rows, key=lambda row: row[0])
        for low, high, _ in self._rows:
            if high is not None and high < low:
                raise AuthorError(f"The band {_label(low, high)} runs backwards.")
        for (low, high, _), (next_low, next_high, _) in pairwise(self._rows):
            pair = f"The bands {_label(low, high)} and {_label(next_low, next_high)}"
            if high is None or next_low <= high:
                raise AuthorError(f"{pair} overlap.")
            if next_low > high + 1:
                raise AuthorError(f"{pair} leave a gap at {_label(high + 1, next_low - 1)}.")

    def __getitem__(self, number: int) -> T:
        for low, high, value in self._rows:
            if low <= number and (high is None or number <= high):
                return value
        raise RuleError(tr("The table has no row for {number}.", number=shown(number)))

    def __iter__(self) -> Iterator[tuple[str, T]]:
        """Each band's label, such as "41–80", with its value: the rows of the printed table."""
        return ((_label(low, high), value) for low, high, value in self._rows)


def _label(low: int, high: int | None) -> str:
    if high is None:
        return f"{shown(low)}+"
    if low == high:
        return shown(low)
    return tr("{low} to {high}", low=shown(low), high=shown(high)) if low < 0 else f"{shown(low)}–{shown(high)}"
