"""Moving across the map, and who notices."""

from dataclasses import replace

from rules_core import Square

from ...nodes.reach import reach_of
from ..state.personas import Persona
from ..state.pieces import Ic, Piece
from ..state.scene import Run
from .challenges import passes, quarry, with_challenges
from .exploring import nodes_crossed, remembering
from .mobility import with_scouts_in_sight


def movement_left(piece: Piece) -> int:
    return max(piece.movement - piece.moved, 0)


def destinations(run: Run) -> dict[Square, int]:
    """Where the acting piece can still go, and what each square costs."""
    piece = run.find(run.acting)
    if not piece or piece.out:
        return {}
    closed = run.closed_to(piece)
    costs = run.floor.grid.steps(piece.square, movement_left(piece), closed)
    return {square: cost for square, cost in costs.items() if cost and square not in closed}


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
    run = with_scouts_in_sight(
        run.with_members(placed(run.actor, square)).update(piece, moved=piece.moved + cost), piece
    )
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
