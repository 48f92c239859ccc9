"""How a check is shown, wherever it is made."""

from rules_core import Bars, Block, Dice, Face, Headline, Step, Steps, Tone, percent, signed
from rules_core.dice import Odds

from ..rules.checks import D10, Check, Column, Modifier, Roll


def counted(count: int, noun: str) -> str:
    """Such as "1 turn" or "2 successes"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def slashed(values: tuple[int | None, ...]) -> str:
    return " / ".join("–" if value is None else str(value) for value in values)


def targets_of(check: Check) -> tuple[int | None, ...]:
    return tuple(column.target for column in check.columns)


def _kind(modifier: Modifier) -> str:
    return "Advantage" if modifier.sign > 0 else "Impairment"


def modifier_name(modifier: Modifier) -> str:
    name = f"{modifier.percent}% {_kind(modifier)}"
    return f"{name} ({modifier.reason})" if modifier.reason else name


def check_summary(check: Check) -> str:
    return ", ".join([f"Targets {slashed(targets_of(check))}", *map(modifier_name, check.modifiers)])


def dice_summary(roll: Roll) -> str:
    """The dice as the log tells them."""
    return ", ".join([f"rolled {roll.die}", *(f"{_kind(modifier)} {die}" for modifier, die in roll.modifier_dice)])


def roll_summary(roll: Roll) -> str:
    return f"{counted(roll.successes, 'success')} ({dice_summary(roll)})"


def count_bars(odds: Odds[int], title: str, mark: int | None = None) -> Bars:
    chances = {str(count): odds[count] for count in range(max(odds) + 1)}
    return Bars(chances, title=title, mark=() if mark is None else [str(mark)])


def odds_headline(check: Check) -> Headline:
    return Headline(f"{percent(check.odds().at_least(1))} to pass", check_summary(check))


def roll_headline(roll: Roll) -> Headline:
    if not roll.successes:
        return Headline("Failed", check_summary(roll.check), tone="bad")
    return Headline(counted(roll.successes, "success"), check_summary(roll.check), tone="good")


def target_steps(check: Check, title: str = "Targets") -> Steps:
    extra_dice = (
        Step(modifier_name(each), f"{each.points} or less", f"{signed(each.sign)} success", rule="advantages")
        for each in check.rolled_modifiers
    )
    return Steps(*map(_target_step, check.columns), *extra_dice, title=title)


def _target_step(column: Column) -> Step:
    terms = [f"{column.attribute} from the attribute" if column.attribute else "Blank column"]
    terms += [f"{signed(column.skill)} skill"] if column.skill else []
    terms += [f"{signed(column.shift)} shift"] if column.shift else []
    return Step(
        counted(column.successes, "success"),
        f"{column.target} or less" if column.target else None,
        ", ".join(terms),
        rule="skills" if column.skill else "success-columns",
    )


def dice_of(roll: Roll, title: str = "") -> Dice:
    faces = [Face(D10.sides, roll.die, tone="good" if roll.column else "muted", name="Check")]
    for modifier, die in roll.modifier_dice:
        colour = "green" if modifier.sign > 0 else "red"
        tone: Tone = "plain" if modifier.effect(die) else "muted"
        faces.append(Face(D10.sides, die, colour=colour, tone=tone, name=modifier_name(modifier)))
    return Dice(faces, title=title)


def dice_against(roll: Roll, who: str) -> Dice:
    """The dice under the targets that they were rolled against, for a scene, which has no room for the working."""
    return dice_of(roll, f"{who}, against {slashed(targets_of(roll.check))}")


def roll_working(roll: Roll, title: str = "") -> list[Block]:
    passed = f"Passes column {roll.column}" if roll.column else "Passes no column"
    modifiers = (
        Step(modifier_name(each), signed(each.effect(die)), f"Rolled {die} against {each.points}", rule="advantages")
        for each, die in roll.modifier_dice
    )
    return [
        dice_of(roll, title),
        Steps(
            Step(f"Rolled {roll.die}", roll.column, passed, rule="making-a-check"),
            *modifiers,
            Step("Successes", roll.successes, total=True),
        ),
    ]
