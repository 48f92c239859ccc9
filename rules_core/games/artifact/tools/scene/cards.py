"""How each character and vehicle stands, for the game master and for the players."""

from rules_core import Block, Facts, Headline, Note, Panel, counted

from ...rules.scene.encounter import Encounter
from ...rules.scene.members import Influence, Participant, Ride
from ..sheets.blocks import wear_on
from ..social.blocks import effect_of
from ..vehicles import LAYER_NAMES


def turn_headline(scene: Encounter, otherwise: str = "") -> Headline:
    if scene.offer:
        verb = "resist" if scene.offer.unresisted else "answer"
        otherwise = f"{scene.who(scene.offer.defender).name} must {verb} {scene.called(scene.offer.who)}"
    elif scene.strike:
        otherwise = f"{scene.who(scene.strike.who).name} is attacking"
    return Headline(f"Turn {scene.round}", otherwise)


def character_card(actor: Participant, *more: Block | None, with_actions: bool = True) -> Panel:
    return Panel(actor.name, _standing(actor, with_actions), *map(_condition, actor.conditions), *more)


def vehicle_card(title: str, ride: Ride, *more: Block | None) -> Panel:
    if ride.masked:
        return Panel(title, Facts({"Damage": "?", "Defences": "?"}))
    numbers = {"Damage": ride.damage, "Criticals": ride.criticals, "AR": ride.sheet.armor_rating}
    shields = {each.name: shield_on(ride, each.arc) for each in ride.shields if each.layers}
    facts = Facts({"Generators": ride.generators, **_nonzero(numbers), "Armor HP": ride.armor_hp, **shields})
    return Panel(title, facts, *more)


def shield_on(ride: Ride, arc: str) -> str:
    layers = ride.shield(arc).layers
    return LAYER_NAMES[layers] + (f", {ride.defences(arc).shield:,} HP" if layers else "")


def damaged_gear(owner: Participant | Ride) -> dict[str, str]:
    return {each.name: wear_on(each) for each in owner.sheet.gear if each.damage}


def _condition(timer: Influence) -> Note:
    lasting = "lasting" if timer.rounds is None else counted(timer.rounds, "turn")
    lasting += " after this one" if timer.starts_in else ""
    return Note(f"{timer.condition}, {lasting}: {effect_of(timer.condition, timer.source, timer.task)}", tone="warn")


def _nonzero(numbers: dict[str, int]) -> dict[str, object]:
    return {label: number for label, number in numbers.items() if number}


def _standing(actor: Participant, with_actions: bool) -> Facts:
    if actor.masked:
        return Facts({"Damage": "?", "Defences": "?"})
    numbers = {
        "Physical stress": actor.physical_stress,
        "Mental stress": actor.mental_stress,
        "Shield HP": actor.shield,
        "AR": actor.sheet.armor_rating,
        "Armor HP": actor.armor_hp,
    }
    actions = {"Actions": "?" if actor.actions_masked else f"{actor.actions_left} of {actor.actions}"}
    return Facts({**(actions if with_actions else {}), "Damage": actor.damage, **_nonzero(numbers)})
