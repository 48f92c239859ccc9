"""A spreadsheet's numbers. 1.200 and 2,125 can each be read in two ways, so the whole file decides."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from rules_core.api.data.spreadsheets import decimal_marks
from rules_core.api.errors import AuthorError, quoted
from rules_core.api.words import Amount

WHOLE = "0|-?[1-9][0-9]{0,17}"
_UNCLEAR = re.compile(
    r"(?P<before>[$€£¥]? ?)(?P<sign>[-−–+]?)(?P<digits>[1-9][0-9]{0,2}[.,][0-9]{3})(?P<unit> ?[^\d.,/]{0,12})"
)
Row = tuple[str, dict[str, str]]


def with_numbers(rows: list[Row], *, named: str, usual: str) -> Iterator[tuple[str, dict[str, object]]]:
    """The decimal mark is the one `named`, or that which the column or else the file shows, or else the `usual` one."""

    def sole(cells: Iterable[str]) -> str:
        return marks.pop() if len(marks := decimal_marks(cells)) == 1 else ""

    every = [text for _, cells in rows for text in cells.values()]
    in_file = sole(every) if decimal_marks(every) else usual
    columns = {name for _, cells in rows for name in cells}
    marks = {name: named or sole(cells.get(name, "") for _, cells in rows) or in_file for name in columns}
    for where, cells in rows:
        yield where, {name: _value(text, marks[name], where) for name, text in cells.items()}


def _value(text: str, mark: str, where: str) -> object:
    if re.fullmatch(WHOLE, text):
        return int(text)
    if not (match := _UNCLEAR.fullmatch(text)):
        return text
    if not mark:
        raise AuthorError(
            f"{quoted(text)} may be a whole number or a decimal, and nothing else in the file says which. "
            'Give the collection the setting decimal: "," or decimal: ".".',
            where,
        )
    digits = int(re.sub("[.,]", "", match["digits"])) * (-1 if match["sign"].strip("+") else 1)
    if mark in match["digits"]:
        return Amount(text, Fraction(digits, 1000))
    return Amount(text, Fraction(digits)) if match["before"] or match["unit"] else digits
