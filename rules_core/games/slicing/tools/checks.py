"""Calculators for any Computers check."""

from typing import Annotated

from rules_core import Field, Headline, Note, Result, calculator
from rules_core.dice import Roller

from ..data.dice import Difficulty, Symbol
from ..data.tasks import TASK_DIFFICULTY, Task
from ..rules.notation import read_pool
from ..rules.odds import success_and_advantage_chance
from ..rules.pools import Check, Skill, build_check
from ..rules.rolls import Roll
from ..rules.slicers import Computers, Intellect
from ..rules.tasks import task_yield
from .inputs import (
    OWN_DICE,
    Extras,
    Typed,
    TypedInView,
    as_opponent,
    as_roller,
    both_roll,
    rival_field,
    typed_or_rolled,
)
from .pictures import symbol_row
from .reports import check_result, roll_headline, roll_values, roll_working


@calculator("Pool odds")
def pool_odds(
    pool: Annotated[
        str, Field("Pool", min=1, max=120, help="y yellow, g green, b Boost, r red, p purple, k Setback")
    ] = "2y 1g 2p",
    typed: Typed = Typed(),
    roller: Roller | None = None,
) -> Result:
    """Type a pool to see its exact odds, or roll it."""
    parsed = read_pool(pool)
    check, both = Check(parsed.pool), success_and_advantage_chance(parsed.pool)
    doubt = Note("Here p is a purple die. If you meant Proficiency, type y.", tone="warn")
    return check_result(
        check,
        typed_or_rolled(check, typed, roller),
        doubt if parsed.p_is_doubtful else None,
        more={"Pass with Advantage": both},
        success_and_advantage=both,
    )


@calculator("Pool builder", sheets={"Slicer": as_roller, "Opponent": as_opponent})
def pool_builder(
    intellect: Intellect = 3,
    computers: Computers = 2,
    opposed: Annotated[bool, Field("Opposed check")] = False,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda opposed: not opposed)] = Difficulty.AVERAGE,
    opponent_intellect: Annotated[int, Field("Their Intellect", min=1, max=10, when=lambda opposed: opposed)] = 2,
    opponent_computers: Annotated[int, Field("Their Computers", min=0, max=10, when=lambda opposed: opposed)] = 0,
    extras: Extras = Extras(),
    typed: Typed = Typed(),
    opponent_successes: Annotated[
        int | None, rival_field(lambda opposed: opposed and both_roll(), fold=OWN_DICE)
    ] = None,
    roller: Roller | None = None,
) -> Result:
    """The dice for a check, and where each comes from."""
    against = Skill(opponent_intellect, opponent_computers) if opposed else difficulty
    check = build_check(Skill(intellect, computers), against, extras.modifiers())
    return check_result(check, typed_or_rolled(check, typed, roller, opponent_successes))


@calculator("Read a roll")
def read_roll(typed: TypedInView = TypedInView()) -> Result:
    """Count the symbols on your dice, and let them cancel."""
    roll = Roll(typed.symbols())
    return Result(
        roll_headline(roll) if roll.symbols else Headline("Enter your symbols", tone="muted"),
        symbol_row(roll.symbols),
        roll_working(roll) if roll.symbols else None,
        **roll_values(roll),
        triumphs=roll.count_of(Symbol.TRIUMPH),
        despairs=roll.count_of(Symbol.DESPAIR),
    )


@calculator("Intermediate task", sheets={"Slicer": as_roller})
def task_check(
    task: Annotated[Task, Field("Task")] = Task.ENCRYPT,
    intellect: Intellect = 3,
    computers: Computers = 2,
    difficulty: Annotated[Difficulty, Field("Difficulty")] = TASK_DIFFICULTY,
    extras: Extras = Extras(),
    typed: Typed = Typed(),
    roller: Roller | None = None,
) -> Result:
    """The check for one of the seven tasks, and what it achieves."""
    check = build_check(Skill(intellect, computers), difficulty, extras.modifiers())
    roll = typed_or_rolled(check, typed, roller)
    gain = task_yield(task, roll) if roll else None
    return check_result(
        check,
        roll,
        Note(f"{task}: {gain.amount} {gain.unit}.", tone="good" if gain.amount else "bad") if gain else None,
        Note(f"On a pass: {task.on_a_pass}") if roll is None or roll.passed else None,
        amount=gain.amount if gain else None,
    )
