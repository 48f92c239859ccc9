"""What is known of a value before any is worked out: enough to tell a misspelt name from a true one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ..api.errors import RuleError, did_you_mean, quoted
from .evaluating import dice_written
from .reading import Node
from .values import Row, as_list, single


class Shape:
    """A list has the shape of its rows. One that `rolls` may hold dice, and one with `options` is one of those."""

    # For what belongs to the whole book, a function that gives its value.
    given: Callable[[], Any] | None = None
    # For a step that is one handful of dice, the readings that formulas take of its faces.
    readings: list[Node] | None = None
    # Whether it is a step that has rolled dice.
    is_total = False
    # For a field that actions can change, how it is declared.
    slot: Any = None

    def __init__(self, fields: Mapping[str, Shape] = {}, *, rolls: bool = False, options: Sequence[Row] = ()) -> None:
        self._fields, self._rolls, self.options = fields, rolls, options

    @property
    def rolls(self) -> bool:
        return self._rolls

    @property
    def names(self) -> Iterable[str]:
        return self._fields

    @property
    def each(self) -> list[Shape]:
        """Every shape that it might be."""
        return [self]

    def field(self, name: str) -> Shape:
        if name in self._fields or name == "name":
            return self._fields.get(name, PLAIN)
        raise self.lacking(name)

    def lacking(self, name: str) -> RuleError:
        return RuleError(f"It has no field {quoted(name)}. {did_you_mean(name, self.names)}")


PLAIN, DICE = Shape(), Shape(rolls=True)


class Sampled(Shape):
    """The shape of some data, perhaps a part of what is `within` another.

    It remembers which fields have been `read`, since the browser is given no others.
    """

    def __init__(self, values: Iterable[Any], *, is_choice: bool = False, within: Shape | None = None) -> None:
        self._within = within
        self._values = [each for value in values for each in as_list(value)]
        self._rows = [each for each in self._values if isinstance(each, Row)]
        super().__init__(options=self._rows if is_choice else ())
        self.read: dict[str, Sampled] = {}

    @cached_property
    def rolls(self) -> bool:
        texts = (single(each) if not isinstance(getattr(each, "value", None), tuple) else "" for each in self._values)
        return any(isinstance(text, str) and dice_written(text) for text in texts)

    @cached_property
    def names(self) -> Iterable[str]:
        return dict.fromkeys(name for row in self._rows for name in row.fields)

    def field(self, name: str) -> Shape:
        if self._within:
            return self._within.field(name)
        if name not in self.read:
            if name not in self.names and name not in ("name", "max"):
                raise self.lacking(name)
            self.read[name] = Sampled(row.field(name) for row in self._rows)
        return self.read[name]


class Either(Shape):
    """One of several shapes. A field must be in all of them that have any."""

    def __init__(self, *shapes: Shape) -> None:
        self._shapes = shapes
        super().__init__(options=[row for each in shapes for row in each.options] * all(e.options for e in shapes))

    @property
    def each(self) -> list[Shape]:
        return [one for shape in self._shapes for one in shape.each]

    @property
    def rolls(self) -> bool:
        return any(each.rolls for each in self._shapes)

    @property
    def names(self) -> Iterable[str]:
        return dict.fromkeys(name for each in self._shapes for name in each.names)

    def field(self, name: str) -> Shape:
        return Either(*(each.field(name) for each in [each for each in self._shapes if each.names] or self._shapes))


class Derived(Either):
    """A value that is worked out, so that no action can change it."""

    @property
    def each(self) -> list[Shape]:
        return [self]


class Settled(Derived):
    """The value of a step. Any dice that it held have been thrown."""

    @property
    def rolls(self) -> bool:
        return False
