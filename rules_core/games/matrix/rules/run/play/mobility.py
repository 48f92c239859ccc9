"""Mobile utilities, which cross the map by themselves."""

from dataclasses import replace

from rules_core import Square

from ....data import Option, UtilityKind
from ....rulings import SmokeClouds
from ..state.personas import Persona
from ..state.pieces import Piece
from ..state.scene import Run
from ..state.utilities import Loaded, Scout
from .challenges import with_challenges


def travels(utility: Loaded) -> bool:
    """Read to the letter, Smoke goes only in the decker's own square."""
    if Option.MOBILITY not in utility.options or not utility.current_rating:
        return False
    return utility.utility is not UtilityKind.SMOKE or SmokeClouds.current() is SmokeClouds.NET


def moves_left(persona: Persona, place: int) -> int:
    """A Mobile utility moves its rating in each action."""
    scout = persona.scout(place)
    return max(persona.loadout[place].current_rating - (scout.moved if scout else 0), 0)


def in_sight(run: Run, persona: Persona, square: Square) -> bool:
    closed, grid = run.closed_to(persona), run.floor.grid
    return grid.clear_line(persona.square, square, closed) or square in grid.adjacent(persona.square, closed)


def _steps(run: Run, place: int, closed: set[Square]) -> dict[Square, int]:
    return run.floor.grid.steps(run.decker.at_utility(place).square, moves_left(run.decker, place), closed)


def _closed(run: Run, place: int) -> set[Square]:
    """A Mobile utility is stopped by whatever stops its persona, and it must never leave the decker's sight."""
    barriers = run.closed_to(run.decker)
    return barriers | {square for square in _steps(run, place, barriers) if not in_sight(run, run.decker, square)}


def flights(run: Run, place: int) -> dict[Square, int]:
    """Where the utility can go, and what each square costs."""
    closed = _closed(run, place)
    return {square: cost for square, cost in _steps(run, place, closed).items() if cost and square not in closed}


def sent(run: Run, place: int, square: Square) -> Run:
    before, cost = run.decker.scout(place) or Scout(place, run.decker.square), flights(run, place)[square]
    after = Scout(place, square, before.moved + cost)
    run = with_challenges(run, run.decker, square, cost, _closed(run, place), place)
    return run.update(run.decker, scouts=(*(it for it in run.decker.scouts if it.place != place), after)).with_pen()


def with_scouts_in_sight(run: Run, mover: Piece) -> Run:
    """A utility that its decker loses sight of returns to the persona, with no moves left in this action."""
    if not isinstance(persona := run.who(mover.id), Persona) or not persona.scouts:
        return run
    # One that is in the persona's own square before it moves goes along with it.
    scouts = [replace(it, square=persona.square) if it.square == mover.square else it for it in persona.scouts]
    lost = {it.place: persona.loadout[it.place] for it in scouts if not in_sight(run, persona, it.square)}
    kept = (Scout(it.place, persona.square, lost[it.place].rating) if it.place in lost else it for it in scouts)
    news = (f"{utility.name} is out of sight, and returns." for utility in lost.values())
    return run.update(persona, scouts=tuple(kept)).told(*news)
