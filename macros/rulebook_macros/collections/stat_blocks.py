"""Tidies a database's record into what a game master would read. No number is worked out here."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules_core.api.words import Amount, number_in, signed

PROSE = {"desc", "description", "text", "body", "entries", "effect"}
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_KIND = ("size", "type", "alignment")
_BONUSES = re.compile("proficienc|saves|skills", re.IGNORECASE)


def with_fractions(fields: dict[str, Any]) -> dict[str, Any]:
    """A challenge of 0.25 is printed as 1/4."""
    ratings = {key: number_in(value) for key, value in fields.items() if re.match("(?i)challenge|cr$", key)}
    small = {key: rating for key, rating in ratings.items() if rating and rating < 1 and rating.denominator <= 8}
    return {**fields, **{key: Amount(str(rating), rating) for key, rating in small.items()}}


def kind_line(fields: dict[str, Any]) -> str:
    """Such as "Huge dragon, chaotic good". Its fields are taken out."""
    if not all(isinstance(fields.get(key), str) for key in _KIND):
        return ""
    size, kind, alignment = map(fields.pop, _KIND)
    return (
        f"{size} {kind}{f' ({fields.pop(sub)})' if isinstance(fields.get(sub := 'subtype'), str) else ''}, {alignment}"
    )


def scores(fields: dict[str, Any]) -> dict[str, int]:
    """The six abilities, by their short names. Their fields are taken out."""
    keys = [
        key
        for key, value in fields.items()
        if isinstance(value, int) and key.lower() in (*_SCORES, *(each[:3] for each in _SCORES))
    ]
    return {key[:3].upper(): fields.pop(key) for key in keys} if len(keys) == len(_SCORES) else {}


def merged(fields: dict[str, Any]) -> dict[str, Any]:
    """A number and the roll that it stands for are one fact, and a list of bonuses is one for each kind."""
    tidy: dict[str, Any] = {}
    rolls = {key.removesuffix("_roll"): value for key, value in fields.items() if key.endswith("_roll")}
    rolls = {key: roll for key, roll in rolls.items() if isinstance(fields.get(key), int) and isinstance(roll, str)}
    for key, value in fields.items():
        if key in rolls:
            tidy[key] = f"{value} ({rolls[key]})"
        elif _BONUSES.search(key) and (bonuses := list(_bonuses(value))) and len(bonuses) == len(value):
            for kind, some in groupby(bonuses, lambda each: each[0]):
                tidy[kind or key] = ", ".join(filter(None, (tidy.get(kind or key), *(text for _, text in some))))
        elif not (
            isinstance(value, str)
            and re.match(r"\d*d\d", value)
            and any(each.startswith(value) for each in rolls.values())
        ):
            tidy[key] = value
    return tidy


def _bonuses(items: object) -> Iterator[tuple[str, str]]:
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict) and len(item) == 2 and isinstance(item.get("value"), int):
            (named,) = (each for key, each in item.items() if key != "value")
            kind, _, name = str(named.get("name", "") if isinstance(named, dict) else named).rpartition(": ")
            yield kind, f"{name} {signed(item['value'])}"


def usage_of(usage: Any) -> str:
    """Such as "3 per day" or "recharge on roll: 5+ on 1d6"."""
    if not (isinstance(usage, dict) and isinstance(usage.get("type"), str)):
        return ""
    rest = {key: value for key, value in usage.items() if key != "type"}
    if rest.keys() == {"dice", "min_value"}:
        return f"{usage['type']}: {rest['dice']}, {rest['min_value']}+"
    if rest.keys() == {"times"}:
        return f"{rest['times']} {usage['type']}"
    return " ".join([usage["type"], *(f"({'/'.join(map(str, _leaves(each)))})" for each in rest.values())])


def is_restated(key: str, value: object, prose: str) -> bool:
    """Whether a field only says again, for a program, what its part's own words say."""
    if key.endswith("_type"):
        return True
    words = re.sub(r"\s", "", prose).casefold()
    if isinstance(value, int):
        return key.endswith("bonus") and f"{value:+}" in words
    leaves = [
        re.sub(r"\s", "", str(each)).casefold() for each in _leaves(value) if not (isinstance(each, int) and each < 10)
    ]
    return isinstance(value, dict | list) and bool(leaves) and sum(each in words for each in leaves) * 2 >= len(leaves)


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item) if isinstance(item, dict | list) or not key.endswith("type") else ()
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    elif value is not None:
        yield value
