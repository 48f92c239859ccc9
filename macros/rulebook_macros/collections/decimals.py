"""A spreadsheet's numbers. 1.200 and 2,125 can each be read in two ways, so the whole file decides."""

import re
from collections.abc import Iterable, Iterator

from rules_core.api.data.spreadsheets import decimal_marks, figure_in
from rules_core.api.errors import AuthorError, quoted
from rules_core.api.words import Amount

WHOLE = "0|-?[1-9][0-9]{0,17}"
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
    figure = figure_in(text, mark)
    if not (figure and figure.is_unclear):
        return text
    if not mark:
        raise AuthorError(
            f"{quoted(text)} may be a whole number or a decimal, and nothing else in the file says which. "
            'Give the collection the setting decimal: "," or decimal: ".".',
            where,
        )
    return Amount(text, figure.number) if figure.decimals or figure.currency or figure.unit else int(figure.number)
