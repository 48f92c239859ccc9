"""Sleaze's test, and when it hides you."""

from rules_core import Term

from ...rulings import SleazeSuccess, SleazeTarget
from ..execution.execution_tests import Execution, Hindrance, execution_roll, system_target
from ..execution.success_tests import SuccessTest


def sleaze_singles_out_barrier() -> bool:
    return SleazeTarget.current() is SleazeTarget.BARRIER_ONLY


def sleaze_uses_target(barrier: bool) -> bool:
    return barrier if sleaze_singles_out_barrier() else SleazeTarget.current() is SleazeTarget.TARGET_RATING


def sleaze_target(target_rating: int, system_rating: int, *, barrier: bool) -> Term:
    if sleaze_uses_target(barrier):
        return Term("Target's rating", target_rating, "sleaze")
    return system_target(system_rating)


def sleaze_roll(rating: int, pool: int, target: Term, earlier_turns: int, hindrance: Hindrance) -> SuccessTest:
    """Each turn that you have stayed beside the target since you first Sleazed it makes Sleaze 1 harder."""
    return execution_roll(rating, pool, target, hindrance, Term("Turns since the first", earlier_turns, "sleaze"))


def hides(execution: Execution) -> bool:
    """One success makes you invisible to Sleaze's target."""
    return execution.net >= 1 if SleazeSuccess.current() is SleazeSuccess.NET else execution.runs
