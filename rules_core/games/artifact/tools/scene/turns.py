"""Actions that need no dice: raising shields, obeying, and ending a turn."""

from dataclasses import replace

from rules_core import Outcome, action

from ...rules.scene import turns
from ...rules.scene.state import Scene
from ..check_blocks import counted


@action("Next turn")
def next_turn(scene: Scene) -> Outcome[Scene]:
    after = turns.next_turn(scene)
    ended = [f"{actor.name}'s {timer.condition} ends." for actor, timer in turns.expiring(scene)]
    dropped = [f"{actor.ride.name}'s shields drop." for actor in scene.actors if actor.ride and actor.ride.shields]
    return Outcome(after, " ".join([f"Turn {after.turn}.", *ended, *dropped]))


@action("Use an action")
def use_action(scene: Scene, who: int) -> Outcome[Scene]:
    after = turns.acted(scene, who)
    return Outcome(after, f"{after.actors[who].name} uses an action: {after.actors[who].actions_left} left.")


@action("Obey")
def obey(scene: Scene, who: int) -> Outcome[Scene]:
    actor = replace(scene.actors[who], obeying=True)
    return Outcome(scene.with_actor(who, actor), f"{actor.name} obeys, and keeps an action to spend on the task.")


@action("Raise shields")
def raise_shields(scene: Scene, who: int, arcs: tuple[str, ...]) -> Outcome[Scene]:
    actor = turns.shields_raised(scene.actors[who], arcs)
    log = f"{actor.name} raises shields ({', '.join(arcs)}): {counted(actor.actions_left, 'action')} left."
    return Outcome(scene.with_actor(who, actor), log)
