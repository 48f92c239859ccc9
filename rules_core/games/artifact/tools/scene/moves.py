"""The rows of buttons with which one character acts."""

from rules_core import Button, Buttons, counted

from ...data import MOST_LAYERS, Condition
from ...rules.scene.encounter import Encounter
from ...rules.scene.members import Participant, Ride
from . import upkeep
from .attacks import attack_forms
from .cards import shield_on
from .checks import check_form
from .exchanges import exchange_form


def free_moves(actor: Participant, *, by_player: bool) -> list[Button | None]:
    """These cost no action, so they stay on offer while a decision waits."""
    may_obey = actor.is_under(Condition.COERCION) and not actor.obeying
    return [check_form(actor, by_player=by_player), Button("Obey", upkeep.obey, {"who": actor}) if may_obey else None]


def moves_of(scene: Encounter, actor: Participant, *, by_player: bool) -> list[Buttons | None]:
    spent_out = not (actor.actions_left or actor.actions_masked)
    cannot_target = spent_out or len(scene.actors) < 2
    check, obey = free_moves(actor, by_player=by_player)
    moves = Buttons(
        check,
        exchange_form(scene, actor, disabled=cannot_target, by_player=by_player),
        *attack_forms(scene, actor, disabled=cannot_target, by_player=by_player),
        Button("Use action", upkeep.use_action, {"who": actor}, disabled=spent_out),
        obey,
        title=actor.name + ("" if actor.actions_masked else f": {counted(actor.actions_left, 'action')} left"),
    )
    return [moves, _shields(actor, actor.ride) if actor.ride and not actor.ride.masked else None]


def _shields(pilot: Participant, ride: Ride) -> Buttons:
    def raising(label: str, arcs: tuple[str, ...], detail: str, on: bool | None = None) -> Button:
        possible = ride.generators and len(arcs) <= pilot.actions_left
        full = any(ride.shield(arc).layers == MOST_LAYERS for arc in arcs)
        args = {"who": pilot, "ride": ride, "arcs": arcs}
        return Button(label, upkeep.raise_shields, args, detail=detail, on=on, disabled=full or not possible)

    before = tuple(arc for arc in ride.last_raised if arc in ride.sheet.arc_names)
    return Buttons(
        *(raising(arc, (arc,), shield_on(ride, arc), bool(ride.shield(arc).layers)) for arc in ride.sheet.arc_names),
        raising("As before", before, counted(len(before), "action")) if before[1:] and not ride.shields else None,
        title=f"{ride.name}: raise a shield, for 1 action",
    )
