"""The tracker's actions for making a check."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from rules_core import Block, Field, Note, Outcome, Panel, action
from rules_core.dice import Roller

from ...data.dice import Difficulty
from ...data.encounters import Action, Goal
from ...rules.encounter import checks
from ...rules.encounter.checks import Plan
from ...rules.encounter.state import Encounter
from ...rules.odds import check_chances
from ...rules.rolls import roll_check
from ..inputs import OWN_DICE, Extras, TypedInView, both_roll, rival_field, typed_roll
from ..pictures import pool_in_words
from ..reports import odds_headline, pool_pictures, pool_working, roll_pictures, spare_symbols, symbol_chart, verdict
from .words import achievement


def _optional_effects(scene: Encounter, attempt: Action) -> dict[int, str]:
    effects = checks.optional_effects(scene, attempt).items()
    return {index: f"{each.name}: {pool_in_words(each.dice, signs=True)}" for index, each in effects}


@dataclass(frozen=True)
class Intent:
    """What the slicer decides before picking up the dice."""

    goal: Annotated[Goal, Field("To learn their", when=lambda attempt: attempt is Action.TRACE)] = Goal.SIGNATURE
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda attempt: attempt is Action.ENACT)] = (
        Difficulty.AVERAGE
    )
    use: Annotated[
        tuple[int, ...],
        Field(
            "Apply to this check",
            choices=_optional_effects,
            when=lambda scene, attempt: _optional_effects(scene, attempt),
        ),
    ] = ()

    def plan(self, attempt: Action, target: str) -> Plan:
        return Plan(attempt, target, self.goal, self.difficulty, self.use)


def _odds(scene: Encounter, attempt: Action, target: str, intent: Intent, extras: Extras) -> Iterable[Block | None]:
    check = checks.planned_check(scene, intent.plan(attempt, target), extras.modifiers())
    chances = check_chances(check)
    return [
        odds_headline(check, chances),
        *pool_pictures(check),
        pool_working(check),
        Panel("More odds", symbol_chart(check, chances), folded=True),
    ]


@action("Make the check", preview=_odds)
def make_check(
    scene: Encounter,
    attempt: Action,
    target: str,
    intent: Intent = Intent(),
    typed: TypedInView = TypedInView(),
    opponent_successes: Annotated[
        int | None, rival_field(lambda attempt: attempt.opposed and both_roll(), group=OWN_DICE)
    ] = None,
    extras: Extras = Extras(),
    *,
    roller: Roller,
) -> Outcome[Encounter]:
    plan = intent.plan(attempt, target)
    check = checks.planned_check(scene, plan, extras.modifiers())
    roll = typed_roll(check, typed, opponent_successes) or roll_check(check, roller)
    after = checks.resolve(scene, plan, roll)
    sentences = (
        f"{scene.turn}: {attempt}{f' on {target}' if target else ''}.",
        f"{', '.join(filter(None, (verdict(roll), spare_symbols(roll))))}.",
        achievement(scene, after, plan) if roll.passed else "",
        f"Pool: {pool_in_words(check.pool)}.",
    )
    decoys = Note(f"{target}'s decoys can turn this Threat or Despair into false information.", tone="warn")
    return Outcome(
        after,
        " ".join(filter(None, sentences)),
        *roll_pictures(check, roll),
        decoys if checks.meets_decoys(scene, plan, roll) else None,
    )


@action("Log in")
def log_in(scene: Encounter) -> Outcome[Encounter]:
    return Outcome(checks.walk_in(scene), f"{scene.turn} logs in, with no need to roll.")


@action("Use the backdoor")
def use_backdoor(scene: Encounter) -> Outcome[Encounter]:
    return Outcome(checks.use_backdoor(scene), f"{scene.turn} slips in by the backdoor, as a maneuver.")
