"""What a formula can come to: an exact number, a truth, a text, a row of named fields, a list, or None for a blank."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Self

from ..api.entries import Entry
from ..api.errors import RuleError, quoted
from ..api.language import tr
from ..api.words import distinct_slugs, listed, number_in, shown, slug
from ..dice.notation import LARGEST_TOTAL

Number = int | Fraction
Span = Sequence[int | None]
# Stands for whatever rests on dice that are still to be thrown, or on a secret.
UNKNOWN: Any = object()
_NO = ("", "0", "no", "false", "off", "none")


class Fault(RuleError):
    """A formula has met numbers that it cannot work with. `advice` is for its author."""

    def __init__(self, message: str, advice: str) -> None:
        super().__init__(message)
        self.advice = advice


class Row:
    """Something with a name and fields, such as a choice, an item or a fighter. In a sum it stands for its `value`."""

    entry: Entry | None = None

    def __init__(self, name: str, fields: Mapping[str, Any] = {}, value: Any = None, id: str = "") -> None:
        self.name, self.fields, self.value, self.id = name, fields, value, id or slug(name)

    def field(self, name: str) -> Any:
        return self.fields.get(name, self.name if name == "name" else None)

    def holds(self, name: str) -> bool:
        return any(is_same(each, name) for each in as_list(self.value))


class Measure(int):
    """What is left of something, or how much of it is marked. It knows its `max`."""

    most: int

    def __new__(cls, now: int, most: int) -> Self:
        measure = super().__new__(cls, now)
        measure.most = most
        return measure


class Table(tuple[Row, ...]):
    """Rows that can be looked up. Each has some `keys`, of which each is a name or the spans of a band.

    `dice` is the notation that rolls it, if it rolls.
    """

    name: str
    dice: str
    keys: Sequence[Sequence[str | list[Span]]]

    def __new__(
        cls, name: str, rows: Iterable[Row], keys: Sequence[Sequence[str | list[Span]]] = (), dice: str = ""
    ) -> Self:
        table = super().__new__(cls, rows)
        table.name, table.dice, table.keys = name, dice, keys
        return table

    def found(self, keys: Sequence[Any]) -> Row | None:
        if not self.keys:
            return next((row for row in self if is_same(row, keys[0])), None)
        rows = zip(self, self.keys, strict=True)
        return next((row for row, own in rows if all(map(_matches, own, keys))), None)


def _matches(own: str | list[Span], key: Any) -> bool:
    if isinstance(own, str):
        return is_same(own, key)
    number = key if isinstance(key, int | Fraction) else number_in(as_text(key))
    return number is not None and is_within(number, own)


def is_within(number: Number, spans: Iterable[Span]) -> bool:
    return any((low is None or low <= number) and (high is None or number <= high) for low, high in spans)


def exact(number: Number) -> Number:
    if type(number) is int and -LARGEST_TOTAL <= number <= LARGEST_TOTAL:
        return number
    if abs(number.numerator) > LARGEST_TOTAL or number.denominator > LARGEST_TOTAL:
        raise Fault(tr("A number is past the limit of {limit}.", limit=shown(LARGEST_TOTAL)), "Tighten its inputs.")
    return number.numerator if number.denominator == 1 else number


def whole(number: Number) -> int:
    if number.denominator != 1:
        raise Fault(tr("{text} is not a whole number.", text=shown(number)), "Put floor, ceil or round before it.")
    return number.numerator


def single(value: Any) -> Any:
    """What a list of one holds, or what a row stands for."""
    if isinstance(value, tuple):
        if len(value) > 1:
            message = tr("{text} is a list, where one value is needed.", text=quoted(as_text(value)))
            raise Fault(message, "Put first or sum before it.")
        return single(value[0]) if value else None
    if isinstance(value, Row):
        return value.name if value.value is None else value.value
    return value


def as_number(value: Any) -> Number:
    """A blank is 0, and a text counts as the number that it starts with."""
    if isinstance(value := value if type(value) is int else single(value), str):
        if (number := number_in(value) if value.strip(" -–—") else 0) is None:
            raise Fault(tr("{text} is not a number.", text=quoted(value)), "Name a field of it that is one.")
        return exact(number)
    return exact(value or 0)


def as_truth(value: Any) -> bool:
    return value.strip().casefold() not in _NO if isinstance(value, str) else bool(value)


def as_list(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else () if value is None else (value,)


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return listed(map(as_text, value))
    return value.name if isinstance(value, Row) else "" if value is None else "…" if value is UNKNOWN else shown(value)


def is_same(one: Any, other: Any) -> bool:
    """Words match in any letter case, and a row goes by its name or its id."""
    if type(one) is type(other) is int:
        return one == other
    if isinstance(other, int | Fraction):
        one, other = other, one
    if isinstance(one, int | Fraction):
        other = single(other)
        return bool(one == (number_in(other) if isinstance(other, str) else other or 0))
    return not _spellings(one).isdisjoint(_spellings(other))


def _spellings(value: Any) -> set[str]:
    words = " ".join(as_text(value).casefold().replace("_", " ").split())
    return {words, value.id.casefold().replace("_", " ")} if isinstance(value, Row) else {words}


def field_of(value: Any, name: str) -> Any:
    """The field of a list is a list of that field of each of its rows."""
    if isinstance(value, Row):
        return value.field(name)
    if isinstance(value, tuple):
        found = tuple(each for row in value for each in as_list(field_of(row, name)))
        return UNKNOWN if UNKNOWN in found else found
    return getattr(value, "most", value) if name == "max" else value if name == "name" else None


def by_id(rows: Any) -> dict[str, Row]:
    """Anything that can be chosen from, under ids that tell namesakes apart."""
    listed = [each if isinstance(each, Row) else Row(as_text(each), value=each) for each in as_list(rows)]
    ids = [row.id for row in listed]
    return dict(zip(ids if len({"", *ids}) > len(ids) else distinct_slugs(ids), listed, strict=True))
