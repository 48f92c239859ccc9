"""Named alternatives: a choice that a reader makes in a form, and a ruling that a table makes once."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property
from typing import Self, cast

from .errors import AuthorError
from .words import snake_case


class Choice(Enum):
    """A fixed list of options. A member's value is its label, or a tuple that starts with its label."""

    @cached_property
    def id(self) -> str:
        """The permanent spelling used in links, saves and on the command line."""
        return self.name.lower()

    @cached_property
    def label(self) -> str:
        return str(self.value[0] if isinstance(self.value, tuple) else self.value)

    def __str__(self) -> str:
        return self.label


AS_WRITTEN = "as written"


class Ruling(Choice):
    """A passage with several readings. The docstring asks the question; the first member is the default.

    Each member is a pair: a short label and a sentence that explains the reading. The one that follows the
    source's plain words may have AS_WRITTEN as a third item.
    """

    @classmethod
    def current(cls) -> Self:
        """The reading in force for this calculation."""
        in_force = _in_force.get(None)
        if in_force is None:
            _refuse_if_importing(cls)
            return default_reading(cls)  # type: ignore[return-value]
        in_force.consulted[cls] = None
        return cast(Self, in_force.readings.get(cls, default_reading(cls)))

    def holds(self) -> bool:
        """Whether this is the reading in force."""
        return self.current() is self

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Put this reading in force inside a `with` block, as a test would."""
        outer = _in_force.get(None)
        with ruled([*(outer.readings.values() if outer else ()), self]) as inner:
            yield
        if outer:
            outer.consulted.update({ruling: None for ruling in inner.consulted if ruling is not type(self)})


importing: ContextVar[bool] = ContextVar("importing", default=False)


def _refuse_if_importing(ruling: type[Ruling]) -> None:
    """A value worked out now would never follow the switch. An example's state may ask, since it is only a start."""
    frame = sys._getframe(2) if importing.get() else None
    while frame and frame.f_code.co_name != "<module>":
        if any(is_dataclass(value) and hasattr(value, "name") for value in frame.f_locals.values()):
            return
        frame = frame.f_back
    if frame:
        raise AuthorError(
            f"{ruling.__name__} is read while the book is imported, so its switch would do nothing. "
            "Read it inside the function that needs it."
        )


class InForce:
    """The readings for one calculation, and the rulings that it asked about, in order."""

    def __init__(self, readings: Iterable[Ruling]) -> None:
        self.readings = {type(reading): reading for reading in readings}
        self.consulted: dict[type[Ruling], None] = {}


_in_force: ContextVar[InForce] = ContextVar("rulings")


@contextmanager
def ruled(readings: Iterable[Ruling]) -> Iterator[InForce]:
    in_force = InForce(readings)
    token = _in_force.set(in_force)
    try:
        yield in_force
    finally:
        _in_force.reset(token)


def default_reading(ruling: type[Ruling]) -> Ruling:
    return next(iter(ruling))


def ruling_name(ruling: type[Ruling]) -> str:
    return snake_case(ruling.__name__)


def question(ruling: type[Ruling]) -> str:
    """The first paragraph of a ruling's docstring."""
    return " ".join((ruling.__doc__ or "").strip().split("\n\n")[0].split())


def explanation(reading: Ruling) -> str:
    return str(reading.value[1]) if isinstance(reading.value, tuple) else ""


def literal_reading(ruling: type[Ruling]) -> Ruling | None:
    """Where the source is silent, or says both, there is none."""
    return next((each for each in ruling if isinstance(each.value, tuple) and AS_WRITTEN in each.value[2:]), None)
