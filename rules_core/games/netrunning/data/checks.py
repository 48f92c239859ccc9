"""Difficulty Ratings, and the scores that each contest adds up."""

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
