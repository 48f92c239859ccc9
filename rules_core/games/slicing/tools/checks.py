"""Calculators for any Computers check."""

from functools import partial
from typing import Annotated

from rules_core import Check, Field, Headline, Note, Result, calculator

from ..data.dice import Difficulty, Symbol
from ..data.spends import Tier
from ..data.tasks import TASK_DIFFICULTY, Task
from ..rules.notation import read_pool
from ..rules.odds import success_and_advantage_chance
from ..rules.pools import Handful, Skill, build_check
from ..rules.rolls import Throw
from ..rules.slicers import Computers, Intellect
from ..rules.tasks import outcome_of, task_yield
from .inputs import Extras, as_opponent, as_roller
from .pictures import symbol_row
from .reports import verdict
from .rolling import Symbols, pool_check, spendable


@calculator("Pool odds")
def pool_odds(
    pool: Annotated[
        str, Field("Pool", min=1, max=120, help="y yellow, g green, b Boost, r red, p purple, k Setback, w Force")
    ] = "2y 1g 2p",
) -> Check:
    """Type a pool to see its exact odds, or roll it."""
    parsed = read_pool(pool)
    both = success_and_advantage_chance(parsed.pool)
    doubt = Note("Here p is a purple die. If you meant Proficiency, type y.", tone="warn")
    check = spendable(pool_check(Handful(parsed.pool), {"Pass with Advantage": both}))
    return check.adding(doubt if parsed.p_is_doubtful else None, success_and_advantage=both)


@calculator("Pool builder", sheets={"Slicer": as_roller, "Opponent": as_opponent})
def pool_builder(
    intellect: Intellect = 3,
    computers: Computers = 2,
    opposed: Annotated[bool, Field("Opposed check")] = False,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda opposed: not opposed)] = Difficulty.AVERAGE,
    opponent_intellect: Annotated[int, Field("Their Intellect", min=1, max=10, when=lambda opposed: opposed)] = 2,
    opponent_computers: Annotated[int, Field("Their Computers", min=0, max=10, when=lambda opposed: opposed)] = 0,
    extras: Extras = Extras(),
) -> Check:
    """The dice for a check, and where each comes from."""
    against = Skill(opponent_intellect, opponent_computers) if opposed else difficulty
    return spendable(pool_check(build_check(Skill(intellect, computers), against, extras.modifiers())))


@calculator("Read a roll")
def read_roll() -> Check:
    """Count the symbols on your dice, and let them cancel."""
    counts = dict.fromkeys(("net_success", "net_advantage", "triumphs", "despairs"), 0)
    blank = Result(Headline("Enter your symbols", tone="muted"), passed=False, **counts)
    return spendable(Check(Symbols(None), read=verdict, forecast=lambda _: blank)).adding(
        lambda roll: symbol_row(roll.symbols),
        triumphs=lambda roll: roll.count_of(Symbol.TRIUMPH),
        despairs=lambda roll: roll.count_of(Symbol.DESPAIR),
    )


@calculator("Intermediate task", sheets={"Slicer": as_roller})
def task_check(
    task: Annotated[Task, Field("Task")] = Task.ENCRYPT,
    intellect: Intellect = 3,
    computers: Computers = 2,
    difficulty: Annotated[Difficulty, Field("Difficulty")] = TASK_DIFFICULTY,
    extras: Extras = Extras(),
) -> Check:
    """The check for one of the seven tasks, and what it achieves."""

    def gain(roll: Throw) -> Note | None:
        won = task_yield(task, roll)
        return Note(f"{task}: {won.amount} {won.unit}.", tone="good" if won.amount else "bad") if won else None

    dice = build_check(Skill(intellect, computers), difficulty, extras.modifiers())
    check = pool_check(dice, read=partial(verdict, task=task))
    return spendable(check, task, table=Tier.INTERMEDIATE).adding(
        gain,
        Note(f"On a pass: {outcome_of(task)}"),
        amount=lambda roll: getattr(task_yield(task, roll), "amount", None),
    )
