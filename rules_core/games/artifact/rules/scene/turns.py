"""What actors spend their actions on, and the turn's end."""

from dataclasses import replace

from rules_core import RuleError

from ..actions import shield_cost
from ..sheets import with_entry
from .state import Actor, Scene, Timer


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
    return [(actor, timer) for actor in scene.actors for timer in actor.conditions if not timer.turns_after_this]


def next_turn(scene: Scene) -> Scene:
    """Conditions run down, actions come back, and vehicles' shields drop."""
    return replace(scene, turn=scene.turn + 1, actors=tuple(map(_refreshed, scene.actors)))


def _refreshed(actor: Actor) -> Actor:
    timers = tuple(
        replace(timer, turns=timer.turns_after_this, held_over=False)
        for timer in actor.conditions
        if timer.turns_after_this
    )
    ride = actor.ride
    if ride:
        raised = tuple(shield.arc for shield in ride.shields for _ in range(shield.layers))
        ride = replace(ride, shields=(), last_raised=raised or ride.last_raised)
    return replace(actor, actions_spent=0, obeying=False, timers=timers, ride=ride)
