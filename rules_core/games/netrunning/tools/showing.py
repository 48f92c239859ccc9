"""The fields and blocks that many tools share."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rules_core import (
    Bars,
    Block,
    Dice,
    Face,
    Field,
    Headline,
    Note,
    Panel,
    Result,
    RuleError,
    Step,
    Steps,
    Tone,
    percent,
    signed,
)
from rules_core.dice import Die, Roller

from ..data.checks import Grade
from ..data.throws import Throw
from ..rules.checks import D100, Check, Opposed, Sum
from ..rules.combat import HIGHEST_STEEP
from ..rules.sheets import Netrunner

Roll = Annotated[int | None, Field("Your d100", min=1, max=100, rolled=True)]
AttackRoll = Annotated[int | None, Field("Attacker's d100", min=1, max=100, rolled=True)]
DefenceRoll = Annotated[int | None, Field("Defender's d100", min=1, max=100, rolled=True)]
Interface = Annotated[int, Field("Interface", min=0, max=HIGHEST_STEEP)]


def interface_of(runner: Netrunner) -> dict[str, object]:
    return {"interface": runner.scores.interface}


def number(value: int) -> str:
    """A number inside a sentence, with a real minus sign."""
    return signed(value).removeprefix("+")


def times(multiplier: Fraction) -> str:
    """A multiplier of whole hundredths, such as "× 2.5"."""
    whole, hundredths = divmod(int(multiplier * 100), 100)
    return f"× {whole}.{hundredths:02}".rstrip("0").rstrip(".")


def bucs(amount: int) -> str:
    return f"{amount:,} BUCs"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def span(low: int, high: int) -> str:
    if low > high:
        return "none"
    return str(low) if low == high else f"{low}–{high}"


def tone_of(good: bool) -> Tone:
    return "good" if good else "bad"


def roll_of(typed: int | None, roller: Roller | None, die: Die = D100) -> int | None:
    """The reader's own die, or else the page's, or else none yet."""
    return typed or (roller.roll(die)[0] if roller else None)


def die_shown(roll: int | None, die: Die = D100) -> Dice | None:
    return None if roll is None else Dice([Face(die.sides, roll)])


def thrown(throw: Throw, typed: int | None, roller: Roller | None, field: str) -> tuple[int | None, Dice | None]:
    """What a throw's dice show in all, typed or rolled, and a picture of any that the page rolled."""
    if not throw.dice:
        return 0, None
    if typed is not None:
        most = throw.dice * throw.sides
        if not throw.dice <= typed <= most:
            raise RuleError(f"{throw._replace(plus=0)} shows {throw.dice} to {most}.", field=field)
        return typed, None
    if roller is None:
        return None, None
    faces = roller.roll(Die(throw.sides), throw.dice)
    return sum(faces), Dice((Face(throw.sides, face) for face in faces), title=str(throw))


def term_steps(terms: Sum, rule: str, *, after: bool = False) -> Iterator[Step]:
    """A step for each term, signed unless it opens the sum. `after` says that other steps come first."""
    for index, term in enumerate(terms.terms):
        yield Step(term.label, signed(term.value) if index or after else term.value, term.note, rule=rule)


def check_steps(check: Check, skill: str, rule: str) -> Steps:
    return Steps(
        Step(skill, check.steep, rule=rule),
        Step(check.difficulty.label, times(check.difficulty.multiplier), rule="skill-checks"),
        Step("Chance", check.chance, f"succeeds on {span(1, check.success_to)}", total=True),
        Step(Grade.SPECIAL_SUCCESS.label, span(1, check.special_to), rule="special-results"),
        Step(Grade.SPECIAL_FAILURE.label, span(check.fumble_from, D100.sides), rule="special-results"),
        title="The check",
    )


def grade_bars(check: Check) -> Bars:
    odds = check.odds
    return Bars({grade.label: odds[grade] for grade in Grade}, mark=[grade.label for grade in Grade if grade.passed])


def _needs(check: Check) -> str:
    return f"{check.success_to} or less" if check.success_to else "more skill"


def check_odds(check: Check) -> Headline:
    return Headline(f"{percent(check.pass_chance)} to succeed", f"You need {_needs(check)}")


def check_result(check: Check, roll: int | None, skill: str, rule: str) -> Result:
    """A check's grade once it is rolled, and its odds until then."""
    grade = None if roll is None else check.grade(roll)
    return Result(
        Headline(grade, f"Rolled {roll}, needing {_needs(check)}", tone=tone_of(grade.passed))
        if grade
        else check_odds(check),
        die_shown(roll) or grade_bars(check),
        check_steps(check, skill, rule),
        chance=check.pass_chance,
        target=check.chance,
        grade=grade,
    )


def either_bars(chance: Fraction, yes: str, no: str) -> Bars:
    return Bars({yes: chance, no: 1 - chance}, mark=[yes])


def _roll_bars(test: Opposed, attacker: str) -> Bars:
    chances = {f"On {roll}": test.chance(attack_roll=roll) for roll in (10, 30, 50, 70, 90)}
    return Bars(chances, title=f"{attacker}: chance to win, by d100", mark=chances)


def _opposed_dice(attack_roll: int | None, defence_roll: int | None) -> Dice:
    rolls = (("Attacker", attack_roll, "red"), ("Defender", defence_roll, "blue"))
    return Dice(Face(D100.sides, roll, colour=colour, name=name) for name, roll, colour in rolls if roll)


def opposed_steps(
    test: Opposed, attack_roll: int | None, defence_roll: int | None, rule: str, names: tuple[str, str]
) -> Iterator[Steps]:
    rolls, margins = (attack_roll, defence_roll), test.margins(attack_roll or 0, defence_roll or 0)
    for name, side, roll, margin in zip(names, test, rolls, margins, strict=True):
        yield Steps(
            *term_steps(side, rule),
            Step("Total", side.total, total=not roll) if len(side.terms) > 1 else None,
            Step("d100", signed(-roll), rule="opposed-tests") if roll else None,
            Step("Margin", margin, total=True) if roll else None,
            title=name,
        )


def opposed_odds(
    test: Opposed, typed: tuple[int | None, int | None], rule: str, names: tuple[str, str], stakes: str = ""
) -> Iterator[Block]:
    """What an open form shows before an opposed roll, narrowing as each die is typed."""
    chance, detail = test.chance(*typed), f"{test.attack.total} against {test.defence.total}{stakes}"
    if all(typed):
        yield Headline(f"Those dice {'win' if chance else 'lose'}", detail, tone=tone_of(bool(chance)))
    else:
        yield Headline(f"{percent(chance)} to win", detail)
    yield _roll_bars(test, names[0])
    yield Panel("Working", *opposed_steps(test, *typed, rule, names), folded=True)


def opposed_rolls(attack_roll: int | None, defence_roll: int | None, roller: Roller) -> tuple[int, int]:
    """Both d100s, rolling whichever was left blank."""
    attack, defence = roller.roll(D100, 2)
    return attack_roll or attack, defence_roll or defence


def opposed_outcome(test: Opposed, attack_roll: int, defence_roll: int) -> tuple[Dice, Note]:
    """Both dice as they fell, and the margins that they give."""
    rolls = attack_roll, defence_roll
    sides = zip(test, rolls, test.margins(*rolls), strict=True)
    sums = (f"{side.total} − {roll} = {number(margin)}" for side, roll, margin in sides)
    return _opposed_dice(*rolls), Note(", against ".join(sums))


def margins_text(test: Opposed, attack_roll: int, defence_roll: int) -> str:
    attack, defence = test.margins(attack_roll, defence_roll)
    text = f"margin {number(attack)} against {number(defence)}"
    if attack == defence:
        return f"{text}, and the defender wins ties"
    return (
        f"{text}, but the attacker's roll fails"
        if attack > defence and attack_roll > test.highest_attack_roll
        else text
    )


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def opposed_result(
    test: Opposed,
    typed: tuple[int | None, int | None],
    roller: Roller | None,
    rule: str,
    *more: Block | None,
    names: tuple[str, str] = ("Attacker", "Defender"),
    verdicts: tuple[str, str] = ("Attacker wins", "Defender wins"),
) -> Result:
    """An opposed test's winner once both dice are known, and its odds until then."""
    attack_roll, defence_roll = (roll_of(roll, roller) for roll in typed)
    chance, wins = test.chance(attack_roll, defence_roll), None
    picture: Block
    if attack_roll and defence_roll:
        wins = test.attacker_wins(attack_roll, defence_roll)
        detail = sentence(margins_text(test, attack_roll, defence_roll))
        headline = Headline(verdicts[0] if wins else verdicts[1], detail, tone=tone_of(wins))
        picture = _opposed_dice(attack_roll, defence_roll)
    else:
        detail = f"{test.attack.total} against {test.defence.total}"
        waiting = ", with one die still to roll" if attack_roll or defence_roll else ""
        headline = Headline(f"{percent(chance)} to win", detail + waiting)
        picture = either_bars(chance, *verdicts) if waiting else _roll_bars(test, names[0])
    return Result(
        headline,
        picture,
        *opposed_steps(test, attack_roll, defence_roll, rule, names),
        *more,
        chance=chance,
        attacker=test.attack.total,
        defender=test.defence.total,
        attacker_wins=wins,
    )
