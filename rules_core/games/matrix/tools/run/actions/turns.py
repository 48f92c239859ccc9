"""Initiative, and ending a turn early."""

from collections.abc import Mapping
from typing import Any

from rules_core import Check, Outcome, Roll, Rolled, action, listed, signed
from rules_core.dice import Roller

from ....rules.run.play import turns
from ....rules.run.state.scene import Run


class _Unwatched(Roll):
    """Idle IC rolls too, in case it wakes, but its dice would only crowd the screen."""

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        rolled = super().settle(typed, roller)
        return Rolled(rolled.score) if rolled else None


@action("Start the turn", in_turn=True)
def roll_initiative(run: Run) -> Check:
    everyone, in_play = turns.initiative_rolls(run), {piece.id for piece in run.order()}
    ready = {each.id: each.rolled for each in run.personas if each.rolled}
    rolls = [roll for roll in everyone if roll.piece.id not in ready]

    def dice(roll: turns.InitiativeRoll) -> Roll:
        piece, written = roll.piece, f"{roll.dice}d6"
        kind, fold = (Roll, "") if piece.id in in_play else (_Unwatched, "Idle IC")
        label = f"{piece.name}'s {written} (then {signed(roll.base)})"
        return kind(f"dice_{piece.id}", label, written, title=piece.name, fold=fold)

    def consequence(*totals: int) -> Run:
        rolled = ready | {roll.piece.id: total for roll, total in zip(rolls, totals, strict=True)}
        after = turns.new_turn(run, {roll.piece.id: roll.total(rolled[roll.piece.id]) for roll in everyone})
        later = listed(f"{piece.name} on {piece.initiative}" for piece in after.up_next[1:])
        return after.told(later and f"Then {later}.")

    return Check(*map(dice, rolls)).then("", consequence)


@action("End the turn", in_turn=True)
def cut_short(run: Run) -> Outcome[Run]:
    return Outcome(turns.cut_short(run), f"Turn {run.round} ends early.")


@action("Allow another", in_turn=True)
def allow_another(run: Run) -> Outcome[Run]:
    return Outcome(run.update(run.actor, acted=0), f"Overruled: {run.actor.name} may take another Complex Action.")
