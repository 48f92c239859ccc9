"""Taking an action in an encounter: whether you may, the dice for it, and what comes of the roll."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import Damage, Difficulty, Symbol
from ...data.encounters import SLICING_ACTIONS, Action, Goal, SignatureEvent
from ..actions import Attempt, attempt_check, obstacle, telltale_sign
from ..pools import Check, Modifier, Pool, Skill, with_rival_dice
from ..rolls import Roll
from ..signatures import expulsion_penalty
from ..slicers import gear_modifier
from ..spending import budget_of
from .state import Access, Effect, Encounter, LastRoll, Participant, Scope
from .turns import change_fragments, lock_down

_DAMAGE_PENALTIES = {Damage.MINOR: Pool(setback=1), Damage.MODERATE: Pool(difficulty=1)}


class Plan(NamedTuple):
    """The choices that the acting slicer makes before rolling. `chosen` are places in their list of effects."""

    action: Action
    target: str = ""
    goal: Goal = Goal.SIGNATURE
    command: Difficulty = Difficulty.AVERAGE
    chosen: tuple[int, ...] = ()

    def traces(self, goal: Goal) -> bool:
        return self.action is Action.TRACE and self.goal is goal


def hindrance(scene: Encounter, action: Action) -> str:
    """Why the rules deny this action to the acting slicer, or nothing if they allow it."""
    actor = scene.actor
    if reason := obstacle(
        action, actor.role, access=actor.has_access, programs=scene.programs, lockdown=scene.lockdown
    ):
        return reason
    if actor.gear is Damage.MAJOR and action in SLICING_ACTIONS:
        return "Gear with Major damage cannot be used"
    if any(each.scope is Scope.BARRED and each.action is action for each in _in_force(scene, actor).values()):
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


def optional_effects(scene: Encounter, action: Action) -> dict[int, Effect]:
    """The acting slicer's effects that apply only to a check of the table's choosing."""
    effects = _in_force(scene, scene.actor) if action in SLICING_ACTIONS else {}
    return {index: each for index, each in effects.items() if each.scope in (Scope.SAVED, Scope.HIDING)}


def planned_check(scene: Encounter, plan: Plan, extras: Iterable[Modifier] = ()) -> Check:
    """A restart is done at the machine, so neither slicing gear nor anything bought in the system touches it."""
    actor = scene.actor
    fragments = actor.lead_on(plan.target).fragments
    attempt = Attempt(
        plan.action,
        actor.role,
        actor.skill,
        scene.security,
        authorised=actor.authorised,
        command=plan.command,
        opponent=scene.slicer(plan.target).skill if plan.action.opposed else Skill(0, 0),
        fragments=fragments,
    )
    gear = _gear_modifiers(actor) if plan.action in SLICING_ACTIONS else []
    effects = [*_own_effects(scene, plan).values(), *_target_effects(scene, plan, Scope.HUNTED)]
    if plan.traces(Goal.SIGNATURE):
        effects += _target_effects(scene, plan, Scope.SIGNATURE)
    check = attempt_check(attempt, [*gear, *(_modifier(effect, fragments) for effect in effects), *extras])
    if plan.traces(Goal.LOCATION):
        for effect in _target_effects(scene, plan, Scope.HIDING):
            check = with_rival_dice(check, _modifier(effect, fragments))
    return check


def commands(scene: Encounter) -> int:
    """How many commands the acting slicer's next Enact Command carries out. A script makes it two, and no more."""
    return 2 if any(each.scope is Scope.NEXT_COMMAND for each in _in_force(scene, scene.actor).values()) else 1


def meets_decoys(scene: Encounter, plan: Plan, roll: Roll) -> bool:
    """Threat or Despair on a check against Spread Decoys can plant false information."""
    budget = budget_of(roll)
    return bool(_target_effects(scene, plan, Scope.HUNTED) and (budget[Symbol.THREAT] or budget[Symbol.DESPAIR]))


def resolve(scene: Encounter, plan: Plan, roll: Roll) -> Encounter:
    """Pass or fail, the action is taken, one-off effects are used up, and the roll's symbols wait to be spent."""
    _require_allowed(scene, plan.action)
    used = [index for index, effect in _own_effects(scene, plan).items() if effect.scope.once]
    kept = tuple(effect for index, effect in enumerate(scene.actor.effects) if index not in used)
    scene = scene.with_slicer(replace(_having_tried(scene.actor, plan.action), acted=True, effects=kept))
    scene = replace(scene, last_roll=LastRoll.of(budget_of(roll), roll.passed))
    return _succeed(scene, plan) if roll.passed else scene


def can_walk_in(scene: Encounter) -> bool:
    """Access System needs no roll when there are no dice against you."""
    return _may_enter(scene) and not scene.actor.acted and planned_check(scene, Plan(Action.ACCESS)).pool.unopposed


def walk_in(scene: Encounter) -> Encounter:
    """It takes the action, but with no check made, effects that wait for the next check are kept."""
    if not can_walk_in(scene):
        raise RuleError("Getting in takes a check.")
    return scene.with_slicer(replace(_having_tried(scene.actor, Action.ACCESS), access=Access.IN, acted=True))


def can_use_backdoor(scene: Encounter) -> bool:
    return _may_enter(scene) and scene.actor.backdoor


def use_backdoor(scene: Encounter) -> Encounter:
    """It is a maneuver, so the slicer keeps their action."""
    if not can_use_backdoor(scene):
        raise RuleError("There is no backdoor to use now.")
    return scene.with_slicer(replace(_having_tried(scene.actor, Action.ACCESS), access=Access.BACKDOOR))


def _may_enter(scene: Encounter) -> bool:
    return not scene.actor.has_access and not hindrance(scene, Action.ACCESS)


def _require_allowed(scene: Encounter, action: Action) -> None:
    if scene.actor.acted:
        raise RuleError(f"{scene.turn} has already acted this round.")
    if reason := hindrance(scene, action):
        raise RuleError(f"{reason}.")


def _having_tried(slicer: Participant, action: Action) -> Participant:
    return replace(slicer, tried=(*slicer.tried, action)) if action in SLICING_ACTIONS else slicer


def _gear_modifiers(slicer: Participant) -> list[Modifier]:
    damage = Modifier(f"Gear with {slicer.gear}", "damage", _DAMAGE_PENALTIES.get(slicer.gear, Pool()))
    return [gear_modifier(slicer.gear_boost), damage]


def _in_force(scene: Encounter, slicer: Participant) -> dict[int, Effect]:
    """A slicer's effects, by their place in the list, without those that wait for a later round."""
    return {index: each for index, each in enumerate(slicer.effects) if each.round in (None, scene.round)}


def _own_effects(scene: Encounter, plan: Plan) -> dict[int, Effect]:
    """The acting slicer's effects that touch this check."""

    def applies(index: int, effect: Effect) -> bool:
        match effect.scope:
            case Scope.NEXT_CHECK:
                return True
            case Scope.NEXT_OPPOSED | Scope.TELLTALE:
                return plan.action.opposed
            case Scope.NEXT_COMMAND:
                return plan.action is Action.ENACT
            case Scope.SAVED | Scope.HIDING:
                return index in plan.chosen
            case Scope.ACTION:
                return plan.action is effect.action
            case Scope.EXPELLED:
                return plan.action is Action.ACCESS
        return False

    effects = _in_force(scene, scene.actor) if plan.action in SLICING_ACTIONS else {}
    return {index: each for index, each in effects.items() if applies(index, each)}


def _target_effects(scene: Encounter, plan: Plan, scope: Scope) -> list[Effect]:
    effects = _in_force(scene, scene.slicer(plan.target)) if plan.action.opposed else {}
    return [each for each in effects.values() if each.scope is scope]


def _modifier(effect: Effect, fragments: int) -> Modifier:
    if effect.scope is Scope.TELLTALE:
        return telltale_sign(fragments)._replace(dice=effect.dice)
    return Modifier(effect.name, "expel" if effect.scope is Scope.EXPELLED else "encounter-spends", effect.dice)


def _succeed(scene: Encounter, plan: Plan) -> Encounter:
    match plan.action:
        case Action.ACCESS:
            return scene.with_slicer(replace(scene.actor, access=Access.IN))
        case Action.DISABLE:
            return replace(scene, programs=max(0, scene.programs - 1))
        case Action.ACTIVATE:
            return replace(scene, programs=scene.programs + 1)
        case Action.EXPEL:
            return _expel(scene, scene.slicer(plan.target))
        case Action.LOCKDOWN:
            return lock_down(scene)
        case Action.TRACE:
            return _trace(scene, plan)
        case Action.RESTART:
            return replace(scene, lockdown=False)
    return scene


def _expel(scene: Encounter, target: Participant) -> Encounter:
    """The penalty lasts the encounter, and a second expulsion does not add to it."""
    penalty = expulsion_penalty(scene.actor.lead_on(target.name).fragments)
    if penalty and not target.has_effect(Scope.EXPELLED):
        target = target.with_effect(Effect("Expelled", Scope.EXPELLED, difficulty=penalty))
    return scene.with_slicer(replace(target, access=Access.OUT))


def _trace(scene: Encounter, plan: Plan) -> Encounter:
    if plan.goal is Goal.SIGNATURE:
        return change_fragments(scene, scene.turn, plan.target, SignatureEvent.TRACED)
    lead = scene.actor.lead_on(plan.target)
    traced = tuple(goal for goal in Goal if goal in (*lead.traced, plan.goal))
    return scene.with_slicer(scene.actor.with_lead(replace(lead, traced=traced)))
