"""`rulebook roll`: rolls some notation, in any folder."""

import argparse
import json
import secrets
import sys

from rules_core.api.words import percent, shown
from rules_core.dice import Roller, parse


def run(options: argparse.Namespace) -> str:
    notation = " ".join(options.notation)
    roll, target = parse(notation), options.at_least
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
