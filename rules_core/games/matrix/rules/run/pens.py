"""What each pen does with a tap on the map."""

from dataclasses import replace

from rules_core import RuleError, Square, counted, swapped

from ...data import IcKind
from ..nodes.floor import Node, is_one_piece, on_paper
from ..nodes.routing import laid
from .play.exploring import remembering
from .play.launching import squares_aimed
from .play.movement import destinations, flights, placed, travels, with_scouts_in_sight
from .setup.drawing import new_corners, paper, redrawn, shifted
from .state.personas import Persona, Piece
from .state.pieces import Ic
from .state.scene import Run, Tap
from .state.utilities import Loaded


def subject_node(run: Run) -> Node | None:
    return next((node for node in run.nodes if node.id == run.pen.subject), None)


def _in_hand(run: Run, tool: str) -> Loaded | None:
    decker = run.find(run.acting)
    able = run.pen.tool == tool and isinstance(decker, Persona) and not decker.out
    return run.decker.loadout.get(run.pen.subject) if able else None


def aimed_utility(run: Run) -> Loaded | None:
    """The utility that the pen is aiming, unless it has been overruled into one that needs no aim."""
    utility, marked = _in_hand(run, Tap.AIM), max(len(run.pen.marks), 1)
    return utility if utility and utility.current_rating and squares_aimed(utility) >= marked else None


def sent_utility(run: Run) -> Loaded | None:
    """The Mobile utility that the pen is moving, unless it has been overruled into one that cannot move."""
    utility = _in_hand(run, Tap.SEND)
    return utility if utility and run.pen.subject in run.decker.usable and travels(utility) else None


def taken_up(run: Run, tool: str, subject: int) -> Run:
    """The pen remembers the squares of whatever it is about to reshape."""
    things: list[Node | Piece] = [*run.nodes, *run.everyone] if tool in Tap.RESHAPING else []
    return run.with_pen(tool, subject, *(square for each in things if each.id == subject for square in each.squares))


def put_down(run: Run) -> Run:
    """A new piece that was never placed stays where it has been waiting."""
    piece = run.find(run.pen.subject) if run.pen.tool == Tap.PLACE else None
    return (run.update(piece, unplaced=False) if piece and piece.unplaced else run).with_pen()


def cancelled(run: Run) -> Run:
    """Whatever was being reshaped has its old squares back."""
    node, piece, before, after = subject_node(run), run.find(run.pen.subject), run.pen.marks, run.with_pen()
    if run.pen.tool == Tap.DRAW and node:
        return redrawn(after, swapped(run.nodes, node, replace(node, squares=before)), run.datalines)
    return after.update(piece, squares=before) if run.pen.tool == Tap.SPREAD and piece else after


def tappable(run: Run) -> list[Square]:
    """The squares that the pen can be used on."""
    piece = run.find(run.pen.subject)
    if run.pen.tool == Tap.MOVE:
        return list(destinations(run))
    if run.pen.tool == Tap.DRAW and (node := subject_node(run)):
        beside = [side for square in node.squares for side in square.sides()] or paper(run)
        return [*node.squares, *(square for square in beside if on_paper(square) and square not in run.floor)]
    if run.pen.tool == Tap.JOIN:
        started = [run.floor.homes[mark] for mark in run.pen.marks]
        return [square for node in run.nodes if node not in started for square in node.edge()]
    if run.pen.tool == Tap.PLACE and piece:
        return run.floor.squares
    if run.pen.tool == Tap.SPREAD and isinstance(piece, Ic) and piece.kind is IcKind.BARRIER:
        touching = (near for square in piece.squares for near in run.floor.grid.adjacent(square))
        return [*piece.squares, *(near for near in touching if near in run.floor.nodes)]
    if run.pen.tool == Tap.SHIFT and (node := subject_node(run)):
        return new_corners(run, node)
    if sent_utility(run):
        return list(flights(run, run.pen.subject))
    if utility := aimed_utility(run):
        if not run.pen.marks or squares_aimed(utility) == 1:
            return list(run.reached(run.decker.at_utility(run.pen.subject), utility.reach))
        closed, full = run.closed_to(run.decker), len(run.pen.marks) == squares_aimed(utility)
        edges = [] if full else [mark for mark in run.pen.marks if mark not in closed]
        return [*run.pen.marks, *(near for mark in edges for near in run.floor.grid.adjacent(mark, closed))]
    return []


def _toggled(squares: tuple[Square, ...], square: Square) -> tuple[Square, ...]:
    return tuple(each for each in squares if each != square) if square in squares else (*squares, square)


def drawn(run: Run, square: Square) -> Run:
    """Add a square to the node, up to its area, or rub one out."""
    before = next(node for node in run.nodes if node.id == run.pen.subject)
    node = replace(before, squares=_toggled(before.squares, square))
    if square in node.squares and len(node.squares) > node.area:
        raise RuleError(f"{node.code} has an area of {node.area}. Rub out a square before you add another.")
    if not is_one_piece(node.squares):
        raise RuleError("That would cut the node in two.")
    ends = {end for line in run.datalines for end in (line.start, line.end) if end in before.squares}
    if not ends.issubset(node.edge()):
        raise RuleError("A dataline must end at the node's edge. Remove the dataline first.")
    news = "Drew a square." if square in node.squares else "Rubbed out a square."
    return redrawn(run, swapped(run.nodes, before, node), run.datalines).told(news)


def joined(run: Run, square: Square) -> Run:
    """The first tap marks one end. The second lays the dataline."""
    if not run.pen.marks:
        return run.marking(square).told("Now tap the other end.")
    line = laid(run.pen.marks[0], square, run.nodes, run.datalines)
    return replace(run.with_pen(), datalines=(*run.datalines, line)).told(f"Added a {run.floor.dataline_name(line)}.")


def put(run: Run, square: Square) -> Run:
    """Set a piece down anywhere. A Barrier goes on to be spread."""
    before = run.who(run.pen.subject)
    after = remembering(run, before).told(f"Placed {before.name} {run.floor.whereabouts(square)}.")
    after = with_scouts_in_sight(after.with_members(placed(after.who(before.id), square)), before)
    spreads = isinstance(before, Ic) and before.kind is IcKind.BARRIER and square in run.floor.nodes
    return after.with_pen(Tap.SPREAD, before.id, *run.pen.marks) if spreads else after.with_pen()


def spread(run: Run, square: Square) -> Run:
    """A Barrier's squares must touch."""
    barrier, touching = next(each for each in run.ic if each.id == run.pen.subject), run.floor.grid.adjacent
    if not (squares := _toggled(barrier.squares, square)):
        raise RuleError("A Barrier covers at least one square.")
    if is_one_piece(barrier.squares, touching) and not is_one_piece(squares, touching):
        raise RuleError("That would cut the Barrier in two.")
    after, covered = replace(barrier, squares=squares), counted(len(squares), "square")
    return run.with_members(after).told(f"{after.name} covers {covered} at rating {after.current_rating}.")


def node_moved(run: Run, square: Square) -> Run:
    node = next(each for each in run.nodes if each.id == run.pen.subject)
    return shifted(run, node, square).told(f"Moved {node.name}.")


def aimed(run: Run, square: Square) -> Run:
    """Mark a square. Tapping a marked one takes it back, with any marked after it."""
    kept = () if squares_aimed(run.decker.loadout[run.pen.subject]) == 1 else run.pen.marks
    marks = run.pen.marks[: run.pen.marks.index(square)] if square in run.pen.marks else (*kept, square)
    return run.marking(*marks).told(f"{counted(len(marks), 'square')} marked.")


EDITS = {Tap.DRAW: drawn, Tap.JOIN: joined, Tap.PLACE: put, Tap.SPREAD: spread, Tap.SHIFT: node_moved, Tap.AIM: aimed}
