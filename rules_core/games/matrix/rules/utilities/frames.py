"""The test that starts a frame."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_core import Term

from ...rulings import FrameSecurity
from ..execution.execution_tests import Execution, Hindrance, execution_roll
from ..execution.several_utilities import capacity
from ..execution.success_tests import SuccessTest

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


def frames_face_security() -> bool:
    return FrameSecurity.current() is FrameSecurity.SUBTRACTED


def frame_load(execution: Execution, mpcp: int, ratings: Iterable[int]) -> FrameLoad:
    successes = execution.net if frames_face_security() else execution.successes
    return FrameLoad(sum(ratings), capacity(successes, mpcp))
