"""What every formula of a book can name: its tables, its rulings, the site's collections and the pages' tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import make_dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from ..api.choices import AS_WRITTEN, Ruling
from ..api.data.rows import AMOUNT
from ..api.entries import Entry, rows_by_type
from ..api.errors import RuleError
from ..api.words import Amount, distinct_slugs, slug
from ..formulas.checking import Scope
from ..formulas.shapes import Sampled, Shape
from ..formulas.values import Row, Table
from . import keys
from .bands import Bands, check_bands
from .places import Place

_OF_ENTRY = ("id", "name", "_address", "_summary", "_likeness")


class DataRow(Row):
    """An entry of a collection, or a part of one. Its fields are read when they are first wanted."""

    def __init__(self, data: Mapping[str, Any], entry: Entry | None = None, attacks: Iterable[Any] = ()) -> None:
        self._data, self.entry, self.attacks, self.value = data, entry, attacks, None
        self.name = entry.name if entry else str(_from_data(data.get("name", "")))
        self.id = entry.id if entry else slug(self.name)

    @cached_property
    def fields(self) -> Mapping[str, Any]:  # type: ignore[override]
        return {slug(key): _from_data(value) for key, value in self._data.items()}


def _from_data(value: Any) -> Any:
    if isinstance(value, dict):
        return Amount(value[AMOUNT][0], Fraction(value[AMOUNT][1])) if AMOUNT in value else DataRow(value)
    if isinstance(value, list):
        return tuple(map(_from_data, value))
    return Fraction(str(value)) if isinstance(value, float) else value


class Lookups(Scope):
    def __init__(self, file: Place, data: Mapping[str, Any]) -> None:
        super().__init__(None)
        self.bands: Bands = data["bands"]
        self._pages, self._page_shapes = data["tables"], dict[str, Shape]()
        # The words of each cell of the pages' tables that rolls something, with that in braces.
        self.live_cells: Mapping[str, str] = data["live"]
        self.collections = {slug(name): _collection(name, each) for name, each in data["collections"].items()}
        # Only the build knows those that the file does not name, and offers them for a misspelling.
        self.every_collection: list[str] = data.get("every_collection", [*self.collections])
        self.table_places = file["tables"].named()
        self.tables = {name: self.written_table(each) for name, each in self.table_places.items()}
        self.shapes = {name: _given(table) for name, table in {**self.collections, **self.tables}.items()}
        self.rulings = {name: _ruling(each) for name, each in file["rulings"].named(self.shapes).items()}
        self.shapes |= {name: _reading_in_force(ruling) for name, ruling in self.rulings.items()}

    def table(self, name: str) -> Shape:
        if name not in self._page_shapes:
            page = self._pages[name]
            if "problem" in page:
                raise RuleError(page["problem"])
            columns = distinct_slugs(page["columns"])
            rows = (Row(cells[0], dict(zip(columns, cells, strict=True))) for cells in page["rows"])
            self._page_shapes[name] = _given(Table(name, rows, page["keys"], page["dice"]))
        return self._page_shapes[name]

    def written_table(self, place: Place) -> Table:
        if not place.is_mapping:
            return Table(place.key, (Row(each.text()) for each in place.required("[one, other]").listed()))
        entries = place.entries()
        if all(each.key in self.bands for each in entries):
            check_bands(entries, self.bands)
        return Table(place.key, map(_row, entries), [[self.bands.get(each.key, each.key)] for each in entries])


def _row(place: Place) -> Row:
    if place.is_mapping:
        return Row(place.key, {each.name: _cell(each) for each in place.entries()})
    return Row(place.key, value=_cell(place))


def _cell(place: Place) -> Any:
    if isinstance(place.value, list):
        return tuple(map(_cell, place.listed()))
    return _row(place) if place.is_mapping else place.literal()


def _given(table: Table) -> Shape:
    shape = Sampled([table])
    shape.given = lambda: table
    return shape


def _collection(name: str, data: Mapping[str, Any]) -> Table:
    entry_type = make_dataclass("Listed", [], bases=(Entry,), frozen=True)
    rows = [
        DataRow(each["fields"], entry_type(**{key: each[key] for key in _OF_ENTRY}), each.get("attacks", ()))
        for each in data["entries"]
    ]
    rows_by_type[entry_type] = {row.id: cast(Entry, row.entry) for row in rows}
    return Table(name, rows)


def _ruling(place: Place) -> type[Ruling]:
    readings = place.only(keys.RULING)["readings"].required("{up: Round up, down: Round down}").entries()
    if len(readings) < 2:
        raise place["readings"].mistake("A ruling needs two or more readings.")
    members = {}
    for each in readings:
        label = each.only(keys.READING).label if each.is_mapping else each.text(each.label)
        members[each.name.upper()] = label, each["why"].text(), *[AS_WRITTEN] * each["as_written"].flag(), each.name
    ruling = cast(Callable[..., type[Ruling]], Ruling)(place.name, members)
    ruling.__doc__ = place["question"].required("Do halves round up?").text()
    ruling._source = place.where  # type: ignore[attr-defined]
    return ruling


def _reading_in_force(ruling: type[Ruling]) -> Shape:
    rows = {each: Row(each.label, id=each.id) for each in ruling}
    shape = Shape(options=list(rows.values()))
    shape.given = lambda: rows[ruling.current()]
    return shape
