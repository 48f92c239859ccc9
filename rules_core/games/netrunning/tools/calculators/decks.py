"""Calculators and tables for improving a cyberdeck."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from rules_core import (
    Check,
    Field,
    Headline,
    Note,
    Result,
    Roll,
    Rolled,
    Step,
    Steps,
    Table,
    Verdict,
    calculator,
    from_sheet,
    percent,
    shown,
    table,
)
from rules_core.dice import Roller

from ...data.checks import Grade
from ...data.hardware import FIRST_DIFFICULTY, TERMS, Stat
from ...rules.checks import HIGHEST_STEEP, SkillCheck
from ...rules.decks import Deck, buy_points, shop_limit, work_check, work_on, work_throw
from ...rules.sheets.netrunner import Netrunner
from ..rolls import check_steps, grade_bars, throw_roll
from ..words import bucs

_STANDARD, _NOW = Deck(), "Your deck now"
Locked = Annotated[tuple[Stat, ...], Field("Locked by a Special Failure", fold=_NOW)]


_DECK = ("memory", "speed", "wall", "locked")
_shopper = from_sheet(Netrunner, *_DECK, "memory_bought", "memory_fitted")
_worker = from_sheet(Netrunner, *_DECK, "cyberdeck_design", *(f"{stat.id}_checks" for stat in Stat))


@calculator("Shop upgrades", sheets={"Netrunner": _shopper})
def deck_shop(
    more_memory: Annotated[int, Field("MU to add", min=0, max=99)] = 0,
    less_speed: Annotated[int, Field("Speed to take off", min=0, max=99)] = 0,
    more_wall: Annotated[int, Field("Wall STR to add", min=0, max=99)] = 0,
    memory: Annotated[int, Field("Memory (MU)", min=0, max=999, fold=_NOW)] = _STANDARD.memory,
    memory_bought: Annotated[int, Field("MU bought in shops", min=0, max=TERMS[Stat.MEMORY].shop_limit, fold=_NOW)] = 0,
    speed: Annotated[int, Field("Deck Speed", min=-10, max=99, fold=_NOW)] = _STANDARD.speed,
    wall: Annotated[int, Field("Data Wall STR", min=0, max=80, fold=_NOW)] = _STANDARD.wall,
    locked: Locked = (),
    memory_fitted: Annotated[int, Field("MU fitted by hand", min=0, max=999, fold=_NOW)] = 0,
) -> Result:
    """Price improvements to a standard deck, or to your own."""
    deck, cost, steps = Deck(memory, speed, wall, memory_bought, locked=locked, memory_fitted=memory_fitted), 0, []
    orders = {"more_memory": more_memory, "less_speed": less_speed, "more_wall": more_wall}
    for stat, (field, points) in zip(Stat, orders.items(), strict=True):
        deck, price = buy_points(deck, stat, points, field)
        cost += price
        steps.append(Step(stat.label, price, f"{points} × {TERMS[stat].shop_price:,}", rule="shop-upgrades"))
    return Result(
        Headline(bucs(cost), f"{deck.memory} MU, Speed {shown(deck.speed)}, Data Wall {deck.wall}"),
        Steps(*steps, Step("Cost", cost, total=True)),
        cost=cost,
        memory=deck.memory,
        speed=deck.speed,
        wall=deck.wall,
    )


def _now(stat: Stat, label: str, low: int, high: int, hint: str = "") -> Field:
    wanted = stat
    return Field(label, min=low, max=high, help=hint, when=lambda stat: stat is wanted)


def _checks(stat: Stat) -> Field:
    return _now(stat, "Checks made", 0, 999, "Since the last Special Success.")


def work_text(before: Deck, after: Deck, stat: Stat) -> str:
    old, new = shown(before.value(stat)), shown(after.value(stat))
    change = f"{stat} stays at {old}" if old == new else f"{stat} goes from {old} to {new}"
    return f"{change}, and is locked" if stat in after.locked else change


class WorkRoll(Roll):
    """A d100, and any dice that its grade calls for. It scores the grade and their total, once that is known."""

    def __init__(self, check: SkillCheck, stat: Stat) -> None:
        super().__init__("roll", "Your d100", "d100")
        self.check, self.stat = check, stat

    def fields(self) -> dict[str, Field]:
        terms = TERMS[self.stat]
        loss, grade = terms.special_loss, "result" if terms.special_gain.dice else "Failure"
        special = Field(f"Special {grade}'s {loss}", min=1, max=12, when=lambda: loss.dice)
        return {**super().fields(), "special_roll": special}

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        if not (first := super().settle(typed, roller)):
            return None
        throw = work_throw(self.stat, grade := self.check.grade(first.score))
        second = throw_roll(throw, "special_roll", "").settle(typed, roller) if throw.dice else Rolled(0)
        return Rolled(
            (grade, second and second.score), [*first.blocks, *(second.blocks if second else ())], first.words
        )


def work_roll(deck: Deck, stat: Stat, cyberdeck_design: int) -> Check:
    check = work_check(deck, stat, cyberdeck_design)
    gain, loss = (_change(stat, grade) for grade in (Grade.SPECIAL_SUCCESS, Grade.SPECIAL_FAILURE))
    terms = f"{check.difficulty}, {bucs(TERMS[stat].check_price)}"
    odds = Result(
        Headline(f"{percent(check.pass_chance)} to succeed", terms),
        grade_bars(check),
        Note(f"A Special Success gives {gain}. A Special Failure gives {loss} and ends all {stat} upgrades."),
        chance=check.pass_chance,
    )

    def read(score: tuple[Grade, int | None]) -> Verdict:
        grade, points = score
        if points is None:
            return Verdict(grade, grade.passed, f"now roll {work_throw(stat, grade)} and enter it")
        return Verdict(grade, grade.passed, work_text(deck, work_on(deck, stat, grade, points).deck, stat))

    roll = Check(WorkRoll(check, stat), read=read, summary=terms, forecast=lambda _: odds)
    return roll.adding(check_steps(check, "Cyberdeck Design", "home-upgrades"), difficulty=check.difficulty)


@calculator("Do-it-yourself upgrade", sheets={"Netrunner": _worker})
def deck_workshop(
    stat: Annotated[Stat, Field("Improve")] = Stat.MEMORY,
    cyberdeck_design: Annotated[int, Field("Cyberdeck Design", min=0, max=HIGHEST_STEEP)] = 40,
    memory: Annotated[int, _now(Stat.MEMORY, "MU now", 0, 999)] = _STANDARD.memory,
    speed: Annotated[int, _now(Stat.SPEED, "Speed now", -10, 99)] = _STANDARD.speed,
    wall: Annotated[int, _now(Stat.WALL, "STR now", 0, 80)] = _STANDARD.wall,
    memory_checks: Annotated[int, _checks(Stat.MEMORY)] = 0,
    speed_checks: Annotated[int, _checks(Stat.SPEED)] = 0,
    wall_checks: Annotated[int, _checks(Stat.WALL)] = 0,
    locked: Locked = (),
) -> Check:
    """Make one Cyberdeck Design check. A netrunner's sheet keeps the count for you."""
    deck = Deck(memory, speed, wall, 0, memory_checks, speed_checks, wall_checks, locked)
    return work_roll(deck, stat, cyberdeck_design).adding(
        cost=TERMS[stat].check_price,
        grade=lambda score: score[0],
        value=lambda score: None if score[1] is None else work_on(deck, stat, *score).deck.value(stat),
    )


def _change(stat: Stat, grade: Grade) -> str:
    """A check's result as the table prints it, such as +2d6."""
    throw = work_throw(stat, grade)
    return f"{'+' if (TERMS[stat].step > 0) == grade.passed else '−'}{throw}"


@table("Shop upgrades")
def shop_table() -> Result:
    rows = ((stat, terms.standard, terms.shop_price, shop_limit(stat)) for stat, terms in TERMS.items())
    return Result(Table(["Statistic", "Standard", "BUCs a point", "Shop limit"], rows))


@table("Do-it-yourself upgrades")
def workshop_table() -> Result:
    terms = TERMS.values()
    rows: list[Sequence[object]] = [
        ["BUCs a check", *(each.check_price for each in terms)],
        [f"Checks at each DR, from {FIRST_DIFFICULTY}", *(each.checks_per_step for each in terms)],
        *([grade, *(_change(stat, grade) for stat in Stat)] for grade in Grade if grade is not Grade.FAILURE),
        ["Limit", *("None" if each.home_limit is None else each.home_limit for each in terms)],
    ]
    return Result(Table(["Upgrade", *Stat], rows))
