"""Moving across the map: pieces, Mobile utilities, and who notices."""

from dataclasses import replace

from rules_core import Square

from ....data import Option, UtilityKind
from ....rulings import SmokeClouds
from ...nodes.area import reach_of
from ..state.personas import Persona, Piece
from ..state.pieces import Ic
from ..state.scene import Run
from ..state.utilities import Loaded, Scout
from .challenges import passes, quarry, with_challenges
from .exploring import nodes_crossed, remembering


def movement_left(piece: Piece) -> int:
    return max(piece.movement - piece.moved, 0)


def destinations(run: Run) -> dict[Square, int]:
    """Where the acting piece can still go, and what each square costs."""
    piece = run.find(run.acting)
    if not piece or piece.out:
        return {}
    return run.floor.grid.moves(piece.square, movement_left(piece), run.closed_to(piece))


def last_steps(run: Run, costs: dict[Square, int]) -> dict[Square, Square]:
    """For each of the acting piece's destinations, the square before it on a shortest way there."""
    closed, grid, spent = run.closed_to(run.actor), run.floor.grid, costs | {run.actor.square: 0}
    return {
        square: next(near for near in grid.adjacent(square, closed) if spent.get(near) == cost - 1)
        for square, cost in costs.items()
    }


def placed(piece: Piece, square: Square) -> Piece:
    piece = replace(piece, unplaced=False)
    return replace(piece, square=square) if isinstance(piece, Persona) else replace(piece, squares=(square,))


def move(run: Run, square: Square, known_cost: int = 0) -> Run:
    """Take the shortest way. White IC on it gets a challenge, and a Sleaze ends when you leave its target behind.

    A player pays the cost of the way that they know, even if there is a short cut through an unexplored node.
    """
    piece, shortest = run.actor, destinations(run)[square]
    cost = max(shortest, known_cost)
    if isinstance(piece, Persona):
        run = remembering(run, piece, nodes_crossed(run, piece, square, cost) if cost == shortest else ())
        kept = tuple(each for each in piece.sleazes if not _leaves_behind(run, piece, square, cost, each.target))
        run = with_challenges(run, piece, square, cost, run.closed_to(piece)).update(piece, sleazes=kept)
    run = run.with_members(replace(placed(run.actor, square), moved=piece.moved + cost))
    run = with_scouts_in_sight(run, piece)
    if isinstance(ic := run.actor, Ic) and not movement_left(ic) and not quarry(run, ic):
        return run.told("It has no target, so its action ends.").end_turn()
    return run


def _leaves_behind(run: Run, persona: Persona, goal: Square, cost: int, key: int) -> bool:
    target = run.find(key)
    if key in run.beside(replace(persona, square=goal)):
        return False
    if not target or key in run.beside(persona):
        return True
    return passes(run, persona.square, goal, cost, run.closed_to(persona), target, reach_of(0))


def travels(utility: Loaded) -> bool:
    """Read to the letter, Smoke goes only in the decker's own square."""
    if Option.MOBILITY not in utility.options or not utility.current_rating:
        return False
    return utility.utility is not UtilityKind.SMOKE or SmokeClouds.NET.holds()


def moves_left(persona: Persona, place: int) -> int:
    """A Mobile utility moves its rating in each action."""
    scout = persona.scout(place)
    return max(persona.loadout[place].current_rating - (scout.moved if scout else 0), 0)


def in_sight(run: Run, persona: Persona, square: Square) -> bool:
    closed, grid = run.closed_to(persona), run.floor.grid
    return grid.clear_line(persona.square, square, closed) or square in grid.adjacent(persona.square, closed)


def _moves(run: Run, place: int, closed: set[Square]) -> dict[Square, int]:
    return run.floor.grid.moves(run.decker.at_utility(place).square, moves_left(run.decker, place), closed)


def _closed(run: Run, place: int) -> set[Square]:
    """A Mobile utility is stopped by whatever stops its persona, and it must never leave the decker's sight."""
    barriers = run.closed_to(run.decker)
    return barriers | {square for square in _moves(run, place, barriers) if not in_sight(run, run.decker, square)}


def flights(run: Run, place: int) -> dict[Square, int]:
    """Where the utility can go, and what each square costs."""
    return _moves(run, place, _closed(run, place))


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
