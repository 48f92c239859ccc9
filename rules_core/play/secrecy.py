"""What players learn of a record by seeing it. Every field is a secret unless it is marked VISIBLE."""

import dataclasses
from fractions import Fraction
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, overload

from ..api.forms.fields import hints_of, is_record, split_hint, union_members
from .roster import Member, with_name

T = TypeVar("T")
# Written beside a field's type, as in Annotated[int, Field("Size"), VISIBLE].
VISIBLE = object()


@cache
def visible_members(record_type: type) -> list[str]:
    hints = hints_of(record_type).items()
    return [name for name, hint in hints if get_origin(hint) is Annotated and VISIBLE in get_args(hint)]


@overload
def outline(record: T, /, **known: object) -> T: ...
@overload
def outline(record: object, kind: type[T], /, **known: object) -> T: ...
def outline(record: Any, kind: Any = None, /, **known: object) -> Any:
    """A copy that is true only in its name, its VISIBLE fields and what is `known`. It can be of another `kind`."""
    own: type = record.__class__
    told = {name: _outlined(getattr(record, name)) for name in visible_members(own) if name not in known}
    told |= {name: getattr(record, name) for name in _always_told(own)}
    copy = blank(kind or own, **{**told, **known})
    # A member may go by the name on their sheet.
    is_nameless = isinstance(record, Member) and not {"name", "sheet"} & {*told, *known}
    return with_name(copy, record.name) if is_nameless else copy


@cache
def _always_told(record_type: type) -> list[str]:
    names = ("name", "id", "acted") if issubclass(record_type, Member) else ("name",)
    return [each.name for each in dataclasses.fields(record_type) if each.name in names]


def _outlined(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_outlined, value))
    return outline(value) if is_record(value.__class__) else value


def blank(record_type: type[T], /, **known: object) -> T:
    """A record that holds nothing of a true one. Its numbers are 1 where they can be, so that it is not out."""
    kind: type = record_type
    stand_ins = {name: _stand_in(hint) for name, hint in _required(kind).items() if name not in known}
    return record_type(**stand_ins, **known)


@cache
def _required(record_type: type) -> dict[str, Any]:
    hints, missing = hints_of(record_type), dataclasses.MISSING
    fields = dataclasses.fields(record_type)
    return {each.name: hints[each.name] for each in fields if each.default is missing is each.default_factory}


def _stand_in(annotation: Any) -> object:
    hint, field = split_hint(annotation)
    if NoneType in union_members(hint):
        return None
    if hint in (int, Fraction):
        low, high = (field.min, field.max) if field else (None, None)
        return hint(min(max(1, 1 if low is None else low), 1 if high is None else high))
    if hint in (str, bool):
        return "?" if hint is str else False
    if dataclasses.is_dataclass(hint):
        return blank(cast(type, hint))
    if hasattr(hint, "_fields"):
        return hint._make(map(_stand_in, hints_of(hint).values()))
    if get_origin(hint) is tuple:
        return () if ... in get_args(hint) else tuple(map(_stand_in, get_args(hint)))
    return next(iter(get_args(hint) or hint))
