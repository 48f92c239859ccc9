"""What a persona sees of the system. The original does not say, so all of this is ours."""

from collections.abc import Iterable

from rules_core import Square

from ...nodes.floor import Dataline, Floor
from ..state.personas import Persona, Piece
from ..state.scene import Run


def _ends(floor: Floor, lines: Iterable[Dataline]) -> set[int]:
    return {floor.nodes[end].id for line in lines for end in (line.start, line.end)}


def nodes_at(floor: Floor, square: Square) -> set[int]:
    """The id of the square's node. A dataline belongs to both of those that it joins."""
    return {floor.nodes[square].id} if square in floor.nodes else _ends(floor, [floor.datalines[square]])


def nodes_in_view(floor: Floor, piece: Piece) -> set[int]:
    """You see the whole of your own node. From the end of a dataline, you also see the node at its other end."""
    if piece.unplaced:
        return set()
    lines = (line for line in floor.datalines.values() if piece.square in (line.start, line.end))
    return nodes_at(floor, piece.square) | _ends(floor, lines)


def nodes_crossed(run: Run, piece: Piece, goal: Square, cost: int) -> set[int]:
    """The nodes whose datalines lie on the way to a square."""
    if nodes_at(run.floor, goal) == nodes_at(run.floor, piece.square):
        return set()
    out, back = (run.floor.grid.steps(end, cost, run.closed_to(piece)) for end in (piece.square, goal))
    lines = run.floor.datalines.items()
    return _ends(run.floor, (line for at, line in lines if at in out and at in back and out[at] + back[at] <= cost))


def remembering(run: Run, piece: Piece, crossed: Iterable[int] = ()) -> Run:
    """Before a persona leaves its square, it notes what it sees from there. A frame's decker does that for it."""
    keeper = run.find(piece.owner or piece.id) if isinstance(piece, Persona) else None
    if not isinstance(keeper, Persona):
        return run
    new = nodes_in_view(run.floor, piece).union(crossed).difference(keeper.explored)
    return run.update(keeper, explored=(*keeper.explored, *sorted(new))) if new else run
