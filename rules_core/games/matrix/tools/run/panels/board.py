"""The node map, the letters that stand for things on it, and the key that explains them."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import lru_cache

from rules_core import Block, Board, Button, Cell, Note, Panel, Square, Table, Tone, listed, signed

from ....data import IcKind
from ....rules.ic import barrier_load, killer_load
from ....rules.nodes.floor import Dataline, Floor, Node
from ....rules.run import pens
from ....rules.run.play import movement
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.setup import drawing
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from ....rules.utilities.effects import combined_smoke
from ..actions.taps import tap, whereabouts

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
    cells = list(map(copy, board.cells))
    for cell in cells:
        cell.x, cell.y = cell.x - corner.x, cell.y - corner.y
    return Board(
        cells, title=board.title, lines=[[(x - corner.x, y - corner.y) for x, y in line] for line in board.lines]
    )


def _tap_button(label: str, square: Square, _cost: int, on_offer: bool) -> Button:
    return Button(label, tap, {"x": square.x, "y": square.y}, disabled=not on_offer)


def node_map(run: Run, button: Callable[[str, Square, int, bool], Button | None] = _tap_button) -> list[Block | None]:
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
    return [_from_corner(board, corner) if any(corner) else board, Note(" ".join(key), tone="muted") if key else None]


def _initials(named: Sequence[Node | Persona], letters: int) -> dict[int, str]:
    """The start of each name. Those that start alike are numbered."""
    alike: dict[str, list[int]] = {}
    for each in named:
        alike.setdefault(each.name[:letters], []).append(each.id)
    return {
        id: f"{start[:2]}{number}" if len(ids) > 1 else start
        for start, ids in alike.items()
        for number, id in enumerate(ids, 1)
    }


def map_marks(run: Run) -> dict[int, str]:
    ic = {
        each.id: (each.title[:2] or each.kind.mark) + (str(each.number) if each.number > 1 else "") for each in run.ic
    }
    deckers = _initials([each for each in run.personas if not each.owner], 2)
    frames = {each.id: f"+{deckers.get(each.owner, '')[:2]}" for each in run.personas if each.owner}
    return _initials(run.nodes, 3) | deckers | frames | ic


def _ic_notes(ic: Ic) -> str:
    notes = ["crashed"] if ic.out else ["misled"] if ic.misled else []
    notes += [ic.kind.label] if ic.title else []
    if isinstance(ic, Unrated):
        return f"{ic.name} ({listed([*notes, 'rating ?'])})"
    notes += [f"rating {ic.current_rating} on alert"] if ic.alerted and ic.kind is not IcKind.BARRIER else []
    if ic.kind is IcKind.BARRIER:
        notes += [f"rating {ic.current_rating} as spread", f"Load {barrier_load(ic.rating)}"]
    elif ic.kind is IcKind.KILLER:
        notes.append(f"Load {killer_load(ic.rating, ic.damage)}")
    return f"{ic.name} ({listed(notes)})" if notes else ic.name


def map_key(run: Run) -> Panel:
    """Each node, and beneath it whatever stands there."""
    marks = map_marks(run)
    by_node = {node.id: [(marks[node.id], f"{node.name}, {node.code}")] for node in run.nodes}
    elsewhere: list[tuple[str, str]] = []
    for piece in run.everyone:
        described = _ic_notes(piece) if isinstance(piece, Ic) else piece.name + (" (out)" if piece.out else "")
        if piece.square in run.floor:
            by_node[run.node_of(piece).id].append((marks[piece.id], described))
        else:
            elsewhere.append(("Off the map", described))
    rows = [row for node in by_node.values() for row in node] + elsewhere
    return Panel("Key to the map", Table(("Mark", "Stands for"), rows), folded=True)
