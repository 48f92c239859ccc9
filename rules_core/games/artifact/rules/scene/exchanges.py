"""A social exchange between two actors, from the rolls to the defender's answer."""

from dataclasses import replace

from rules_core import swapped

from ...data import PRESENTED_WITH, Attribute, Condition
from ..sheets.names import same_name
from ..social import Exchange, is_hostile
from .encounter import Encounter, Offer
from .members import Influence, Participant


def presented(scene: Encounter, offer: Offer, rolled: Attribute, *, bribed: bool, hostile: bool) -> Encounter:
    """Starting an exchange costs an action, and resisting one is free.

    The condition is chosen after the roll, unless a relationship or a bribe has helped with that one condition. A roll
    that was not `hostile` cannot be turned into a way round Aggression or Attachment.
    """
    initiator, defender = scene.who(offer.who), scene.who(offer.defender)
    bond, scene = initiator.relationship(defender.name, offer.condition), scene.spend_action(initiator)
    if bond.grows_by_rolling:
        scene = scene.update(initiator, sheet=initiator.sheet.counted_once_more(bond))
    unimpaired = not initiator.is_under(Condition.ATTACHMENT, defender.name)
    may_be_hostile = hostile or (unimpaired and scene.may_be_hostile(initiator, defender))
    allowed = [] if bond.formed or bribed else [each for each in Condition if rolled in PRESENTED_WITH[each]]
    open_to = tuple(each for each in allowed if may_be_hostile or not is_hostile(each))
    offer = replace(offer, open_to=open_to, counted=bond.grows_by_rolling)
    return replace(scene, offer=offer if offer.successes else None)


def resisted(scene: Encounter, offer: Offer, successes: int) -> Encounter:
    left = Exchange(offer.successes, successes).turns
    return replace(scene, offer=replace(offer, successes=left, unresisted=False) if left else None)


def answered(scene: Encounter, offer: Offer, taken: Condition, dropping: str = "") -> Encounter:
    """The defender takes a condition: the one presented, which builds a relationship, or another, for stress."""
    exchange, initiator, defender = offer.answered(taken), scene.who(offer.who), scene.who(offer.defender)
    if exchange.counts_for_relationship and not offer.counted:
        person = initiator.relationship(defender.name, taken).person
        scene = scene.update(initiator, sheet=initiator.sheet.credited(person, taken, dropping))
    timers = _influenced(
        defender, taken, initiator.name, exchange.turns, offer.task if taken is Condition.COERCION else ""
    )
    scene = scene.update(defender, timers=timers, mental_stress=defender.mental_stress + exchange.mental_stress)
    return replace(scene, offer=None)


def _influenced(actor: Participant, condition: Condition, source: str, turns: int, task: str) -> tuple[Influence, ...]:
    """Different conditions run together, and a repeat keeps whichever duration is longer.

    For someone who has finished acting, the count starts next turn. Otherwise a turn of it would pass with no effect.
    """
    finished = actor.acted and not actor.actions_left
    new = Influence(condition.label, condition, source, task, rounds=turns, starts_in=1 if finished else 0)
    for old in actor.timers:
        if old.condition is condition and same_name(old.source, source):
            longer = max(new, old, key=lambda each: each.turns_after_this)
            return swapped(actor.timers, old, replace(longer, task=task or old.task))
    return (*actor.timers, new)
