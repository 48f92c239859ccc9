"""`rulebook roll`: rolls some notation, in any folder."""

import argparse
import json
import re
import secrets
import sys

from rules_core.api.errors import RuleError, quoted
from rules_core.api.words import MINUS, percent, shown
from rules_core.dice import Expression, Roller
from rules_core.dice.expressions import Number
from rules_core.dice.notation import NAME, parse_named


def run(options: argparse.Namespace) -> str:
    notation = " ".join(options.notation)
    numbers, target = _numbers(options.set), options.at_least
    roll = _with_numbers(notation, numbers)
    throw = Roller(secrets.randbits(48) if options.seed is None else options.seed).throw(roll)
    answer: dict[str, object] = {"total": throw.total, "dice": throw.faces, "dropped": throw.dropped}
    dice = ", ".join([*map(shown, throw.faces), *(f"{shown(face)} dropped" for face in throw.dropped)])
    lines = [f"{shown(throw.total)}  ({notation}: {dice})" if dice else shown(throw.total)]
    if target is not None:
        # An exact chance can be thousands of digits long.
        sys.set_int_max_str_digits(0)
        answer["chance"] = str(chance := roll.at_least(target))
        lines.append(f"At least {shown(target)}: {percent(chance)}, exactly {chance}")
    return json.dumps(answer) if options.json else "\n".join(lines)


def _numbers(settings: list[str]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for setting in settings:
        if not (match := re.fullmatch(rf"\s*({NAME})\s*=\s*([-+]?[0-9]{{1,12}})\s*", setting.replace(MINUS, "-"))):
            raise RuleError(f"{quoted(setting)} is not a name and a whole number, such as STR=2.", "--set")
        if numbers.setdefault(match[1].casefold(), int(match[2])) != int(match[2]):
            raise RuleError(f"{quoted(match[1])} is given two numbers.", "--set")
    return numbers


def _with_numbers(notation: str, numbers: dict[str, int]) -> Expression:
    missing: dict[str, None] = {}

    def number(name: str) -> Number:
        if name.casefold() not in numbers:
            missing[name] = None
        return Number(numbers.get(name.casefold(), 1))

    roll = parse_named(notation, number)
    if missing:
        flags = " ".join(f"--set {name}=2" for name in missing)
        raise RuleError(f"There is no number for {', '.join(map(quoted, missing))}. Give it as in {flags}.")
    return roll
