"""The tracker's actions for making a check."""

from typing import Annotated, NamedTuple

from rules_core import Check, Field, Note, Outcome, action

from ...data.dice import Difficulty
from ...data.encounters import Action, Goal
from ...rules.encounter import checks
from ...rules.encounter.checks import Plan
from ...rules.encounter.state import Effect, Encounter, Participant
from ...rules.rolls import Throw
from ..inputs import Extras
from ..pictures import pool_in_words
from ..rolling import pool_check
from .words import achievement


class Boon(NamedTuple):
    name: str
    effect: Effect


def _boons(scene: Encounter, attempt: Action) -> list[Boon]:
    effects = checks.optional_effects(scene, attempt)
    return [Boon(f"{each.name}: {pool_in_words(each.dice, signs=True)}", each) for each in effects]


@action("Make the check", in_turn=True)
def make_check(
    scene: Encounter,
    attempt: Action,
    target: Participant | None,
    goal: Annotated[Goal, Field("To learn their", when=lambda attempt: attempt is Action.TRACE)] = Goal.SIGNATURE,
    difficulty: Annotated[
        Difficulty, Field("Difficulty", when=lambda attempt: attempt is Action.ENACT)
    ] = Difficulty.AVERAGE,
    use: Annotated[tuple[Boon, ...], Field("Apply to this check", choices=_boons, when=_boons)] = (),
    extras: Extras = Extras(),
) -> Check:
    plan, on_whom = Plan(attempt, target, goal, difficulty, tuple(each.effect for each in use)), ""
    check = pool_check(checks.planned_check(scene, plan, extras.modifiers()), fold="")
    if target:
        decoys = Note(f"{target.name}'s decoys can turn this Threat or Despair into false information.", tone="warn")
        check = check.adding(lambda roll: decoys if checks.meets_decoys(plan, roll) else None)
        on_whom = f" on {target.name}"

    def consequence(roll: Throw) -> Encounter:
        after = checks.resolve(scene, plan, roll)
        return after.told(achievement(scene, after, plan)) if roll.passed else after

    return check.then(f"{scene.actor.name}: {attempt}{on_whom}", consequence)


@action("Log in", in_turn=True)
def log_in(scene: Encounter) -> Outcome[Encounter]:
    return Outcome(checks.walk_in(scene), f"{scene.actor.name} logs in, with no need to roll.")


@action("Use the backdoor", in_turn=True)
def use_backdoor(scene: Encounter) -> Outcome[Encounter]:
    return Outcome(checks.use_backdoor(scene), f"{scene.actor.name} slips in by the backdoor, as a maneuver.")
