"""An attack that was rolled from a sheet, and still has successes to spend."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from rules_core import Field, RuleError

from ...data import MOST_BEAM_TARGETS, MOST_POINTS, MOST_ROUNDS, MOST_SUCCESSES
from .damage import Defences, Hit, Shot

Damage = Annotated[int, Field("Damage", min=0, max=MOST_POINTS)]
Rounds = Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS)]
BeamTargets = Annotated[int, Field("Beam targets", min=1, max=MOST_BEAM_TARGETS)]
RoundsLanded = Annotated[int, Field("Rounds landed", min=0, max=MOST_ROUNDS)]


@dataclass(frozen=True)
class RolledAttack:
    """`defences` are those of the first target, as they were typed for the roll."""

    name = "Attack in progress"

    weapon: str
    successes: Annotated[int, Field("Successes to spend", min=1, max=MOST_SUCCESSES)]
    damage: Damage
    rounds: Rounds
    beam: bool
    defences: Defences
    beam_targets: BeamTargets = 1
    rounds_landed: RoundsLanded = 0
    targets_struck: int = 0

    def __post_init__(self) -> None:
        self.shot.require_rounds_left()
        if min(self.defences) < 0:
            raise RuleError("A defence cannot be less than 0.")

    @property
    def shot(self) -> Shot:
        return Shot(self.damage, self.rounds, self.rounds_landed, self.beam_targets)

    def after(self, hit: Hit) -> tuple[Self, ...]:
        """What is left for another target, if anything is."""
        struck, shot = self.targets_struck + 1, hit.next_shot
        if not hit.can_go_on(self.successes, struck):
            return ()
        successes = shot.on_next_target(hit.picks.spare(self.successes))
        return (replace(self, successes=successes, targets_struck=struck, **shot._asdict()),)


# At most one. In a list, it stays out of the sheet's own form.
RolledAttacks = Annotated[tuple[RolledAttack, ...], Field("Attack in progress", count=(0, 1))]
