"""The tracker's checks: the slicing actions, and the jobs and tasks of the basic and intermediate rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, NamedTuple

from rules_core import Check, Field, Headline, Note, Result, Rolled, RuleError, Verdict, action
from rules_core.dice import Roller

from ...data.dice import Difficulty, Symbol
from ...data.encounters import Action, Goal
from ...data.jobs import Job, Task
from ...data.spends import Tier
from ...rules.dice.pools import Handful, Pool, Skill
from ...rules.dice.rolls import Throw, roll_check
from ...rules.encounters.actions import Command
from ...rules.tasks import outcome_of
from ...rules.tracker import actions, jobs
from ...rules.tracker.actions import Plan
from ...rules.tracker.effects import Effect, Scope
from ...rules.tracker.jobs import Errand
from ...rules.tracker.people import Droid, Participant
from ...rules.tracker.purchases import resolved
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand, hand_for_plan
from ...rulings import TraceGoal
from ..rolling.checks import Symbols, pool_check
from ..rolling.inputs import EXTRAS, Extras
from ..rolling.reports import bare_verdict, change_in_words, check_in_words, forecast, pool_row, verdict
from .turns import everyone
from .words import achievement, check_felt, check_heard, is_heard, new_effects, news_heard

_BAD_SYMBOLS = "failures", "threat", "despairs"
_EASE = "Exceptional Performance removes a Setback instead"
Ease = Annotated[bool, Field(_EASE, when=lambda scene: scene.actor.effects(Scope.EXCEPTIONAL))]
KeepsSuccesses = Annotated[
    bool,
    Field(
        "Familiar Code: keep every Success",
        help="If the roll can pay for it, this check fails",
        when=lambda scene: Tier.INTERMEDIATE in scene.tiers,
        fold=EXTRAS,
    ),
]


class OwnSymbols(Symbols):
    """A player rolls or types their `own` part of a pool. The page rolls the rest, and any dice of an opponent's."""

    def __init__(self, whole: Handful, own: Pool) -> None:
        super().__init__(Handful(own, whole.terms))
        self.own, self.rest = own, Handful(whole.pool.minus(own), rival=whole.rival)

    def fields(self) -> dict[str, Field]:
        fields = super().fields()
        return {name: fields[name] for name in fields if not (self.own.unopposed and name in _BAD_SYMBOLS)}

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        own = super().settle(typed, roller)
        if not (own and roller):
            return None
        rest = roll_check(self.rest, roller)
        symbols = {each: own.score.count_of(each) + rest.count_of(each) for each in Symbol}
        return own._replace(score=Throw(symbols, rest.rival_successes))


def _check_in(scene: Encounter, dice: Handful, hand: Hand, read: Callable[[Throw], Verdict]) -> Check:
    blind = hand is Hand.BLIND
    if blind and not scene.behind_the_screen:
        # The other dice come from placeholders.
        dice = Handful(dice.pool.good, dice.terms)
    whole = pool_check(dice, fold="", read=read)
    if hand is Hand.GM or (hand is Hand.OPEN and dice.rival is None):
        return whole
    return Check(
        OwnSymbols(dice, dice.pool.good if blind else dice.pool),
        # What a player types is only a part of the roll, so their form has nothing to read.
        read=read if scene.behind_the_screen else None,
        summary=whole.summary,
        forecast=lambda _: _own_dice(dice) if blind else forecast(dice),
    )


def _own_dice(check: Handful) -> Result:
    own = check._replace(pool=check.pool.good)
    unseen = Note("The dice against you are rolled unseen, so the odds are unknown.", tone="muted")
    return Result(Headline(check_in_words(own), "Roll only these"), pool_row(own.pool, "Your dice"), unseen)


class Boon(NamedTuple):
    name: str
    effect: Effect


def _named(effects: list[Effect]) -> list[Boon]:
    return [Boon(f"{each.name}: {change_in_words(each.dice, each.symbols) or 'rank 1'}", each) for each in effects]


def _applied(scene: Encounter, use: tuple[Boon, ...], *, ease: bool) -> tuple[Effect, ...]:
    """To ask for Exceptional Performance to remove a Setback is to use it."""
    effects = tuple(each.effect for each in use)
    is_implied = ease and all(each.scope is not Scope.EXCEPTIONAL for each in effects)
    return (*effects, *scene.actor.effects(Scope.EXCEPTIONAL)[:1]) if is_implied else effects


def first_goal() -> Goal | None:
    """What a trace is after when its form opens."""
    return Goal.SIGNATURE if TraceGoal.BEFORE.holds() else None


def _opponents(scene: Encounter, attempt: Action, hand: Hand) -> list[Participant]:
    """A player's form offers only those against whom they roll with this hand."""
    foes = actions.targets(scene, attempt)
    return [each for each in foes if hand_for_plan(scene, Plan(attempt, each)) in (hand, Hand.GM)]


def _boons(scene: Encounter, attempt: Action) -> list[Boon]:
    return _named(actions.optional_effects(scene, attempt))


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
    hand: Hand,
    target: Annotated[Participant, Field("Opponent", choices=_opponents, when=_opponents)],
    goal: Annotated[
        Goal, Field("To learn their", when=lambda attempt: attempt is Action.TRACE and first_goal())
    ] = Goal.SIGNATURE,
    command: Annotated[Command | None, Field("Command", choices=_commands, when=_commands)] = None,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=_gm_sets_difficulty)] = Difficulty.AVERAGE,
    use: Annotated[tuple[Boon, ...], Field("Apply to this check", choices=_boons, when=_boons)] = (),
    ease: Ease = False,
    for_data: Annotated[bool, Field("It gets information from the system", when=_data_matters)] = False,
    extras: Extras = Extras(),
    keeps: KeepsSuccesses = False,
) -> Check:
    on_whom = ""
    if command:
        difficulty, for_data, on_whom = command.difficulty, for_data or command.for_data, f" “{command.name}”"
    plan = Plan(attempt, target, first_goal() and goal, difficulty, _applied(scene, use, ease=ease), ease, for_data)
    read = partial(verdict, buys_time=Tier.BASIC in scene.tiers)
    check = _check_in(scene, actions.planned_check(scene, plan, extras.modifiers()), hand, read)
    if target:
        decoys = Note(f"{target.name}'s decoys can turn this Threat or Despair into false information.", tone="warn")
        check = check.adding(lambda roll: decoys if actions.meets_decoys(plan, roll) else None)
        on_whom = f" on {target.name}"

    def resolve(roll: Throw) -> Encounter:
        after = actions.resolve(scene, plan, roll)
        return after.told(achievement(scene, after, plan)) if roll.passed else after

    def aloud(roll: Throw) -> str:
        after = consequence(roll)
        if is_heard(scene, hand):
            return check_heard(deed, read(roll), *news_heard(scene, after, plan))
        return check_felt(scene, after, plan, passed=bool(after.last_roll and after.last_roll.passed))

    deed, consequence = f"{scene.actor.name}: {attempt}{on_whom}", partial(resolved, resolve=resolve, keeps=keeps)
    return check.then(deed, consequence, aloud=aloud)


def _job_boons(scene: Encounter, job: Job | None, task: Task | None, droid: Droid | None) -> list[Boon]:
    return _named(jobs.optional_effects(scene, Errand(job or task or Job.OTHER, droid=droid)))


def _teaches(task: Task | None) -> bool:
    return task is Task.TRAINING_GAME


def _other_skill(job: Job | None) -> bool:
    return job is not None and not job.computers


@action("Make the check", in_turn=True)
def do_job(
    scene: Encounter,
    job: Job | None,
    task: Task | None,
    target: Participant | None,
    droid: Droid | None,
    hand: Hand,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda hand: hand is Hand.GM)] = Difficulty.AVERAGE,
    characteristic: Annotated[int, Field("Characteristic", min=1, max=10, when=_other_skill)] = 2,
    ranks: Annotated[int, Field("Skill ranks", min=0, max=10, when=_other_skill)] = 0,
    lesson: Annotated[str, Field("Skill that it teaches", max=30, when=_teaches)] = "",
    players: Annotated[
        tuple[Participant, ...], Field("Who plays it for an hour", choices=everyone, when=_teaches)
    ] = (),
    *,
    pupil: Annotated[Participant, Field("Whom it helps", choices=everyone, when=lambda task: task is Task.USABILITY)],
    use: Annotated[tuple[Boon, ...], Field("Apply to this check", choices=_job_boons, when=_job_boons)] = (),
    ease: Ease = False,
    extras: Extras = Extras(),
    keeps: KeepsSuccesses = False,
) -> Check:
    work, chosen = job or task or Job.OTHER, _applied(scene, use, ease=ease)
    pupils = (pupil,) if task is Task.USABILITY else players
    errand = Errand(work, target, droid, difficulty, Skill(characteristic, ranks), chosen, ease, pupils, lesson)
    if hand is not Hand.GM:
        errand = errand._replace(difficulty=jobs.usual_difficulty(scene, errand))

    def consequence(roll: Throw) -> Encounter:
        if task is Task.TRAINING_GAME and not lesson:
            raise RuleError("Name the skill that the game teaches.", field="lesson")
        after = resolved(roll, partial(jobs.resolve, scene, errand), keeps=keeps)
        return after.told(*new_effects(scene, after))

    dice = jobs.errand_check(scene, errand, extras.modifiers())
    spending = partial(verdict, task=task, buys_time=Tier.BASIC in scene.tiers)
    read = spending if errand.computers else bare_verdict
    deed = f"{scene.actor.name}: {errand.label}"

    def aloud(roll: Throw) -> str:
        return check_heard(deed, read(roll), *consequence(roll).news) if is_heard(scene, hand) else ""

    hint = Note(f"On a pass: {outcome_of(task)}") if task else None
    return _check_in(scene, dice, hand, read).adding(hint).then(deed, consequence, aloud=aloud)
