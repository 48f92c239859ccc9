"""The table that `:: collection` shows."""

import re
from collections.abc import Callable, Container, Mapping

from rules_core.api.blocks.kinds import Table
from rules_core.api.data.rows import values_at
from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.language import tr
from rules_core.api.words import Amount, number_in
from rules_core.render.catalogues import Facet, catalogue_html, is_telling
from rules_core.render.html import Html, tag
from rules_core.render.rich_text import Page
from rules_core.render.tables import Drawn, grid_html

from .layout import brief, is_long, summary
from .model import Collection, Listed

_LONGEST_GIST = 90
_LINES = ("columns", "filters")
# The fields that readers of most games look for first.
_SORTED_BY = re.compile("(?i)level|rank|tier|rating|^cr$|type|^class|school|rarity|cost|price")
_USUAL_COLUMNS, _USUAL_FILTERS = 4, 8


def listing_html(
    collection: Collection, lines: Mapping[str, str], page: Page, address_of: Callable[[Listed], str]
) -> Html:
    for name in lines.keys() - _LINES:
        raise RuleError(f"A collection has no line {quoted(name)}. {did_you_mean(name, _LINES)}", name)
    columns, filters = (_named(collection, lines, name) for name in _LINES)
    # A field that the author names here is shown, even if the entry's page leaves it out.
    named = {*(columns or ()), *(filters or ())}
    if columns is None or filters is None:
        telling = _telling(collection)
        columns = telling[:_USUAL_COLUMNS] if columns is None else columns
        filters = telling[:_USUAL_FILTERS] if filters is None else filters
    columns = [path for path in columns if path != collection.name_field]

    # Entries that are all prose are told apart by how they start.
    is_bare = not (columns or "columns" in lines)

    def row(entry: Listed) -> list[object]:
        cells = (_at(entry, path, named) for path in columns)
        link = Drawn(entry.name, tag("a", {"href": address_of(entry), "data-entry": True}, entry.name))
        gist = [summary(entry, collection, _LONGEST_GIST)] if is_bare else []
        return [link, *gist, *(_cell(values, collection, path) for values, path in zip(cells, columns, strict=True))]

    labels = [
        collection.label(collection.name_field) if collection.name_field else tr("Name"),
        *[tr("Summary")] * is_bare,
        *map(collection.label, columns),
    ]
    table = Table(labels, map(row, collection.entries), title=collection.title, catalogue=True)
    facets = [
        Facet(path, collection.label(path), _values(collection, path, named), offered=path in filters)
        for path in dict.fromkeys([*filters, *columns])
    ]
    grid = grid_html(table, page, ["name", *["summary"] * is_bare, *columns], ids=None)
    return catalogue_html(collection.name, collection.title, grid, len(table.rows), facets)


def _named(collection: Collection, lines: Mapping[str, str], line: str) -> list[str] | None:
    try:
        return (
            [collection.path(name.strip()) for name in lines[line].split(",") if name.strip()]
            if line in lines
            else None
        )
    except RuleError as error:
        raise RuleError(f"{collection.file.name}: {error}", line) from None


def _at(entry: Listed, path: str, named: Container[str] = ()) -> list[object]:
    return values_at(entry.shown, path, gaps=True) or values_at(
        entry.fields if path in named else None, path, gaps=True
    )


def _cell(values: list[object], collection: Collection, path: str) -> object:
    if len(values) == 1 and isinstance(values[0], int | Amount):
        return values[0]
    return re.sub(r"\*\*|\[\[|\]\]", "", " ".join(brief(values, collection, path).split())) or None


def _values(collection: Collection, path: str, named: Container[str] = ()) -> list[list[object]]:
    """A spreadsheet has no lists, so words with commas between are split wherever that shows them to recur."""
    rows = [
        [
            brief(each, collection, path) if isinstance(each, dict) else each
            for each in _at(entry, path, named)
            if each is not None
        ]
        for entry in collection.entries
    ]

    def parts(value: object) -> list[object]:
        if not isinstance(value, str) or number_in(value) is not None:
            return [value]
        return [part for part in re.split(r"\s*[,;]\s*(?![^(]*\))", value) if part]

    pieces = [part for value in {value for row in rows for value in row} for part in parts(value)]
    if len(set(pieces)) >= len(pieces) * 0.85:
        return rows
    return [[part for value in row for part in parts(value)] for row in rows]


def _telling(collection: Collection) -> list[str]:
    """The fields that most entries have and that tell them apart, in the data's order. Yes or no comes last."""
    found = []
    for path in collection.paths:
        top, _, rest = path.partition(".")
        if rest in ("", "name", "value") and path != collection.name_field:
            rows = [values_at(entry.shown, path) for entry in collection.entries]
            values = [value for row in rows for value in row]
            is_plain = not any(isinstance(each, dict) or is_long(each) for each in values)
            if is_plain and sum(map(bool, rows)) * 10 >= len(rows) * 7 and is_telling(_values(collection, path)):
                found.append((2 if isinstance(values[0], bool) else not _SORTED_BY.search(top), path))
    return [path for _, path in sorted(found, key=lambda each: each[0])]
