"""Spending the last roll's symbols, and what each spend does to the encounter."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import Damage
from ...data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, Action, SignatureEvent
from ...data.spends import Price, Spend, Tier
from ..pools import Pool
from ..spending import Bill, Menu, Purchase, offers, settle
from .state import Access, Effect, Encounter, LastRoll, Participant, Scope
from .turns import change_fragments, lock_down

# The spends that leave an effect behind: the checks that it touches, and the dice that it gives them.
_LASTING = {
    Spend.OPPORTUNITY_IDENTIFIED: (Scope.NEXT_CHECK, Pool(boost=1)),
    Spend.TEMPORARY_BYPASS: (Scope.SAVED, Pool(boost=2)),
    Spend.COVER_THE_TRACKS: (Scope.SIGNATURE, Pool(setback=1)),
    Spend.SPREAD_DECOYS: (Scope.HUNTED, Pool(setback=2)),
    Spend.TELLTALE_SIGN: (Scope.TELLTALE, Pool()),
    Spend.SCRIPTED_COMMAND: (Scope.NEXT_COMMAND, Pool()),
    Spend.CUSTOM_ENCRYPTION: (Scope.ACTION, Pool(difficulty=2)),
    Spend.EVIDENCE_OF_PRESENCE: (Scope.SIGNATURE, Pool(boost=1)),
    Spend.AUTHORIZED_ACCESS_ONLY: (Scope.NEXT_CHECK, Pool(setback=1)),
    Spend.DUMMY_SIGNATURE: (Scope.NEXT_OPPOSED, Pool(setback=1)),
    Spend.LIMITED_ACCESS: (Scope.BARRED, Pool()),
    Spend.ACCIDENTAL_BACKDOOR: (Scope.SAVED, Pool(boost=2)),
    Spend.MAJOR_ALERT: (Scope.REMINDER, Pool()),
    Spend.LITERAL_FOOTPRINTS: (Scope.HIDING, Pool(setback=1)),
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
    return [
        Offer(purchase, target, _actions_to_choose(scene, purchase.spend, target))
        for purchase in offers(menu, roll.budget, bill_of(scene))
        for target in _targets(scene, purchase.spend)
        if not _changes_nothing(scene, purchase.spend, target)
    ]


def _targets(scene: Encounter, spend: Spend) -> list[str]:
    opponents = scene.opponents(scene.actor) if spend in _AIMED_AT_AN_OPPONENT else []
    return [each.name for each in opponents] or [""]


def _actions_to_choose(scene: Encounter, spend: Spend, target: str) -> tuple[Action, ...]:
    if spend is Spend.CUSTOM_ENCRYPTION and target:
        return tuple(action for action in SLICING_ACTIONS if action in scene.slicer(target).tried)
    return SLICING_ACTIONS if spend is Spend.LIMITED_ACCESS else ()


def _changes_nothing(scene: Encounter, spend: Spend, target: str) -> bool:
    """Symbols are not to be wasted on what is already so, or on taking away what is not there."""
    actor = scene.actor
    match spend:
        case Spend.PERMANENT_BACKDOOR:
            return actor.backdoor
        case Spend.CLOSING_THE_DOOR:
            return not actor.backdoor
        case Spend.SCRIPTED_COMMAND | Spend.MAJOR_ALERT:
            return actor.has_effect(_LASTING[spend][0])
        case Spend.CUSTOM_ENCRYPTION:
            return not _actions_to_choose(scene, spend, target)
        case Spend.SIGNATURE_SPOTTED:
            return actor.lead_on(target).fragments == FULL_SIGNATURE
        case Spend.ENCRYPTION:
            return not actor.lead_on(target).fragments
        case Spend.GOT_THE_FULL_FIRST_NAME if target:
            return scene.slicer(target).lead_on(actor.name).fragments == FULL_SIGNATURE
        case Spend.AUTOMATIC_LOCKDOWN:
            return scene.lockdown
    return False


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
    scope, dice = _LASTING[spend]
    only_in = scene.round + 1 if scope is Scope.BARRED else None
    effect = Effect(spend.label, scope, dice.boost, dice.setback, dice.difficulty, action, only_in)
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
