"""What the defences, frames, Relocate, Sleaze and Smoke roll, and what they make of their successes."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_core import Sum, Term

from ...rulings import FrameSecurity, RelocateSuccess, SleazeSuccess, SleazeTarget, SmokeClouds
from ..execution import Execution, Hindrance, SuccessTest, capacity, execution_roll, system_target


class Guard(NamedTuple):
    """A running Armor, Cloak, Mirrors or Shield. `rolled` is its successes before the node took any."""

    rating: int = 0
    net: int = 0
    rolled: int = 0

    @property
    def bonus(self) -> int:
        """It adds its net successes, but never more than its current rating."""
        return min(self.net, self.rating)

    @property
    def doubled(self) -> int:
        """Shield's bonus against Area-Effect is twice the successes rolled, up to its rating."""
        return min(2 * self.rolled, self.rating)

    def worn(self, hits: int = 1) -> "Guard":
        """Each hit costs a point of rating."""
        return self._replace(rating=max(self.rating - hits, 0))


FRAME_TARGET = 4


def frame_roll(rating: int, pool: int, hindrance: Hindrance) -> SuccessTest:
    """A frame's Auto Execute is tested against 4."""
    return execution_roll(rating, pool, Term("Running a frame", FRAME_TARGET, "frames"), hindrance)


class FrameLoad(NamedTuple):
    """The rating points in a frame, against those that its Auto Execute controls."""

    points: int
    capacity: int

    @property
    def fits(self) -> bool:
        return 0 < self.capacity >= self.points


def frame_load(execution: Execution, mpcp: int, ratings: Iterable[int]) -> FrameLoad:
    successes = execution.net if FrameSecurity.SUBTRACTED.holds() else execution.successes
    return FrameLoad(sum(ratings), capacity(successes, mpcp))


def relocate_rolls(
    rating: int, pool: int, trace_rating: int, masking: int, hindrance: Hindrance
) -> tuple[SuccessTest, SuccessTest]:
    """The decker's test against Trace's rating, and Trace's against Masking."""
    trace = Term("Trace's rating", trace_rating, "relocate")
    answer = SuccessTest(Sum(trace), Sum(Term("Masking", masking, "relocate")))
    return execution_roll(rating, pool, trace, hindrance), answer


def relocate_successes(execution: Execution) -> int:
    all_count = execution.runs and RelocateSuccess.ROLLED.holds()
    return execution.successes if all_count else execution.net


def misleads(execution: Execution, trace_successes: int) -> bool:
    """Relocate needs more successes than Trace has."""
    return relocate_successes(execution) > trace_successes


def sleaze_uses_target(barrier: bool) -> bool:
    return barrier if SleazeTarget.BARRIER_ONLY.holds() else SleazeTarget.TARGET_RATING.holds()


def sleaze_target(target_rating: int, system_rating: int, *, barrier: bool) -> Term:
    if sleaze_uses_target(barrier):
        return Term("Target's rating", target_rating, "sleaze")
    return system_target(system_rating)


def sleaze_roll(rating: int, pool: int, target: Term, earlier_turns: int, hindrance: Hindrance) -> SuccessTest:
    """Each turn that you have stayed beside the target since you first Sleazed it makes Sleaze 1 harder."""
    return execution_roll(rating, pool, target, hindrance, Term("Turns since the first", earlier_turns, "sleaze"))


def hides(execution: Execution) -> bool:
    """One success makes you invisible to Sleaze's target."""
    return execution.net >= 1 if SleazeSuccess.NET.holds() else execution.runs


def smoke_penalty(execution: Execution) -> int:
    """Smoke is +1 for every 2 successes."""
    if not execution.runs:
        return 0
    return (execution.net if SmokeClouds.NET.holds() else execution.successes) // 2


def thinned(penalty: int, turns: int = 1) -> int:
    """A cloud loses a point each turn."""
    return max(penalty - turns, 0)


def combined_smoke(penalties: Iterable[int]) -> int:
    """The modifier from all the clouds that touch one test."""
    return max(penalties, default=0) if SmokeClouds.NET.holds() else sum(penalties)
