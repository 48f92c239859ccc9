"""Finds and changes records of one kind inside a frozen state, wherever its annotations say that they are kept."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from ..api.forms.fields import hints_of, is_record, split_hint, union_members

T = TypeVar("T")
H = TypeVar("H")
# Marks a member of a state that lasts only for the action under way.
UNSAVED = {"saved": False}


def places(holder: object, kind: type) -> dict[str, tuple[type, bool]]:
    """The members of a dataclass that hold this kind of record: the type of each, and whether it is a list."""
    holder_type: type = holder.__class__
    return _places(holder_type, kind)


@cache
def _places(holder: type, kind: type) -> dict[str, tuple[type, bool]]:
    found, hints = {}, hints_of(holder)
    for member in (each for each in dataclasses.fields(holder) if each.metadata != UNSAVED):
        hint = split_hint(hints[member.name])[0]
        many = get_origin(hint) is tuple
        for held in union_members(get_args(hint)[0] if many else hint):
            if isinstance(held, type) and issubclass(held, kind):
                found[member.name] = held, many
    return found


def _entries(value: Any, many: bool) -> tuple[Any, ...]:
    return value if many else () if value is None else (value,)


def held(holder: object, kind: type[T]) -> Iterator[T]:
    """Each such record, followed by any that it holds in turn."""
    for name, (_, many) in places(holder, kind).items():
        for entry in _entries(getattr(holder, name), many):
            yield entry
            yield from held(entry, kind)


def rebuilt(holder: H, kind: type[T], change: Callable[[T], T | None]) -> H:
    """The holder with each such record changed, or taken out where `change` gives None."""
    changes: dict[str, Any] = {}
    for name, (_, many) in places(holder, kind).items():
        before = _entries(getattr(holder, name), many)
        after = tuple(rebuilt(entry, kind, change) for entry in map(change, before) if entry is not None)
        if list(map(id, after)) != list(map(id, before)):
            changes[name] = after if many else next(iter(after), None)
    return dataclasses.replace(holder, **changes) if changes else holder  # type: ignore[type-var]


def swapped(entries: tuple[T, ...], old: T, new: T | None) -> tuple[T, ...]:
    """A list with one entry exchanged for another, or for nothing. Of equal entries, the one that was passed goes."""
    place = next((place for place, entry in enumerate(entries) if entry is old), None)
    place = entries.index(old) if place is None else place
    return (*entries[:place], *(() if new is None else (new,)), *entries[place + 1 :])


def with_swapped(holder: Any, old: object, new: object) -> Any:
    """A state with one record exchanged for another, however deep it lies. Of equal records, the first goes."""
    if holder == old:
        return new
    if type(holder) is tuple:
        for place, entry in enumerate(holder):
            if (changed := with_swapped(entry, old, new)) is not entry:
                return (*holder[:place], changed, *holder[place + 1 :])
    elif is_record(holder.__class__):
        for member in dataclasses.fields(holder):
            if (changed := with_swapped(value := getattr(holder, member.name), old, new)) is not value:
                return dataclasses.replace(holder, **{member.name: changed})
    return holder
