"""Using a utility during a run, and the other tests that are not attacks."""

from functools import partial
from typing import Annotated, Any

from rules_core import Check, Field, Outcome, action

from ...rules import challenges, fighting, frames, launching
from ...rules.effects import frame_roll
from ...rules.launching import Effort
from ...rules.personas import Persona
from ...rules.pieces import Ic, Piece
from ...rules.scene import Run, Tap
from ..fields import Modifier, Pool
from ..showing import dice_of
from ..stakes import (
    challenge_stakes,
    frame_stakes,
    launch_stakes,
    plain_stakes,
    relocate_stakes,
    sleaze_stakes,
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
    check = launch_stakes(test, colour, utility.utility, utility.current_rating, run.decker.deck.mpcp)
    return check.then(_deed(run, place), partial(launching.launched, run, place, effort, keep_running=keep_running))


@action("Switch off")
def switch_off(run: Run, persona: Persona, place: int) -> Outcome[Run]:
    utility, after = persona.utilities[place], launching.switched_off(run, persona, place)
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


@action("Attack", in_turn=True)
def sabotage(
    run: Run,
    place: int,
    target: Target,
    effort: Effort = Effort(),
    keep_running: Annotated[bool, Field("It stays running")] = False,
) -> Check:
    check = plain_stakes(fighting.sabotage_attempt(run, place, effort, target), run.node_of(run.decker).colour)
    consequence = partial(fighting.sabotaged, run, place, effort, target, keep_running=keep_running)
    return check.then(_deed(run, place, target), consequence)


@action("Move", in_turn=True)
def send(run: Run, place: int) -> Outcome[Run]:
    return Outcome(run.with_pen(Tap.SEND, place), f"Tap a square for {run.decker.utilities[place].name}.")


@action("Reload", in_turn=True)
def reload(run: Run, place: int) -> Outcome[Run]:
    decker = run.decker.having_acted().with_loaded(place, wear=0)
    return Outcome(run.with_members(decker), f"{decker.name} reloads {decker.utilities[place].name}.")


@action("Launch a frame", in_turn=True)
def launch_frame(
    run: Run,
    place: int,
    contents: Annotated[tuple[int, ...], Field("In the frame", choices=frames.frame_contents)] = (),
    pool: Pool = 0,
    modifier: Modifier = 0,
) -> Check:
    decker, effort = run.decker, Effort(pool, modifier=modifier)
    test = frame_roll(decker.utilities[place].current_rating, pool, launching.hindrance(run, place, effort))
    check = frame_stakes(test, run.node_of(decker).colour, decker.deck.mpcp, frames.frame_ratings(run, contents))
    return check.then(f"{decker.name} launches a frame", partial(frames.framed, run, place, contents, effort))


@action("Challenge", in_turn=True)
def challenge(run: Run, ic: Ic, target: Quarry, modifier: Modifier = 0) -> Check:
    check = challenge_stakes(challenges.challenge_attempt(run, ic, target, modifier))
    return check.then(f"{ic.name} challenges {target.name}", partial(challenges.challenged, run, ic, target))


@action("Reboot")
def reboot(run: Run, persona: Persona) -> Outcome[Run]:
    after = run.with_members(persona.rebooted()).with_frames_checked()
    return Outcome(after, f"{persona.name} reboots: every utility is off, and worn ones are restored.")
