"""The tracker's slicing actions."""

from functools import partial
from typing import Annotated, NamedTuple

from rules_core import Check, Field, Note, Outcome, action

from ...data.dice import Difficulty
from ...data.encounters import Action, Goal
from ...data.spends import Tier
from ...rules.dice.rolls import Throw
from ...rules.encounters.actions import Command
from ...rules.tracker import actions, purchases
from ...rules.tracker.actions import Plan
from ...rules.tracker.effects import Effect, Scope
from ...rules.tracker.people import Participant
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand
from ...rulings import TraceGoal
from ..rolling.inputs import EXTRAS, Extras
from ..rolling.pictures import change_in_words
from ..rolling.reports import verdict
from .players_log import check_felt, check_heard, is_heard, news_heard, openly
from .rolls import check_in
from .words import achievement

EASE = "Exceptional Performance removes a Setback instead"
KeepsSuccesses = Annotated[
    bool,
    Field(
        "Familiar Code: keep every Success",
        help="If the roll can pay for it, this check fails",
        when=lambda scene: Tier.INTERMEDIATE in scene.tiers,
        fold=EXTRAS,
    ),
]


class Boon(NamedTuple):
    name: str
    effect: Effect


def boons(effects: list[Effect]) -> list[Boon]:
    return [Boon(f"{each.name}: {change_in_words(each.dice, each.symbols) or 'rank 1'}", each) for each in effects]


def has_exceptional(scene: Encounter) -> bool:
    return bool(scene.actor.effects(Scope.EXCEPTIONAL))


def applied(scene: Encounter, use: tuple[Boon, ...], *, ease: bool) -> tuple[Effect, ...]:
    """To ask for Exceptional Performance to remove a Setback is to use it."""
    effects = tuple(each.effect for each in use)
    is_implied = ease and all(each.scope is not Scope.EXCEPTIONAL for each in effects)
    return (*effects, *scene.actor.effects(Scope.EXCEPTIONAL)[:1]) if is_implied else effects


def first_goal() -> Goal | None:
    """What a trace is after when its form opens."""
    return Goal.SIGNATURE if TraceGoal.current() is TraceGoal.BEFORE else None


def _boons(scene: Encounter, attempt: Action) -> list[Boon]:
    return boons(actions.optional_effects(scene, attempt))


def _commands(scene: Encounter, attempt: Action) -> tuple[Command, ...]:
    return scene.commands if attempt is Action.ENACT else ()


def _gm_sets_difficulty(attempt: Action, hand: Hand, command: Command | None) -> bool:
    return attempt is Action.ENACT and hand is Hand.GM and not command


def _data_matters(scene: Encounter, attempt: Action, hand: Hand, command: Command | None) -> bool:
    """A player is asked whenever there could be malicious code, so that the question gives nothing away."""
    if attempt is not Action.ENACT or (command and command.for_data):
        return False
    could_matter = hand is not Hand.GM and Tier.INTERMEDIATE in scene.tiers
    return could_matter or bool(scene.conditions_of(None, Scope.WIPED, Scope.INFECTED))


@action("Make the check", in_turn=True)
def make_check(
    scene: Encounter,
    attempt: Action,
    target: Participant | None,
    hand: Hand,
    goal: Annotated[
        Goal, Field("To learn their", when=lambda attempt: attempt is Action.TRACE and first_goal())
    ] = Goal.SIGNATURE,
    command: Annotated[Command | None, Field("Command", choices=_commands, when=_commands)] = None,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=_gm_sets_difficulty)] = Difficulty.AVERAGE,
    use: Annotated[tuple[Boon, ...], Field("Apply to this check", choices=_boons, when=_boons)] = (),
    ease: Annotated[bool, Field(EASE, when=has_exceptional)] = False,
    for_data: Annotated[bool, Field("It gets information from the system", when=_data_matters)] = False,
    extras: Extras = Extras(),
    keeps: KeepsSuccesses = False,
) -> Check:
    on_whom = ""
    if command:
        difficulty, for_data, on_whom = command.difficulty, for_data or command.for_data, f" “{command.name}”"
    plan = Plan(attempt, target, first_goal() and goal, difficulty, applied(scene, use, ease=ease), ease, for_data)
    read = partial(verdict, buys_time=Tier.BASIC in scene.tiers)
    check = check_in(scene, actions.planned_check(scene, plan, extras.modifiers()), hand, read)
    if target:
        decoys = Note(f"{target.name}'s decoys can turn this Threat or Despair into false information.", tone="warn")
        check = check.adding(lambda roll: decoys if actions.meets_decoys(plan, roll) else None)
        on_whom = f" on {target.name}"

    def resolve(roll: Throw) -> Encounter:
        after = actions.resolve(scene, plan, roll)
        return after.told(achievement(scene, after, plan)) if roll.passed else after

    def consequence(roll: Throw) -> Encounter:
        return purchases.keeping_every_success(roll, resolve) if keeps else resolve(roll)

    def aloud(roll: Throw) -> str:
        after = consequence(roll)
        if is_heard(scene, hand):
            return check_heard(deed, read(roll), *news_heard(scene, after, plan))
        return check_felt(scene, after, plan, passed=bool(after.last_roll and after.last_roll.passed))

    deed = f"{scene.actor.name}: {attempt}{on_whom}"
    return check.then(deed, consequence, aloud=aloud)


@action("Learn", in_turn=True)
def learn(scene: Encounter, target: Participant, goal: Goal) -> Outcome[Encounter]:
    after = actions.learn(scene, target, goal)
    return openly(scene, after, achievement(scene, after, Plan(Action.TRACE, target, goal)))


@action("Log in", in_turn=True)
def log_in(scene: Encounter) -> Outcome[Encounter]:
    return openly(scene, actions.walk_in(scene), f"{scene.actor.name} logs in, with no need to roll.")


@action("Use the backdoor", in_turn=True)
def use_backdoor(scene: Encounter) -> Outcome[Encounter]:
    return openly(scene, actions.use_backdoor(scene), f"{scene.actor.name} slips in by the backdoor, as a maneuver.")
