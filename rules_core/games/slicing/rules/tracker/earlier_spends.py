"""What the basic and intermediate spends do to a scene."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError, counted

from ...data.dice import Damage, Symbol
from ...data.questions import Question
from ...data.spends import Spend
from ...rulings import OwnThisSystem, QuickAccess
from .changes import suffer_strain
from .effects import Effect, Scope
from .people import Droid, Participant
from .scene import Encounter, LastRoll

DISCOVERIES = Spend.LEARN_MORE, Spend.FIND_TARGETS, Spend.LUCKY_FIND, Spend.PRE_WIPE_MEMORIES
TIMED = Spend.WORK_FASTER, Spend.HIGH_SPEED_CONNECTION

_ON_THE_SLICER = {
    Spend.LEAVE_NO_TRACE: Effect("", Scope.CONCEALED),
    Spend.MUDDY_THE_TRAIL: Effect("", Scope.DETECTED, challenge=1),
    Spend.LEAVE_CLUES: Effect("", Scope.SOUGHT, boost=1),
    Spend.EXPOSE_YOUR_SYSTEM: Effect("", Scope.EXPOSED, boost=1),
    Spend.ELEGANT_CODING: Effect("", Scope.ELEGANT, boost=1),
    Spend.EXCEPTIONAL_PERFORMANCE: Effect("", Scope.EXCEPTIONAL, boost=1),
    Spend.QUICK_ACCESS: Effect("", Scope.QUICK, symbols=(Symbol.ADVANTAGE,)),
    Spend.COVERING_MY_TRACKS: Effect("", Scope.DETECTED, setback=2),
    Spend.I_DONT_RECALL_EVER_OWNING_A_DROID: Effect("", Scope.MASTER, symbols=(Symbol.SUCCESS,)),
    Spend.I_OWN_THIS_SYSTEM: Effect("", Scope.OWNED),
    Spend.INCOMPLETE_DATA: Effect("", Scope.MISINFORMED, setback=1),
    Spend.GOT_IT_I_THINK: Effect("", Scope.RATTLED),
}
_ON_THE_MACHINE = {
    Spend.THATS_NOT_RIGHT: Effect("", Scope.SPINNING),
    Spend.CRITICAL_ERROR: Effect("", Scope.FAULTY, symbols=(Symbol.THREAT,)),
    Spend.CASCADE_FAILURE: Effect("", Scope.CRASHED),
    Spend.TOTAL_WIPE: Effect("", Scope.WIPED, symbols=(Symbol.THREAT,)),
    Spend.ANGRY_DROID: Effect("", Scope.ANGRY),
}
_NEED_REPROGRAMMING = Spend.I_DONT_RECALL_EVER_OWNING_A_DROID, Spend.THATS_NOT_RIGHT
_NEVER_TWICE = Scope.CONCEALED, Scope.MASTER, Scope.RATTLED, Scope.SPINNING, Scope.WIPED, Scope.ANGRY


class Details(NamedTuple):
    """What the table decides about a purchase: the GM's words, the Successes moved, or the job's minutes."""

    words: str = ""
    successes: int = 1
    minutes: int | None = None
    saved: int | None = None


def movable_successes(roll: LastRoll) -> int:
    """The last Success stays if the pass has already changed the scene, or has bought a row that needs it."""
    needed = roll.settled or any(each.terms.passed or each is Spend.WORK_FASTER for each in roll.bought)
    return max(roll.successes - roll.bought.count(Spend.WORK_FASTER) - needed, 0)


def changes_nothing(scene: Encounter, roll: LastRoll, spend: Spend) -> bool:
    if spend is Spend.FAMILIAR_CODE:
        return not movable_successes(roll)
    if spend in _NEED_REPROGRAMMING and roll.reads:
        return True
    effect = _ON_THE_SLICER.get(spend) or _ON_THE_MACHINE.get(spend)
    if not effect or effect.scope not in _NEVER_TWICE:
        return False
    held = (*scene.actor.timers, *scene.conditions)
    return any(each.scope is effect.scope and each.droid == roll.droid for each in held)


def apply(scene: Encounter, roll: LastRoll, spend: Spend, ally: Participant | None, details: Details) -> Encounter:
    """`roll` has already paid for the spend."""
    actor = scene.actor
    if effect := _ON_THE_SLICER.get(spend):
        effect = replace(effect, name=spend.label, droid=roll.droid)
        if _helps_everyone(spend):
            return scene.afflicted(effect)
        if effect.scope is Scope.MASTER:
            scene = _without_masters(scene, roll.droid).told("The droid's memories are erased.")
        return scene.granting(effect, actor)
    if effect := _ON_THE_MACHINE.get(spend):
        worse = effect.scope is Scope.CRASHED and scene.conditions_of(roll.droid, Scope.CRASHED)
        effect = replace(effect, name=spend.label, droid=roll.droid, scope=Scope.SPREAD if worse else effect.scope)
        damage = Effect(spend.label, Scope.FAULTY, difficulty=1, droid=roll.droid)
        scene = scene.afflicted(effect).asking(Question.CRASH if worse else None)
        return scene.afflicted(damage) if spend is Spend.TOTAL_WIPE else scene
    if spend in DISCOVERIES:
        return scene.granting(Effect(details.words, Scope.FOUND), actor) if details.words else scene
    if spend in TIMED:
        return _hurried(scene, roll, spend, details)
    if droid := scene.droid(roll.droid) if spend.terms.droid else None:
        return _harmed(scene, droid, spend, details.words)
    match spend:
        case Spend.FAMILIAR_CODE:
            return _moved(scene, roll, details.successes)
        case Spend.TRIPPED_SECURITY:
            party = scene.allies(actor)
            scene = scene.granting(Effect(spend.label, Scope.SPOTTED, boost=2), *party)
            return scene.granting(Effect(spend.label, Scope.SNEAKING, setback=2), *party)
        case Spend.HARD_CRASH:
            owner = ally or actor
            scene = scene.update(owner, gear=Damage.MAJOR).told(f"{owner.name}'s gear has {Damage.MAJOR}.")
            return scene.granting(Effect(spend.label, Scope.BURNT, difficulty=1), owner)
    if scene.is_pc(actor):
        scene = replace(scene, scouted=True).noticing(*(each for each in scene.opponents(actor) if each.has_access))
    return scene.told(f"The system has {scene.defences}.")


def _helps_everyone(spend: Spend) -> bool:
    if spend is Spend.QUICK_ACCESS:
        return QuickAccess.current() is QuickAccess.EVERYONE
    return spend is Spend.I_OWN_THIS_SYSTEM and OwnThisSystem.current() is OwnThisSystem.ANYONE


def _without_masters(scene: Encounter, droid: int | None) -> Encounter:
    return scene.without(lambda effect: effect.scope is Scope.MASTER and effect.droid == droid)


def _harmed(scene: Encounter, droid: Droid, spend: Spend, skill: str) -> Encounter:
    if spend is Spend.LOST_SKILL:
        skill = skill or "a skill of the GM's choice"
        return scene.update(droid, lost=(*droid.lost, skill)).told(f"{droid.name} loses a rank in {skill}.")
    scene = scene.update(droid, strain=droid.strain + 1).told(f"{droid.name} suffers 1 strain.")
    return suffer_strain(scene, 2, from_threat=True) if scene.actor.is_droid else scene


def _hurried(scene: Encounter, roll: LastRoll, spend: Spend, details: Details) -> Encounter:
    """Half of an odd number of minutes is rounded up."""
    if (minutes := details.minutes) is None:
        return scene.told(f"That saves {counted(details.saved, 'minute')}." if details.saved else spend.effect)
    saved = minutes // 2 if spend is Spend.HIGH_SPEED_CONNECTION else details.saved
    if saved is None or saved >= minutes:
        raise RuleError("Enter the minutes saved, which must be fewer than the job takes.", field="saved")
    scene = replace(scene, last_roll=replace(roll, minutes=minutes - saved))
    return scene.told(f"The job takes {counted(minutes - saved, 'minute')}, not {minutes}.")


def _moved(scene: Encounter, roll: LastRoll, successes: int) -> Encounter:
    if successes > (most := movable_successes(roll)):
        raise RuleError(f"You can move only {Symbol.SUCCESS.times(most)}.", field="moved")
    fails = successes == roll.successes and not roll.settled
    roll = replace(roll, passed=False, questions=()) if fails else roll
    scene = replace(scene, last_roll=replace(roll, successes=roll.successes - successes))
    kept = Effect(Spend.FAMILIAR_CODE.label, Scope.FAMILIAR, symbols=(Symbol.SUCCESS,) * successes)
    return scene.granting(kept, scene.actor).told("With no Success left, the check fails." if fails else "")
