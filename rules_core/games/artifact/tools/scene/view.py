"""A scene as the table sees it: a card for each character and vehicle, and one for any open decision."""

from functools import partial

from rules_core import Block, Button, Buttons, Facts, Form, Headline, Note, Panel, Result, tracker

from ...data import MOST_LAYERS, Condition
from ...rules.scene.cast import boarded, entering, with_gains
from ...rules.scene.state import Actor, Ride, Scene, Timer
from ..check_blocks import counted
from ..examples import CRAWLER, ILSA, SENTRY
from ..sheets import relationships_of
from ..social_blocks import effect_of
from ..vehicles import LAYER_NAMES
from . import turns
from .cast import cast_panel
from .checks import make_check
from .exchanges import exchange_form, offer_panel
from .strikes import attack_forms, strike_panel

CHECKPOINT = boarded(Scene("The checkpoint", actors=(entering(ILSA), entering(SENTRY))), 0, CRAWLER)


@tracker("Scene", example=CHECKPOINT, blank=Scene())
def scene(state: Scene) -> Result:
    """Exchanges, conditions, stress, attacks and shields, turn by turn."""
    return Result(
        Headline(f"Turn {state.turn}", _waiting_for(state)),
        _next_turn(state) if state.actors else None,
        *(card for who in range(len(state.actors)) for card in _cards(state, who)),
        # With a long cast, the first button is screens away by the time that the last character has acted.
        _next_turn(state) if len(state.actors) > 2 else None,
        _relationships(state),
        cast_panel(state),
        turn=state.turn,
    )


def _waiting_for(state: Scene) -> str:
    if state.offer:
        return f"{state.actors[state.offer.defender].name} must answer {state.actors[state.offer.initiator].name}"
    if state.strike:
        return f"{state.actors[state.strike.attacker].name} is attacking"
    return "" if state.actors else "Add a character to begin"


def _next_turn(state: Scene) -> Buttons:
    return Buttons(Button("Next turn", turns.next_turn, disabled=state.waiting))


def _cards(state: Scene, who: int) -> list[Block | None]:
    actor, offer, strike = state.actors[who], state.offer, state.strike
    return [
        _character(state, who),
        offer_panel(state, offer) if offer and offer.initiator == who else None,
        strike_panel(state, strike) if strike and strike.attacker == who else None,
        _vehicle(actor, actor.ride, who, waiting=state.waiting) if actor.ride else None,
    ]


def _character(state: Scene, who: int) -> Panel:
    actor = state.actors[who]
    spent_out = state.waiting or not actor.actions_left
    cannot_target = spent_out or len(state.actors) < 2
    may_obey = actor.has(Condition.COERCION) and not actor.obeying
    return Panel(
        actor.name,
        _standing(actor),
        *map(_condition, actor.conditions),
        Buttons(
            Form("Check", make_check, {"who": who}),
            exchange_form(state, who, disabled=cannot_target),
            *attack_forms(state, who, disabled=cannot_target),
            Button("Use action", turns.use_action, {"who": who}, disabled=spent_out),
            Button("Obey", turns.obey, {"who": who}) if may_obey else None,
        ),
    )


def _condition(timer: Timer) -> Note:
    lasting = counted(timer.turns, "turn") + (" after this one" if timer.held_over else "")
    return Note(f"{timer.condition}, {lasting}: {effect_of(timer.condition, timer.source)}", tone="warn")


def _nonzero(numbers: dict[str, int]) -> dict[str, object]:
    return {label: number for label, number in numbers.items() if number}


def _standing(actor: Actor) -> Facts:
    numbers = {
        "Damage": actor.damage,
        "Physical stress": actor.physical_stress,
        "Mental stress": actor.mental_stress,
        "Shield HP": actor.shield,
        "AR": actor.sheet.armor_rating,
        "Armor HP": actor.armor_hp,
    }
    return Facts({"Actions": f"{actor.actions_left} of {actor.actions.total}", **_nonzero(numbers)})


def _vehicle(pilot: Actor, ride: Ride, who: int, *, waiting: bool) -> Panel:
    def raising(label: str, arcs: tuple[str, ...], detail: str, on: bool | None = None) -> Button:
        possible = ride.generators and len(arcs) <= pilot.actions_left and not waiting
        full = any(ride.shield(arc).layers == MOST_LAYERS for arc in arcs)
        args = {"who": who, "arcs": arcs}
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
    )


def _relationships(state: Scene) -> Panel | None:
    def saving(actor: Actor) -> Buttons:
        return Buttons(Button(f"Save to {actor.name}'s sheet", sheet=actor.sheet, merge=partial(with_gains, actor)))

    blocks = [
        block
        for actor in state.actors
        if (table := relationships_of(actor.sheet, actor.name))
        for block in (table, saving(actor))
    ]
    note = Note("Saving writes in the relationships that changed here, and leaves the rest of the sheet.", tone="muted")
    return Panel("Relationships", *blocks, note, folded=True) if blocks else None
