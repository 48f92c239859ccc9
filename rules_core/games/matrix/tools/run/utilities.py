"""Using a utility during a run, and the other tests that are not attacks."""

from functools import partial
from typing import Annotated, Any

from rules_core import Check, Field, Outcome, action, swapped

from ...data import DEFENCES, UtilityKind
from ...rules import challenges, launching
from ...rules.launching import Effort
from ...rules.pieces import Ic, Persona, Piece
from ...rules.scene import Run, Tap
from ..fields import Modifier, Pool
from ..showing import dice_of
from ..stakes import (
    auto_execute_stakes,
    challenge_stakes,
    defence_stakes,
    plain_stakes,
    relocate_stakes,
    sleaze_stakes,
    smoke_stakes,
)

Target = Annotated[Any, Field("Target", choices=launching.targets)]
Quarry = Annotated[Persona, Field("Target", choices=challenges.quarry)]


def _deed(run: Run, place: int, target: Piece | None = None) -> str:
    return f"{run.decker.name} runs {run.decker.utilities[place].name}" + (f" on {target.name}" if target else "")


@action("Launch", in_turn=True)
def launch(
    run: Run,
    place: int,
    effort: Effort = Effort(),
    keep_running: Annotated[
        bool, Field("It stays running", when=lambda run, place: run.decker.utilities[place].utility.base_game)
    ] = False,
) -> Check:
    utility, colour, test = (
        run.decker.utilities[place],
        run.node_of(run.decker).colour,
        launching.launch_roll(run, place, effort),
    )
    if utility.utility in DEFENCES:
        check = defence_stakes(test, colour, utility.utility, utility.current_rating)
    elif utility.utility is UtilityKind.AUTO_EXECUTE:
        check = auto_execute_stakes(test, colour, run.decker.deck.mpcp)
    else:
        check = smoke_stakes(test, colour) if utility.utility is UtilityKind.SMOKE else plain_stakes(test, colour)
    return check.then(_deed(run, place), partial(launching.launched, run, place, effort, keep_running=keep_running))


@action("Switch off")
def switch_off(run: Run, persona: Persona, place: int) -> Outcome[Run]:
    """A Free Action. The dice that the utility held are free at once."""
    utility = persona.utilities[place]
    after = run.update(persona, utilities=swapped(persona.utilities, utility, utility.switched_off()))
    freed = f", freeing {dice_of(utility.held)}" if utility.held else ""
    return Outcome(after, f"{persona.name} switches {utility.name} off{freed}.")


@action("Aim", in_turn=True)
def aim(run: Run, place: int) -> Outcome[Run]:
    return Outcome(run.with_pen(Tap.AIM, place), f"{run.decker.name} aims {run.decker.utilities[place].name}.")


@action("Sleaze", in_turn=True)
def use_sleaze(run: Run, place: int, target: Target, effort: Effort = Effort()) -> Check:
    check = sleaze_stakes(launching.sleaze_attempt(run, place, effort, target), run.node_of(run.decker).colour)
    return check.then(_deed(run, place, target), partial(launching.sleazed, run, place, effort, target))


@action("Relocate", in_turn=True)
def use_relocate(run: Run, place: int, target: Target, effort: Effort = Effort()) -> Check:
    check = relocate_stakes(*launching.relocate_attempt(run, place, effort, target), run.node_of(run.decker).colour)
    return check.then(_deed(run, place, target), partial(launching.relocated, run, place, effort, target))


@action("System operation", in_turn=True)
def system_operation(
    run: Run,
    dice: Annotated[int, Field("Base dice", min=1, max=30, help="Usually the Computer skill.")] = 1,
    target: Annotated[int, Field("Base target", min=1, max=40, help="Usually the System Rating.")] = 4,
    pool: Pool = 0,
) -> Check:
    check = plain_stakes(launching.other_roll(run, dice, target, pool), run.node_of(run.decker).colour, "succeed")
    return check.then(f"{run.decker.name} tries a system operation", lambda _: launching.tested(run, pool))


@action("Challenge", in_turn=True)
def challenge(run: Run, ic: Ic, target: Quarry, modifier: Modifier = 0) -> Check:
    check = challenge_stakes(challenges.challenge_attempt(run, ic, target, modifier))
    return check.then(f"{ic.name} challenges {target.name}", partial(challenges.challenged, run, ic, target))


@action("Reboot")
def reboot(run: Run, persona: Persona) -> Outcome[Run]:
    return Outcome(run.with_members(persona.rebooted()), f"{persona.name} reboots: every utility is off and restored.")
