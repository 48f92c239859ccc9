"""Adding nodes and pieces to a system, and taking them away."""

from dataclasses import asdict, replace
from itertools import chain, count

from rules_core import RuleError

from ..data import Colour, Shape
from .deckers import Decker
from .floor import LONGEST_NAME, PAPER_HEIGHT, PAPER_WIDTH, Dataline, Node
from .nodes import Square, area, outline
from .pieces import MAX_COUNT, Ic, IcDesign, jacked_in
from .scene import Pen, Run

# As many squares as fit across a phone.
NARROWEST_PAPER = 6


def paper(run: Run) -> list[Square]:
    """The squares to draw on: those in use, and room to grow."""
    width = max([NARROWEST_PAPER, *(square.x + 2 for square in run.floor.squares)])
    height = max([2, *(square.y + 3 for square in run.floor.squares)])
    return [Square(x, y) for y in range(min(height, PAPER_HEIGHT)) for x in range(min(width, PAPER_WIDTH))]


def _fresh_key(run: Run) -> int:
    return max(run.keys, default=0) + 1


def _fresh_name(name: str, taken: list[str]) -> str:
    """A name that is taken gains a number, and a long one gives up its end to make room."""
    numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def find_node(run: Run, key: int) -> Node | None:
    return next((node for node in run.nodes if node.key == key), None)


def with_node(run: Run, name: str, colour: Colour, rating: int, shape: Shape | None) -> Run:
    """Add a node in the first clear space, or with no squares and the pen ready if it has no shape."""
    squares = _clear_space(run, outline(shape, area(colour, rating))) if shape else ()
    node = Node(_fresh_key(run), _fresh_name(name, [each.name for each in run.nodes]), colour, rating, squares)
    run = replace(run, nodes=(*run.nodes, node))
    return run.with_pen() if shape else run.with_pen(Pen.DRAW, node.key)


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
    name = _fresh_name(decker.name, [each.name for each in run.personas])
    persona = jacked_in(replace(decker, name=name), _fresh_key(run), _first_square(run))
    return replace(run, personas=(*run.personas, persona)).with_pen(Pen.PLACE, persona.key)


def with_ic(run: Run, design: IcDesign) -> Run:
    taken = [each.number for each in run.ic if each.kind is design.kind]
    number = next(number for number in range(1, MAX_COUNT) if number not in taken)
    ic = Ic(**asdict(design), key=_fresh_key(run), squares=(_first_square(run),), number=number)
    return replace(run, ic=(*run.ic, ic)).with_pen(Pen.PLACE, ic.key)


def without_piece(run: Run, key: int) -> Run:
    personas = (
        replace(each, sleazes=tuple(sleaze for sleaze in each.sleazes if sleaze.target != key))
        for each in run.personas
        if each.key != key
    )
    return replace(
        run.with_pen(),
        personas=tuple(personas),
        ic=tuple(each for each in run.ic if each.key != key),
        acting=None if run.acting == key else run.acting,
        challengers=tuple(each for each in run.challengers if each != key),
    )


def without_node(run: Run, key: int) -> Run:
    """Its datalines go with it."""
    nodes = tuple(node for node in run.nodes if node.key != key)
    left = {square for node in nodes for square in node.squares}
    return redrawn(run.with_pen(), nodes, tuple(line for line in run.datalines if {line.start, line.end} <= left))


def without_dataline(run: Run, place: int) -> Run:
    return redrawn(run.with_pen(), run.nodes, run.datalines[:place] + run.datalines[place + 1 :])


def redrawn(run: Run, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> Run:
    left = {square for node in nodes for square in node.squares} | {line.square for line in datalines}
    for piece in run.pieces:
        if not left.issuperset(piece.squares):
            raise RuleError(f"{piece.name} is there. Move or remove it first.")
    clouds = tuple(cloud for cloud in run.clouds if cloud.square in left)
    return replace(run, nodes=nodes, datalines=datalines, clouds=clouds)
