"""What a page needs to filter a table with no Python. A collection's table and a rule's catalogue are both this."""

from collections.abc import Sequence
from typing import NamedTuple

from ..api.language import tr, trn
from ..api.words import folded, number_in, shown
from ..dice.plans import compact
from .html import Html, tag

# Past this many values, numbers get only a range, and words a box to type in.
MOST_NUMBER_TICKS, MOST_TICKS = 12, 200


class Facet(NamedTuple):
    """One field, with each row's values. One that is not `offered` has no controls, but an address can name it."""

    name: str
    label: str
    rows: Sequence[Sequence[object]]
    offered: bool = True


def is_telling(rows: Sequence[Sequence[object]]) -> bool:
    """Whether a field would make a useful filter: it holds numbers, or a few short words that recur."""
    values = [value for row in rows for value in row]
    distinct = set(map(shown, values))
    if len(distinct) < 2:
        return False
    return _is_numeric(values) or (len(distinct) <= min(len(values) // 2, 20) and max(map(len, distinct)) <= 30)


def _is_numeric(values: Sequence[object]) -> bool:
    """A few words, such as "varies", may be among the numbers. Amounts must share a unit, or a range would mislead."""
    numbers = [each for each in values if number_in(each) is not None]
    units = {"".join(filter(str.isalpha, shown(each))).casefold().removesuffix("s") for each in numbers}
    return len(numbers) * 10 >= len(values) * 8 > 0 and len(units - {""}) <= 1


def _described(facet: Facet) -> dict[str, object]:
    """Values that differ only in letter case are one."""
    firsts: dict[str, object] = {}
    keyed = [[shown(value).casefold() for value in row] for row in facet.rows]
    for keys, row in zip(keyed, facet.rows, strict=True):
        for key, value in zip(keys, row, strict=True):
            firsts.setdefault(key, value)
    numbers = {key: number_in(value) for key, value in firsts.items()}
    ordered = sorted(firsts, key=lambda key: (numbers[key] is None, numbers[key] or 0, folded(key)))
    places = {key: place for place, key in enumerate(ordered)}
    numeric = _is_numeric([value for row in facet.rows for value in row])
    ticks = len(ordered) <= (MOST_NUMBER_TICKS if numeric else MOST_TICKS)
    return {
        "name": facet.name,
        "label": facet.label,
        "controls": ["range"] * numeric + ["ticks"] * ticks or ["text"] if facet.offered else [],
        "labels": [shown(firsts[key]) for key in ordered],
        # An address is the same in every language.
        "values": [str(firsts[key]).lower() if isinstance(firsts[key], bool) else str(firsts[key]) for key in ordered],
        "numbers": [None if (number := numbers[key]) is None else float(number) for key in ordered]
        if numeric
        else None,
        "rows": [sorted({places[key] for key in keys}) for keys in keyed],
    }


def catalogue_html(name: str, title: str, table: Html, rows: int, facets: Sequence[Facet]) -> Html:
    """`name` is what an address calls it. The page builds the filters from the facets."""
    search = tag("input", {"type": "search", "placeholder": tr("Filter"), "aria-label": tr("Filter the table")})
    count = tag("span", {"role": "status"}, trn("{count} row", "{count} rows", rows))
    attributes = {"data-name": name, "data-title": title, "data-facets": compact(list(map(_described, facets)))}
    return tag("rule-catalogue", attributes, tag("div", "rb-filter", search, count), table)
