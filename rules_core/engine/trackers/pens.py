"""A state's pen is kept with the widget, and not in the save."""

import dataclasses
from contextlib import suppress
from functools import cache
from typing import Any

from ...api.errors import RuleError
from ...api.forms.fields import hints_of
from ...play.grid import Pen
from ..forms.buttons import moment_of
from ..saves.records import plain, read_record, saved_members


@dataclasses.dataclass(frozen=True)
class _Kept:
    moment: str
    pens: tuple[Pen, ...]


@cache
def _pen_names(state_type: type) -> list[str]:
    return [name for name, hint in hints_of(state_type).items() if hint is Pen]


def kept_pen(state: Any) -> object:
    """What a widget must remember of this state's pen, if anything."""
    pens = tuple(getattr(state, name) for name in _pen_names(state.__class__))
    return plain(_Kept(moment_of(state), pens)) if any(pen != Pen() for pen in pens) else None


def with_pen(state: Any, kept: object) -> Any:
    """The pen is put down if the turn has passed since, or if the state has no place for its marks."""
    with suppress(RuleError):
        if kept and (record := read_record(_Kept, kept)).moment == moment_of(state):
            return dataclasses.replace(state, **dict(zip(_pen_names(state.__class__), record.pens, strict=False)))
    return state


def only_pen_moved(before: Any, after: Any) -> bool:
    return kept_pen(before) != kept_pen(after) and all(
        getattr(before, name) == getattr(after, name) for name in saved_members(before.__class__)
    )
