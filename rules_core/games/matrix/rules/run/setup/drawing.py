"""Adding nodes and pieces to a system, and taking them away."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from rules_core import RuleError, Square, swapped

from ....data import NodeKind, Shape
from ...deckers import Decker
from ...nodes.area import outline
from ...nodes.floor import PAPER_HEIGHT, PAPER_WIDTH, Dataline, Node, on_paper
from ...nodes.routing import apart, laid, shortest
from ..state.personas import Persona, jacked_in
from ..state.pieces import MAX_COUNT, Ic, IcDesign
from ..state.scene import Run, Tap

# As many squares as fit across a phone.
NARROWEST_PAPER = 6


def paper(run: Run) -> list[Square]:
    """The squares to draw on: those in use, and room to grow."""
    width = max([NARROWEST_PAPER, *(square.x + 2 for square in run.floor.squares)])
    height = max([2, *(square.y + 3 for square in run.floor.squares)])
    return [Square(x, y) for y in range(min(height, PAPER_HEIGHT)) for x in range(min(width, PAPER_WIDTH))]


def with_node(run: Run, node: Node, shape: Shape | None, neighbour: Node | None = None) -> Run:
    """Add a node in a clear space, joined to its neighbour. With no shape, the pen is ready to draw it."""
    if not shape:
        run = run.join(node)
        return run.with_pen(Tap.DRAW, run.nodes[-1].id)
    node = run.enrolled(replace(node, squares=_clear_space(run, outline(shape, node.area), neighbour)))
    run = redrawn(run.with_pen(), (*run.nodes, node), run.datalines)
    if not neighbour:
        return run
    return replace(run, datalines=(*run.datalines, shortest(neighbour, node, run.nodes, run.datalines)))


def _surroundings(squares: Iterable[Square]) -> set[tuple[int, int]]:
    return {(x + across, y + down) for x, y in squares for across in (-1, 0, 1) for down in (-1, 0, 1)}


def _corners(shape: Sequence[Square], wanted: Iterable[Square], near: set[tuple[int, int]]) -> list[Square]:
    """The places for a shape's top left corner that keep it on the paper and clear of its neighbours."""
    wide, tall = _far_corner(shape)
    on_it = (each for each in wanted if on_paper(each.shifted(wide, tall)))
    return [each for each in on_it if not any((x + each.x, y + each.y) in near for x, y in shape)]


def _far_corner(squares: Sequence[Square]) -> Square:
    return Square(max((x for x, _ in squares), default=0), max((y for _, y in squares), default=0))


def _near_corner(squares: Sequence[Square]) -> Square:
    return Square(min(x for x, _ in squares), min(y for _, y in squares))


def _clear_space(run: Run, shape: tuple[Square, ...], neighbour: Node | None) -> tuple[Square, ...]:
    """The map stays as compact as it can, a little taller than it is wide, with the node close to its neighbour."""
    near, (wide, tall), whole = _surroundings(run.floor.nodes), _far_corner(shape), _far_corner(list(run.floor.nodes))
    past = [Square(0, 0), *(_far_corner(node.squares).shifted(2, 2) for node in run.nodes if node.squares)]
    if wide >= NARROWEST_PAPER:
        # Large nodes keep to a lattice, which wastes the least paper.
        past = [Square(step * (wide + 2), step * (tall + 2)) for step in range(PAPER_HEIGHT // (tall + 2) + 1)]
    in_line = sorted({Square(one.x, other.y) for one in past for other in past})
    anywhere = (Square(x, y) for y in range(PAPER_HEIGHT) for x in range(PAPER_WIDTH))
    if not (corners := _corners(shape, in_line, near) or _corners(shape, anywhere, near)):
        raise RuleError("There is no room left on this map for a node that size.", "rating")

    def sprawl(corner: Square) -> tuple[int, int, int]:
        width, height = max(whole.x, corner.x + wide, NARROWEST_PAPER - 1), max(whole.y, corner.y + tall)
        away = apart(corner, _near_corner(neighbour.squares)) if neighbour else 0
        return max(5 * width, 4 * height) + 2 * away, corner.y, corner.x

    best = min(corners, key=sprawl)
    return tuple(square.shifted(*best) for square in shape)


def new_corners(run: Run, node: Node) -> list[Square]:
    """Where a node's top left corner can go. A blank square is kept between nodes, for datalines."""
    if not node.squares:
        return []
    corner = _near_corner(node.squares)
    near = _surroundings(square for square, owner in run.floor.nodes.items() if owner.id != node.id)
    shape = [square.shifted(-corner.x, -corner.y) for square in node.squares]
    return [each for each in _corners(shape, paper(run), near) if each != corner]


def shifted(run: Run, node: Node, corner: Square) -> Run:
    """Whatever is in the node goes with it, and its datalines find new ways from the same squares."""
    old = _near_corner(node.squares)
    moves = {square: square.shifted(corner.x - old.x, corner.y - old.y) for square in node.squares}
    nodes = swapped(run.nodes, node, replace(node, squares=tuple(moves.values())))
    return redrawn(run.with_pen(), nodes, run.datalines, moves)


def _first_square(run: Run) -> Square:
    """Where a new piece waits until it is placed."""
    if not run.floor.squares:
        raise RuleError("Draw a node first.")
    return run.floor.squares[0]


def with_persona(run: Run, decker: Decker, *, rival: bool = False) -> Run:
    run = run.join(replace(jacked_in(decker, _first_square(run)), rival=rival, unplaced=True, late=True))
    return run.with_pen(Tap.PLACE, run.personas[-1].id)


def with_player(run: Run, decker: Decker) -> Run:
    """A decker whom a player brings starts in the first SAN, clear of its datalines and IC if there is room."""
    way_in = next((node.squares for node in run.nodes if node.kind is NodeKind.SAN and node.squares), None)
    taken = {end for line in run.datalines for end in (line.start, line.end)}
    taken |= {square for each in run.ic for square in each.squares}
    square = min(way_in or run.floor.homes[_first_square(run)].squares, key=taken.__contains__)
    return run.join(replace(jacked_in(decker, square), late=True))


def with_ic(run: Run, design: IcDesign, square: Square | None = None) -> Run:
    """With no square, the pen is ready to place it."""
    taken = [each.number for each in run.ic if (each.title or each.kind) == (design.title or design.kind)]
    number = next(number for number in range(1, MAX_COUNT) if number not in taken)
    run = run.join(Ic(**asdict(design), squares=(square or _first_square(run),), number=number, unplaced=not square))
    return run if square else run.with_pen(Tap.PLACE, run.ic[-1].id)


def without_node(run: Run, node: Node) -> Run:
    """Its datalines go with it."""
    lines = tuple(line for line in run.datalines if line.start not in node.squares and line.end not in node.squares)
    return redrawn(run, swapped(run.nodes, node, None), lines)


def _relaid(nodes: tuple[Node, ...], datalines: tuple[Dataline, ...], moves: Mapping[Square, Square]) -> list[Dataline]:
    """Each dataline whose end has moved, or that now runs through a node, finds a new way."""
    floor = {square for node in nodes for square in node.squares}
    sound = {
        line: line
        for line in datalines
        if line.start not in moves and line.end not in moves and floor.isdisjoint((*line.way, line.square))
    }
    for line in datalines:
        if line not in sound:
            start, end = moves.get(line.start, line.start), moves.get(line.end, line.end)
            sound[line] = laid(start, end, nodes, list(sound.values()))
    return [sound[line] for line in datalines]


def redrawn(
    run: Run, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...], moves: Mapping[Square, Square] | None = None
) -> Run:
    """The run on a changed map. `moves` says where any squares have gone."""
    lines = _relaid(nodes, datalines, moves or {})
    stayed = {square: square for node in nodes for square in node.squares if square in run.floor.nodes}
    to = stayed | {old.square: new.square for old, new in zip(datalines, lines, strict=True)} | dict(moves or {})
    for piece in run.everyone:
        if not all(square in to for square in piece.squares):
            raise RuleError(f"{piece.name} is there. Move or remove it first.")

    def carried(persona: Persona) -> Persona:
        scouts = tuple(replace(each, square=to[each.square]) for each in persona.scouts if each.square in to)
        return replace(persona, square=to[persona.square], scouts=scouts)

    return replace(
        run,
        nodes=nodes,
        datalines=tuple(lines),
        personas=tuple(map(carried, run.personas)),
        ic=tuple(replace(each, squares=tuple(to[square] for square in each.squares)) for each in run.ic),
        clouds=tuple(replace(cloud, square=to[cloud.square]) for cloud in run.clouds if cloud.square in to),
    )
