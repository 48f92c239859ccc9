"""The rolls that many tools share, and their working."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated

from rules_core import (
    Bars,
    Check,
    Field,
    Headline,
    Result,
    Roll,
    Step,
    Steps,
    Verdict,
    from_sheet,
    percent,
    shown,
    signed,
)

from ..data.checks import Grade, Throw
from ..rules.checks import D100, HIGHEST_STEEP, Opposed, SkillCheck
from ..rules.run.scene import Side
from ..rules.sheets.netrunner import Netrunner
from .words import needing_at_most, span, times

Interface = Annotated[int, Field("Interface", min=0, max=HIGHEST_STEEP)]
interface_of = from_sheet(Netrunner, "interface")


def d100(label: str = "Your d100", name: str = "roll") -> Roll:
    return Roll(name, label, "d100")


def throw_roll(throw: Throw, name: str, label: str, when: Callable[..., object] | None = None) -> Roll:
    """The reader types what the dice show. Whatever is added to them is not in the score."""
    return Roll(name, label, str(throw._replace(plus=0)), when=when)


def effect_dice(
    program: str, throw: Throw, name: str = "effect_roll", when: Callable[..., object] | None = None
) -> Roll:
    return throw_roll(throw, name, f"{program}'s {throw._replace(plus=0)}", when)


def check_steps(check: SkillCheck, skill: str, rule: str) -> Steps:
    return Steps(
        Step(skill, check.steep, rule=rule),
        Step(check.difficulty.label, times(check.difficulty.multiplier), rule="skill-checks"),
        Step("Chance", check.chance, f"succeeds on {span(1, check.success_to)}", total=True),
        Step(Grade.SPECIAL_SUCCESS.label, span(1, check.special_to), rule="special-results"),
        Step(Grade.SPECIAL_FAILURE.label, span(check.fumble_from, D100.sides), rule="special-results"),
        title="The check",
    )


def grade_bars(check: SkillCheck) -> Bars:
    odds = check.odds
    return Bars({grade.label: odds[grade] for grade in Grade}, mark=[grade.label for grade in Grade if grade.passed])


def skill_roll(check: SkillCheck, skill: str, rule: str) -> Check:
    needs = needing_at_most(check.success_to)
    roll = Check(d100(), read=lambda roll: Verdict(check.grade(roll), check.grade(roll).passed), summary=needs)
    return roll.adding(check_steps(check, skill, rule), target=check.chance, grade=check.grade)


def _opposed_steps(test: Opposed, rolls: Sequence[int | None], rule: str, names: tuple[str, str]) -> Iterator[Steps]:
    for name, side, roll in zip(names, test, rolls, strict=False):
        margin = (
            [Step("d100", signed(-roll), rule="opposed-tests"), Step("Margin", side.total - roll, total=True)]
            if roll
            else []
        )
        yield Steps(*side.steps("Total", rule), *margin, title=name)


def _margins_text(test: Opposed, attack_roll: int, defence_roll: int) -> str:
    attack, defence = test.margins(attack_roll, defence_roll)
    text = f"margin {shown(attack)} against {shown(defence)}"
    if attack == defence:
        return f"{text}, and the defender wins ties"
    fails = attack > defence and attack_roll > test.highest_attack_roll
    return f"{text}, but the attacker's roll fails" if fails else text


def opposed_roll(
    test: Opposed,
    rule: str,
    *effect: Roll,
    inputs: Mapping[str, str] = {"attack_roll": "Attacker's d100", "defence_roll": "Defender's d100"},
    names: tuple[str, str] = ("Attacker", "Defender"),
    verdicts: tuple[str, str] = ("Attacker wins", "Defender wins"),
) -> Check:
    """`inputs` name and label the two d100s. An `effect` is a further roll, for a winner."""
    totals = f"{test.attack.total} against {test.defence.total}"

    def forecast(*rolls: int | None) -> Result:
        chance, chances = test.chance(*rolls[:2]), {f"On {roll}": test.chance(roll) for roll in (10, 30, 50, 70, 90)}
        chart = Bars(chances, title=f"{names[0]}: chance to win, by d100", mark=chances)
        working = _opposed_steps(test, rolls, rule, names)
        return Result(
            Headline(f"{percent(chance)} to win", totals), None if rolls[0] else chart, *working, chance=chance
        )

    def read(*rolls: int) -> Verdict:
        wins, working = test.attacker_wins(*rolls[:2]), _opposed_steps(test, rolls, rule, names)
        return Verdict(verdicts[0] if wins else verdicts[1], wins, _margins_text(test, *rolls[:2]), *working)

    sides = zip(inputs.items(), ("Attacker", "Defender"), ("red", "blue"), strict=True)
    dice = (Roll(name, label, "d100", title=title, colour=colour) for (name, label), title, colour in sides)
    return Check(*dice, *effect, read=read, summary=totals, forecast=forecast).adding(
        attacker=test.attack.total,
        defender=test.defence.total,
        attacker_wins=lambda *rolls: test.attacker_wins(*rolls[:2]),
    )


def thrown_by(check: Check, *throwers: Side | None) -> Check:
    """Marks each of a new check's rolls, in order. None is the game master."""
    check.rolls = tuple(roll.by(who) for roll, who in zip(check.rolls, throwers, strict=True))
    return check
