"""Tables as HTML. A catalogue carries what the page needs to filter and sort it without Python."""

import re
from fractions import Fraction

from ..api.blocks import Table
from ..api.words import shown, slug
from ..dice.meanings import Meanings
from .html import Html, join, tag
from .rolls import with_dice

_NUMERIC = re.compile(r"[-+−×<>]?[\d,./–]+[%+]?\s?\S{0,5}|—|")
_LONG = 24


def row_id(dom: str, row: list[object]) -> str:
    return f"{dom}-{slug(shown(row[0]))}"


def table_html(table: Table, dom: str, meanings: Meanings | None) -> Html:
    columns = [shown(column) for column in table.columns]
    texts = [[shown(cell) for cell in row] for row in table.rows]
    kinds = [_kind([row[index] for row in texts]) for index in range(len(columns))]
    # On a phone, a wide table with sentences in it reads better as one card a row.
    stacked = "prose" in kinds and len(columns) > 2

    def heading(index: int) -> Html:
        text = columns[index]
        sortable = table.catalogue and (index == 0 or kinds[index] != "prose")
        content = tag("button", {"type": "button", "data-sort": index}, text) if sortable else text
        return tag("th", {"scope": "col", "class": kinds[index]}, content) if text else tag("td", "")

    def cell(row: int, index: int) -> Html:
        value = table.rows[row][index]
        attributes = {
            "scope": None if index else "row",
            "class": kinds[index],
            "data-label": columns[index] if stacked and index else None,
            "data-empty": stacked and value in (None, ""),
            "data-order": int(value * 100) if table.catalogue and isinstance(value, int | Fraction) else None,
        }
        return tag("td" if index else "th", attributes, with_dice(texts[row][index], meanings))

    rows = (
        tag(
            "tr",
            {"id": row_id(dom, row) if table.catalogue else None, "data-mark": number == table.mark},
            *(cell(number, index) for index in range(len(columns))),
        )
        for number, row in enumerate(table.rows)
    )
    html = tag(
        "div",
        {"class": "rb-scroll", "tabindex": 0, "role": "group", "aria-label": table.title or "Table"},
        tag(
            "table",
            {"class": "rb-table", "data-stacked": stacked},
            tag("thead", "", tag("tr", "", *map(heading, range(len(columns))))),
            tag("tbody", "", *rows),
        ),
    )
    if not table.catalogue:
        return html
    search = tag("input", {"type": "search", "placeholder": "Filter", "aria-label": "Filter the table"})
    count = tag("span", {"role": "status"}, f"{len(table.rows)} rows")
    return tag("rule-catalogue", "", join([tag("div", "rb-filter", search, count), html]))


def _kind(cells: list[str]) -> str | None:
    if all(_NUMERIC.fullmatch(cell) for cell in cells):
        return "number"
    return "prose" if any(len(cell) > _LONG for cell in cells) else None
