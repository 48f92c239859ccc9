"""A social exchange between two actors, from the rolls to the defender's answer."""

from dataclasses import replace

from ...data import Condition
from ..checks import Check, Modifier
from ..sheets import Approach, with_entry
from ..social import Exchange, leverage
from .state import Actor, Offer, Scene, Timer
from .turns import acted


def initiating_check(
    initiator: Actor,
    defender: Actor,
    condition: Condition,
    approach: Approach,
    modifiers: tuple[Modifier, ...],
    bribe: int,
    hostile: bool,
) -> Check:
    """The initiator's check, with any relationship, bribe and conditions of their own."""
    times = initiator.sheet.relationship(defender.name, condition).times
    return initiator.check(approach, leverage(condition, times, bribe) + modifiers, defender.name if hostile else "")


def presented(scene: Scene, initiator: int, defender: int, condition: Condition, exchange: Exchange) -> Scene:
    """Starting an exchange costs an action, and resisting one is free."""
    offer = Offer(initiator, defender, condition, exchange.turns) if exchange.turns else None
    return replace(acted(scene, initiator), offer=offer)


def answered(scene: Scene, offer: Offer, taken: Condition, dropping: str = "") -> Scene:
    """The defender takes a condition: the one presented, which builds a relationship, or another, for stress."""
    exchange = offer.answered(taken)
    initiator, defender = scene.actors[offer.initiator], scene.actors[offer.defender]
    if exchange.counts_for_relationship:
        initiator = replace(initiator, sheet=initiator.sheet.credited(defender.name, taken, dropping))
    defender = replace(
        affected(defender, taken, initiator.name, exchange.turns),
        mental_stress=defender.mental_stress + exchange.mental_stress,
    )
    return replace(scene.with_actor(offer.initiator, initiator).with_actor(offer.defender, defender), offer=None)


def affected(actor: Actor, condition: Condition, source: str, turns: int) -> Actor:
    """Different conditions run together, and a repeat keeps whichever duration is longer.

    For someone who has finished acting, the count starts next turn. Otherwise a turn of it would pass with no effect.
    """
    timer = Timer(condition, source, turns, held_over=bool(actor.actions_spent) and not actor.actions_left)
    rivals = [timer, *(each for each in actor.conditions if each.name == timer.name)]
    return replace(actor, timers=with_entry(actor.timers, max(rivals, key=lambda each: each.turns_after_this)))
