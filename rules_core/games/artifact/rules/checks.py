"""Success columns, skills, Advantages and Impairments."""

from fractions import Fraction
from functools import partial
from operator import add
from typing import NamedTuple

from rules_core import RuleError
from rules_core.dice import Die, Odds

from ..data import COLUMN_SHARES, PERCENT_PER_POINT
from ..rulings import AdvantageRolls, EqualRolls, SkillColumns

D10 = Die(10)


def share_of(amount: int, share: Fraction) -> int:
    """Fractions round down."""
    return amount * share.numerator // share.denominator


def converted(percentile: int) -> int:
    """A tenth of the old score, to the nearest point with halves going up, and never less than 1."""
    return max(1, (percentile + PERCENT_PER_POINT // 2) // PERCENT_PER_POINT)


def success_columns(attribute: int) -> tuple[int | None, ...]:
    """The attribute, its half, its quarter and its eighth. A column that comes to less than 1 is blank."""
    return tuple(share_of(attribute, share) or None for share in COLUMN_SHARES)


def lowest_attribute(share: Fraction) -> int:
    """The score at which a column stops being blank."""
    return share.denominator


def legal_skill(values: tuple[int, ...], field: str = "skill") -> tuple[int, ...]:
    """A skill has a value for each column, none higher than the one before. No values means no skill."""
    if values and len(values) != len(COLUMN_SHARES):
        raise RuleError("A skill has four values, such as 3, 2, 1, 1.", field=field)
    if list(values) != sorted(values, reverse=True):
        raise RuleError("No value of a skill can be higher than the one before it.", field=field)
    return values


class Modifier(NamedTuple):
    """An Advantage, whose `sign` is 1, or an Impairment, whose `sign` is -1."""

    percent: int
    sign: int
    reason: str = ""

    @property
    def points(self) -> int:
        return self.percent // PERCENT_PER_POINT

    def effect(self, die: int) -> int:
        """It adds or removes one success when its own die is at or under a tenth of its percentage."""
        return self.sign if die <= self.points else 0


def advantages_of(*percents: int, reason: str = "", field: str = "advantages") -> tuple[Modifier, ...]:
    return _modifiers(percents, 1, reason, field)


def impairments_of(*percents: int, reason: str = "", field: str = "impairments") -> tuple[Modifier, ...]:
    return _modifiers(percents, -1, reason, field)


def _modifiers(percents: tuple[int, ...], sign: int, reason: str, field: str) -> tuple[Modifier, ...]:
    for percent in percents:
        if percent % PERCENT_PER_POINT:
            raise RuleError(f"A d10 cannot roll {percent}%. Use steps of {PERCENT_PER_POINT}.", field=field)
    return tuple(Modifier(percent, sign, reason) for percent in percents if percent)


class Column(NamedTuple):
    """One success column of a check. `target` is the highest die that passes it, if any does."""

    successes: int
    attribute: int | None
    skill: int
    shift: int
    strict: bool
    target: int | None


def column_passed(columns: tuple[Column, ...], die: int) -> int:
    """The highest column whose target the die is at or under, or 0."""
    return max((each.successes for each in columns if die <= (each.target or 0)), default=0)


class Attempt(NamedTuple):
    attribute: int
    skill: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def rolled_modifiers(self) -> tuple[Modifier, ...]:
        """Those that need a die of their own, in the order that their dice are read."""
        return self.modifiers if self.modifiers and AdvantageRolls.OWN_DIE.holds() else ()

    @property
    def columns(self) -> tuple[Column, ...]:
        """Each target is the attribute's column plus the skill's value for that column."""
        shift = 0 if self.rolled_modifiers else sum(each.sign * each.points for each in self.modifiers)
        skill = self.skill or (0,) * len(COLUMN_SHARES)
        columns, strict = [], EqualRolls.FAIL.holds()
        for successes, (own, bonus) in enumerate(zip(success_columns(self.attribute), skill, strict=True), 1):
            closed = own is None and SkillColumns.EXISTING_ONLY.holds()
            target = 0 if closed else (own or 0) + bonus + shift - strict
            columns.append(Column(successes, own, bonus, shift, strict, target if target > 0 else None))
        return tuple(columns)

    def odds(self) -> Odds[int]:
        """The odds of each number of successes."""
        total = D10.total().map(partial(column_passed, self.columns))
        for modifier in self.rolled_modifiers:
            total = total.against(D10.total().map(modifier.effect), add)
        return total.map(_successes)


class Throw(NamedTuple):
    """A check, its die, and a die for each of its rolled modifiers."""

    check: Attempt
    die: int
    extra_dice: tuple[int, ...] = ()

    @property
    def column(self) -> int:
        return column_passed(self.check.columns, self.die)

    @property
    def modifier_dice(self) -> list[tuple[Modifier, int]]:
        return list(zip(self.check.rolled_modifiers, self.extra_dice, strict=True))

    @property
    def successes(self) -> int:
        return _successes(self.column + sum(modifier.effect(die) for modifier, die in self.modifier_dice))


def _successes(total: int) -> int:
    """Impairments cannot take you below no successes."""
    return max(0, total)
