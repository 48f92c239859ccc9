"""Moving across the map, and who notices."""

from dataclasses import replace

from rules_core import RuleError

from .nodes import Square, reach_of
from .pieces import Ic, Persona, Piece
from .scene import Run
from .sight import reached


def movement_left(run: Run, piece: Piece) -> int:
    return max(piece.movement - run.moved, 0)


def destinations(run: Run) -> dict[Square, int]:
    """Where the acting piece can still go, and what each square costs."""
    piece = run.find(run.acting)
    if not piece or piece.out:
        return {}
    closed = run.closed_to(piece)
    costs = run.floor.distances(piece.square, movement_left(run, piece), closed)
    return {square: cost for square, cost in costs.items() if cost and square not in closed}


def placed(piece: Piece, square: Square) -> Piece:
    return replace(piece, square=square) if isinstance(piece, Persona) else replace(piece, squares=(square,))


def move(run: Run, square: Square) -> Run:
    """Take the shortest way. White IC on it gets a challenge, and a Sleaze ends when you leave its target behind."""
    cost = destinations(run).get(square)
    if cost is None:
        raise RuleError("That square is too far, or the way is blocked.")
    piece = run.piece(run.acting)
    if isinstance(piece, Persona):
        watchers = _watchers(run, piece, cost)
        met = [each.key for each in watchers if _passes(run, piece, square, cost, each, each.reach)]
        run = replace(run, challengers=tuple(dict.fromkeys((*run.challengers, *met))))
        kept = (each for each in piece.sleazes if not _leaves_behind(run, piece, square, cost, each.target))
        piece = replace(piece, sleazes=tuple(kept))
    return replace(run.with_pieces(placed(piece, square)), moved=run.moved + cost)


def _leaves_behind(run: Run, persona: Persona, goal: Square, cost: int, key: int) -> bool:
    target = run.find(key)
    if key in run.beside(replace(persona, square=goal)):
        return False
    return not target or key in run.beside(persona) or _passes(run, persona, goal, cost, target, reach_of(0))


def _watchers(run: Run, persona: Persona, steps: int) -> list[Ic]:
    """The white IC near enough to matter, so that a large system does not slow each move."""
    white = [each for each in run.ic if each.kind.white and each.acts and not persona.hidden_from(each.key)]
    away = run.floor.distances(persona.square, steps + max((each.reach for each in white), default=0))
    return [each for each in white if each.square in away and away[each.square] <= steps + each.reach]


def _passes(run: Run, persona: Persona, goal: Square, cost: int, other: Piece, limit: int) -> bool:
    """Whether every shortest way to the goal enters a square within the limit of another piece."""
    closed = run.closed_to(other)
    watched = {near for square in other.squares for near in reached(run.floor, square, limit, closed)}
    return goal in watched or goal not in run.floor.distances(persona.square, cost, watched | run.closed_to(persona))
