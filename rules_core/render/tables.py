"""Tables as HTML. A catalogue carries what the page needs to filter and sort it without Python."""

import re
from fractions import Fraction
from functools import lru_cache

from ..api.blocks import Table
from ..api.words import MINUS, distinct_slugs, shown
from ..dice.meanings import Meanings
from .html import Html, join, tag
from .rolls import with_dice

_NUMERIC = re.compile(r"[-+−×<>]?[\d,./–]+[%+]?\s?\S{0,5}|—|")
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?)(?P<whole>[0-9]{1,15}(?:\.[0-9]+)?(?![0-9/]))? ?"
    r"(?P<part>[0-9]{1,9}/[1-9][0-9]{0,9})?(?![0-9]|d[0-9])"
)
_FRACTIONS = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8"})
_LONG = 24


def row_ids(dom: str, table: Table) -> list[str]:
    return [f"{dom}-{each}" for each in distinct_slugs([shown(row[0]) for row in table.rows])]


def _order(value: object) -> str | None:
    """What a cell sorts by, if it starts with a number such as 1,200, −3, 1/4 or 1½."""
    match = _AMOUNT.match(shown(value).replace(MINUS, "-").replace(",", "").translate(_FRACTIONS).strip())
    if not match or not (match["whole"] or match["part"]):
        return None
    amount = Fraction(match["whole"] or 0) + Fraction(match["part"] or 0)
    return str(float(-amount if match["sign"] == "-" else amount))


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
            "data-order": _order(value) if table.catalogue and kinds[index] != "prose" else None,
        }
        return _cell("td" if index else "th", with_dice(texts[row][index], meanings), *attributes.items())

    ids = row_ids(dom, table) if table.catalogue else None
    rows = (
        tag(
            "tr",
            {"id": ids and ids[number], "data-mark": number == table.mark},
            *(cell(number, index) for index in range(len(columns))),
        )
        for number in range(len(table.rows))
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
    options = (tag("option", {"value": index}, text) for index, text in enumerate(columns) if text)
    column = tag("select", {"aria-label": "Column to filter"}, tag("option", {"value": ""}, "Any column"), *options)
    count = tag("span", {"role": "status"}, f"{len(table.rows)} rows")
    return tag("rule-catalogue", "", join([tag("div", "rb-filter", search, column, count), html]))


@lru_cache(maxsize=1024)
def _cell(name: str, content: Html, *attributes: tuple[str, object]) -> Html:
    return tag(name, dict(attributes), content)


def _kind(cells: list[str]) -> str | None:
    if all(_NUMERIC.fullmatch(cell) for cell in cells):
        return "number"
    return "prose" if any(len(cell) > _LONG for cell in cells) else None
