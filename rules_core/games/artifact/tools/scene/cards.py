"""How each character and vehicle stands, for the game master and for the players."""

from rules_core import Block, Facts, Headline, Note, Outcome, Panel, counted

from ...rules.scene.encounter import Encounter
from ...rules.scene.members import Influence, Participant, Ride
from ..sheets.blocks import wear_on
from ..social.blocks import effect_of
from ..vehicles import LAYER_NAMES


def said(scene: Encounter, line: str) -> Outcome[Encounter]:
    """An outcome that holds no secret."""
    return Outcome(scene, line, aloud=line)


def turn_headline(scene: Encounter, otherwise: str = "") -> Headline:
    if scene.offer:
        verb = "resist" if scene.offer.unresisted else "answer"
        otherwise = f"{scene.who(scene.offer.defender).name} must {verb} {scene.called(scene.offer.who)}"
    elif scene.strike and scene.strike.landed and scene.strike.target:
        otherwise = f"{scene.strike.landed.damage:,} damage to {scene.name_of(scene.strike.target)}"
    elif scene.strike:
        otherwise = f"{scene.who(scene.strike.who).name} is attacking"
    return Headline(f"Turn {scene.round}", otherwise)


def card(
    body: Participant | Ride, *more: Block | None, pilot: Participant | None = None, with_actions: bool = True
) -> Panel:
    title = f"{pilot.name}'s {body.name}" if pilot and pilot is not body else body.name
    facts = {"Damage": "?", "Defences": "?"} if body.masked else _standing(body, with_actions)
    conditions = body.conditions if isinstance(body, Participant) else ()
    return Panel(title, Facts(facts), *map(_condition, conditions), *more)


def shield_on(ride: Ride, arc: str) -> str:
    layers = ride.shield(arc).layers
    return LAYER_NAMES[layers] + (f", {ride.defences(arc).shield:,} HP" if layers else "")


def damaged_gear(owner: Participant | Ride) -> dict[str, str]:
    return {each.name: wear_on(each) for each in owner.sheet.gear if each.damage}


def _condition(timer: Influence) -> Note:
    lasting = "lasting" if timer.rounds is None else counted(timer.rounds, "turn")
    lasting += " after this one" if timer.starts_in else ""
    return Note(f"{timer.condition}, {lasting}: {effect_of(timer.condition, timer.source, timer.task)}", tone="warn")


def _standing(body: Participant | Ride, with_actions: bool) -> dict[str, object]:
    def nonzero(numbers: dict[str, int]) -> dict[str, int]:
        return {label: number for label, number in numbers.items() if number}

    if isinstance(body, Ride):
        numbers = {"Damage": body.damage, "Criticals": body.criticals, "AR": body.sheet.armor_rating}
        shields = {each.name: shield_on(body, each.arc) for each in body.shields if each.layers}
        return {"Generators": body.generators, **nonzero(numbers), "Armor HP": body.armor_hp, **shields}
    stress = {"Physical stress": body.physical_stress, "Mental stress": body.mental_stress}
    defences = {"Shield HP": body.shield, "AR": body.sheet.armor_rating, "Armor HP": body.armor_hp}
    actions = {"Actions": "?" if body.actions_masked else f"{body.actions_left} of {body.actions}"}
    return {**(actions if with_actions else {}), "Damage": body.damage, **nonzero(stress | defences)}
