"""The check for an intermediate task."""

from functools import partial
from typing import Annotated

from rules_core import Check, Field, Note, calculator

from ...data.dice import Difficulty
from ...data.jobs import TASK_DIFFICULTY, Task
from ...data.spends import Tier
from ...rules.dice.pools import Skill, build_check
from ...rules.dice.rolls import Throw
from ...rules.slicers import Computers, Intellect
from ...rules.tasks import outcome_of, task_yield
from ..rolling.checks import pool_check
from ..rolling.inputs import Extras, as_roller
from ..rolling.reports import verdict
from .spending import spendable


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
