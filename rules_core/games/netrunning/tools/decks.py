"""Calculators and tables for improving a cyberdeck."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules_core import (
    Block,
    Field,
    Headline,
    Note,
    Result,
    Step,
    Steps,
    Table,
    calculator,
    percent,
    table,
)
from rules_core.dice import Roller

from ..data.checks import Grade
from ..data.hardware import FIRST_DIFFICULTY, TERMS, Stat
from ..rules.checks import Check
from ..rules.combat import HIGHEST_STEEP
from ..rules.decks import Deck, buy_points, work_check, work_on, work_throw
from ..rules.sheets import Netrunner
from .showing import Roll, bucs, check_steps, die_shown, grade_bars, number, roll_of, thrown, tone_of

_STANDARD, _NOW = Deck(), "Your deck now"
SpecialRoll = Annotated[
    int | None,
    Field("Special result's dice", min=1, max=12, rolled=True, when=lambda stat: TERMS[stat].special_loss.dice),
]
Locked = Annotated[tuple[Stat, ...], Field("Locked by a Special Failure", fold=_NOW)]


def _deck_inputs(deck: Deck) -> dict[str, object]:
    return {"memory": deck.memory, "speed": deck.speed, "wall": deck.wall, "locked": deck.locked}


def _shopper(runner: Netrunner) -> dict[str, object]:
    return _deck_inputs(runner.deck) | {"memory_bought": runner.deck.memory_bought}


def _worker(runner: Netrunner) -> dict[str, object]:
    checks = {f"{stat.id}_checks": runner.deck.checks(stat) for stat in Stat}
    return _deck_inputs(runner.deck) | checks | {"cyberdeck_design": runner.cyberdeck_design}


@calculator("Shop upgrades", sheets={"Netrunner": _shopper})
def deck_shop(
    more_memory: Annotated[int, Field("MU to add", min=0, max=99)] = 0,
    less_speed: Annotated[int, Field("Speed to take off", min=0, max=99)] = 0,
    more_wall: Annotated[int, Field("Wall STR to add", min=0, max=99)] = 0,
    memory: Annotated[int, Field("Memory (MU)", min=0, max=999, fold=_NOW)] = _STANDARD.memory,
    memory_bought: Annotated[
        int, Field("MU bought in shops", min=0, max=10, help="The rest is standard or home-fitted.", fold=_NOW)
    ] = 0,
    speed: Annotated[int, Field("Deck Speed", min=-10, max=99, fold=_NOW)] = _STANDARD.speed,
    wall: Annotated[int, Field("Data Wall STR", min=0, max=80, fold=_NOW)] = _STANDARD.wall,
    locked: Locked = (),
) -> Result:
    """Price improvements to a standard deck, or to your own."""
    deck, cost, steps = Deck(memory, speed, wall, memory_bought, locked=locked), 0, []
    orders = {"more_memory": more_memory, "less_speed": less_speed, "more_wall": more_wall}
    for stat, (field, points) in zip(Stat, orders.items(), strict=True):
        deck, price = buy_points(deck, stat, points, field)
        cost += price
        steps.append(Step(stat.label, price, f"{points} × {TERMS[stat].shop_price:,}", rule="shop-upgrades"))
    return Result(
        Headline(bucs(cost), f"{deck.memory} MU, Speed {number(deck.speed)}, Data Wall {deck.wall}"),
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


def work_odds(check: Check, stat: Stat) -> Iterator[Block]:
    gain, loss = (_change(stat, grade) for grade in (Grade.SPECIAL_SUCCESS, Grade.SPECIAL_FAILURE))
    yield Headline(f"{percent(check.pass_chance)} to succeed", f"{check.difficulty}, {bucs(TERMS[stat].check_price)}")
    yield grade_bars(check)
    yield Note(f"A Special Success gives {gain}. A Special Failure gives {loss} and ends all {stat} upgrades.")


def work_text(before: Deck, after: Deck, stat: Stat) -> str:
    old, new = number(before.value(stat)), number(after.value(stat))
    change = f"{stat} stays at {old}" if old == new else f"{stat} goes from {old} to {new}"
    return f"{change}, and is locked" if stat in after.locked else change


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
    roll: Roll = None,
    special_roll: SpecialRoll = None,
    locked: Locked = (),
    roller: Roller | None = None,
) -> Result:
    """Make one Cyberdeck Design check. A netrunner's sheet keeps the count for you."""
    deck = Deck(memory, speed, wall, 0, memory_checks, speed_checks, wall_checks, locked)
    check, roll = work_check(deck, stat, cyberdeck_design), roll_of(roll, roller)
    steps = check_steps(check, "Cyberdeck Design", "home-upgrades")
    values = {"difficulty": check.difficulty, "chance": check.pass_chance, "cost": TERMS[stat].check_price}
    if roll is None:
        return Result(*work_odds(check, stat), steps, **values, grade=None, value=None)
    grade = check.grade(roll)
    throw = work_throw(stat, grade)
    rolled, dice = thrown(throw, special_roll, roller, "special_roll")
    if rolled is None:
        headline = Headline(grade, f"Now roll {throw} and enter it", tone=tone_of(grade.passed))
        return Result(headline, die_shown(roll), steps, **values, grade=grade, value=None)
    after = work_on(deck, stat, grade, rolled).deck
    return Result(
        Headline(grade, work_text(deck, after, stat), tone=tone_of(grade.passed)),
        die_shown(roll),
        dice,
        steps,
        **values,
        grade=grade,
        value=after.value(stat),
    )


def _change(stat: Stat, grade: Grade) -> str:
    """A check's result as the table prints it, such as +2d6."""
    throw = work_throw(stat, grade)
    return f"{'+' if (TERMS[stat].step > 0) == grade.passed else '−'}{throw}"


@table("Shop upgrades")
def shop_table() -> Result:
    rows = ((stat, terms.standard, terms.shop_price, terms.shop_limit) for stat, terms in TERMS.items())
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
