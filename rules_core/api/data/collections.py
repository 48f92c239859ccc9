"""A collection's entries as typed rows. The build reads the author's file, and hands each book the same plain data."""

import dataclasses
import json
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin, overload

from ..choices import Choice
from ..entries import Entry, rows_by_type
from ..errors import AuthorError, RuleError, did_you_mean, quoted
from ..forms.decoding import flag, pick, whole_number
from ..forms.fields import hints_of, is_record, options_of, source_of, union_members
from ..words import folded, number_in, slug

E = TypeVar("E", bound=Entry)
FOLDER = "collections"
# The one key of a value that is a pair: a number as its author wrote it, and what it comes to.
AMOUNT = ""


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
    read = _record_reader(
        row_type, [each["fields"] for each in collection["entries"]], paths_read.setdefault(name, set())
    )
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
            raise AuthorError(f"The entry {quoted(each['name'])}: {error}", collection["file"]) from None
    rows_by_type[row_type] = {row.id: row for row in rows}
    return Rows(rows)


def values_at(data: object, path: str, *, gaps: bool = False) -> list[Any]:
    """All that a path such as `classes.name` leads to, through any lists. With `gaps`, a null keeps its place."""
    if isinstance(data, list):
        found = ([None] if gaps and item is None else values_at(item, path, gaps=gaps) for item in data)
        return [value for some in found for value in some]
    if not path:
        return [] if data is None or data == "" else [data]
    if not isinstance(data, dict):
        return []
    step, _, rest = (path, "", "") if path in data else path.partition(".")
    return values_at(data.get(step), rest, gaps=gaps)


def paths_in(data: object, above: str = "") -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from paths_in(item, above)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield above + key
            yield from paths_in(value, f"{above}{key}.")


def path_named(name: str, paths: dict[str, None]) -> str:
    """A field, in any letter case, and with a space or an underscore between its words."""
    alike = [name] if name in paths else [each for each in paths if slug(each) == slug(name)]
    if not alike:
        raise RuleError(f"No entry has a field {quoted(name)}. {did_you_mean(name, paths)}")
    return alike[0]


def _record_reader(
    record_type: type, samples: list[Any], paths_used: set[str], above: str = ""
) -> Callable[[Any], dict[str, Any]]:
    paths, hints, members = dict.fromkeys(paths_in(samples)), hints_of(record_type), []
    for member in dataclasses.fields(record_type):
        if not (issubclass(record_type, Entry) and member.name in Entry.__dataclass_fields__):
            hint, *extras = (
                get_args(hints[member.name]) if get_origin(hints[member.name]) is Annotated else [hints[member.name]]
            )
            try:
                path = path_named(next((each for each in extras if isinstance(each, str)), member.name), paths)
            except RuleError as error:
                raise AuthorError(str(error), source_of(record_type)) from None
            paths_used.add(above + path)
            convert = _reader(hint, values_at(samples, path), record_type, paths_used, f"{above}{path}.")
            members.append((member, path, hint, convert))

    def read(data: Any) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for member, path, hint, convert in members:
            found = values_at(data, path)
            try:
                if get_origin(hint) is tuple:
                    found = values_at(data, path, gaps=True)
                    if None in found and NoneType not in union_members(get_args(hint)[0]):
                        raise RuleError(
                            f"Its list has a gap. Fill that in, or let the items of “{member.name}” be None."
                        )
                    values[member.name] = tuple(None if each is None else convert(each) for each in found)
                elif len(found) > 1:
                    raise RuleError(f"It has {len(found)} values. Make “{member.name}” a tuple.")
                elif found:
                    values[member.name] = convert(found[0])
                elif member.default is dataclasses.MISSING:
                    if NoneType not in union_members(hint):
                        raise RuleError(f"It is missing. Fill it in, or give “{member.name}” a default.")
                    values[member.name] = None
            except RuleError as error:
                raise RuleError(f"Field {quoted(path)}: {error}") from None
        return values

    return read


def _reader(hint: Any, samples: list[Any], owner: type, paths_used: set[str], above: str) -> Callable[[Any], Any]:
    base = union_members(get_args(hint)[0] if get_origin(hint) is tuple else hint)[0]
    if is_record(base):
        read = _record_reader(base, samples, paths_used, above)
        return lambda value: base(**read(value))
    if isinstance(base, type) and issubclass(base, Choice):
        return lambda value: pick(_text(value), options_of(base))
    readers: dict[Any, Callable[[str], Any]] = {str: str, int: whole_number, bool: flag, Fraction: _fraction}
    if base not in readers:
        kinds = "int, Fraction, bool, str, a Choice, a dataclass, or a tuple of one of those"
        raise AuthorError(f"A row cannot hold {hint}. Use {kinds}.", source_of(owner))
    return lambda value: readers[base](_text(value, as_number=base is not str))


def _text(value: object, *, as_number: bool = False) -> str:
    if isinstance(value, dict) and AMOUNT in value:
        return str(value[AMOUNT][as_number])
    if isinstance(value, dict):
        raise RuleError(f"It has fields of its own. Name one of them: {', '.join(value)}.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _fraction(text: str) -> Fraction:
    number = number_in(text)
    if re.fullmatch(r"-?[0-9]+/[1-9][0-9]*", text):
        return Fraction(text)
    if number is None or re.search(r"[^\W\deE½⅓⅔¼¾⅛]", text):
        raise RuleError(f"{quoted(text)} is not a number.")
    return number
