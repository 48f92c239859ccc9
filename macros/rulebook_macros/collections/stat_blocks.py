"""Tidies a database's record into what a game master would read. No number is worked out here."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from rules_core.api.words import Amount, capitalised, number_in, signed

PROSE = {"desc", "description", "text", "body", "entries", "effect"}
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SCORE = re.compile(
    f"(?i){'|'.join(_SCORES)}|str|dex|con|int|wis|cha|wil|willpower|agi|agility|pre|presence|tou|toughness|siz|pow|app|edu|end|soc"
)
_SCORES_FIELD = re.compile("(?i)stats|scores|abilit(?:ies|y[_ ]?scores)|attributes|characteristics")
_KIND = ("size", "type", "subtype", "alignment")
_HEALTH = re.compile("(?i)hp|hit[_ ]?points")
_BONUSES = re.compile("proficienc|saves|skills", re.IGNORECASE)


def with_fractions(fields: dict[str, Any]) -> dict[str, Any]:
    """A challenge of 0.25 is printed as 1/4."""
    ratings = {key: number_in(value) for key, value in fields.items() if re.match("(?i)challenge|cr$", key)}
    small = {key: rating for key, rating in ratings.items() if rating and rating < 1 and rating.denominator <= 8}
    return {**fields, **{key: Amount(str(rating), rating) for key, rating in small.items()}}


def kind_line(fields: dict[str, Any]) -> str:
    """Such as "Huge dragon, chaotic good". Its fields are taken out."""
    keys = {key.lower(): key for key, value in fields.items() if isinstance(value, str) and len(value) < 80}
    if not {"size", "type"} <= keys.keys() or re.search("[0-9]", fields[keys["size"]]):
        return str(fields.pop("kind")) if keys.get("kind") == "kind" else ""
    size, kind, subtype, alignment = (fields.pop(keys[key]) if key in keys else "" for key in _KIND)
    return f"{size} {kind}{subtype and f' ({subtype})'}{alignment and f', {alignment}'}"


def is_score(name: str) -> bool:
    return bool(_SCORE.fullmatch(name))


class Scores(NamedTuple):
    """`values` are by their names. `beneath` has any other numbers of each, such as its save, by their field."""

    values: dict[str, Any]
    beneath: dict[str, dict[str, Any]]
    # The fields that these came from, in the entry's order.
    keys: list[str]


def scores_of(fields: dict[str, Any]) -> Scores:
    """Three or more abilities, whether each is a field or they are all in one."""
    values = {key: value for key, value in fields.items() if is_score(key) and _is_number(value)}
    keys = [*values]
    if len(values) < 3:
        held = ((_scores_in(key, value), [key]) for key, value in fields.items())
        values, keys = next((each for each in held if each[0]), ({}, []))
    before = dict(takewhile(lambda field: field[0] not in keys, fields.items()))
    # A small game's few other numbers, such as its health and armour, fit in the same row.
    is_small = len(before) + len(values) <= len(_SCORES) and all(type(each) is int for each in before.values())
    if values and is_small and not any("roll" in key or "dice" in key for key in fields):
        values, keys = before | values, [*before, *keys]
    beneath = {
        key: value
        for key, value in fields.items()
        if key not in keys
        and isinstance(value, dict)
        and value.keys() == values.keys()
        and all(map(_is_number, value.values()))
    }
    return Scores(values, beneath, [*keys, *beneath])


def _is_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and bool(re.fullmatch(r"[-+−–d0-9 ()%—]{1,9}", value)))


def _scores_in(key: str, value: object) -> dict[str, Any]:
    is_named_so = bool(_SCORES_FIELD.fullmatch(key))
    if is_named_so and isinstance(value, list) and len(value) == len(_SCORES):
        value = dict(zip(_SCORES, value, strict=True))
    if not (isinstance(value, dict) and 3 <= len(value) <= 10 and all(map(_is_number, value.values()))):
        return {}
    return value if is_named_so or (all(map(is_score, value)) and not re.search("(?i)sav|mod|bonus", key)) else {}


def score_name(key: str) -> str:
    """The short name of a usual ability, or "" for any other."""
    return key[:3].upper() if is_score(key) else ""


def merged(fields: dict[str, Any]) -> dict[str, Any]:
    """A number and the roll that it stands for are one fact, and a list of bonuses is one for each kind."""
    tidy: dict[str, Any] = {}
    rolls = {key[:-5]: value for key, value in fields.items() if key.endswith(("_roll", " roll"))}
    health = (key for key in filter(_HEALTH.fullmatch, fields) if _is_average(fields[key], fields.get("hit_dice")))
    rolls = {**dict.fromkeys(health, fields.get("hit_dice")), **rolls}
    rolls = {key: roll for key, roll in rolls.items() if isinstance(fields.get(key), int) and isinstance(roll, str)}
    for key, value in fields.items():
        if key in rolls:
            tidy[key] = f"{value} ({rolls[key]})"
        elif _BONUSES.search(key) and (bonuses := list(_bonuses(key, value))) and len(bonuses) == len(value):
            for kind, some in groupby(bonuses, lambda each: each[0]):
                tidy[kind or key] = ", ".join(filter(None, (tidy.get(kind or key), *(text for _, text in some))))
        elif not (
            isinstance(value, str)
            and key.lower().endswith(("roll", "dice"))
            and re.match(r"\d*d\d", value)
            and any(each.startswith(value) for each in rolls.values())
        ):
            tidy[key] = value
    return tidy


def _is_average(number: object, roll: object) -> bool:
    """Some data leaves the bonus out of its hit dice, and those must not pass for the roll."""
    dice = re.fullmatch(r"([0-9]{1,4})d([0-9]{1,4})([-+][0-9]{1,6})?", str(roll).replace(" ", ""))
    return bool(dice and number == int(dice[1]) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0))


def _bonuses(field: str, items: object) -> Iterator[tuple[str, str]]:
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict) and len(item) == 2 and isinstance(item.get("value"), int):
            (named,) = (each for key, each in item.items() if key != "value")
            kind, _, name = str(named.get("name", "") if isinstance(named, dict) else named).rpartition(": ")
            yield kind, f"{name} {signed(item['value'])}"
        elif isinstance(item, dict) and [type(each) for each in item.values()] == [int]:
            ((name, bonus),) = item.items()
            # In older games a save is a number to beat, and has no sign.
            if field == "skillsaves" or (is_score(name) and bonus < 10):
                yield "skills" if field == "skillsaves" else "", f"{capitalised(name)} {signed(bonus)}"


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
