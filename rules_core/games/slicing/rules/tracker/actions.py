"""Taking a slicing action: whether you may, the dice for it, and what comes of the roll."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import Damage, Difficulty, Symbol
from ...data.encounters import SLICING_ACTIONS, Action, Goal, SignatureEvent
from ...data.jobs import Trait
from ...data.questions import QUESTIONS, Question
from ...rulings import BackdoorUses
from ..dice.pools import Handful, Modifier, Skill, with_rival_dice
from ..dice.rolls import Throw
from ..encounters.actions import Attempt, attempt_check, expulsion_penalty, obstacle, telltale_sign
from ..slicers import UNUSABLE, gear_modifiers
from ..spending import budget_of
from .changes import change_fragments, lock_down
from .effects import Effect, Scope
from .modifiers import Situation, after_the_check, computers_skill, connected, modifier_of, standing_effects
from .people import Access, Participant
from .scene import Encounter, LastRoll


class Plan(NamedTuple):
    """The choices that the acting slicer makes before rolling. `chosen` are effects that they draw on.

    A trace with no `goal` could learn anything, so whatever guards any goal applies to it.
    """

    action: Action
    target: Participant | None = None
    goal: Goal | None = Goal.SIGNATURE
    command: Difficulty = Difficulty.AVERAGE
    chosen: tuple[Effect, ...] = ()
    ease: bool = False
    for_data: bool = False

    def traces(self, goal: Goal) -> bool:
        return self.action is Action.TRACE and self.goal in (goal, None)

    @property
    def situation(self) -> Situation:
        applies = {
            Trait.COMPUTERS: True,
            Trait.MACHINE: self.action in SLICING_ACTIONS,
            Trait.INFORMATION: self.action is Action.ENACT and self.for_data,
            Trait.SEEKS: self.action is Action.TRACE,
            Trait.DETECTS: self.traces(Goal.ACTIVITY),
            Trait.SPOTS: self.traces(Goal.LOCATION),
        }
        return Situation(tuple(trait for trait in applies if applies[trait]), self.target)

    def effects_of_target(self, scope: Scope) -> list[Effect]:
        return self.target.effects(scope) if self.target else []


def hindrance(scene: Encounter, action: Action) -> str:
    """Why the rules deny this action to the acting slicer, or nothing if they allow it."""
    actor = scene.actor
    if scene.conditions_of(None, Scope.CRASHED):
        return "The system has crashed"
    if reason := obstacle(
        action, actor.role, access=actor.has_access, programs=scene.programs, lockdown=scene.lockdown
    ):
        return reason
    if actor.gear is Damage.MAJOR and action in SLICING_ACTIONS:
        return UNUSABLE
    if actor.is_barred_from(action):
        return "Barred this round by Limited Access"
    return ""


def worthwhile(scene: Encounter) -> list[Action]:
    """The actions that would change something for the acting slicer, whether or not they are allowed."""
    if scene.lockdown:
        return [Action.RESTART]
    if not scene.actor.has_access:
        return [Action.ACCESS]
    useful = {
        Action.DISABLE: scene.programs > 0,
        Action.ACTIVATE: True,
        Action.ENACT: True,
        Action.EXPEL: bool(targets(scene, Action.EXPEL)),
        Action.LOCKDOWN: True,
        Action.TRACE: bool(targets(scene, Action.TRACE)),
    }
    return [action for action, matters in useful.items() if matters]


def targets(scene: Encounter, action: Action) -> list[Participant]:
    """You can trace any opponent, but expel only one who has access."""
    if not action.opposed:
        return []
    return [each for each in scene.opponents(scene.actor) if each.has_access or action is Action.TRACE]


def optional_effects(scene: Encounter, action: Action) -> list[Effect]:
    """The acting slicer's effects that apply only to a check of the table's choosing."""
    picked = Plan(action).situation.effects_to_pick(scene.actor)
    return [*scene.actor.effects(Scope.SAVED, Scope.HIDING), *picked] if action in SLICING_ACTIONS else picked


def planned_check(scene: Encounter, plan: Plan, extras: Iterable[Modifier] = ()) -> Handful:
    """A restart is done at the machine, so neither slicing gear nor anything bought in the system touches it."""
    actor = scene.actor
    fragments = actor.lead_on(plan.target.name).fragments if plan.target else 0
    skill, opponent = computers_skill(actor, plan.chosen), plan.target.skill if plan.target else Skill(0, 0)
    attempt = Attempt(
        plan.action, actor.role, skill, scene.security, actor.authorised, plan.command, opponent, fragments
    )
    gear = gear_modifiers(actor.gear_boost, actor.gear) if plan.action in SLICING_ACTIONS else []
    effects = [
        *_own_effects(actor, plan),
        *plan.effects_of_target(Scope.HUNTED),
        *standing_effects(scene, plan.situation),
    ]
    if plan.traces(Goal.SIGNATURE):
        effects += plan.effects_of_target(Scope.SIGNATURE)
    check = attempt_check(attempt, [*gear, *(_modifier(effect, fragments, plan) for effect in effects), *extras])
    if plan.traces(Goal.LOCATION):
        for effect in plan.effects_of_target(Scope.HIDING):
            check = with_rival_dice(check, effect.modifier)
    return check


def commands(scene: Encounter) -> int:
    """How many commands the acting slicer's next Enact Command carries out. A script makes it two, and no more."""
    return 2 if scene.actor.effects(Scope.NEXT_COMMAND) else 1


def meets_decoys(plan: Plan, roll: Throw) -> bool:
    """Threat or Despair on a check against Spread Decoys can plant false information."""
    budget = budget_of(roll)
    return bool(plan.effects_of_target(Scope.HUNTED) and (budget[Symbol.THREAT] or budget[Symbol.DESPAIR]))


def resolve(scene: Encounter, plan: Plan, roll: Throw) -> Encounter:
    """Pass or fail, the action is taken, one-off effects are used up, and the roll's symbols wait to be spent."""
    if reason := hindrance(scene, plan.action):
        raise RuleError(f"{reason}.")
    actor, scripted = scene.actor, commands(scene) > 1
    scene = _tried(scene.with_members(actor.using(*_own_effects(actor, plan))), plan.action).spend_action(actor)
    scene = after_the_check(scene, plan.situation, passed=roll.passed)
    scene = scene.noticing(*_given_away(actor, plan, passed=roll.passed))
    enacts = plan.action is Action.ENACT
    last = replace(LastRoll.of(actor.id, roll), settled=not enacts, decoyed=meets_decoys(plan, roll))
    scene = replace(scene, last_roll=last)
    if roll.passed and enacts:
        return scene.asking(Question.COMMAND, Question.SECOND_COMMAND if scripted else None)
    return _succeed(scene, plan) if roll.passed else scene


def _given_away(actor: Participant, plan: Plan, *, passed: bool) -> list[Participant]:
    """A trace is silent, but nobody misses a lockdown or an attempt to throw them out."""
    loud = plan.action is Action.EXPEL or (passed and plan.action is Action.LOCKDOWN)
    return [each for each in (actor if loud else None, plan.target) if each]


def can_walk_in(scene: Encounter) -> bool:
    """Access System needs no roll when there are no dice against you."""
    return _may_enter(scene) and not scene.actor.acted and planned_check(scene, Plan(Action.ACCESS)).pool.unopposed


def walk_in(scene: Encounter) -> Encounter:
    """It takes the action, but with no check made, effects that wait for the next check are kept."""
    return connected(_tried(scene, Action.ACCESS).update(scene.actor, access=Access.IN).spend_action(scene.actor))


def can_use_backdoor(scene: Encounter) -> bool:
    return _may_enter(scene) and scene.actor.backdoor


def use_backdoor(scene: Encounter) -> Encounter:
    """It is a maneuver, so the slicer keeps their action."""
    stays = BackdoorUses.REUSABLE.holds()
    return connected(_tried(scene, Action.ACCESS).update(scene.actor, access=Access.BACKDOOR, backdoor=stays))


def learn(scene: Encounter, target: Participant, goal: Goal) -> Encounter:
    """Take the result of a trace that named no goal."""
    return _trace(scene.with_roll(tracing=None), target, goal)


def _tried(scene: Encounter, action: Action) -> Encounter:
    return scene.update(scene.actor, tried=(*scene.actor.tried, action)) if action in SLICING_ACTIONS else scene


def _may_enter(scene: Encounter) -> bool:
    return not scene.actor.has_access and not hindrance(scene, Action.ACCESS)


def _own_effects(slicer: Participant, plan: Plan) -> list[Effect]:
    """The acting slicer's effects that touch this check."""
    touches = {
        Scope.NEXT_CHECK: True,
        Scope.NEXT_OPPOSED: plan.action.opposed,
        Scope.TELLTALE: plan.action.opposed,
        Scope.NEXT_COMMAND: plan.action is Action.ENACT,
        Scope.EXPELLED: plan.action is Action.ACCESS,
    }
    standing = slicer.effects(*(scope for scope, applies in touches.items() if applies))
    aimed = [effect for effect in slicer.effects(Scope.ACTION) if effect.action is plan.action]
    return [*standing, *aimed, *plan.chosen] if plan.action in SLICING_ACTIONS else [*plan.chosen]


def _modifier(effect: Effect, fragments: int, plan: Plan) -> Modifier:
    if effect.scope is Scope.TELLTALE:
        return telltale_sign(fragments)._replace(dice=effect.dice)
    return modifier_of(effect, ease=plan.ease)


def _succeed(scene: Encounter, plan: Plan) -> Encounter:
    match plan.action:
        case Action.ACCESS:
            return connected(scene.update(scene.actor, access=Access.IN))
        case Action.DISABLE | Action.ACTIVATE:
            return replace(scene, programs=max(0, scene.programs + (1 if plan.action is Action.ACTIVATE else -1)))
        case Action.EXPEL if plan.target:
            return _expel(scene, plan.target)
        case Action.LOCKDOWN:
            return lock_down(scene)
        case Action.TRACE if plan.target:
            return _trace(scene, plan.target, plan.goal) if plan.goal else scene.with_roll(tracing=plan.target.id)
        case Action.RESTART:
            return replace(scene, lockdown=False)
    return scene


def _expel(scene: Encounter, target: Participant) -> Encounter:
    """The penalty lasts the encounter, and a second expulsion does not add to it."""
    penalty = expulsion_penalty(scene.actor.lead_on(target.name).fragments)
    if penalty and not target.effects(Scope.EXPELLED):
        scene = scene.with_members(target.with_timer(Effect("Expelled", Scope.EXPELLED, difficulty=penalty)))
    return scene.update(target, access=Access.OUT)


def _trace(scene: Encounter, target: Participant, goal: Goal) -> Encounter:
    if goal is Goal.SIGNATURE:
        return change_fragments(scene, scene.actor, target, SignatureEvent.TRACED)
    if goal is Goal.ACTIVITY and target.effects(Scope.CONCEALED):
        return scene
    lead = scene.actor.lead_on(target.name)
    traced = tuple(each for each in Goal if each in (*lead.traced, goal))
    return scene.with_members(scene.actor.with_lead(replace(lead, traced=traced))).asking(QUESTIONS.get(goal))
