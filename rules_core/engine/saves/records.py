"""Frozen states to JSON and back, checked against their annotations in both directions."""

import dataclasses
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from ...api.choices import Choice
from ...api.entries import Entry, entry_with, is_entry, saved_id
from ...api.errors import AuthorError, RuleError, quoted
from ...api.forms.decoding import check
from ...api.forms.fields import (
    Field,
    hints_of,
    is_record,
    is_record_list,
    record_inputs,
    source_of,
    split_hint,
    union_members,
)
from ...api.language import Later, tr
from ...api.words import shown
from ...play.grid import Pen
from ...play.nested_records import UNSAVED
from ..caching import ByIdentity
from .packing import dump

LARGEST_NUMBER = 10**12
LONGEST_STRING = 5_000
LONGEST_TUPLE = 5_000
_SCALARS = {NoneType, int, str, bool}
_NOUNS = {int: Later("a number"), str: Later("text"), bool: Later("true or false")}
Reader = Callable[[Any], Any]


def plain(value: Any) -> Any:
    """A value as JSON holds it: choices by their ids, fractions as strings."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, (tuple, list, range)):
        return list(map(plain, value))
    if _is_state(value):
        return {name: plain(getattr(value, name)) for name in saved_members(value.__class__)}
    if isinstance(value, Choice | Entry):
        return value.id
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, dict):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    raise AuthorError(
        f"A {type(value).__name__} cannot be saved or reported. Use int, Fraction, str, bool, a Choice or a tuple."
    )


@cache
def saved_members(record_type: type) -> dict[str, Any]:
    """The annotation of each member that is stored. A pen is not, and nor is news for the log."""
    hints = hints_of(record_type)
    kept = (each.name for each in dataclasses.fields(record_type) if each.metadata != UNSAVED)
    return {name: hints[name] for name in kept if hints[name] is not Pen}


def _is_state(value: object) -> bool:
    return hasattr(value, "__dataclass_fields__") and not isinstance(value, Choice | Entry)


def _text(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if _is_state(value):
        return text_of(value)
    if type(value) is tuple and value and hasattr(value[0], "__dataclass_fields__"):
        return f"[{','.join(map(_text, value))}]"
    return dump(saved_id(value) if isinstance(value, Entry) else plain(value))


def _record_text(record: Any) -> str:
    members = (f'"{name}":{_text(getattr(record, name))}' for name in saved_members(record.__class__))
    return f"{{{','.join(members)}}}"


def _outer(value: Any) -> Any:
    """As `plain`, but it stops at any record."""
    if isinstance(value, Entry):
        return saved_id(value)
    return value if _is_state(value) else list(map(_outer, value)) if type(value) is tuple else plain(value)


def _read_back(record: Any) -> Any:
    data = {name: _outer(getattr(record, name)) for name in saved_members(record.__class__)}
    return _record_reader(record.__class__)(data)


# A record's JSON, and the record as it would come back from storage.
text_of: ByIdentity[str] = ByIdentity(_record_text)
_as_stored: ByIdentity[Any] = ByIdentity(_read_back)


def read_record(record_type: type, data: object) -> Any:
    """Rebuild a state from its JSON or from itself, or raise RuleError naming what does not fit."""
    return _record_reader(record_type)(data)


@cache
def _record_reader(record_type: type) -> Reader:
    if not record_type.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        raise AuthorError("Saved state must be frozen: write @dataclass(frozen=True).", source_of(record_type))
    members = dataclasses.fields(record_type)
    readers = {name: _reader(hint, record_type) for name, hint in saved_members(record_type).items()}
    required = [m.name for m in members if m.default is dataclasses.MISSING is m.default_factory]
    # A record from a rules file has no migrations. It fits whatever was saved to the file as it is today.
    fit = getattr(record_type, "_fitted", None)

    def read(data: Any) -> Any:
        if type(data) is record_type:
            return _as_stored(data)
        data = plain(data) if _is_state(data) else data
        _expect(data, dict, Later("a record"))
        data = fit(data) if fit else data
        if unknown := [name for name in data if name not in readers]:
            raise RuleError(tr("It holds {name}, which this edition does not know.", name=quoted(unknown[0])))
        if missing := [name for name in required if name not in data]:
            raise RuleError(tr("It lacks {name}.", name=quoted(missing[0])))
        values = {name: readers[name](item) for name, item in data.items()}
        for entry in record_inputs(record_type):
            try:
                check(entry, values.get(entry.name))
            except RuleError as error:
                raise RuleError(f"{entry.field.label}: {error}") from None
        record = record_type(**values)
        return _as_stored.remember(record, record)

    return read


def _reader(hint: Any, owner: type) -> Reader:
    hint, field = split_hint(hint)
    members = union_members(hint)
    if len(members) == 2 and NoneType in members:
        inner = _reader(next(member for member in members if member is not NoneType), owner)
        return lambda data: None if data is None else inner(data)
    if hint in (int, str, bool):
        return lambda data: _scalar(data, hint)
    if get_origin(hint) is Literal:
        return lambda data: _one_of(data, {value: value for value in get_args(hint)})
    if isinstance(hint, type) and issubclass(hint, Choice):
        by_id = {member.id: member for member in hint}
        return lambda data: _one_of(data, by_id)
    if is_entry(hint):
        return lambda data: entry_with(hint, _scalar(data, str))
    if is_record(hint):
        return lambda data: _record_reader(hint)(data)
    if get_origin(hint) is tuple and get_args(hint)[1:] == (...,):
        item = _reader(get_args(hint)[0], owner)
        if field and field.choices is None and is_record_list(hint):
            return lambda data: tuple(map(item, _within(field, _list(data))))
        return lambda data: tuple(map(item, _list(data)))
    named = isinstance(hint, type) and issubclass(hint, tuple) and hasattr(hint, "_fields")
    if named or get_origin(hint) is tuple:
        parts = [_reader(part, owner) for part in (hints_of(hint).values() if named else get_args(hint))]
        build = hint._make if named else tuple
        return lambda data: build(read(item) for read, item in zip(parts, _list(data, len(parts)), strict=True))
    raise AuthorError(
        f"Saved state cannot hold {hint}. Use int, str, bool, a Choice, a tuple or a frozen dataclass.",
        source_of(owner),
    )


def _expect(data: object, expected: type, noun: str) -> None:
    if type(data) is not expected:
        raise RuleError(tr("It has {name} where {noun} should be.", name=quoted(str(data)), noun=noun))


def _scalar(data: Any, expected: type) -> Any:
    _expect(data, expected, _NOUNS[expected])
    if expected is int and abs(data) > LARGEST_NUMBER:
        raise RuleError(tr("A number is past the limit of {limit}.", limit=shown(LARGEST_NUMBER)))
    if expected is str and len(data) > LONGEST_STRING:
        raise RuleError(tr("A text is past the limit of {limit} characters.", limit=shown(LONGEST_STRING)))
    return data


def _one_of(data: object, known: dict[Any, Any]) -> Any:
    if not isinstance(data, str | int) or data not in known:
        raise RuleError(tr("It holds the choice {name}, which this edition does not know.", name=quoted(str(data))))
    return known[data]


def _within(field: Field, entries: list[Any]) -> list[Any]:
    if len(entries) > field.count[1]:
        raise RuleError(tr("{label}: there is room for {count} at most.", label=field.label, count=field.count[1]))
    return entries


def _list(data: Any, length: int | None = None) -> Any:
    _expect(data, list, Later("a list"))
    if len(data) > LONGEST_TUPLE:
        raise RuleError(tr("A list is past the limit of {limit} entries.", limit=shown(LONGEST_TUPLE)))
    if length not in (None, len(data)):
        raise RuleError(tr("It has a list of {count} where one of {length} should be.", count=len(data), length=length))
    return data
