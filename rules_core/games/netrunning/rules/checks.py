"""Skill checks, opposed tests, and the scores that a side brings to a contest."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Annotated, NamedTuple

from rules_core import Field, Sum, Term
from rules_core.dice import Die, Odds

from ..data.checks import Contest, Difficulty, Formula, Grade, Score, Throw
from ..rulings import OpposedTests, SpecialFailures

D10, D100 = Die(10), Die(100)


class SkillCheck(NamedTuple):
    """A d100 roll under a chance. The last three numbers are the edges of its grades."""

    steep: int
    difficulty: Difficulty
    chance: int
    special_to: int
    success_to: int
    fumble_from: int

    def grade(self, roll: int) -> Grade:
        if roll <= self.success_to:
            return Grade.SPECIAL_SUCCESS if roll <= self.special_to else Grade.SUCCESS
        return Grade.SPECIAL_FAILURE if roll >= self.fumble_from else Grade.FAILURE

    @property
    def odds(self) -> Odds[Grade]:
        return D100.total().map(self.grade)

    @property
    def pass_chance(self) -> Fraction:
        return D100.at_most(self.success_to)


def check(steep: int, difficulty: Difficulty) -> SkillCheck:
    """The chance is STEEP times the DR's multiplier. A tenth of it is a Special Success, and 100 never succeeds."""
    chance = floor(steep * difficulty.multiplier)
    if SpecialFailures.TOP_TENTH.holds():
        success_to = min(chance, 99)
        fumble_from = 101 - max(1, (100 - success_to) // 10)
    else:
        success_to, fumble_from = min(chance, 95), 100
    return SkillCheck(steep, difficulty, chance, min(chance // 10, success_to), success_to, fumble_from)


class Opposed(NamedTuple):
    """Each side rolls d100, and the better margin under its own total wins. The defender wins ties."""

    attack: Sum
    defence: Sum

    def margins(self, attack_roll: int, defence_roll: int) -> tuple[int, int]:
        return self.attack.total - attack_roll, self.defence.total - defence_roll

    @property
    def highest_attack_roll(self) -> int:
        """Above this, the attacker loses whatever the defender rolls."""
        if OpposedTests.MUST_SUCCEED.holds():
            return check(self.attack.total, Difficulty.HARD).success_to
        return D100.sides

    def attacker_wins(self, attack_roll: int, defence_roll: int) -> bool:
        return self.chance(attack_roll, defence_roll) == 1

    def chance(self, attack_roll: int | None = None, defence_roll: int | None = None) -> Fraction:
        """The attacker's chance, given whichever rolls have been made."""
        lead, highest = self.attack.total - self.defence.total, self.highest_attack_roll
        rolls = range(1, D100.sides + 1) if defence_roll is None else [defence_roll]
        winning_to = [max(0, min(highest, roll + lead - 1)) for roll in rolls]
        if attack_roll is None:
            return Fraction(sum(winning_to), len(rolls) * D100.sides)
        return Fraction(sum(attack_roll <= each for each in winning_to), len(rolls))


def opposed(attack: Term, defence: Term) -> Opposed:
    """An opposed test of one number against another."""
    return Opposed(Sum(attack), Sum(defence))


def throw_odds(throw: Throw) -> Odds[int]:
    """The odds of what the dice show, before anything is added."""
    return Die(throw.sides).total(throw.dice) if throw.dice else Odds({0: 1})


HIGHEST_STEEP = 300


@dataclass(frozen=True)
class Scores:
    """What a netrunner or a system brings to a contest."""

    interface: Annotated[int, Field("Interface", min=0, max=HIGHEST_STEEP)] = 0
    system_knowledge: Annotated[int, Field("System Knowledge", min=0, max=HIGHEST_STEEP)] = 0
    combat: Annotated[int, Field("Combat, Computer", min=0, max=HIGHEST_STEEP)] = 0
    mrcap: Annotated[int, Field("MRCap", min=0, max=300)] = 0
    mrpow: Annotated[int, Field("MRPow", min=0, max=300)] = 0
    mrspd: Annotated[int, Field("MRSpd", min=0, max=300)] = 0

    @property
    def mr_category(self) -> int:
        return self.mrcap + self.mrpow + self.mrspd

    @property
    def by_score(self) -> dict[Score, int]:
        return {score: getattr(self, score.id) for score in Score}


def contest_total(strength: Term, formula: Formula, scores: Mapping[Score, int]) -> Sum:
    terms = [
        Term(part.label, scores[part.score] // 2, note=f"half of {scores[part.score]}")
        if part.halved
        else Term(part.label, scores[part.score])
        for part in formula
    ]
    return Sum(strength, *terms)


def contest_test(
    contest: Contest, attack: Term, attacker: Mapping[Score, int], defence: Term, defender: Mapping[Score, int]
) -> Opposed:
    """Each side adds two of its own scores to a STR. Halves round down."""
    return Opposed(contest_total(attack, contest.attack, attacker), contest_total(defence, contest.defence, defender))
