"""Spending the last roll's symbols, and what each spend does to the encounter."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import Damage
from ...data.encounters import SLICING_ACTIONS, Action, SignatureEvent
from ...data.spends import Price, Spend, Tier
from ..spending import Bill, Menu, Purchase, offers, settle
from .state import Access, Effect, Encounter, LastRoll, Participant, Scope
from .turns import change_fragments, lock_down

# The spends that leave an effect behind: its scope, and its Boost, Setback and purple dice.
_LASTING = {
    Spend.OPPORTUNITY_IDENTIFIED: (Scope.NEXT_CHECK, 1, 0, 0),
    Spend.TEMPORARY_BYPASS: (Scope.SAVED, 2, 0, 0),
    Spend.COVER_THE_TRACKS: (Scope.SIGNATURE, 0, 1, 0),
    Spend.SPREAD_DECOYS: (Scope.HUNTED, 0, 2, 0),
    Spend.TELLTALE_SIGN: (Scope.TELLTALE, 0, 0, 0),
    Spend.SCRIPTED_COMMAND: (Scope.NEXT_COMMAND, 0, 0, 0),
    Spend.CUSTOM_ENCRYPTION: (Scope.ACTION, 0, 0, 2),
    Spend.EVIDENCE_OF_PRESENCE: (Scope.SIGNATURE, 1, 0, 0),
    Spend.AUTHORIZED_ACCESS_ONLY: (Scope.NEXT_CHECK, 0, 1, 0),
    Spend.DUMMY_SIGNATURE: (Scope.NEXT_OPPOSED, 0, 1, 0),
    Spend.LIMITED_ACCESS: (Scope.BARRED, 0, 0, 0),
    Spend.ACCIDENTAL_BACKDOOR: (Scope.SAVED, 2, 0, 0),
    Spend.MAJOR_ALERT: (Scope.REMINDER, 0, 0, 0),
    Spend.LITERAL_FOOTPRINTS: (Scope.HIDING, 0, 1, 0),
}
_AIMED_AT_AN_OPPONENT = (
    Spend.SIGNATURE_SPOTTED,
    Spend.CUSTOM_ENCRYPTION,
    Spend.ACCIDENTAL_BACKDOOR,
    Spend.ENCRYPTION,
    Spend.GOT_THE_FULL_FIRST_NAME,
    Spend.KEY_VULNERABILITY,
)


class Offer(NamedTuple):
    """A purchase, the opponent that it would concern, and the actions that it asks you to choose among."""

    purchase: Purchase
    target: str = ""
    actions: tuple[Action, ...] = ()


def bill_of(scene: Encounter) -> Bill:
    menu, roll = _menu(scene)
    return settle(menu, roll.budget, roll.bought)


def open_offers(scene: Encounter) -> list[Offer]:
    """A spend that concerns an opponent is offered once for each. With no opponent, the GM plays it out."""
    menu, roll = _menu(scene)
    found = []
    for purchase in offers(menu, roll.budget, bill_of(scene)):
        spend = purchase.spend
        opponents = scene.opponents(scene.actor) if spend in _AIMED_AT_AN_OPPONENT else []
        if spend is Spend.CUSTOM_ENCRYPTION:
            found += [Offer(purchase, each.name, each.tried) for each in opponents if each.tried]
        elif spend is Spend.LIMITED_ACCESS:
            found.append(Offer(purchase, actions=SLICING_ACTIONS))
        elif spend is not Spend.CLOSING_THE_DOOR or scene.actor.backdoor:
            found += [Offer(purchase, each.name) for each in opponents] or [Offer(purchase)]
    return found


def offer_of(scene: Encounter, spend: Spend, target: str = "") -> Offer:
    for offer in open_offers(scene):
        if (offer.purchase.spend, offer.target) == (spend, target):
            return offer
    raise RuleError(f"This roll cannot buy {spend}.")


def buy(scene: Encounter, spend: Spend, target: str = "", action: Action | None = None) -> Encounter:
    """A spend takes effect at once."""
    if action not in (offer_of(scene, spend, target).actions or (None,)):
        raise RuleError(f"{spend} cannot apply to that action.", field="chosen")
    _, roll = _menu(scene)
    scene = replace(scene, last_roll=replace(roll, bought=(*bill_of(scene).bought, spend)))
    if spend in _AIMED_AT_AN_OPPONENT and not target:
        return scene
    if spend not in _LASTING:
        return _happen(scene, spend, target)
    scope, boost, setback, difficulty = _LASTING[spend]
    effect = Effect(
        spend.label, scope, boost, setback, difficulty, action, scene.round + 1 if scope is Scope.BARRED else None
    )
    return scene.with_slicer(scene.slicer(target or scene.turn).with_effect(effect))


def improvise(scene: Encounter, price: Price, idea: Effect, bearer: str) -> Encounter:
    """Pay for something that is not on the table. Any dice that it gives wait with their bearer."""
    _, roll = _menu(scene)
    if price.amount > (left := bill_of(scene).left[price.symbol]):
        raise RuleError(f"You have only {price.symbol.times(left)} left.", field="amount")
    budget = {**roll.budget, price.symbol: roll.budget[price.symbol] - price.amount}
    scene = replace(scene, last_roll=LastRoll.of(budget, roll.passed, roll.bought))
    return scene.with_slicer(scene.slicer(bearer).with_effect(idea)) if any(idea.dice) else scene


def _menu(scene: Encounter) -> tuple[Menu, LastRoll]:
    if scene.last_roll is None:
        raise RuleError("There is no roll to spend.")
    return Menu(Tier.ENCOUNTER, scene.actor.role, scene.last_roll.passed), scene.last_roll


def _happen(scene: Encounter, spend: Spend, target: str) -> Encounter:
    """Found data and a free command belong to the story, and change nothing here."""
    actor = scene.actor
    match spend:
        case Spend.SIGNATURE_SPOTTED:
            return change_fragments(scene, actor.name, target, SignatureEvent.SPOTTED)
        case Spend.ENCRYPTION:
            return change_fragments(scene, actor.name, target, SignatureEvent.ENCRYPTION)
        case Spend.GOT_THE_FULL_FIRST_NAME:
            return change_fragments(scene, target, actor.name, SignatureEvent.FULL_FIRST_NAME)
        case Spend.PERMANENT_BACKDOOR:
            return scene.with_slicer(replace(actor, backdoor=True))
        case Spend.CLOSING_THE_DOOR:
            access = Access.OUT if actor.access is Access.BACKDOOR else actor.access
            return scene.with_slicer(replace(actor, backdoor=False, access=access))
        case Spend.FRIED_GEAR:
            return scene.with_slicer(_fried(actor))
        case Spend.AUTOMATIC_LOCKDOWN:
            return lock_down(scene)
    return scene


def _fried(slicer: Participant) -> Participant:
    worse = {Damage.NONE: Damage.MINOR, Damage.MINOR: Damage.MODERATE}
    return replace(slicer, gear=worse.get(slicer.gear, Damage.MAJOR))
