"""Spending the last roll's symbols, and what each spend does to the encounter."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import Symbol
from ...data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, Action, SignatureEvent
from ...data.questions import QUESTIONS
from ...data.spends import Price, Spend, Tier
from ..dice.pools import Pool
from ..dice.rolls import Throw
from ..spending import Bill, Purchase, offers
from . import earlier_spends
from .changes import change_fragments, damage_gear, lock_down, suffer_strain
from .earlier_spends import Details
from .effects import Effect, Scope
from .people import Access, Participant
from .scene import Encounter, LastRoll

MISHAPS = Symbol.THREAT, Symbol.DESPAIR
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
# The spends that tell the other side that whoever rolled is there.
_GIVEAWAYS = (
    *(Spend.EVIDENCE_OF_PRESENCE, Spend.LEAVE_CLUES, Spend.EXPOSE_YOUR_SYSTEM, Spend.MAJOR_ALERT),
    *(Spend.CUSTOM_ENCRYPTION, Spend.ACCIDENTAL_BACKDOOR, Spend.KEY_VULNERABILITY, Spend.GOT_THE_FULL_FIRST_NAME),
    Spend.AUTOMATIC_LOCKDOWN,
)


class Offer(NamedTuple):
    """A purchase, the opponent that it would concern, and the actions that it asks you to choose among."""

    purchase: Purchase
    target: Participant | None = None
    actions: tuple[Action, ...] = ()


def bill_of(scene: Encounter) -> Bill:
    return _last_roll(scene).bill(scene)


def mishaps_left(scene: Encounter) -> list[Symbol]:
    """The kinds of symbol that the GM has yet to spend."""
    return [each for each in MISHAPS if scene.last_roll and bill_of(scene).left[each]]


def open_offers(scene: Encounter) -> list[Offer]:
    """A spend that concerns an opponent is offered once for each. With no opponent, the GM plays it out."""
    roll = _last_roll(scene)
    return [
        Offer(purchase, target, _actions_to_choose(purchase.spend, target))
        for purchase in offers(roll.menu(scene), roll.budget(scene), roll.bill(scene))
        for target in _targets(scene, purchase.spend)
        if not _changes_nothing(scene, purchase.spend, target)
    ]


def _targets(scene: Encounter, spend: Spend) -> list[Participant | None]:
    if spend is Spend.HARD_CRASH:
        return [*scene.allies(scene.actor)]
    return [*(scene.opponents(scene.actor) if spend in _AIMED_AT_AN_OPPONENT else [])] or [None]


def _actions_to_choose(spend: Spend, target: Participant | None) -> tuple[Action, ...]:
    if spend is Spend.CUSTOM_ENCRYPTION and target:
        return tuple(action for action in SLICING_ACTIONS if action in target.tried)
    return SLICING_ACTIONS if spend is Spend.LIMITED_ACCESS else ()


def _changes_nothing(scene: Encounter, spend: Spend, target: Participant | None) -> bool:
    """Symbols are not to be wasted on what is already so, or on taking away what is not there."""
    actor = scene.actor
    match spend:
        case Spend.PERMANENT_BACKDOOR:
            return actor.backdoor
        case Spend.CLOSING_THE_DOOR:
            return actor.access is not Access.BACKDOOR
        case Spend.SCRIPTED_COMMAND | Spend.MAJOR_ALERT:
            return bool(actor.effects(_LASTING[spend][0]))
        case Spend.CUSTOM_ENCRYPTION:
            return not _actions_to_choose(spend, target)
        case Spend.SIGNATURE_SPOTTED if target:
            return actor.lead_on(target.name).fragments == FULL_SIGNATURE
        case Spend.ENCRYPTION:
            return not (target and actor.lead_on(target.name).fragments)
        case Spend.GOT_THE_FULL_FIRST_NAME if target:
            return target.lead_on(actor.name).fragments == FULL_SIGNATURE
        case Spend.AUTOMATIC_LOCKDOWN:
            return scene.lockdown
    return earlier_spends.changes_nothing(scene, _last_roll(scene), spend)


def buy(
    scene: Encounter, spend: Spend, target: Participant | None, action: Action | None, details: Details
) -> Encounter:
    """A spend takes effect at once. Limited Access alone waits, and holds for the whole of the next round."""
    scene = replace(scene, last_roll=replace(_last_roll(scene), bought=(*bill_of(scene).bought, spend)))
    scene = scene.asking(QUESTIONS.get(spend))
    if spend in _GIVEAWAYS:
        scene = scene.noticing(scene.actor)
    if spend.terms.tier is not Tier.ENCOUNTER:
        return earlier_spends.apply(scene, _last_roll(scene), spend, target, details)
    if spend in _AIMED_AT_AN_OPPONENT and not target:
        return scene
    if spend not in _LASTING:
        return _happen(scene, spend, target or scene.actor)
    scope, dice = _LASTING[spend]
    rounds, wait = (1, 1) if scope is Scope.BARRED else (None, 0)
    numbers = dice.boost, dice.setback, dice.difficulty
    effect = Effect(spend.label, scope, *numbers, action, once=scope.once, rounds=rounds, starts_in=wait)
    return scene.with_members((target or scene.actor).with_timer(effect))


def keeping_every_success(roll: Throw, resolve: Callable[[Throw], Encounter]) -> Encounter:
    """Buy Familiar Code before the check takes effect, so that it fails. A roll that cannot pay stands as it is."""
    failed = resolve(roll.plus([Symbol.FAILURE] * roll.net_success))
    if not (roll.passed and failed.last_roll):
        return resolve(roll)
    scene = replace(failed, last_roll=replace(failed.last_roll, successes=roll.net_success, settled=False))
    if all(offer.purchase.spend is not Spend.FAMILIAR_CODE for offer in open_offers(scene)):
        return resolve(roll)
    return buy(scene, Spend.FAMILIAR_CODE, None, None, Details(successes=roll.net_success))


def improvise(scene: Encounter, price: Price, idea: Effect, bearer: Participant) -> Encounter:
    """Pay for something that is not on the table. Any dice that it gives wait with their bearer."""
    scene = _paid(scene, price)
    return scene.with_members(bearer.with_timer(idea)) if any(idea.dice) else scene


def take_strain(scene: Encounter) -> Encounter:
    """The base game lets the GM turn any Threat into 1 strain."""
    return suffer_strain(_paid(scene, Price(1, Symbol.THREAT)), 1, from_threat=True)


def _paid(scene: Encounter, price: Price) -> Encounter:
    if price.amount > (left := bill_of(scene).left[price.symbol]):
        raise RuleError(f"You have only {price.symbol.times(left)} left.", field="amount")
    return replace(scene, last_roll=_last_roll(scene).less(price))


def _happen(scene: Encounter, spend: Spend, target: Participant) -> Encounter:
    """Found data and a free command belong to the story, so the GM is asked about them."""
    actor = scene.actor
    match spend:
        case Spend.SIGNATURE_SPOTTED:
            return change_fragments(scene, actor, target, SignatureEvent.SPOTTED)
        case Spend.ENCRYPTION:
            return change_fragments(scene, actor, target, SignatureEvent.ENCRYPTION)
        case Spend.GOT_THE_FULL_FIRST_NAME:
            return change_fragments(scene, target, actor, SignatureEvent.FULL_FIRST_NAME)
        case Spend.PERMANENT_BACKDOOR:
            return scene.update(actor, backdoor=True)
        case Spend.CLOSING_THE_DOOR:
            return scene.update(actor, backdoor=False, access=Access.OUT)
        case Spend.FRIED_GEAR:
            return damage_gear(scene, actor)
        case Spend.AUTOMATIC_LOCKDOWN:
            return lock_down(scene)
    return scene


def _last_roll(scene: Encounter) -> LastRoll:
    if scene.last_roll is None:
        raise RuleError("There is no roll to spend.")
    return scene.last_roll
