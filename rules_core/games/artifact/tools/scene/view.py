"""A scene as the table sees it: a card for each character and vehicle, and one for any open decision."""

from rules_core import Block, Button, Buttons, Facts, Form, Headline, Note, Panel, Result, counted, next_round, tracker

from ...data import MOST_LAYERS, Condition
from ...migrations import with_ids_and_gains
from ...rules.scene.cast import boarded, entering
from ...rules.scene.state import Encounter, Influence, Participant, Ride
from ..examples import CRAWLER, ILSA, SENTRY
from ..gear import wear_on
from ..sheets import relationships_of
from ..social_blocks import effect_of
from ..vehicles import LAYER_NAMES
from . import turns
from .attacks import attack_forms
from .cast import cast_panel
from .checks import make_check
from .exchanges import exchange_form, offer_panel
from .strikes import strike_panel

_ON_FOOT = Encounter("The checkpoint").join(entering(ILSA), entering(SENTRY))
CHECKPOINT = boarded(_ON_FOOT, _ON_FOOT.actors[0], CRAWLER)


@tracker("Scene", example=CHECKPOINT, blank=Encounter(), migrations=[with_ids_and_gains])
def scene(state: Encounter) -> Result:
    """Exchanges, conditions, stress, attacks and shields, turn by turn."""
    return Result(
        Headline(f"Turn {state.round}", _waiting_for(state)),
        _next_turn(state) if state.actors else None,
        *(card for actor in state.actors for card in _cards(state, actor)),
        # With a long cast, the first button is screens away by the time that the last character has acted.
        _next_turn(state) if len(state.actors) > 2 else None,
        _relationships(state),
        cast_panel(state),
        turn=state.round,
    )


def _waiting_for(state: Encounter) -> str:
    if state.offer:
        return f"{state.who(state.offer.defender).name} must answer {state.who(state.offer.who).name}"
    if state.strike:
        return f"{state.who(state.strike.who).name} is attacking"
    return "" if state.actors else "Add a character to begin"


def _next_turn(state: Encounter) -> Buttons:
    return Buttons(Button("Next turn", next_round, disabled=bool(state.pending)))


def _cards(state: Encounter, actor: Participant) -> list[Block | None]:
    offer, strike = state.offer, state.strike
    return [
        _character(state, actor),
        offer_panel(state, offer) if offer and offer.who == actor.id else None,
        strike_panel(state, strike) if strike and strike.who == actor.id else None,
        _vehicle(actor, actor.ride, waiting=bool(state.pending)) if actor.ride else None,
    ]


def _character(state: Encounter, actor: Participant) -> Panel:
    spent_out = bool(state.pending) or not actor.actions_left
    cannot_target = spent_out or len(state.actors) < 2
    may_obey = actor.is_under(Condition.COERCION) and not actor.obeying
    return Panel(
        actor.name,
        _standing(actor),
        *map(_condition, actor.conditions),
        Buttons(
            Form("Check", make_check, {"who": actor}),
            exchange_form(state, actor, disabled=cannot_target),
            *attack_forms(state, actor, disabled=cannot_target),
            Button("Use action", turns.use_action, {"who": actor}, disabled=spent_out),
            Button("Obey", turns.obey, {"who": actor}) if may_obey else None,
        ),
        _damaged_gear(actor),
    )


def _damaged_gear(owner: Participant | Ride) -> Buttons | None:
    repairs = [
        Button(f"Repair {each.name}", turns.repair, {"owner": owner, "item": each.name}, detail=wear_on(each))
        for each in owner.sheet.gear
        if each.damage
    ]
    return Buttons(*repairs, title="Damaged gear") if repairs else None


def _generators(ride: Ride) -> Buttons | None:
    """Only the game master's critical hit tables can say whether damage has cost a generator."""

    def change(label: str, by: int) -> Button:
        return Button(label, turns.set_generators, {"ride": ride, "working": ride.generators + by})

    losing = change("Lose a generator", -1) if ride.generators and (ride.damage or ride.criticals) else None
    mending = change("Mend a generator", 1) if ride.generators < ride.sheet.generators else None
    return Buttons(losing, mending) if losing or mending else None


def _condition(timer: Influence) -> Note:
    lasting = "lasting" if timer.rounds is None else counted(timer.rounds, "turn")
    lasting += " after this one" if timer.starts_in else ""
    return Note(f"{timer.condition}, {lasting}: {effect_of(timer.condition, timer.source, timer.task)}", tone="warn")


def _nonzero(numbers: dict[str, int]) -> dict[str, object]:
    return {label: number for label, number in numbers.items() if number}


def _standing(actor: Participant) -> Facts:
    numbers = {
        "Damage": actor.damage,
        "Physical stress": actor.physical_stress,
        "Mental stress": actor.mental_stress,
        "Shield HP": actor.shield,
        "AR": actor.sheet.armor_rating,
        "Armor HP": actor.armor_hp,
    }
    return Facts({"Actions": f"{actor.actions_left} of {actor.actions}", **_nonzero(numbers)})


def _vehicle(pilot: Participant, ride: Ride, *, waiting: bool) -> Panel:
    def raising(label: str, arcs: tuple[str, ...], detail: str, on: bool | None = None) -> Button:
        possible = ride.generators and len(arcs) <= pilot.actions_left and not waiting
        full = any(ride.shield(arc).layers == MOST_LAYERS for arc in arcs)
        args = {"who": pilot, "ride": ride, "arcs": arcs}
        return Button(label, turns.raise_shields, args, detail=detail, on=on, disabled=full or not possible)

    def arc_button(arc: str) -> Button:
        layers = ride.shield(arc).layers
        strength = f", {ride.defences(arc).shield:,} HP" if layers else ""
        return raising(arc, (arc,), LAYER_NAMES[layers] + strength, on=bool(layers))

    before = tuple(arc for arc in ride.last_raised if arc in ride.sheet.arc_names)
    numbers = {"Damage": ride.damage, "Criticals": ride.criticals, "AR": ride.sheet.armor_rating}
    return Panel(
        f"{pilot.name}'s {ride.name}",
        Facts({"Generators": ride.generators, **_nonzero(numbers), "Armor HP": ride.armor_hp}),
        Buttons(
            *map(arc_button, ride.sheet.arc_names),
            raising("As before", before, counted(len(before), "action")) if before[1:] and not ride.shields else None,
            title="Raise a shield, for 1 action",
        ),
        _generators(ride),
        _damaged_gear(ride),
    )


def _relationships(state: Encounter) -> Panel | None:
    tables = [relationships_of(actor.sheet, actor.name) for actor in state.actors]
    return Panel("Relationships", *tables, folded=True) if any(tables) else None
