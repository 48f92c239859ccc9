"""A table as rows that can part between pages, under headings that repeat."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from math import ceil
from statistics import fmean
from typing import NamedTuple

from ..markdown.html.tree import Node
from .paper import Paper
from .pieces import Frame, string
from .text import Text

SIZE = 8.6
_PADDING = 6.4
# A strip of so few rows, such as a creature's scores, is better in smaller type than across the page.
_STRIP, _MOST_SQUEEZE = 2, 1.3
_LONGEST_WORD = SIZE * 13
_MOST_SPAN = 50
_WIDTHS = {" .,:;'’!|()iljtf1I/-": 0.31, "mwMW%—": 0.86}


class Cell(NamedTuple):
    """A cell that spans rows is in the first of them, and has no `node` in the rest."""

    node: Node | None
    column: int
    span: int


def _width(text: str) -> float:
    """Near enough in points to share the room out."""

    def of(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1
        return next((width for some, width in _WIDTHS.items() if letter in some), 0.7 if letter.isupper() else 0.49)

    return SIZE * sum(map(of, text))


def _span(cell: Node, name: str) -> int:
    given = cell.attributes.get(name, "")
    return min(max(int(given), 1), _MOST_SPAN) if given.isdecimal() else 1


def _laid_out(rows: list[Node]) -> Iterator[list[Cell]]:
    # The cells that reach down from above, and how many more rows each takes.
    above: dict[int, tuple[int, int]] = {}
    for row in rows:
        waiting, cells, column = [each for each in row.children if each.tag in ("td", "th")], [], 0
        while waiting or column in above:
            node = None if column in above else waiting.pop(0)
            span, left = (_span(node, "colspan"), _span(node, "rowspan")) if node else above.pop(column)
            if left > 1:
                above[column] = span, left - 1
            cells.append(Cell(node, column, span))
            column += span
        yield cells


class Table:
    def __init__(self, node: Node) -> None:
        groups = [node, *(each for each in node.children if each.tag in ("thead", "tbody", "tfoot"))]
        rows = [row for group in groups for row in group.children if row.tag == "tr"]
        laid = [(row, cells) for row, cells in zip(rows, _laid_out(rows), strict=True) if cells]
        heads = 0
        while heads < len(laid) - 1 and self._is_heading(*laid[heads]):
            heads += 1
        self.head = [cells for row, cells in laid[:heads] if row.text]
        self.body = laid[heads:]
        self._count = max((cells[-1].column + cells[-1].span for _, cells in laid), default=0)
        self._least, self._most = [_PADDING] * self._count, [_PADDING] * self._count
        self._titles = [_PADDING] * self._count
        self._lengths = [self._fit(cells, is_heading=number < heads) for number, (_, cells) in enumerate(laid)][heads:]

    @staticmethod
    def _is_heading(row: Node, cells: list[Cell]) -> bool:
        return bool(row.parent and row.parent.tag == "thead") or all(not c.node or c.node.tag == "th" for c in cells)

    def _fit(self, cells: list[Cell], *, is_heading: bool) -> dict[int, float]:
        """Makes room for a row. Gives the length of each of its cells, as one line."""
        lengths = {}
        for cell, column in ((each.node, each.column) for each in cells if each.node and each.span == 1):
            inside = list(cell.walk())
            bold = 1.1 if any(each.tag in ("th", "strong", "b") for each in inside) else 1
            # Pictures and page references take room that the words do not show.
            extra = sum({"a": 24, "svg": 11, "img": 30}.get(each.tag, 0) for each in inside)
            lengths[column] = whole = _width(cell.text) * bold + extra + _PADDING
            words = (word for each in inside for word in re.split("[ \n]", each.own_text))
            word = min(max(map(_width, words)), _LONGEST_WORD) * bold + _PADDING
            self._least[column] = max(self._least[column], whole if len(cell.text) <= 7 and not is_heading else word)
            self._most[column] = max(self._most[column], self._least[column], 0 if is_heading else whole)
            self._titles[column] = max(self._titles[column], self._most[column], whole)
        return lengths

    def _widths(self, room: float) -> list[float]:
        """Short columns get all that they want, and long ones share the rest. Headings wrap before any cell does."""
        if sum(self._titles) <= room:
            return self._titles
        if (spare := room - sum(self._most)) >= 0:
            share = spare / (sum(self._titles) - sum(self._most))
            return [most + (title - most) * share for most, title in zip(self._most, self._titles, strict=True)]
        widths = list(self._least)
        for _ in range(int(room - sum(widths)) // 2):
            wanting = (index for index in range(self._count) if widths[index] < self._most[index])
            widths[max(wanting, key=lambda index: self._usual[index] / widths[index] ** 1.5)] += 2
        return widths

    @cached_property
    def _usual(self) -> list[float]:
        means = (fmean(row.get(column, 0) for row in self._lengths) for column in range(self._count))
        return [(mean + most) / 2 for mean, most in zip(means, self._most, strict=True)]

    def _lines(self, room: float) -> float:
        """How many a row takes, on average."""
        widths = self._widths(room)
        return fmean(max((ceil(size / widths[at]) for at, size in row.items()), default=1) for row in self._lengths)

    def needs_the_page(self, paper: Paper) -> bool:
        """Whether it cannot fit a column, or would be a tower of broken lines there."""
        if sum(self._least) > paper.column * (_MOST_SQUEEZE if len(self.body) <= _STRIP else 1.04):
            return True
        lines = self._lines(paper.column)
        return (
            len(self.body) > _STRIP
            and lines > 1.8 * self._lines(paper.across)
            and (self._count > 3 or (self._count == 3 and lines > 2.8))
        )

    def frame(self, text: Text, room: float, *, is_tight: bool) -> Frame:
        """One that is too wide even so is set in smaller type."""
        widths = "".join(f"{width:.1f}fr," for width in self._widths(room))
        head = "".join(f"{self.row(cells, text)}," for cells in self.head)
        size = SIZE * min(1, room / sum(self._least))
        return Frame(f"rows.with(({widths}),{size:.2f}pt,{1.1 if is_tight else 2.2}pt,({head}))", whole=0.4)

    def row(self, cells: list[Cell], text: Text) -> str:
        missing = self._count - sum(cell.span for cell in cells)
        return f"({''.join(f'{self._cell(cell, text)},' for cell in cells)}{'none,' * missing})"

    def _cell(self, cell: Cell, text: Text) -> str:
        if not cell.node:
            return f"table.cell(colspan:{cell.span},{string('')})"
        code, look = text.of([cell.node]), cell.node.attributes.get("style", "") + cell.node.attributes.get("align", "")
        code = f"strong({code})" if cell.node.tag == "th" else code
        is_centred = "center" in look or (cell.node.has_class("number") and cell.column > 0)
        side = "center" if is_centred else "right" if "right" in look else ""
        return f"table.cell(colspan:{cell.span},align:{side or 'start'},{code})" if side or cell.span > 1 else code
