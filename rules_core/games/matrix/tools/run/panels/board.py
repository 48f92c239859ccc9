"""The node map, and the key that lists what stands in each node."""

from collections.abc import Callable, Collection, Mapping
from copy import copy
from functools import lru_cache

from rules_core import Board, Button, Cell, Panel, Square, Table, Token, listed

from ....rules.nodes.floor import Dataline, Floor
from ....rules.run import pens
from ....rules.run.play import movement
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.setup import drawing
from ....rules.run.state.scene import Run, Tap
from ..actions.taps import tap
from .tokens import initials, notes, scenery_tokens

# On a larger map, the arrow keys skip squares that hold no piece and cannot be tapped.
_EXPLORABLE = 150


def corners(line: Dataline) -> list[Square]:
    """A dataline's ends, its own square, and each square where it turns."""
    path = (line.start, *(line.way or (line.square,)), line.end)
    steps = zip(path, path[1:], path[2:], strict=False)
    inner = (here for last, here, onward in steps if here == line.square or (last.x != onward.x and last.y != onward.y))
    return [line.start, *inner, line.end]


@lru_cache(maxsize=2)
def _lines(floor: Floor) -> list[list[Square]]:
    return [corners(line) for line in floor.datalines.values()]


@lru_cache(maxsize=2)
def _bare_floor(floor: Floor) -> dict[Square, Cell]:
    cells = {
        at: Cell(*at, colour="" if isinstance(node, Unrated) else node.colour.id, region=str(node.id))
        for at, node in floor.nodes.items()
    }
    cells |= {at: Cell(*at, colour="grey", region=f"dataline {at}") for at in floor.datalines}
    # A blank square stretches the board to take in a dataline that runs round the outside.
    columns, rows = [at.x for at in cells] or [0], [at.y for at in cells] or [0]
    across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
    bends = (at for line in floor.datalines.values() for at in corners(line))
    cells |= {at: Cell(*at) for at in bends if at.x not in across or at.y not in down}
    return {at: cells[at] for at in sorted(cells, key=lambda square: (square.y, square.x))}


def _stubs(floor: Floor, exits: Collection[Square]) -> dict[Square, Square]:
    """A blank square beside each exit. It is chosen from the known map, so it does not say where the dataline runs."""
    taken = floor.inside.union(*(line.way for line in floor.datalines.values()))
    return {at: free[0] for at in exits if (free := [side for side in at.sides() if side not in taken])}


def _from_corner(board: Board, corner: Square) -> Board:
    def moved(square: tuple[int, int]) -> tuple[int, int]:
        return square[0] - corner.x, square[1] - corner.y

    cells, tokens = list(map(copy, board.cells)), list(map(copy, board.tokens))
    for cell in cells:
        (cell.x, cell.y), cell.via = moved((cell.x, cell.y)), cell.via and moved(cell.via)
    for token in tokens:
        token.squares = tuple(map(moved, token.squares))
    return Board(cells, title=board.title, lines=[list(map(moved, line)) for line in board.lines], tokens=tokens)


def _pieces(run: Run, tokens: Mapping[int, Token], *, drags: bool) -> list[Token]:
    """Whatever has crashed is drawn only where nothing else stands, and a frame that has stopped is gone."""
    gone = {each.id for each in run.personas if each.owner and each.out}
    drawn = [copy(tokens[each.id]) for each in run.everyone if each.square in run.floor and each.id not in gone]
    for token in drawn:
        # Part of a Barrier may lie in a node that the players do not know.
        token.squares = tuple(at for at in token.squares if at in run.floor.inside)
        token.drags = token.acting and drags
    standing = [*(token for token in drawn if not token.out), *scenery_tokens(run)]
    taken = {square for token in standing for square in token.squares}
    return standing + [token for token in drawn if token.out and taken.isdisjoint(token.squares)]


def _tags(run: Run, pieces: list[Token]) -> dict[Square, str]:
    """Each node's first two free squares give its name, and then its colour and rating, such as O-4."""
    taken, marks, tags = {at for token in pieces for at in token.squares}, initials(run.nodes, 3), dict[Square, str]()
    for node in run.nodes:
        code = [] if isinstance(node, Unrated) else [f"{node.colour.label[0]}-{node.rating}"]
        tags.update(zip(sorted(set(node.squares) - taken), [marks[node.id], *code], strict=False))
    return tags


def _tap_button(label: str, square: Square, _cost: int, on_offer: bool) -> Button:
    return Button(label, tap, {"x": square.x, "y": square.y}, disabled=not on_offer)


def node_map(
    run: Run,
    tokens: Mapping[int, Token],
    button: Callable[[str, Square, int, bool], Button] | None = _tap_button,
) -> Board:
    """The grid and what stands on it. With no `button`, it is only there to be looked at.

    The players' map counts from its own corner, since its place on the paper would show how much lies beyond it.
    """
    floor, corner, moving = _bare_floor(run.floor), Square(0, 0), run.pen.tool == Tap.MOVE
    exits = run.exits if isinstance(run, KnownRun) else ()
    if stubs := _stubs(run.floor, exits):
        floor = floor | {at: Cell(*at, "?", label="Unexplored") for at in stubs.values()}
    if isinstance(run, KnownRun):
        corner = Square(min(at.x for at in floor), min(at.y for at in floor))
    costs = movement.destinations(run) if button and moving else {}
    ways = movement.last_steps(run, costs) if costs else {}
    taps = set(costs if moving or not button else pens.tappable(run))

    pieces = _pieces(run, tokens, drags=bool(costs))
    occupied = {Square(*square) for token in pieces if not token.scenery for square in token.squares}
    marked = () if run.pen.tool in Tap.RESHAPING else run.pen.marks
    tags = _tags(run, pieces) | {at: "?" for at in exits if at not in stubs}

    def cell(square: Square, bare: Cell) -> Cell:
        cost = costs.get(square)
        facts = (
            f"Column {square.x - corner.x + 1}, row {square.y - corner.y + 1}",
            run.floor.whereabouts(square) if square in run.floor else "blank",
            "an exit" if square in exits else "",
            f"{cost} to move here" if cost else "",
            "marked" if square in marked else "",
        )
        label = ", ".join(filter(None, facts))
        return Cell(
            *square,
            bare.text or ("•" if square in taps and not moving else ""),
            label=label,
            colour=bare.colour,
            region=bare.region,
            tone="good" if square in marked else "plain",
            button=button(label, square, cost or 0, square in taps) if button else None,
            cost=cost,
            via=ways.get(square),
        )

    if run.pen.tool in (Tap.DRAW, Tap.SHIFT):
        floor = {square: Cell(*square) for square in drawing.paper(run)} | floor
    notable = floor.keys() if button and len(floor) <= _EXPLORABLE else {*occupied, *taps, *marked, *exits}
    notable -= set(stubs.values())
    floor = floor | {at: Cell(*at, text, colour=floor[at].colour, region=floor[at].region) for at, text in tags.items()}
    cells = [cell(square, bare) if square in notable else bare for square, bare in floor.items()]
    board = Board(cells, title=run.name, lines=[*_lines(run.floor), *stubs.items()], tokens=pieces)
    return _from_corner(board, corner) if any(corner) else board


def map_key(run: Run) -> Panel:
    """Each node, and whatever stands in it."""
    present: dict[int, list[str]] = {}
    for piece in run.everyone:
        described = f"{piece.name} ({remarks})" if (remarks := listed(notes(piece))) else piece.name
        present.setdefault(run.node_of(piece).id if piece.square in run.floor else 0, []).append(described)
    marks = initials(run.nodes, 3)
    rows = [(marks[it.id], f"{it.name}, {it.code}", "; ".join(present.get(it.id, ()))) for it in run.nodes]
    rows += [("", "Off the map", "; ".join(present[0]))] if 0 in present else []
    return Panel("Key to the map", Table(("Mark", "Node", "In it"), rows), folded=True)
