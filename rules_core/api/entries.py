"""A row of a collection. A save holds only what picks it out."""

import dataclasses
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, get_origin, get_type_hints

from .errors import AuthorError


@dataclasses.dataclass(frozen=True, kw_only=True)
class Entry:
    """Subclass it with the fields that your rules need. One that is `missing` has left the data since it was saved."""

    id: str
    name: str
    missing: bool = False
    _address: str = dataclasses.field(default="", repr=False)
    _summary: str = dataclasses.field(default="", repr=False)
    # For one with no id of its own, a checksum of its name and then of each field, three digits each.
    _likeness: str = dataclasses.field(default="", repr=False)

    def __str__(self) -> str:
        return self.name


rows_by_type: dict[type, dict[str, Entry]] = {}
_ever_missing: set[str] = set()


def is_entry(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Entry)


def rows_of(row_type: type) -> dict[str, Entry]:
    if row_type not in rows_by_type:
        raise AuthorError(f'Read the rows first, as in: ROWS = read_collection("name", {row_type.__name__})')
    return rows_by_type[row_type]


def entry_with(row_type: type, id: str) -> Entry:
    """A save must still open when its entry has gone, so that gets a blank stand-in."""
    rows, likeness = rows_of(row_type), ""
    if id not in rows and "~" in id:
        id, _, likeness = id.rpartition("~")
    if row := _most_like(likeness, id, rows) if likeness else rows.get(id):
        return row
    _ever_missing.add(id)
    return _blank(row_type, id=id, name=id, missing=True, _likeness=likeness)  # type: ignore[no-any-return]


def saved_id(entry: Entry) -> str:
    return f"{entry.id}~{entry._likeness}" if entry._likeness else entry.id


def _most_like(likeness: str, id: str, rows: dict[str, Entry]) -> Entry | None:
    """An id that comes from a name depends on the order of its namesakes, which the author may have changed."""

    def shared(row: Entry) -> tuple[int, bool]:
        mine, theirs = ({each[at : at + 3] for at in range(6, len(each), 3)} for each in (likeness, row._likeness))
        return len(mine & theirs), row.id == id

    return max((row for row in rows.values() if row._likeness[:6] == likeness[:6]), key=shared, default=rows.get(id))


def _blank(record_type: type, **known: object) -> Any:
    hints = get_type_hints(record_type)
    required = (each.name for each in dataclasses.fields(record_type) if each.default is dataclasses.MISSING)
    return record_type(**{name: _nothing(hints[name]) for name in required if name not in known}, **known)


def _nothing(hint: Any) -> object:
    if hint in (int, str, bool, Fraction) or get_origin(hint) is tuple:
        return hint()
    if dataclasses.is_dataclass(hint):
        return _blank(hint)  # type: ignore[arg-type]
    return next(iter(hint)) if hasattr(hint, "__members__") else None


def missing_in(value: object) -> Iterator[str]:
    """The id of each stand-in that a state holds."""
    if not _ever_missing:
        return
    if isinstance(value, Entry):
        yield from [value.id] * value.missing
    elif isinstance(value, tuple):
        for item in value:
            yield from missing_in(item)
    elif dataclasses.is_dataclass(value):
        for each in dataclasses.fields(value):
            yield from missing_in(getattr(value, each.name))
