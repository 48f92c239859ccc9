"""Difficulty Ratings, the scores that each contest adds up, and dice as the book writes them."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules_core import Choice


class Difficulty(Choice):
    """A Difficulty Rating: what it multiplies a STEEP by (from Mythus), and a Black Market price by."""

    EASY = "Easy", Fraction(3), 1
    MODERATE = "Moderate", Fraction(2), 2
    HARD = "Hard", Fraction(1), 3
    DIFFICULT = "Difficult", Fraction(1, 2), 4
    VERY_DIFFICULT = "Very Difficult", Fraction(1, 4), 5
    EXTREME = "Extreme", Fraction(1, 10), 6

    def __init__(self, _label: str, multiplier: Fraction, markup: int) -> None:
        self.multiplier, self.markup = multiplier, markup


class Grade(Choice):
    SPECIAL_SUCCESS = "Special Success"
    SUCCESS = "Success"
    FAILURE = "Failure"
    SPECIAL_FAILURE = "Special Failure"

    @property
    def passed(self) -> bool:
        return self in (Grade.SPECIAL_SUCCESS, Grade.SUCCESS)


class Score(Choice):
    SYSTEM_KNOWLEDGE = "System Knowledge"
    COMBAT = "Combat, Computer"
    INTERFACE = "Interface"
    MR_CATEGORY = "MR Category"
    MRPOW = "MRPow"


class Part(NamedTuple):
    """One score in a contest's total."""

    score: Score
    halved: bool = False

    @property
    def label(self) -> str:
        return f"½ {self.score}" if self.halved else self.score.label


Formula = tuple[Part, ...]

_BREAKING = (Part(Score.COMBAT), Part(Score.MRPOW))
_HOLDING = (Part(Score.COMBAT, halved=True), Part(Score.MR_CATEGORY))


class Contest(Choice):
    """What the attacker and the defender each add to their STR."""

    DETECTION = (
        "Detection",
        (Part(Score.SYSTEM_KNOWLEDGE, halved=True), Part(Score.MR_CATEGORY)),
        (Part(Score.SYSTEM_KNOWLEDGE), Part(Score.MRPOW)),
    )
    SYSTEM = "Wall or gate", _BREAKING, _HOLDING
    PERSONNEL = (
        "Netrunner",
        (Part(Score.COMBAT), Part(Score.INTERFACE, halved=True)),
        (Part(Score.COMBAT, halved=True), Part(Score.INTERFACE)),
    )
    PROGRAM = "Program", _BREAKING, _HOLDING

    def __init__(self, _label: str, attack: Formula, defence: Formula) -> None:
        self.attack, self.defence = attack, defence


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
