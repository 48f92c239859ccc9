"""The node map."""

from collections.abc import Callable, Collection
from functools import lru_cache

from rules_core import (
    Block,
    Board,
    Button,
    Cell,
    Note,
    Square,
    Tone,
    signed,
)

from ....rules.nodes.floor import Dataline, Floor
from ....rules.run import pens
from ....rules.run.play import movement
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.setup import drawing
from ....rules.run.state.pieces import Ic, Piece
from ....rules.run.state.scene import Run, Tap
from ....rules.utilities.smoke import combined_smoke
from ..actions.taps import tap, whereabouts
from .key import map_marks

# On a larger map, the arrow keys skip empty squares that cannot be tapped.
_EXPLORABLE = 150


def _text(tokens: list[str], smoke: int, tag: str, on_offer: bool) -> str:
    if tokens:
        return tokens[0] + ("+" if len(tokens) > 1 else "≈" if smoke else "")
    return f"≈{smoke}" if smoke else tag or ("•" if on_offer else "")


def _corners(line: Dataline) -> list[Square]:
    """A dataline's ends, its own square, and each square where it turns."""
    path = (line.start, *(line.way or (line.square,)), line.end)
    steps = zip(path, path[1:], path[2:], strict=False)
    inner = (here for last, here, onward in steps if here == line.square or (last.x != onward.x and last.y != onward.y))
    return [line.start, *inner, line.end]


@lru_cache(maxsize=2)
def _lines(floor: Floor) -> list[list[Square]]:
    return [_corners(line) for line in floor.datalines.values()]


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
    bends = (at for line in floor.datalines.values() for at in _corners(line))
    cells |= {at: Cell(*at) for at in bends if at.x not in across or at.y not in down}
    return {at: cells[at] for at in sorted(cells, key=lambda square: (square.y, square.x))}


def _stubs(floor: Floor, exits: Collection[Square]) -> dict[Square, Square]:
    """A blank square beside each exit. It is chosen from the known map, so it does not say where the dataline runs."""
    taken = floor.inside.union(*(line.way for line in floor.datalines.values()))
    return {at: free[0] for at in exits if (free := [side for side in at.sides() if side not in taken])}


def _from_corner(board: Board, corner: Square) -> Board:
    def moved(cell: Cell) -> Cell:
        x, y = cell.x - corner.x, cell.y - corner.y
        return Cell(
            x,
            y,
            cell.text,
            label=cell.label,
            colour=cell.colour,
            region=cell.region,
            tone=cell.tone,
            button=cell.button,
        )

    lines = [[(x - corner.x, y - corner.y) for x, y in line] for line in board.lines]
    return Board(map(moved, board.cells), title=board.title, lines=lines)


def _tap_button(label: str, square: Square, _cost: int, on_offer: bool) -> Button:
    return Button(label, tap, {"x": square.x, "y": square.y}, disabled=not on_offer)


def node_map(run: Run, button: Callable[[str, Square, int, bool], Button | None] = _tap_button) -> list[Block]:
    """The grid, with where the acting piece can move and what it can reach, and a key to its marks.

    The players' map counts from its own corner, since its place on the paper would show how much lies beyond it.
    """
    actor = run.find(run.acting) if run.pen.tool == Tap.MOVE else None
    floor, corner = _bare_floor(run.floor), Square(0, 0)
    exits = run.exits if isinstance(run, KnownRun) else ()
    guided = actor if actor and not actor.out else None
    if stubs := _stubs(run.floor, exits):
        floor = floor | {at: Cell(*at, "?", label="Unexplored") for at in stubs.values()}
    if isinstance(run, KnownRun):
        corner = Square(min(at.x for at in floor), min(at.y for at in floor))
        guided = guided if run.acting in run.ours else None
    costs = movement.destinations(run) if guided else {}
    reached = run.reached(guided, guided.reach) if guided else {}
    taps = set(costs if run.pen.tool == Tap.MOVE else pens.tappable(run))
    standing: dict[Square, list[Piece]] = {}
    for piece in sorted(run.everyone, key=lambda piece: piece is not actor):
        for square in () if piece.out else piece.squares:
            standing.setdefault(square, []).append(piece)

    marks = map_marks(run)
    clouds: dict[Square, list[int]] = {}
    for cloud in run.clouds:
        clouds.setdefault(cloud.square, []).append(cloud.penalty)
    scouts = {
        it.square: each.loadout[it.place].name
        for each in run.personas
        for it in each.scouts
        if it.square != each.square and not each.out
    }
    marked = () if run.pen.tool in Tap.RESHAPING else run.pen.marks
    busy = {*standing, *clouds, *scouts}
    tags = {min(free): marks[node.id] for node in run.nodes if (free := set(node.squares) - busy)}
    tags |= {at: "?" for at in exits if at not in stubs}

    def tone(square: Square, pieces: list[Piece]) -> Tone:
        if square in marked or (actor and square == actor.square):
            return "good"
        if square in reached:
            return "bad" if any(isinstance(each, Ic) != isinstance(actor, Ic) for each in pieces) else "warn"
        return "plain"

    def cell(square: Square, bare: Cell) -> Cell:
        pieces, cost = standing.get(square, []), costs.get(square)
        smoke = combined_smoke(clouds[square]) if square in clouds else 0
        facts = (
            f"Column {square.x - corner.x + 1}, row {square.y - corner.y + 1}",
            whereabouts(run, square) if square in run.floor else "blank",
            *(each.name for each in pieces),
            scouts.get(square, ""),
            "an exit" if square in exits else "",
            f"Smoke {signed(smoke)}" if smoke else "",
            f"{cost} to move here" if cost else "",
            "in reach" if square in reached else "marked" if square in marked else "",
        )
        label = ", ".join(filter(None, facts))
        tokens = [marks[each.id] for each in pieces] + ([f"»{scouts[square][:2]}"] if square in scouts else [])
        text = _text(tokens, smoke, tags.get(square, ""), square in taps)
        press = button(label, square, cost or 0, square in taps)
        return Cell(
            *square, text, label=label, colour=bare.colour, region=bare.region, tone=tone(square, pieces), button=press
        )

    if run.pen.tool in (Tap.DRAW, Tap.SHIFT):
        floor = {square: Cell(*square) for square in drawing.paper(run)} | floor
    notable = floor.keys() if len(floor) <= _EXPLORABLE else {*busy, *tags, *taps, *reached, *marked, *exits}
    notable -= set(stubs.values())
    key = ["Dots: where you can move.", "Dashes: in reach.", "Ring: a foe in reach."] if guided else []
    key += ["≈: Smoke."] if run.clouds else []
    key += ["»: a Mobile utility."] if scouts else []
    key += ["?: an exit. Stand on the square that it leaves from to see beyond."] if stubs else []
    board = Board(
        (cell(square, bare) if square in notable else bare for square, bare in floor.items()),
        title=run.name,
        lines=[*_lines(run.floor), *stubs.items()],
    )
    return [
        _from_corner(board, corner) if any(corner) else board,
        *([Note(" ".join(key), tone="muted")] if key else []),
    ]
