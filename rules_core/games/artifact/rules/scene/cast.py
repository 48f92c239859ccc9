"""Entering a scene, and piloting a vehicle in it."""

from dataclasses import replace

from ..actions import shield_cost
from ..sheets import Character, Vehicle, with_entry
from .state import Encounter, Participant, Ride


def entering(character: Character) -> Participant:
    return Participant(character, character.shield, character.armor_hp)


def boarded(scene: Encounter, pilot: Participant, vehicle: Vehicle) -> Encounter:
    scene = scene.update(pilot, ride=None)
    return scene.update(pilot, ride=scene.enrolled(Ride(vehicle, vehicle.generators, vehicle.armor_hp)))


def shields_raised(scene: Encounter, pilot: Participant, ride: Ride, arcs: tuple[str, ...]) -> Encounter:
    """Add a layer to each of these arcs, for an action each."""
    cost = shield_cost(tuple(map(arcs.count, dict.fromkeys(arcs))), ride.generators, pilot.actions_left)
    shields = ride.shields
    for shield in map(ride.shield, arcs):
        shields = with_entry(shields, replace(shield, layers=shield.layers + arcs.count(shield.arc)))
    return scene.spend_action(pilot, cost).update(ride, shields=shields)
