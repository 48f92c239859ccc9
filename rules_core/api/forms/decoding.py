"""Typed text to values, and back. Forms, links, directives, the command line and spreadsheets all come through here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..entries import is_entry
from ..errors import RuleError, did_you_mean, quoted
from ..language import tr, trn
from ..numerals import PLAIN_SIGNS, numeral_in
from ..words import shown, slug
from .fields import LONGEST_TEXT, PARAGRAPHS, Input, Option, every_entry, option_of, options_of

LONGEST_INPUT = 5_000
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def whole_number(text: str, mark: str = ".") -> int:
    """Read "12", " +3", "−4", "1,000", "1 000" or "5.00". Anything that might mean another number is refused."""
    typed = text.strip()
    if not typed:
        raise RuleError(tr("Enter a number."))
    numeral = numeral_in(typed, mark)
    is_bare = numeral and not (numeral.currency or numeral.part or numeral.power or numeral.unit)
    if not (numeral and is_bare and numeral.mark in ("", mark) and numeral.decimals in ("", "0", "00")):
        problem = tr("{text} is too large.") if typed.isdecimal() else tr("{text} is not a whole number.")
        raise RuleError(problem.format(text=quoted(typed)))
    return int(numeral.number)


def flag(text: str) -> bool:
    try:
        return _FLAGS[text.strip().casefold()]
    except KeyError:
        raise RuleError(tr("{name} is neither true nor false.", name=quoted(text))) from None


def named_options(text: str, options: Sequence[Option]) -> list[Option]:
    """The option that has this id or this label, in any letter case. There may be none, or it may be unclear."""
    for spelling in (str, str.casefold, slug):
        wanted = spelling(text.strip())
        found = [each for each in options if wanted and spelling(each.id) == wanted]
        if spelling is slug or not found:
            found += [each for each in options if wanted and spelling(each.label) == wanted and each not in found]
        if found:
            return found if spelling is slug else found[:1]
    return []


def pick(text: str, options: Sequence[Option]) -> Any:
    if not (typed := text.strip()):
        raise RuleError(tr("Choose one.") if options else tr("There is nothing to choose from."))
    found = named_options(typed, options)
    if len(found) > 1:
        raise RuleError(
            tr(
                "{text} could be {one} or {other}.",
                text=quoted(typed),
                one=quoted(found[0].label),
                other=quoted(found[1].label),
            )
        )
    if not found:
        raise RuleError(
            tr(
                "{name} is not one of the choices. {offer}",
                name=quoted(typed),
                offer=did_you_mean(typed, (o.id for o in options)),
            )
        )
    return found[0].value


def all_options(entry: Input) -> list[Option] | None:
    """Every option that an input could ever have, or None if that depends on other values."""
    choices = entry.field.choices
    if choices is not None and not is_dynamic(entry):
        return options_of(choices)  # type: ignore[arg-type]
    base = entry.types[0]
    if choices is None and is_entry(base):
        return every_entry(base)
    return options_of(base) if hasattr(base, "__members__") else None


def is_dynamic(entry: Input) -> bool:
    return callable(entry.field.choices) and not isinstance(entry.field.choices, type)


def decode(entry: Input, text: str, options: Sequence[Option] = ()) -> Any:
    if len(text) > LONGEST_INPUT:
        raise RuleError(tr("That is too long: the limit is {limit} characters.", limit=shown(LONGEST_INPUT)))
    if entry.many:
        values = tuple(_decode_one(entry, item, options) for item in items(entry, text))
        check(entry, values)
        return values
    if entry.optional and not text.strip():
        return None
    value = _decode_one(entry, text, options)
    check(entry, value)
    return value


def items(entry: Input, text: str) -> list[str]:
    """The items of a typed list. Numbers may be parted by spaces or slashes too."""
    if entry.kind == "number":
        parts = re.split(r"[,;/\s]", re.sub(r"([+-])\s+", r"\1", text.translate(PLAIN_SIGNS)))
    else:
        parts = text.split(",")
    return [part.strip() for part in parts if part.strip()]


def _decode_one(entry: Input, text: str, options: Sequence[Option]) -> Any:
    if entry.kind == "number":
        field = entry.field
        # A real d10 shows its 10 as 0, and percentile dice show 100 as 00.
        zeros = {10: "0", 100: "00"}.get(field.max or 0) if field.rolled and field.min == 1 else None
        return field.max if text.strip() == zeros else whole_number(text)
    if entry.kind == "flag":
        return flag(text)
    if entry.kind == "text":
        lines = text.strip().splitlines() if (entry.field.max or 0) >= PARAGRAPHS else [text]
        return "\n".join(" ".join(line.split()) for line in lines)
    return pick(text, options)


def check(entry: Input, value: Any) -> None:
    """Refuse a value that is outside its field's limits."""
    field = entry.field
    if value is None:
        return
    if entry.many:
        fewest, most = field.count
        if not fewest <= len(value) <= most:
            raise RuleError(_how_many(entry, too_few=len(value) < fewest))
        if entry.kind == "choice" and not field.hidden:
            for index, item in enumerate(value):
                if item in value[:index]:
                    raise RuleError(tr("{label} is listed twice.", label=option_of(item).label))
    if entry.kind == "number":
        for number in value if entry.many else (value,):
            if not field.min <= number <= field.max:
                raise RuleError(
                    tr(
                        "{number} is out of range: use {low} to {high}.",
                        number=shown(number),
                        low=shown(field.min),
                        high=shown(field.max),
                    )
                )
    if entry.kind == "text":
        if len(value) > (longest := field.max or LONGEST_TEXT):
            raise RuleError(tr("That is too long: the limit is {limit} characters.", limit=shown(longest)))
        if field.min and len(value) < field.min:
            raise RuleError(tr("Enter at least {min} characters.", min=field.min) if value else tr("Fill this in."))


def _how_many(entry: Input, *, too_few: bool) -> str:
    fewest, most = entry.field.count
    if entry.kind != "number":
        if fewest == most:
            return tr("Choose exactly {count}.", count=most)
        return tr("Choose at least {count}.", count=fewest) if too_few else tr("Choose at most {count}.", count=most)
    if fewest == most:
        return trn("Enter exactly {count} number.", "Enter exactly {count} numbers.", most)
    if too_few:
        return trn("Enter at least {count} number.", "Enter at least {count} numbers.", fewest)
    return trn("Enter at most {count} number.", "Enter at most {count} numbers.", most)


def check_default(entry: Input) -> str:
    """What is wrong with an input's default, if anything."""
    default = entry.default
    if entry.kind == "sheet" or is_dynamic(entry) or (default is None and is_entry(entry.types[0])):
        return ""
    if default is None:
        return "" if entry.optional else "None needs an annotation such as int | None."
    if entry.many and not isinstance(default, tuple):
        return "write it as a tuple."
    values = default if isinstance(default, tuple) and entry.many else (default,)
    try:
        if entry.kind == "choice":
            known = [option.value for option in all_options(entry) or ()]
            return next((f"{value!r} is not one of the choices." for value in values if value not in known), "")
        if not all(type(value) is entry.types[0] for value in values):
            return f"{default!r} is not of type {entry.types[0].__name__}."
        if entry.kind != "text" or default:
            check(entry, default)
    except RuleError as error:
        return str(error)
    return ""


def spell(entry: Input, value: Any, options: Sequence[Option] = ()) -> str:
    """A value as it would be typed."""
    if entry.many:
        return (", " if entry.kind == "number" else ",").join(_spell_one(entry, item, options) for item in value)
    return _spell_one(entry, value, options)


def _spell_one(entry: Input, value: Any, options: Sequence[Option]) -> str:
    if value is None:
        return ""
    if entry.kind in ("choice", "sheet"):
        known = next((option.id for option in options if option.value == value), None)
        return known if known is not None else value if isinstance(value, str) else option_of(value).id
    return str(value).lower() if entry.kind == "flag" else str(value)
