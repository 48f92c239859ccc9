"""The signs and functions of the language that need only their arguments' values."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any

from ..api.errors import quoted
from ..api.language import tr
from ..api.words import slug
from .texts import dice_in, number_beside, sides
from .values import Fault, Number, Row, Table, as_list, as_text, as_truth, field_of, is_same, whole

MANY = 50
# Past this, a power of anything but 0, 1 and -1 is past the limit on numbers.
_HIGHEST_POWER = 64


def _divisor(number: Number) -> Number:
    if not number:
        advice = "Raise the min of what it divides by, or write if(divisor = 0, 0, …)."
        raise Fault(tr("It divides by zero."), advice)
    return number


def _rounded(number: Number) -> int:
    """A half goes away from zero, as in a spreadsheet."""
    return floor(abs(Fraction(number)) + Fraction(1, 2)) * (-1 if number < 0 else 1)


def _raised(number: Number, power: Number) -> Number:
    times = min(abs(whole(power)), _HIGHEST_POWER + int(power) % 2)
    return Fraction(number) ** times if power >= 0 else 1 / Fraction(_divisor(number)) ** times


def _looked_up(source: Any, *keys: Any) -> Any:
    if not isinstance(source, Table):
        return field_of(source, slug(keys[0].id if isinstance(keys[0], Row) else as_text(keys[0])))
    if len(keys) > max(len(source.keys[0]) - 1 if source.keys else 1, 1) or (row := source.found(keys)) is None:
        message = tr("{table} has no row for {key}.", table=quoted(source.name), key=as_text(keys))
        raise Fault(message, "Add that row, or keep the key within the table with min and max.")
    if source.keys and len(source.keys[0]) > len(keys):
        # In a page's table, the answer is the first cell after the keys.
        return Row(as_text([*row.fields.values()][len(keys)]), row.fields)
    return row if row.value is None else row.value


def _has(holder: Any, wanted: Any) -> bool:
    if isinstance(holder, Row):
        return holder.holds(as_text(wanted))
    return any(is_same(each, wanted) for each in as_list(holder))


OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda one, other: Fraction(one, _divisor(other)),
    "^": _raised,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
    "mod": lambda one, other: one % _divisor(other),
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
    "round": _rounded,
    "min": lambda *numbers: min(numbers, default=0),
    "max": lambda *numbers: max(numbers, default=0),
}
OF_VALUES: dict[str, Callable[..., Any]] = {
    "=": is_same,
    "≠": lambda one, other: not is_same(one, other),
    "not": lambda value: not as_truth(value),
    "lookup": _looked_up,
    "first": lambda values: next(iter(as_list(values)), None),
    "has": _has,
    "dice_in": dice_in,
    "dice_only": partial(dice_in, bonus=False),
    "number_beside": number_beside,
    "sides": sides,
}
# How each function is written, with the fewest and the most arguments that it takes.
USAGE = {
    **{name: (f"{name}(number)", 1, 1) for name in ("abs", "floor", "ceil", "round")},
    **{name: (f"{name}(one, other)", 1, MANY) for name in ("min", "max")},
    **{name: (f"{name}(dice)", 1, MANY) for name in ("highest", "lowest")},
    "mod": ("mod(number, divisor)", 2, 2),
    "if": ("if(condition, then, otherwise)", 3, MANY),
    "count": ("count(dice, face), count(dice, lowest, highest) or count(list, condition)", 1, 3),
    "hits": ("hits(dice, lowest)", 2, 2),
    "matches": ("matches(dice)", 1, 1),
    "sum": ("sum(list) or sum(list, formula)", 1, 2),
    "where": ("where(list, condition)", 2, 2),
    "first": ("first(list)", 1, 1),
    "pick": ("pick(list)", 1, 1),
    "has": ("has(list, name)", 2, 2),
    "lookup": ("lookup(table, key)", 2, 4),
    **{name: (f"{name}(text)", 1, 1) for name in ("dice_in", "dice_only")},
    "number_beside": ('number_beside(text, "HP")', 2, 2),
    "sides": ("sides(die)", 1, 1),
    **{name: (f"one {name} other", 2, MANY) for name in ("and", "or")},
    "not": ("not condition", 1, 1),
}
# The names that spreadsheets and other dice rollers have for some of them.
ELSEWHERE = {
    **dict.fromkeys(("roundup", "round_up", "ceiling"), "ceil(number)"),
    **dict.fromkeys(("rounddown", "round_down", "int", "trunc"), "floor(number)"),
    **dict.fromkeys(("pow", "power"), "2 ^ level"),
    **dict.fromkeys(("vlookup", "xlookup"), "lookup(table, key)"),
    **dict.fromkeys(("roll", "rand", "random", "randbetween"), "the dice alone, as in 2d6"),
    "clamp": "min(max(number, lowest), highest)",
    "countif": "count(dice, face)",
    "ifs": "if(condition, then, other_condition, then, otherwise)",
}
