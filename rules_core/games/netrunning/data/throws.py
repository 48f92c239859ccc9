"""Dice as the book writes them."""

import re
from typing import NamedTuple


class Throw(NamedTuple):
    """Some dice and a number to add. With no dice, it is just the number."""

    dice: int = 0
    sides: int = 6
    plus: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}" + (f"+{self.plus}" if self.plus else "")


def read_throw(text: str) -> Throw:
    """Read "8d6", "1d6+1", "2" or nothing."""
    match = re.fullmatch(r"(?:(\d+)d(\d+)\+?)?(\d*)", text)
    if not match:
        raise ValueError(f"“{text}” is not dice, such as 1d6+1.")
    return Throw(int(match[1] or 0), int(match[2] or 6), int(match[3] or 0))
