"""Spending the last roll's symbols, and what each spend does to the encounter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from rules_core import Field, RuleError, counted

from ...data.dice import Damage, Symbol
from ...data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, Action, SignatureEvent
from ...data.questions import QUESTIONS, Question
from ...data.spends import Price, Spend, Tier
from ...rulings import OwnThisSystem, QuickAccess
from ..dice.rolls import Throw
from ..spending import MISHAPS, Bill, Purchase, offers
from .changes import change_fragments, damage_gear, lock_down, suffer_strain
from .effects import Effect, Scope
from .people import Access, Participant
from .scene import Encounter, LastRoll

_DISCOVERIES = Spend.LEARN_MORE, Spend.FIND_TARGETS, Spend.LUCKY_FIND, Spend.PRE_WIPE_MEMORIES
TIMED = Spend.WORK_FASTER, Spend.HIGH_SPEED_CONNECTION
ASKS = *_DISCOVERIES, *TIMED, Spend.FAMILIAR_CODE, Spend.LOST_SKILL
_TIME = {"min": 1, "max": 9999}
_NEVER_TWICE = Scope.CONCEALED, Scope.MASTER, Scope.RATTLED, Scope.SPINNING, Scope.WIPED, Scope.ANGRY
# The spends that their opponent feels, and all that concern an opponent.
FELT = Spend.CUSTOM_ENCRYPTION, Spend.ACCIDENTAL_BACKDOOR, Spend.KEY_VULNERABILITY, Spend.GOT_THE_FULL_FIRST_NAME
_AIMED_AT_AN_OPPONENT = *FELT, Spend.SIGNATURE_SPOTTED, Spend.ENCRYPTION
# The spends that tell the other side that whoever rolled is there.
_ALARMS = Spend.MAJOR_ALERT, Spend.AUTOMATIC_LOCKDOWN
_GIVEAWAYS = *FELT, *_ALARMS, Spend.EVIDENCE_OF_PRESENCE, Spend.LEAVE_CLUES, Spend.EXPOSE_YOUR_SYSTEM


class Offer(NamedTuple):
    """A purchase, the opponent that it would concern, and the actions that it asks you to choose among."""

    purchase: Purchase
    target: Participant | None = None
    actions: tuple[Action, ...] = ()


def _asked_for(label: str, *spends: Spend, **more: Any) -> Field:
    return Field(label, when=lambda spend: spend in spends, **more)


@dataclass(frozen=True)
class Details:
    """What the table decides about a purchase."""

    found: Annotated[str, _asked_for("What the GM says you find", *_DISCOVERIES, max=80, help="Optional")] = ""
    skill: Annotated[str, _asked_for("Which skill?", Spend.LOST_SKILL, max=30)] = ""
    moved: Annotated[int, _asked_for("Successes to move", Spend.FAMILIAR_CODE, min=1, max=99)] = 1
    minutes: Annotated[int | None, _asked_for("Minutes that the job takes", *TIMED, help="Optional", **_TIME)] = None
    saved: Annotated[int | None, _asked_for("Minutes saved", Spend.WORK_FASTER, help="The GM decides", **_TIME)] = None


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
    actor, roll = scene.actor, _last_roll(scene)
    match spend:
        case Spend.FAMILIAR_CODE:
            return not _movable_successes(roll)
        case Spend.I_DONT_RECALL_EVER_OWNING_A_DROID | Spend.THATS_NOT_RIGHT if roll.reads:
            return True
        case Spend.PERMANENT_BACKDOOR:
            return actor.backdoor
        case Spend.CLOSING_THE_DOOR:
            return actor.access is not Access.BACKDOOR
        case Spend.SCRIPTED_COMMAND | Spend.MAJOR_ALERT:
            return bool(actor.effects(_lasting(spend).scope))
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
    if not spend.terms.leaves or (scope := _lasting(spend).scope) not in _NEVER_TWICE:
        return False
    return any(each.scope is scope and each.droid == roll.droid for each in (*actor.timers, *scene.conditions))


def buy(
    scene: Encounter, spend: Spend, target: Participant | None, action: Action | None, details: Details
) -> Encounter:
    """A spend takes effect at once. Limited Access alone waits, and holds for the whole of the next round."""
    scene = scene.with_roll(bought=(*bill_of(scene).bought, spend)).asking(QUESTIONS.get(spend))
    if spend in _GIVEAWAYS:
        scene = scene.noticing(scene.actor)
    if spend in _AIMED_AT_AN_OPPONENT and not target:
        return scene
    if spend.terms.leaves:
        return _linger(scene, spend, target or scene.actor, action)
    return _happen(scene, spend, target or scene.actor, details)


def resolved(roll: Throw, resolve: Callable[[Throw], Encounter], *, keeps: bool) -> Encounter:
    """A slicer who `keeps` every Success buys Familiar Code first, if the roll can pay, so that the check fails."""
    if keeps and roll.passed:
        scene = resolve(roll.plus([Symbol.FAILURE] * roll.net_success))
        scene = scene.with_roll(successes=roll.net_success, settled=False)
        if scene.last_roll and any(each.purchase.spend is Spend.FAMILIAR_CODE for each in open_offers(scene)):
            return buy(scene, Spend.FAMILIAR_CODE, None, None, Details(moved=roll.net_success))
    return resolve(roll)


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


def _lasting(spend: Spend) -> Effect:
    row, scope = spend.terms, Scope[spend.terms.leaves.upper()]
    effect = Effect(spend.label, scope, row.boost, row.setback, row.difficulty, challenge=row.challenge)
    effect = replace(effect, symbols=(row.adds,) if row.adds else ())
    return replace(effect, rounds=1, starts_in=1) if scope is Scope.BARRED else effect


def _linger(scene: Encounter, spend: Spend, bearer: Participant, action: Action | None) -> Encounter:
    """The encounter's spends are about the system, even when the roll was made on a droid."""
    droid = None if spend.terms.tier is Tier.ENCOUNTER else _last_roll(scene).droid
    effect = replace(_lasting(spend), droid=droid, action=action)
    if spend is Spend.CASCADE_FAILURE and scene.conditions_of(droid, Scope.CRASHED):
        return scene.afflicted(replace(effect, scope=Scope.SPREAD)).asking(Question.CRASH)
    if spend is Spend.TOTAL_WIPE:
        return scene.afflicted(effect).afflicted(Effect(spend.label, Scope.FAULTY, difficulty=1, droid=droid))
    if spend.terms.on_machine or _helps_everyone(spend):
        return scene.afflicted(effect)
    if effect.scope is Scope.MASTER:
        scene = scene.without(lambda each: each.scope is Scope.MASTER and each.droid == droid)
        scene = scene.told("The droid's memories are erased.")
    return scene.granting(effect, bearer)


def _helps_everyone(spend: Spend) -> bool:
    if spend is Spend.QUICK_ACCESS:
        return QuickAccess.EVERYONE.holds()
    return spend is Spend.I_OWN_THIS_SYSTEM and OwnThisSystem.ANYONE.holds()


def _happen(scene: Encounter, spend: Spend, target: Participant, details: Details) -> Encounter:
    """Found data and a free command belong to the story, so the GM is asked about them."""
    actor, roll = scene.actor, _last_roll(scene)
    if spend in _DISCOVERIES and details.found:
        return scene.granting(Effect(details.found, Scope.FOUND), actor)
    match spend:
        case Spend.WORK_FASTER | Spend.HIGH_SPEED_CONNECTION:
            return _hurried(scene, spend, details)
        case Spend.NOTICE_DEFENCES:
            if scene.is_pc(actor):
                scene = replace(scene, scouted=True).noticing(*(it for it in scene.opponents(actor) if it.has_access))
            return scene.told(f"The system has {scene.defences}.")
        case Spend.FAMILIAR_CODE:
            return _moved(scene, roll, details.moved)
        case Spend.OVERLOAD if droid := scene.droid(roll.droid):
            scene = scene.update(droid, strain=droid.strain + 1).told(f"{droid.name} suffers 1 strain.")
            return suffer_strain(scene, 2, from_threat=True) if actor.is_droid else scene
        case Spend.LOST_SKILL if droid := scene.droid(roll.droid):
            skill = details.skill or "a skill of the GM's choice"
            return scene.update(droid, lost=(*droid.lost, skill)).told(f"{droid.name} loses a rank in {skill}.")
        case Spend.TRIPPED_SECURITY:
            scene = scene.granting(Effect(spend.label, Scope.SPOTTED, boost=2), *scene.allies(actor))
            return scene.granting(Effect(spend.label, Scope.SNEAKING, setback=2), *scene.allies(actor))
        case Spend.HARD_CRASH:
            scene = scene.update(target, gear=Damage.MAJOR).told(f"{target.name}'s gear has {Damage.MAJOR}.")
            return scene.granting(Effect(spend.label, Scope.BURNT, difficulty=1), target)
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


def _hurried(scene: Encounter, spend: Spend, details: Details) -> Encounter:
    """Half of an odd number of minutes is rounded up."""
    if (minutes := details.minutes) is None:
        return scene.told(f"That saves {counted(details.saved, 'minute')}." if details.saved else spend.terms.effect)
    saved = minutes // 2 if spend is Spend.HIGH_SPEED_CONNECTION else details.saved
    if saved is None or saved >= minutes:
        raise RuleError("Enter the minutes saved, which must be fewer than the job takes.", field="saved")
    return scene.with_roll(minutes=minutes - saved).told(
        f"The job takes {counted(minutes - saved, 'minute')}, not {minutes}."
    )


def _movable_successes(roll: LastRoll) -> int:
    """The last Success stays if the pass has already changed the scene, or has bought a row that needs it."""
    needed = roll.settled or any(each.terms.passed or each is Spend.WORK_FASTER for each in roll.bought)
    return max(roll.successes - roll.bought.count(Spend.WORK_FASTER) - needed, 0)


def _moved(scene: Encounter, roll: LastRoll, successes: int) -> Encounter:
    if successes > (most := _movable_successes(roll)):
        raise RuleError(f"You can move only {Symbol.SUCCESS.times(most)}.", field="moved")
    fails = successes == roll.successes and not roll.settled
    scene = scene.with_roll(passed=False, questions=()) if fails else scene
    scene = scene.with_roll(successes=roll.successes - successes)
    kept = Effect(Spend.FAMILIAR_CODE.label, Scope.FAMILIAR, symbols=(Symbol.SUCCESS,) * successes)
    return scene.granting(kept, scene.actor).told("With no Success left, the check fails." if fails else "")


def _last_roll(scene: Encounter) -> LastRoll:
    if scene.last_roll is None:
        raise RuleError("There is no roll to spend.")
    return scene.last_roll
