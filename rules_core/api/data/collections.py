"""A collection's entries as typed rows. The build reads the author's file, and hands each book the same plain data."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from ..entries import Entry, rows_by_type
from ..errors import AuthorError, RuleError, did_you_mean, quoted
from ..words import folded
from .rows import RowReader

E = TypeVar("E", bound=Entry)
FOLDER = "collections"


def _bundled(name: str) -> Any:
    return json.loads((Path(__file__).parents[3] / FOLDER / f"{name}.json").read_bytes())


# Gives a collection's `file`, and its `entries`. The build puts a function of its own here.
source: list[Callable[[str], Any]] = [_bundled]
# The fields of each collection that some rule has read. The browser is given no others.
paths_read: dict[str, set[str]] = {}


class Rows(tuple[E, ...], Generic[E]):
    """A collection's rows in order. One can also be looked up by its id or its name."""

    @overload  # type: ignore[override]
    def __getitem__(self, key: int | str) -> E: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[E, ...]: ...
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        found = [row for row in self if row.id == key] or [row for row in self if folded(row.name) == folded(key)]
        if len(found) != 1:
            offer = did_you_mean(key, [row.id for row in found] or [row.name for row in self])
            raise AuthorError(f"{'Several entries are' if found else 'No entry is'} named {quoted(key)}. {offer}")
        return found[0]


def read_collection(name: str, row_type: type[E]) -> Rows[E]:
    """One `row_type` for each entry of a collection that the site's settings name."""
    if not (isinstance(row_type, type) and issubclass(row_type, Entry) and "__dataclass_fields__" in vars(row_type)):
        raise AuthorError("read_collection needs a frozen dataclass that is a subclass of Entry.")
    collection = source[-1](name)
    read = RowReader(row_type, [each["fields"] for each in collection["entries"]], given=Entry.__dataclass_fields__)
    paths_read.setdefault(name, set()).update(read.paths)
    rows = []
    for each in collection["entries"]:
        try:
            rows.append(
                row_type(
                    **{key: each[key] for key in ("id", "name", "_address", "_summary", "_likeness") if key in each},
                    **read(each["fields"]),
                )
            )
        except RuleError as error:
            field = f"Field {quoted(error.field)}: " if error.field else ""
            raise AuthorError(f"The entry {quoted(each['name'])}: {field}{error}", collection["file"]) from None
    rows_by_type[row_type] = {row.id: row for row in rows}
    return Rows(rows)
