"""A social exchange between two actors, from the rolls to the defender's answer."""

from dataclasses import replace

from rules_core import swapped

from ...data import Condition
from ..checks import Attempt, Modifier
from ..sheets import Approach, same_name
from ..social import leverage
from .state import Encounter, Influence, Offer, Participant


def initiating_check(
    initiator: Participant,
    defender: Participant,
    condition: Condition,
    approach: Approach,
    modifiers: tuple[Modifier, ...],
    bribe: int,
    hostile: bool,
) -> Attempt:
    """The initiator's check, with any relationship, bribe and conditions of their own."""
    times = initiator.sheet.relationship(defender.name, condition).times
    return initiator.check(approach, leverage(condition, times, bribe) + modifiers, defender.name if hostile else "")


def presented(
    scene: Encounter, initiator: Participant, defender: Participant, condition: Condition, turns: int
) -> Encounter:
    """Starting an exchange costs an action, and resisting one is free."""
    return replace(
        scene.spend_action(initiator), offer=Offer(initiator.id, defender.id, condition, turns) if turns else None
    )


def answered(scene: Encounter, offer: Offer, taken: Condition, dropping: str = "") -> Encounter:
    """The defender takes a condition: the one presented, which builds a relationship, or another, for stress."""
    exchange, initiator, defender = offer.answered(taken), scene.who(offer.who), scene.who(offer.defender)
    if exchange.counts_for_relationship:
        scene = scene.update(initiator, sheet=initiator.sheet.credited(defender.name, taken, dropping))
    timers = _influenced(defender, taken, initiator.name, exchange.turns)
    scene = scene.update(defender, timers=timers, mental_stress=defender.mental_stress + exchange.mental_stress)
    return replace(scene, offer=None)


def _influenced(actor: Participant, condition: Condition, source: str, turns: int) -> tuple[Influence, ...]:
    """Different conditions run together, and a repeat keeps whichever duration is longer.

    For someone who has finished acting, the count starts next turn. Otherwise a turn of it would pass with no effect.
    """
    finished = actor.acted and not actor.actions_left
    new = Influence(condition.label, condition, source, rounds=turns, starts_in=1 if finished else 0)
    for old in actor.timers:
        if old.condition is condition and same_name(old.source, source):
            return swapped(actor.timers, old, max(new, old, key=lambda each: each.turns_after_this))
    return (*actor.timers, new)
