"""What personas and IC have in common."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from rules_core import Actor, Field, RuleError

from ....data import TRACK_BOXES

MAX_COUNT = 99
COUNTS_PER_ACTION = 10


@dataclass(frozen=True, kw_only=True)
class Mover(Actor):
    """Each action that a piece's initiative gives it is a turn of the scene.

    A piece that has just been added is `unplaced`, so that players do not see it in the square where it waits.
    """

    acted: Annotated[int, Field("Complex Actions used", min=0, max=MAX_COUNT)] = 0
    initiative: Annotated[int, Field("Initiative left", min=0, max=MAX_COUNT)] = 0
    moved: Annotated[int, Field("Squares moved this action", min=0, max=MAX_COUNT)] = 0
    boxes: Annotated[int, Field("Damage boxes", min=0, max=TRACK_BOXES)] = 0
    unplaced: bool = False

    @property
    def actions_left(self) -> int:
        return 0 if self.out else -(-self.initiative // COUNTS_PER_ACTION)

    def having_acted(self) -> Self:
        """An action holds one Complex Action."""
        if self.acted:
            raise RuleError(f"{self.name} has already taken a Complex Action.")
        return replace(self, acted=1)

    def round_begun(self) -> Self:
        return replace(self, unplaced=False) if self.unplaced else self

    def turn_begun(self) -> Self:
        return replace(self, moved=0, acted=0, unplaced=False)

    def turn_ended(self) -> Self:
        """You act again 10 counts later, for as long as that is above 0."""
        return replace(self, initiative=max(self.initiative - COUNTS_PER_ACTION, 0))
