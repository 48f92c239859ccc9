"""The numbers that a sheet lends to dice in the text. They are stored with it, so that a roll needs no Python."""

import dataclasses
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from ...api.choices import Ruling
from ...api.forms.fields import Field, is_record, record_inputs
from ...api.results import Result
from ...api.tools import Tracker
from ...api.words import capitalised
from ...dice.names import ABILITIES, MODIFIER, is_modifier, key_of, stem_of
from ..rulings import Ruled

MOST_NUMBERS = 200
# A number that is usually this large, with room to be larger, may be a score from which a modifier is worked out.
_USUAL_SCORE, _USUAL_ABILITY, _TOP_SCORE = 8, 6, 12
_NEVER_SCORES = {"level", "rank", "tier", "hd", "stufe", "niveau", "nivel"}


class _Number(NamedTuple):
    name: str
    label: str
    value: int
    field: Field | None = None

    @property
    def keys(self) -> list[str]:
        return [key for key in dict.fromkeys(map(key_of, (self.name.rpartition(".")[2], self.label))) if key]


def numbers_of(tool: Tracker, state: Any) -> list[list[object]]:
    """Each number's label and value, the keys that surely mean it, and the stems of those that might.

    A name that is sure of no number is put to the reader. That is how a score of 16 is never added for a modifier of 3.
    """
    numbers, usual = _numbers(tool, state), _usual_values(tool)
    scores = [number for number in numbers if _may_be_a_score(number, usual.get(number.name, 0))]
    modified = {stem_of(key) for number in numbers for key in number.keys if is_modifier(key)}
    # A key goes to the numbers that are called by it. Failing those, it goes to any that it is another spelling of.
    claims: dict[str, list[_Number]] = {}
    for keys_of in (lambda number: number.keys, _other_spellings):
        taken = set(claims)
        for number in numbers:
            for key in set(keys_of(number)) - taken:
                if number not in scores or key in number.keys:
                    claims.setdefault(key, []).append(number)

    def is_sure(key: str, number: _Number) -> bool:
        is_bare = not is_modifier(key) and not any(map(is_modifier, number.keys))
        return claims[key] == [number] and number not in scores and not (is_bare and stem_of(key) in modified)

    sure: dict[_Number, list[str]] = {number: [] for number in numbers}
    for key, (number, *_) in sorted(claims.items()):
        sure[number] += [key] * is_sure(key, number)
    for score in scores:
        sure[score] += [f"{key} score" for key in score.keys if claims[key] == [score]]
    return [[number.label, number.value, keys, _stems(number)] for number, keys in sure.items()]


def _may_be_a_score(number: _Number, usual: int) -> bool:
    words, field = {word for key in number.keys for word in key.split()}, number.field
    if _is_a_modifier(number) or words & _NEVER_SCORES or (field and field.max is not None and field.max < _TOP_SCORE):
        return False
    return max(number.value, usual) >= (_USUAL_ABILITY if words & ABILITIES else _USUAL_SCORE)


def _is_a_modifier(number: _Number) -> bool:
    return any(map(is_modifier, number.keys)) or min(number.value, (number.field and number.field.min) or 0) < 0


def _other_spellings(number: _Number) -> Iterator[str]:
    """Strength also answers to STR, and if it is a modifier, to "STR modifier"."""
    for key in number.keys:
        for stem in {stem_of(key), *(name for name in ABILITIES if stem_of(name) == stem_of(key))}:
            yield stem
            # Where STR stands beside Strength, the short form is the modifier.
            if _is_a_modifier(number) or (number.field is None and key == stem_of(key) and key in ABILITIES):
                yield f"{stem} {MODIFIER}"


def _stems(number: _Number) -> list[str]:
    """The empty stem is that of a name such as "the relevant stat", which may be any modifier."""
    return sorted({*map(stem_of, number.keys), *[""] * _is_a_modifier(number)})


@cache
def _usual_values(tool: Tracker) -> dict[str, int]:
    return {number.name: number.value for number in _numbers(tool, tool.example)}


def _numbers(tool: Tracker, state: Any) -> list[_Number]:
    numbers = list(_fields(state))
    known = {(key, number.value) for number in numbers for key in number.keys}
    for name, value in _named_values(tool, state).items():
        if (key_of(name), value) not in known:
            numbers.append(_Number(f".{name}", capitalised(name.replace("_", " ")), value))
    return numbers[:MOST_NUMBERS]


def _fields(record: Any, above: str = "") -> Iterator[_Number]:
    """Those of the sheet, and of any record that it holds directly."""
    if hasattr(record, "_standing"):
        yield from map(_Number._make, record._standing())
        return
    fields = {each.name: each.field for each in record_inputs(type(record))}
    for name in (member.name for member in dataclasses.fields(record)):
        value, field = getattr(record, name), fields.get(name)
        if type(value) is int and not (field and field.hidden):
            yield _Number(above + name, field.label if field else capitalised(name.replace("_", " ")), value, field)
        elif is_record(type(value)) and not field:
            yield from _fields(value, f"{above}{name}.")


def _named_values(tool: Tracker, state: Any) -> dict[str, int]:
    """Those of the sheet's view. One that a ruling would change is left out, since the reader may switch that later."""

    def under(readings: Sequence[Ruling]) -> tuple[dict[str, int], Sequence[type[Ruling]]]:
        try:
            run = Ruled(lambda: tool(state), readings, lambda _: None)
        except Exception:  # A fault in the view is reported where it is shown. It must not stop the sheet being saved.
            return {}, []
        values = run.answer.values if isinstance(run.answer, Result) else {}
        numbers = {name: value for name, value in values.items() if isinstance(value, int | Fraction)}
        whole = {name: int(each) for name, each in numbers.items() if each % 1 == 0 and not isinstance(each, bool)}
        return whole, list(run.consulted)

    values, consulted = under(())
    for reading in (reading for ruling in consulted for reading in list(ruling)[1:]):
        if values:
            others, _ = under([reading])
            values = {name: value for name, value in values.items() if others.get(name) == value}
    return values
