"""How an adventure prints its cast and its characters."""

from collections.abc import Iterator

from rules_core import Facts, Result, listed

from ..data import Attribute
from ..rules.scene.encounter import Encounter
from ..rules.sheets.character import Character
from ..rules.sheets.vehicle import Vehicle
from .checks.blocks import slashed, targets_of
from .scene.view import scene
from .sheets.views import character, vehicle


def _arms(owner: Character | Vehicle) -> dict[str, object]:
    weapons = {
        each.name: listed([f"{each.damage} damage", f"{each.rounds} rounds" * (each.rounds > 1), "beam" * each.beam])
        for each in owner.weapons
    }
    gear = {"Gear": listed(f"{each.name} {each.hit_points} HP" for each in owner.gear)} if owner.gear else {}
    return {**weapons, "Shield / AR / armor HP": slashed((owner.shield, owner.armor_rating, owner.armor_hp)), **gear}


def _person(who: Character) -> Iterator[Facts]:
    yield Facts({**{each.label: who.score(each) for each in Attribute}, "Actions": who.actions}, title=who.name)
    skills = {each.name: slashed(targets_of(each.check())) for each in who.approaches() if each.skill}
    yield Facts({**skills, **_arms(who), **{each.name: f"+{each.advantage}%" for each in who.formed_relationships}})


def _machine(ride: Vehicle) -> Facts:
    return Facts({"Generators": ride.generators, "Arcs": ride.arcs, **_arms(ride)}, title=ride.name)


@character.in_brief
def character_in_brief(who: Character) -> Result:
    return Result(*_person(who))


@vehicle.in_brief
def vehicle_in_brief(ride: Vehicle) -> Result:
    return Result(_machine(ride))


@scene.in_brief
def cast(state: Encounter) -> Result:
    others = [each for each in state.actors if not each.player]
    rides = (_machine(each.ride.sheet) for each in others if each.ride)
    return Result(*(block for each in others for block in _person(each.sheet)), *rides)
