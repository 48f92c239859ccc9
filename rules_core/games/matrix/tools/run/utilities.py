"""Using a utility during a run, and the other tests that are not attacks."""

from typing import Annotated

from rules_core import Block, Field, Outcome, action
from rules_core.dice import Roller

from ...data import DEFENCES, UtilityKind
from ...rules import challenges, launching
from ...rules.dice import Roll
from ...rules.effects import misleads
from ...rules.launching import Effort
from ...rules.scene import Pen, Run
from ..fields import Modifier, OwnDice, Pool, Successes, TraceSuccesses
from ..showing import Stakes, dice_of, folded, successes_of, summary
from ..stakes import (
    auto_execute_stakes,
    challenge_stakes,
    defence_stakes,
    operation_stakes,
    plain_stakes,
    relocate_forecast,
    relocate_outcome,
    relocate_working,
    sleaze_stakes,
    smoke_stakes,
)

Target = Annotated[
    int, Field("Target", choices=lambda run, place: {each.key: each.name for each in launching.targets(run, place)})
]
Quarry = Annotated[
    int, Field("Target", choices=lambda run, key: {each.key: each.name for each in challenges.quarry(run, key)})
]


def _told(after: Run, deed: str, stakes: Stakes, roll: Roll) -> Outcome[Run]:
    log = f"{deed} ({summary(stakes.test)}): {successes_of(roll.successes)}. {stakes.read(roll.successes).text}."
    return Outcome(after, log, *folded(stakes.blocks(roll)))


def _deed(run: Run, place: int, target: int | None = None) -> str:
    against = f" on {run.piece(target).name}" if target is not None else ""
    return f"{run.decker.name} runs {run.decker.utilities[place].name}{against}"


def _launch_stakes(run: Run, place: int, effort: Effort) -> Stakes:
    utility, colour = run.decker.utilities[place], run.node_of(run.decker).colour
    test = launching.launch_roll(run, place, effort)
    if utility.utility in DEFENCES:
        return defence_stakes(test, colour, utility.utility, utility.current_rating)
    if utility.utility is UtilityKind.AUTO_EXECUTE:
        return auto_execute_stakes(test, colour, run.decker.deck.mpcp)
    return smoke_stakes(test, colour) if utility.utility is UtilityKind.SMOKE else plain_stakes(test, colour)


@action("Launch", preview=lambda run, place, effort: _launch_stakes(run, place, effort).forecast())
def launch(
    run: Run,
    place: int,
    effort: Effort = Effort(),
    keep_running: Annotated[
        bool, Field("It stays running", when=lambda run, place: run.decker.utilities[place].utility.base_game)
    ] = False,
    own: OwnDice = OwnDice(),
    *,
    roller: Roller,
) -> Outcome[Run]:
    stakes = _launch_stakes(run, place, effort)
    roll = own.or_rolled(stakes.test, roller)
    after = launching.launched(run, place, effort, roll.successes, keep_running=keep_running)
    return _told(after, _deed(run, place), stakes, roll)


@action("Switch off")
def switch_off(run: Run, key: int, place: int) -> Outcome[Run]:
    persona = run.persona(key)
    utility = persona.utilities[place]
    freed = f", freeing {dice_of(utility.held)}" if utility.held else ""
    return Outcome(launching.switched_off(run, key, place), f"{persona.name} switches {utility.name} off{freed}.")


@action("Aim")
def aim(run: Run, place: int) -> Outcome[Run]:
    return Outcome(run.with_pen(Pen.AIM, place), f"{run.decker.name} aims {run.decker.utilities[place].name}.")


def _sleaze_stakes(run: Run, place: int, effort: Effort, target: int) -> Stakes:
    return sleaze_stakes(launching.sleaze_attempt(run, place, effort, target), run.node_of(run.decker).colour)


@action("Sleaze", preview=lambda run, place, effort, target: _sleaze_stakes(run, place, effort, target).forecast())
def use_sleaze(
    run: Run, place: int, target: Target = 0, effort: Effort = Effort(), own: OwnDice = OwnDice(), *, roller: Roller
) -> Outcome[Run]:
    stakes = _sleaze_stakes(run, place, effort, target)
    roll = own.or_rolled(stakes.test, roller)
    return _told(launching.sleazed(run, place, effort, target, roll.successes), _deed(run, place, target), stakes, roll)


def _relocate_odds(run: Run, place: int, effort: Effort, target: int) -> list[Block]:
    return relocate_forecast(*launching.relocate_attempt(run, place, effort, target), run.node_of(run.decker).colour)


@action("Relocate", preview=_relocate_odds)
def use_relocate(
    run: Run,
    place: int,
    target: Target = 0,
    effort: Effort = Effort(),
    successes: Successes = None,
    resisted: TraceSuccesses = None,
    *,
    roller: Roller,
) -> Outcome[Run]:
    mine, trace = launching.relocate_attempt(run, place, effort, target)
    roll, answer = mine.roll(roller, successes), trace.roll(roller, resisted, "resisted")
    execution = launching.execution_of(run, roll.successes)
    verdict = "Misled" if misleads(execution, answer.successes) else "Not misled"
    return Outcome(
        launching.relocated(run, place, effort, target, roll.successes, answer.successes),
        f"{_deed(run, place, target)} ({summary(mine)}): {execution.net} net against {answer.successes}. {verdict}.",
        *folded([*relocate_outcome(execution.colour, roll, answer), *relocate_working(mine, trace)]),
    )


def _operation_stakes(run: Run, dice: int, target: int, pool: int) -> Stakes:
    return operation_stakes(launching.other_roll(run, dice, target, pool), run.node_of(run.decker).colour)


@action(
    "System operation", preview=lambda run, dice, target, pool: _operation_stakes(run, dice, target, pool).forecast()
)
def system_operation(
    run: Run,
    dice: Annotated[int, Field("Base dice", min=1, max=30, help="Usually the Computer skill.")] = 1,
    target: Annotated[int, Field("Base target", min=1, max=40, help="Usually the System Rating.")] = 4,
    pool: Pool = 0,
    own: OwnDice = OwnDice(),
    *,
    roller: Roller,
) -> Outcome[Run]:
    stakes = _operation_stakes(run, dice, target, pool)
    roll = own.or_rolled(stakes.test, roller)
    return _told(launching.tested(run, pool), f"{run.decker.name} tries a system operation", stakes, roll)


def _challenge_stakes(run: Run, key: int, target: int, modifier: int) -> Stakes:
    return challenge_stakes(challenges.challenge_attempt(run, key, target, modifier))


@action(
    "Challenge", preview=lambda run, key, target, modifier: _challenge_stakes(run, key, target, modifier).forecast()
)
def challenge(
    run: Run, key: int, target: Quarry = 0, own: OwnDice = OwnDice(), modifier: Modifier = 0, *, roller: Roller
) -> Outcome[Run]:
    stakes = _challenge_stakes(run, key, target, modifier)
    roll = own.or_rolled(stakes.test, roller)
    deed = f"{run.piece(key).name} challenges {run.piece(target).name}"
    return _told(challenges.challenged(run, key, target, roll.successes), deed, stakes, roll)


@action("Reboot")
def reboot(run: Run, key: int) -> Outcome[Run]:
    persona = run.persona(key)
    return Outcome(run.with_pieces(persona.rebooted()), f"{persona.name} reboots: every utility is off and restored.")
