"""Adding nodes and pieces to a system, and taking them away."""

from dataclasses import asdict, replace

from rules_core import RuleError, Square, swapped

from ..data import Colour, Shape
from .deckers import Decker
from .floor import PAPER_HEIGHT, PAPER_WIDTH, Dataline, Node
from .nodes import area, outline
from .pieces import MAX_COUNT, Ic, IcDesign, jacked_in
from .scene import Run, Tap

# As many squares as fit across a phone.
NARROWEST_PAPER = 6


def paper(run: Run) -> list[Square]:
    """The squares to draw on: those in use, and room to grow."""
    width = max([NARROWEST_PAPER, *(square.x + 2 for square in run.floor.squares)])
    height = max([2, *(square.y + 3 for square in run.floor.squares)])
    return [Square(x, y) for y in range(min(height, PAPER_HEIGHT)) for x in range(min(width, PAPER_WIDTH))]


def with_node(run: Run, name: str, colour: Colour, rating: int, shape: Shape | None) -> Run:
    """Add a node in the first clear space, or with no squares and the pen ready if it has no shape."""
    run = run.join(Node(name, colour, rating, _clear_space(run, outline(shape, area(colour, rating))) if shape else ()))
    return run.with_pen() if shape else run.with_pen(Tap.DRAW, run.nodes[-1].id)


def _clear_space(run: Run, shape: tuple[Square, ...]) -> tuple[Square, ...]:
    near = {(s.x + across, s.y + down) for s in run.floor.squares for across in (-1, 0, 1) for down in (-1, 0, 1)}
    width, height = max(square.x for square in shape) + 1, max(square.y for square in shape) + 1
    in_use = max([NARROWEST_PAPER, width, *(square.x + 1 for square in run.floor.squares)])
    for paper_width in (in_use, PAPER_WIDTH):
        for top in range(PAPER_HEIGHT - height + 1):
            for left in range(paper_width - width + 1):
                if not any((square.x + left, square.y + top) in near for square in shape):
                    return tuple(square.shifted(left, top) for square in shape)
    raise RuleError("There is no room left on this map for a node that size.", "rating")


def _first_square(run: Run) -> Square:
    """Where a new piece waits until it is placed."""
    if not run.floor.squares:
        raise RuleError("Draw a node first.")
    return run.floor.squares[0]


def with_persona(run: Run, decker: Decker) -> Run:
    run = run.join(jacked_in(decker, _first_square(run)))
    return run.with_pen(Tap.PLACE, run.personas[-1].id)


def with_ic(run: Run, design: IcDesign) -> Run:
    taken = [each.number for each in run.ic if each.kind is design.kind]
    number = next(number for number in range(1, MAX_COUNT) if number not in taken)
    run = run.join(Ic(**asdict(design), squares=(_first_square(run),), number=number))
    return run.with_pen(Tap.PLACE, run.ic[-1].id)


def without_node(run: Run, node: Node) -> Run:
    """Its datalines go with it."""
    lines = tuple(line for line in run.datalines if line.start not in node.squares and line.end not in node.squares)
    return redrawn(run, swapped(run.nodes, node, None), lines)


def redrawn(run: Run, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> Run:
    left = {square for node in nodes for square in node.squares} | {line.square for line in datalines}
    for piece in run.everyone:
        if not left.issuperset(piece.squares):
            raise RuleError(f"{piece.name} is there. Move or remove it first.")
    clouds = tuple(cloud for cloud in run.clouds if cloud.square in left)
    return replace(run, nodes=nodes, datalines=datalines, clouds=clouds)
