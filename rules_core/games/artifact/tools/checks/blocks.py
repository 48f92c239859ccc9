"""How a check is rolled and shown, wherever it is made."""

from collections.abc import Callable, Mapping
from typing import Any

from rules_core import (
    Check,
    Dice,
    Face,
    Field,
    Member,
    Result,
    Roll,
    Rolled,
    RuleError,
    Step,
    Steps,
    Table,
    Tone,
    Verdict,
    counted,
    listed,
    signed,
)
from rules_core.dice import Odds, Roller

from ...data import COLUMN_SHARES, Attribute
from ...rules.checks import D10, Attempt, Column, Modifier, Throw, success_columns
from ...rules.sheets.character import Character


def slashed(values: tuple[int | None, ...]) -> str:
    return " / ".join("–" if value is None else str(value) for value in values)


def targets_of(check: Attempt) -> tuple[int | None, ...]:
    return tuple(column.target for column in check.columns)


def _kind(modifier: Modifier) -> str:
    return "Advantage" if modifier.sign > 0 else "Impairment"


def modifier_name(modifier: Modifier) -> str:
    name = f"{modifier.percent}% {_kind(modifier)}"
    return f"{name} ({modifier.reason})" if modifier.reason else name


def check_summary(check: Attempt) -> str:
    return listed([f"Targets {slashed(targets_of(check))}", *map(modifier_name, check.modifiers)])


def target_steps(check: Attempt, title: str = "Targets") -> Steps:
    extra_dice = (
        Step(modifier_name(each), f"{each.points} or less", f"{signed(each.sign)} success", rule="advantages")
        for each in check.rolled_modifiers
    )
    return Steps(*map(_target_step, check.columns), *extra_dice, title=title)


def _target_step(column: Column) -> Step:
    terms = [f"{column.attribute} from the attribute" if column.attribute else "Blank column"]
    terms += [f"{signed(column.skill)} skill"] if column.skill else []
    terms += [f"{signed(column.shift)} shift"] if column.shift else []
    terms += [f"{signed(-1)} to roll under it"] if column.strict else []
    return Step(
        counted(column.successes, "success"),
        f"{column.target} or less" if column.target else None,
        ", ".join(terms),
        rule="skills" if column.skill else "success-columns",
    )


def dice_of(roll: Throw, title: str = "") -> Dice:
    faces = [Face(D10.sides, roll.die, tone="good" if roll.column else "muted", name="Check")]
    for modifier, die in roll.modifier_dice:
        colour = "green" if modifier.sign > 0 else "red"
        tone: Tone = "plain" if modifier.effect(die) else "muted"
        faces.append(Face(D10.sides, die, colour=colour, tone=tone, name=modifier_name(modifier)))
    return Dice(faces, title=title)


def roll_working(roll: Throw, title: str) -> Steps:
    passed = f"Passes column {roll.column}" if roll.column else "Passes no column"
    modifiers = (
        Step(modifier_name(each), signed(each.effect(die)), f"Rolled {die} against {each.points}", rule="advantages")
        for each, die in roll.modifier_dice
    )
    first = Step(f"Rolled {roll.die}", roll.column, passed, rule="making-a-check")
    return Steps(first, *modifiers, Step("Successes", roll.successes, total=True), title=title)


class D10s(Roll):
    """A check's d10, and one for each of its modifiers that has a die. It scores the successes."""

    def __init__(
        self, attempt: Attempt, who: str = "", prefix: str = "", when: Callable[..., object] | None = None
    ) -> None:
        super().__init__(f"{prefix}roll", f"{who}'s d10" if who else "Your d10", when=when, title=who)
        self.attempt, self.extra, self.needed = attempt, f"{prefix}extra_dice", len(attempt.rolled_modifiers)

    def fields(self) -> dict[str, Field]:
        label = f"{self.title}'s extra dice" if self.title else "Extra dice"
        hint = "One d10 for each Advantage, then each Impairment"
        return {
            self.name: Field(self.label, min=1, max=10),
            self.extra: Field(label, min=1, max=10, count=(0, 20), help=hint, when=lambda: self.needed),
        }

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        die, extra = typed.get(self.name), typed.get(self.extra) or ()
        if roller:
            (own,), others = roller.roll(D10), roller.roll(D10, self.needed)
            die, extra = die or own, extra or others
        if die is None:
            return None
        if len(extra) != self.needed:
            wanted = f"Enter one d10 for each Advantage and Impairment: {self.needed} in all."
            raise RuleError(wanted if self.needed else "This check has no extra dice.", field=self.extra)
        roll = Throw(self.attempt, die, extra)
        words = listed([roll.die, *(f"{_kind(each)} {face}" for each, face in roll.modifier_dice)])
        return Rolled(roll.successes, [dice_of(roll, self.title), roll_working(roll, self.title)], words)

    def odds(self) -> Odds[int]:
        return self.attempt.odds()

    def working(self) -> Steps:
        return target_steps(self.attempt, f"{self.title}'s targets" if self.title else "Targets")


def passed(successes: int, failure: str = "Failed") -> Verdict:
    return Verdict(counted(successes, "success") if successes else failure, successes > 0)


def plain_check(
    attempt: Attempt,
    who: Member | None = None,
    aim: str = "to pass",
    read: Callable[[int], Verdict] = passed,
    forecast: Callable[..., Result] | None = None,
) -> Check:
    dice = D10s(attempt).by(who) if who else D10s(attempt)
    return Check(dice, read=read, aim=aim, summary=check_summary(attempt), forecast=forecast)


COLUMN_HEADINGS = range(1, len(COLUMN_SHARES) + 1)


def stat_block(character: Character) -> Table:
    rows = [(attribute, *success_columns(character.score(attribute))) for attribute in Attribute]
    return Table(["Successes", *COLUMN_HEADINGS], rows)
