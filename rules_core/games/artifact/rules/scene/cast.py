"""Entering a scene, and piloting a vehicle in it."""

from dataclasses import replace

from ..actions import shield_cost
from ..sheets.character import Character
from ..sheets.names import same_name, with_entry
from ..sheets.vehicle import Vehicle
from .encounter import Encounter
from .members import Participant, Ride


def entering(character: Character, *, player: bool = False, unseen: bool = False) -> Participant:
    """They bring the wounds that are on their sheet."""
    left, wounds = character.defences, character.wounds
    hurt = wounds.damage, wounds.physical_stress, wounds.mental_stress
    return Participant(replace(character, rolled=()), left.shield, left.armor_hp, *hurt, player=player, unseen=unseen)


def boarded(scene: Encounter, pilot: Participant, vehicle: Vehicle) -> Encounter:
    scene, wear = scene.update(pilot, ride=None), vehicle.wear
    vehicle = replace(vehicle, rolled=())
    ride = Ride(vehicle, vehicle.working_generators, vehicle.defences.armor_hp, wear.damage, wear.criticals)
    return scene.update(pilot, ride=scene.enrolled(ride))


def shields_raised(scene: Encounter, pilot: Participant, ride: Ride, arcs: tuple[str, ...]) -> Encounter:
    """Add a layer to each of these arcs, for an action each."""
    cost = shield_cost(tuple(map(arcs.count, dict.fromkeys(arcs))), ride.generators, pilot.actions_left)
    shields = ride.shields
    for shield in map(ride.shield, arcs):
        shields = with_entry(shields, replace(shield, layers=shield.layers + arcs.count(shield.arc)))
    return scene.spend_action(pilot, cost).update(ride, shields=shields)


def absent_acquaintances(scene: Encounter) -> list[str]:
    """The people in anyone's relationships who are not in the scene."""
    known = {bond.person.casefold(): bond.person for each in scene.actors for bond in each.sheet.relationships}
    present = [each.name for each in scene.actors]
    present += [nickname for each in scene.actors for name, nickname in each.nicknames if name in present]
    return [name for name in known.values() if not any(same_name(name, each) for each in present)]
