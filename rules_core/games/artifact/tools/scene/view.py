"""A scene as the table sees it: a card for each character, with any open decision on the card that caused it."""

from rules_core import Block, Button, Buttons, Facts, Form, Headline, Note, Panel, Result, tracker

from ...data import MOST_IN_SCENE, MOST_LAYERS, Condition
from ...rules.scene.state import Actor, Ride, Scene
from ...rules.scene.turns import boarded, entering
from ..check_blocks import counted
from ..examples import CRAWLER, ILSA, SENTRY
from ..sheets import relationships_of
from ..social_blocks import effect_of
from ..vehicles import LAYER_NAMES
from . import turns
from .checks import make_check
from .exchanges import exchange_form, offer_panel
from .strikes import attack_forms, strike_panel

CHECKPOINT = Scene("The checkpoint", actors=(boarded(entering(ILSA), CRAWLER), entering(SENTRY)))


@tracker("Scene", example=CHECKPOINT, blank=Scene())
def scene(state: Scene) -> Result:
    """Exchanges, conditions, stress, attacks and shields, turn by turn."""
    return Result(
        Headline(f"Turn {state.turn}", _waiting_for(state)),
        Buttons(Button("Next turn", turns.next_turn, disabled=state.waiting)) if state.actors else None,
        *(_card(state, who) for who in range(len(state.actors))),
        _relationships(state),
        _set_up(state),
        turn=state.turn,
    )


def _waiting_for(state: Scene) -> str:
    if state.offer:
        return f"{state.actors[state.offer.defender].name} must answer {state.actors[state.offer.initiator].name}"
    if state.strike:
        return f"{state.actors[state.strike.attacker].name} is attacking"
    return "" if state.actors else "Add a character to begin"


def _card(state: Scene, who: int) -> Panel:
    actor, offer, strike = state.actors[who], state.offer, state.strike
    spent_out = state.waiting or not actor.actions_left
    cannot_target = spent_out or len(state.actors) < 2
    may_obey = actor.has(Condition.COERCION) and not actor.obeying
    return Panel(
        actor.name,
        _standing(actor),
        *(
            Note(
                f"{timer.condition}, {counted(timer.turns, 'turn')}: {effect_of(timer.condition, timer.source)}",
                tone="warn",
            )
            for timer in actor.conditions
        ),
        Buttons(
            Form("Check", make_check, {"who": who}),
            exchange_form(state, who, disabled=cannot_target),
            *attack_forms(actor, who, disabled=cannot_target),
            Button("Use action", turns.use_action, {"who": who}, disabled=spent_out),
            Button("Obey", turns.obey, {"who": who}) if may_obey else None,
        ),
        offer_panel(state, offer) if offer and offer.initiator == who else None,
        strike_panel(state, strike) if strike and strike.attacker == who else None,
        *(_vehicle(actor, actor.ride, who, waiting=state.waiting) if actor.ride else ()),
    )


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


def _vehicle(pilot: Actor, ride: Ride, who: int, *, waiting: bool) -> list[Block]:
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
    return [
        Facts({"Generators": ride.generators, **_nonzero(numbers), "Armor HP": ride.armor_hp}, title=ride.name),
        Buttons(
            *map(arc_button, ride.sheet.arc_names),
            raising("As before", before, counted(len(before), "action")) if before[1:] and not ride.shields else None,
            title="Raise a shield, for 1 action",
        ),
    ]


def _relationships(state: Scene) -> Panel | None:
    blocks = [
        block
        for actor in state.actors
        if (table := relationships_of(actor.sheet, actor.name))
        for block in (table, Buttons(Button(f"Save to {actor.name}'s sheet", sheet=actor.sheet)))
    ]
    warning = Note("Saving replaces the sheet with this scene's copy. Damage and stress stay here.", tone="muted")
    return Panel("Relationships", *blocks, warning, folded=True) if blocks else None


def _set_up(state: Scene) -> Panel:
    room, settled = len(state.actors) < MOST_IN_SCENE, bool(state.actors) and not state.waiting
    piloted = any(actor.ride for actor in state.actors)
    return Panel(
        "Characters and vehicles",
        Buttons(
            Form("Add from a sheet", turns.add_character, disabled=not room),
            Form("Add an NPC", turns.add_npc, disabled=not room),
            Form("Add a vehicle", turns.board_vehicle, disabled=not settled),
            Form("Remove a vehicle", turns.leave_vehicle, disabled=not settled) if piloted else None,
            Form("Remove a character", turns.remove_character, disabled=not settled),
        ),
        folded=len(state.actors) > 1,
    )
