"""Using a utility during a run, and the other tests that are not attacks."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from rules_core import Check, Field, Outcome, Verdict, action, sentences

from ....data import UtilityKind
from ....rules.execution import Modifier, Pool
from ....rules.run.play import challenges, fighting, launching, operations
from ....rules.run.play.launching import Effort
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from ....rules.utilities.effects import frame_roll
from ...checks import stakes
from ...checks.successes import dice_of
from .players_log import alert_heard, success_heard, then_heard, utility_heard

Target = Annotated[Any, Field("Target", choices=launching.targets)]
Quarry = Annotated[Persona, Field("Target", choices=challenges.quarry)]


def _running(run: Run, place: int, check: Check, consequence: Callable[..., Run], target: Piece | None = None) -> Check:
    decker, on = run.decker, f" on {target.name}" if target else ""

    def aloud(successes: int, *answers: int) -> str:
        assert check.read
        result = success_heard(check.read(successes, *answers))
        browses = decker.loadout[place].utility is UtilityKind.BROWSE and not decker.rival
        found = operations.findings(run) if browses and launching.execution_of(run, successes).net else ""
        return sentences(f"{decker.name} runs {utility_heard(decker, place)}{on}: {result}.", found)

    return check.then(f"{decker.name} runs {decker.loadout[place].name}{on}", consequence, aloud=aloud)


@action("Launch", in_turn=True)
def launch(
    run: Run,
    place: int,
    effort: Effort = Effort(),
    keep_running: Annotated[
        bool, Field("It stays running", when=lambda run, place: run.decker.loadout[place].utility.base_game)
    ] = False,
) -> Check:
    utility, test = run.decker.loadout[place], launching.launch_roll(run, place, effort)
    check = stakes.launch(test, run.here.colour, utility.utility, utility.current_rating, run.decker.deck.mpcp)
    return _running(run, place, check, partial(launching.launched, run, place, effort, keep_running=keep_running))


@action("Switch off")
def switch_off(run: Run, persona: Persona, place: int) -> Outcome[Run]:
    utility, after = persona.loadout[place], launching.switched_off(run, persona, place)
    freed = f", freeing {dice_of(utility.held)}" if utility.held else ""
    aloud = "" if persona.rival else f"{persona.name} switches {utility.label} off."
    return Outcome(after, f"{persona.name} switches {utility.name} off{freed}.", aloud=aloud)


@action("Aim", in_turn=True)
def aim(run: Run, place: int) -> Outcome[Run]:
    return Outcome(run.with_pen(Tap.AIM, place), f"{run.decker.name} aims {run.decker.loadout[place].name}.")


@action("Sleaze", in_turn=True)
def use_sleaze(run: Run, place: int, target: Target, effort: Effort = Effort()) -> Check:
    check = stakes.sleaze(launching.sleaze_attempt(run, place, effort, target), run.here.colour)
    return _running(run, place, check, partial(launching.sleazed, run, place, effort, target), target)


@action("Relocate", in_turn=True)
def use_relocate(run: Run, place: int, target: Target, effort: Effort = Effort()) -> Check:
    check = stakes.relocate(*launching.relocate_attempt(run, place, effort, target), run.here.colour)
    return _running(run, place, check, partial(launching.relocated, run, place, effort, target), target)


@action("Attack", in_turn=True)
def sabotage(
    run: Run,
    place: int,
    target: Target,
    effort: Effort = Effort(),
    keep_running: Annotated[bool, Field("It stays running")] = False,
) -> Check:
    check = stakes.plain(fighting.sabotage_attempt(run, place, effort, target), run.here.colour)
    consequence = partial(fighting.sabotaged, run, place, effort, target, keep_running=keep_running)
    return _running(run, place, check, consequence, target)


@action("Move", in_turn=True)
def send(run: Run, place: int) -> Outcome[Run]:
    return Outcome(run.with_pen(Tap.SEND, place), f"Tap a square for {run.decker.loadout[place].name}.")


@action("Reload", in_turn=True)
def reload(run: Run, place: int) -> Outcome[Run]:
    decker = run.decker.having_acted().with_loaded(place, wear=0)
    aloud = f"{decker.name} reloads {utility_heard(decker, place)}."
    return Outcome(run.with_members(decker), f"{decker.name} reloads {decker.loadout[place].name}.", aloud=aloud)


@action("Launch a frame", in_turn=True)
def launch_frame(
    run: Run,
    place: int,
    contents: Annotated[tuple[int, ...], Field("In the frame", choices=launching.frame_contents)] = (),
    pool: Pool = 0,
    modifier: Modifier = 0,
) -> Check:
    decker, effort = run.decker, Effort(pool, modifier=modifier)
    test = frame_roll(decker.loadout[place].current_rating, pool, launching.hindrance(run, place, effort))
    check = stakes.frame(test, run.node_of(decker).colour, decker.deck.mpcp, launching.frame_ratings(run, contents))
    deed, consequence = f"{decker.name} launches a frame", partial(launching.framed, run, place, contents, effort)
    return then_heard(check, deed, consequence, lambda verdict, _: f"{deed}: {success_heard(verdict)}.")


@action("Challenge", in_turn=True)
def challenge(run: Run, ic: Ic, place: int | None, target: Quarry, modifier: Modifier = 0) -> Check:
    # With a `place`, what is challenged is that Mobile utility of the target's.
    def line(verdict: Verdict, after: Run) -> str:
        whom = target.name if place is None else f"{target.name}'s utility"
        return sentences(f"{ic.name} challenges {whom}: {verdict.text}.", alert_heard(run, after))

    check = stakes.challenge(challenges.challenge_attempt(run, ic, target, place, modifier))
    consequence = partial(challenges.challenged, run, ic, target, place)
    return then_heard(check, challenges.challenge_deed(ic, target, place), consequence, line)


@action("Reboot")
def reboot(run: Run, persona: Persona) -> Outcome[Run]:
    after = run.with_members(persona.rebooted())
    log = f"{persona.name} reboots: every utility is off, and worn ones are restored."
    return Outcome(after, log, aloud="" if persona.rival else log)
