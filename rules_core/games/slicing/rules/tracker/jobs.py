"""The checks of the basic and intermediate rules: whether you may, the dice, and what comes of the roll."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError, counted, listed

from ...data.dice import REPAIRS, Damage, Difficulty, Symbol
from ...data.encounters import Action, Role
from ...data.jobs import TASK_DIFFICULTY, Aim, Job, Task, Trait
from ...data.questions import QUESTIONS
from ...data.spends import Tier
from ..dice.pools import Handful, Modifier, Skill, assemble, difficulty_modifier, skill_modifier
from ..dice.rolls import Throw
from ..encounters.actions import administrators_dice, fragments_modifier, obstacle
from ..slicers import UNUSABLE, gear_modifiers
from ..tasks import left_after, task_yield
from .changes import mend_gear
from .effects import Effect, Scope
from .modifiers import Situation, after_the_check, computers_skill, modifier_of, standing_effects
from .people import Droid, Participant
from .scene import Encounter, LastRoll

_FAULTS = Scope.FAULTY, Scope.WIPED
_IN_THE_SYSTEM = Task.PASSKEY, Task.SPYWARE, Task.STUDY, Task.MALICIOUS_CODE


class Errand(NamedTuple):
    """A job or a task, and the choices made before rolling. `skill` is for a check that is not Computers."""

    work: Job | Task
    target: Participant | None = None
    droid: Droid | None = None
    difficulty: Difficulty = TASK_DIFFICULTY
    skill: Skill = Skill(2, 0)
    chosen: tuple[Effect, ...] = ()
    ease: bool = False
    pupils: tuple[Participant, ...] = ()
    lesson: str = ""

    @property
    def label(self) -> str:
        subject = self.target or self.droid
        return f"{self.work} ({subject.name})" if subject else self.work.label

    @property
    def computers(self) -> bool:
        return isinstance(self.work, Task) or self.work.computers

    @property
    def situation(self) -> Situation:
        if isinstance(self.work, Job):
            return Situation(self.work.traits, self.target, self.droid.id if self.droid else None)
        return Situation((Trait.COMPUTERS, Trait.MACHINE) if self.work in _IN_THE_SYSTEM else (Trait.COMPUTERS,))


def errands(scene: Encounter) -> list[Errand]:
    """Every job and task of the rules in play, once for each thing that it could be done to, at its usual difficulty.

    The intermediate rules have no uses of Computers of their own, so they bring the basic ones.
    """
    more = Tier.INTERMEDIATE in scene.tiers
    jobs = [job for job in Job if more or job.tier in scene.tiers]
    if not scene.actor.effects(Scope.SPYING):
        jobs = [job for job in jobs if job is not Job.READ_SPYWARE]
    return [*(each for job in jobs for each in _aimed(scene, job)), *(Errand(task) for task in Task if more)]


def usual_difficulty(scene: Encounter, errand: Errand) -> Difficulty:
    return next((each.difficulty for each in errands(scene) if each[:3] == errand[:3]), TASK_DIFFICULTY)


def _aimed(scene: Encounter, job: Job) -> list[Errand]:
    match job.aim:
        case Aim.RIVAL:
            return [Errand(job, each) for each in scene.opponents(scene.actor)]
        case Aim.DROID:
            return [Errand(job, droid=each) for each in scene.droids]
        case Aim.DAMAGED_GEAR:
            return [Errand(job, each, difficulty=REPAIRS[each.gear]) for each in scene.slicers if each.gear in REPAIRS]
        case Aim.FAULTY_MACHINE:
            machines = [
                each for each in (None, *scene.droids) if scene.conditions_of(each.id if each else None, *_FAULTS)
            ]
            return [Errand(job, droid=each, difficulty=REPAIRS[Damage.MODERATE]) for each in machines]
    rated = Trait.MACHINE in job.traits and job is not Job.READ_SPYWARE
    return [Errand(job, difficulty=scene.rating if rated else TASK_DIFFICULTY)]


def hindrance(scene: Encounter, errand: Errand) -> str:
    """In an encounter, work inside the system needs all that Enact Command needs."""
    actor, situation = scene.actor, errand.situation
    if errand.computers and actor.gear is Damage.MAJOR:
        return UNUSABLE
    if Trait.MACHINE in situation.traits and scene.conditions_of(situation.droid, Scope.CRASHED):
        return f"{errand.droid.name if errand.droid else 'The system'} has crashed"
    if situation.on_the_system and scene.in_rounds:
        if actor.is_barred_from(Action.ENACT):
            return "Limited Access bars Enact Command"
        access, programs = actor.has_access, scene.programs
        return obstacle(Action.ENACT, actor.role, access=access, programs=programs, lockdown=scene.lockdown)
    return ""


def optional_effects(scene: Encounter, errand: Errand) -> list[Effect]:
    saved = scene.actor.effects(Scope.SAVED) if errand.situation.on_the_system else []
    hiding = scene.actor.effects(Scope.HIDING) if errand.work in (Job.STEALTH, Job.OTHER) else []
    return [*saved, *hiding, *errand.situation.effects_to_pick(scene.actor)]


def errand_check(scene: Encounter, errand: Errand, extras: Iterable[Modifier] = ()) -> Handful:
    actor, situation = scene.actor, errand.situation
    if errand.computers:
        dice = [skill_modifier(computers_skill(actor, errand.chosen)), *gear_modifiers(actor.gear_boost, actor.gear)]
    else:
        dice = [Modifier("Your skill", "pools", errand.skill.dice)]
    dice.append(difficulty_modifier(errand.difficulty))
    if situation.on_the_system and actor.role is Role.INTRUDER:
        dice += administrators_dice(scene.security, against_security=False)
    if errand.target and Trait.SEEKS in situation.traits:
        dice.append(fragments_modifier(actor.lead_on(errand.target.name).fragments))
    effects = [*standing_effects(scene, situation), *_drawn_on(scene, errand)]
    return assemble([*dice, *(modifier_of(each, ease=errand.ease) for each in effects), *extras])


def resolve(scene: Encounter, errand: Errand, roll: Throw) -> Encounter:
    """The spend tables are for Computers checks, so the symbols of any other skill are left to its own rules."""
    if reason := hindrance(scene, errand):
        raise RuleError(f"{reason}.")
    work, situation = errand.work, errand.situation
    scene = scene.with_members(scene.actor.using(*_drawn_on(scene, errand)))
    scene = after_the_check(scene, situation, passed=roll.passed)
    if errand.target and errand.target in scene.opponents(scene.actor):
        scene = scene.noticing(errand.target)
    if roll.passed:
        scene = _task_done(scene, errand, work, roll) if isinstance(work, Task) else _job_done(scene, errand)
    if scene.in_rounds:
        scene = scene.spend_action(scene.actor)
        if situation.on_the_system:
            scene = scene.update(scene.actor, worked=(*scene.actor.worked, work.label))
    if scene.last_roll:
        scene = scene.told(scene.last_roll.loss(scene))
    if not errand.computers:
        return replace(scene, last_roll=None)
    scene = replace(scene, last_roll=LastRoll.of(scene.actor.id, roll))
    if isinstance(work, Task):
        left = left_after(work, roll)
        return scene.with_roll(successes=left[Symbol.SUCCESS], triumphs=left[Symbol.TRIUMPH])
    question = QUESTIONS.get(work) if roll.passed and not _hidden(errand) else None
    return scene.with_roll(droid=situation.droid, reads=work is Job.READ_MEMORY, settled=False).asking(question)


def _hidden(errand: Errand) -> bool:
    return errand.work is Job.DETECT and bool(errand.target and errand.target.effects(Scope.CONCEALED))


def _drawn_on(scene: Encounter, errand: Errand) -> list[Effect]:
    touches = {
        Scope.NEXT_CHECK: errand.situation.on_the_system,
        Scope.NEXT_OPPOSED: errand.computers and errand.target is not None,
    }
    return [*scene.actor.effects(*(scope for scope, applies in touches.items() if applies)), *errand.chosen]


def _job_done(scene: Encounter, errand: Errand) -> Encounter:
    target = errand.target
    match errand.work:
        case Job.DETECT if target and _hidden(errand):
            return scene.told(f"{target.name} left no trace, so there is nothing to find.")
        case Job.READ_SPYWARE:
            users = counted(sum(each.users for each in scene.actor.effects(Scope.SPYING)), "user")
            return scene.told(f"The GM says which systems and files {users} opened.")
        case Job.REPAIR_GEAR if target:
            return mend_gear(scene, target).told(f"{target.name}'s gear is repaired.")
        case Job.REPAIR:
            faults = scene.conditions_of(errand.situation.droid, *_FAULTS)
            ended = listed(dict.fromkeys(each.name for each in faults))
            return scene.without(lambda effect: effect in faults).told(f"That ends {ended}.")
    return scene


def _task_done(scene: Encounter, errand: Errand, task: Task, roll: Throw) -> Encounter:
    actor, won = scene.actor, task_yield(task, roll)
    amount = won.amount if won else 0
    match task:
        case Task.PASSKEY:
            return scene.update(actor, authorised=True).told("The key costs 50 credits, and makes access Simple.")
        case Task.TRAINING_GAME:
            game = Effect(f"Training game ({errand.lesson})", Scope.TRAINED, boost=1, skill=errand.lesson)
            return scene.granting(game, *errand.pupils)
        case Task.USABILITY:
            return scene.granting(Effect("Improved usability", Scope.TUTORED), *errand.pupils)
        case Task.ENCRYPT:
            return scene.granting(Effect("Encrypted data", Scope.ENCRYPTED, setback=amount), actor)
        case Task.SPYWARE:
            return scene.granting(Effect("Spyware", Scope.SPYING, users=amount), actor)
        case Task.STUDY:
            return scene.granting(Effect("Studied the programmer", Scope.STUDIED, boost=1), actor)
    if not amount:
        return scene.told("The code is too weak to do damage.")
    return scene.afflicted(Effect("Malicious code", Scope.INFECTED, by=actor.id))
