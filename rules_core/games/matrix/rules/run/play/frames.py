"""Frames during a run."""

from dataclasses import replace

from rules_core import RuleError

from ....data import UtilityKind
from ...utilities.frames import frame_load
from ..state.personas import Persona, frame_name
from ..state.scene import Run
from ..state.utilities import loaded
from .launching import Effort, execution_of, running, used


def _frame_of(run: Run, decker: Persona) -> Persona | None:
    return next((each for each in run.personas if each.owner == decker.id), None)


def frame_contents(run: Run) -> dict[int, str]:
    """The utilities that the acting decker could put in a frame."""
    utilities = run.decker.loadout.items()
    return {
        place: it.name for place, it in utilities if it.utility is not UtilityKind.AUTO_EXECUTE and it.current_rating
    }


def frame_controller(run: Run) -> int | None:
    """The place of the best idle Auto Execute, if the acting decker can launch a frame. Each runs one at a time."""
    decker = run.decker
    if decker.owner or ((frame := _frame_of(run, decker)) and not frame.out):
        return None
    idle = (
        place
        for place, each in decker.loadout.items()
        if each.utility is UtilityKind.AUTO_EXECUTE and each.current_rating and not each.running
    )
    return max(idle, key=lambda place: decker.loadout[place].rating, default=None)


def frame_ratings(run: Run, contents: tuple[int, ...]) -> list[int]:
    if not contents:
        raise RuleError("Tick the utilities that go in the frame.", "contents")
    return [run.decker.loadout[place].rating for place in contents]


def framed(run: Run, controller: int, contents: tuple[int, ...], effort: Effort, successes: int) -> Run:
    """The frame starts in its decker's square, on the same count. It takes the place of one that has stopped."""
    decker = run.decker
    load = frame_load(execution_of(run, successes), decker.deck.mpcp, frame_ratings(run, contents))
    if not load.fits:
        return used(run, controller, effort).told(f"The frame needs {load.points}, so it does not start.")
    frame = Persona(
        frame_name(decker.name),
        **decker.aptitudes,
        deck=replace(decker.deck, hardening=0),
        utilities=tuple(loaded(decker.loadout[place]) for place in contents),
        square=decker.square,
        owner=decker.id,
        controller=controller,
        rival=decker.rival,
        initiative=decker.initiative,
    )
    # All that its Auto Execute controls is in the frame, so it covers nothing on the deck.
    run, old = running(run, controller, effort, 0), _frame_of(run, decker)
    run = run.with_members(replace(frame, id=old.id, name=old.name)) if old else run.join(frame)
    return run.told("The frame is on the map.")
