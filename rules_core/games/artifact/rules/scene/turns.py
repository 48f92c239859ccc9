"""Who is in the scene, what they spend their actions on, and the turn's end."""

from dataclasses import replace

from rules_core import RuleError

from ..actions import shield_cost
from ..sheets import Character, Vehicle, same_name, with_entry
from .state import Actor, Ride, Scene, Timer


def entering(character: Character) -> Actor:
    return Actor(character, character.shield, character.armor_hp)


def boarded(actor: Actor, vehicle: Vehicle) -> Actor:
    return replace(actor, ride=Ride(vehicle, vehicle.generators, vehicle.armor_hp))


def joined(scene: Scene, character: Character) -> Scene:
    """A second character from the same sheet is numbered, since conditions and relationships go by name."""
    name, number = character.name, 1
    while any(same_name(actor.name, name) for actor in scene.actors):
        number += 1
        name = f"{character.name} {number}"
    return replace(scene, actors=(*scene.actors, entering(replace(character, name=name))))


def without(scene: Scene, who: int) -> Scene:
    return replace(scene, actors=scene.actors[:who] + scene.actors[who + 1 :])


def acted(scene: Scene, who: int) -> Scene:
    """Spend one action."""
    actor = scene.actors[who]
    if not actor.actions_left:
        raise RuleError(f"{actor.name} has no actions left this turn.")
    return scene.with_actor(who, replace(actor, actions_spent=actor.actions_spent + 1))


def shields_raised(actor: Actor, arcs: tuple[str, ...]) -> Actor:
    """Add a layer to each of these arcs, for an action each."""
    ride = actor.ride
    if ride is None:
        raise RuleError(f"{actor.name} has no vehicle.")
    cost = shield_cost(tuple(map(arcs.count, dict.fromkeys(arcs))), ride.generators, actor.actions_left)
    for arc in arcs:
        shield = ride.shield(arc)
        ride = replace(ride, shields=with_entry(ride.shields, replace(shield, layers=shield.layers + 1)))
    return replace(actor, ride=ride, actions_spent=actor.actions_spent + cost)


def expiring(scene: Scene) -> list[tuple[Actor, Timer]]:
    return [(actor, timer) for actor in scene.actors for timer in actor.conditions if timer.turns == 1]


def next_turn(scene: Scene) -> Scene:
    """Conditions run down, actions come back, and vehicles' shields drop."""
    return replace(scene, turn=scene.turn + 1, actors=tuple(map(_refreshed, scene.actors)))


def _refreshed(actor: Actor) -> Actor:
    timers = tuple(replace(timer, turns=timer.turns - 1) for timer in actor.timers if timer.turns > 1)
    ride = actor.ride
    if ride:
        raised = tuple(shield.arc for shield in ride.shields for _ in range(shield.layers))
        ride = replace(ride, shields=(), last_raised=raised or ride.last_raised)
    return replace(actor, actions_spent=0, obeying=False, timers=timers, ride=ride)
