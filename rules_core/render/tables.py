"""Tables as HTML."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from ..api.blocks.kinds import Table
from ..api.blocks.rich_text import Text
from ..api.entries import Entry
from ..api.language import tr
from ..api.words import distinct_slugs, number_in, shown
from .catalogues import Facet, catalogue_html, is_telling
from .html import Html, tag
from .rich_text import Page, rich_html
from .rolls import with_dice

_NUMERIC = re.compile(r"[-+−×<>]?[\d,./–\u202f]+[%+]?\s?\S{0,5}|—|")
_LONG = 24


class Drawn(str):
    """A cell's words, with the HTML that the generator has made for them."""

    html: Html

    def __new__(cls, words: str, html: Html) -> Self:
        cell = super().__new__(cls, words)
        cell.html = html
        return cell


def row_ids(dom: str, table: Table) -> list[str]:
    return [f"{dom}-{each}" for each in distinct_slugs([shown(row[0]) for row in table.rows])]


def table_html(table: Table, page: Page) -> Html:
    if not table.catalogue:
        return grid_html(table, page, (), ids=None)
    names = distinct_slugs(list(map(shown, table.columns)))
    columns = [[[row[index]] * (row[index] not in (None, "")) for row in table.rows] for index in range(len(names))]
    facets = [
        Facet(name, shown(label), rows)
        for name, label, rows in list(zip(names, table.columns, columns, strict=True))[1:]
        if is_telling(rows)
    ]
    grid = grid_html(table, page, names, ids=row_ids(page.dom, table))
    return catalogue_html(f"{page.dom}.list", table.title or shown(table.columns[0]), grid, len(table.rows), facets)


def grid_html(table: Table, page: Page, names: Sequence[str], *, ids: Sequence[str] | None) -> Html:
    """A catalogue is sorted by its columns' `names`."""
    columns = [shown(column) for column in table.columns]
    texts = [[shown(cell) for cell in row] for row in table.rows]
    kinds = [_kind([row[index] for row in texts]) for index in range(len(columns))]
    # On a phone, a wide table with sentences in it reads better as one card a row.
    stacked = ("prose" in kinds and len(columns) > 2) or (table.catalogue and len(columns) > 4)

    def heading(index: int) -> Html:
        text = columns[index]
        content = tag("button", {"type": "button", "data-sort": names[index]}, text) if names else text
        return tag("th", {"scope": "col", "class": kinds[index]}, content) if text else tag("td", "")

    def cell(row: int, index: int) -> Html:
        value = table.rows[row][index]
        order = number_in(value) if names else None
        attributes = {
            "scope": None if index else "row",
            "class": kinds[index],
            "data-label": columns[index] if stacked and index else None,
            "data-empty": (stacked or bool(names)) and value in (None, ""),
            "data-order": None if order is None else str(float(order)).removesuffix(".0"),
        }
        if isinstance(value, Drawn | Text | Entry):
            content = value.html if isinstance(value, Drawn) else rich_html(value, page)
        else:
            content = with_dice(texts[row][index], page.meanings)
        return _cell("td" if index else "th", content, *attributes.items())

    rows = (
        tag(
            "tr",
            {"id": ids and ids[number], "data-mark": number == table.mark},
            *(cell(number, index) for index in range(len(columns))),
        )
        for number in range(len(table.rows))
    )
    return tag(
        "div",
        {"class": "rb-scroll", "tabindex": 0, "role": "group", "aria-label": table.title or tr("Table")},
        tag(
            "table",
            {"class": "rb-table", "data-stacked": stacked},
            tag("thead", "", tag("tr", "", *map(heading, range(len(columns))))),
            tag("tbody", "", *rows),
        ),
    )


@lru_cache(maxsize=1024)
def _cell(name: str, content: Html, *attributes: tuple[str, object]) -> Html:
    return tag(name, dict(attributes), content)


def _kind(cells: list[str]) -> str | None:
    if all(_NUMERIC.fullmatch(cell) for cell in cells):
        return "number"
    return "prose" if any(len(cell) > _LONG for cell in cells) else None
