"""Drawing a system, and what each pen does with a tap on the map."""

from dataclasses import asdict, replace

from rules_core import RuleError

from ..data import Colour, IcKind, Shape
from .deckers import Decker
from .floor import PAPER_HEIGHT, PAPER_WIDTH, Dataline, Node, is_one_piece, on_paper
from .launching import squares_aimed
from .nodes import Square, area, outline
from .pieces import MAX_COUNT, Ic, IcDesign, Loaded, Persona, jacked_in
from .scene import Pen, Run
from .turns import destinations, placed

# As many squares as fit across a phone.
NARROWEST_PAPER = 6


def paper(run: Run) -> list[Square]:
    """The squares to draw on: those in use, and room to grow."""
    width = max([NARROWEST_PAPER, *(square.x + 2 for square in run.floor.squares)])
    height = max([2, *(square.y + 3 for square in run.floor.squares)])
    return [Square(x, y) for y in range(min(height, PAPER_HEIGHT)) for x in range(min(width, PAPER_WIDTH))]


def _fresh_key(run: Run) -> int:
    return max(run.keys, default=0) + 1


def find_node(run: Run, key: int) -> Node | None:
    return next((node for node in run.nodes if node.key == key), None)


def with_node(run: Run, name: str, colour: Colour, rating: int, shape: Shape | None) -> Run:
    """Add a node in the first clear space, or with no squares and the pen ready if it has no shape."""
    squares = _clear_space(run, outline(shape, area(colour, rating))) if shape else ()
    node = Node(_fresh_key(run), name, colour, rating, squares)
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


def _doorway(run: Run, key: int) -> Square:
    if not (node := find_node(run, key)) or not node.squares:
        raise RuleError("Draw a node first.", "node")
    return node.squares[0]


def with_persona(run: Run, decker: Decker, node: int) -> Run:
    """One sheet can jack in twice, so a name that is taken gains a number."""
    names = (decker.name, *(f"{decker.name[:36].rstrip()} {number}" for number in range(2, MAX_COUNT)))
    name = next(name for name in names if all(each.name != name for each in run.personas))
    persona = jacked_in(replace(decker, name=name), _fresh_key(run), _doorway(run, node))
    return replace(run, personas=(*run.personas, persona)).with_pen(Pen.PLACE, persona.key)


def with_ic(run: Run, design: IcDesign, node: int) -> Run:
    taken = [each.number for each in run.ic if each.kind is design.kind]
    number = next(number for number in range(1, MAX_COUNT) if number not in taken)
    ic = Ic(**asdict(design), key=_fresh_key(run), squares=(_doorway(run, node),), number=number)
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
    return _redrawn(run.with_pen(), nodes, tuple(line for line in run.datalines if {line.start, line.end} <= left))


def without_dataline(run: Run, place: int) -> Run:
    return _redrawn(run.with_pen(), run.nodes, run.datalines[:place] + run.datalines[place + 1 :])


def _redrawn(run: Run, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> Run:
    left = {square for node in nodes for square in node.squares} | {line.square for line in datalines}
    for piece in run.pieces:
        if not left.issuperset(piece.squares):
            raise RuleError(f"{piece.name} is there. Move or remove it first.")
    clouds = tuple(cloud for cloud in run.clouds if cloud.square in left)
    return replace(run, nodes=nodes, datalines=datalines, clouds=clouds)


def aimed_utility(run: Run) -> Loaded | None:
    """The utility that the pen is aiming, unless it has been overruled into one that needs no aim."""
    decker = run.find(run.acting)
    if run.pen is not Pen.AIM or not isinstance(decker, Persona) or run.subject not in range(len(decker.utilities)):
        return None
    utility = decker.utilities[run.subject]
    return (
        utility
        if utility.current_rating and not decker.out and squares_aimed(utility) >= max(len(run.marks), 1)
        else None
    )


def tappable(run: Run) -> list[Square]:
    """The squares that the pen can be used on."""
    piece = run.find(run.subject)
    if run.pen is Pen.MOVE:
        return list(destinations(run))
    if run.pen is Pen.DRAW and (node := find_node(run, run.subject)):
        beside = [side for square in node.squares for side in square.sides()] or paper(run)
        return [*node.squares, *(square for square in beside if on_paper(square) and square not in run.floor)]
    if run.pen is Pen.JOIN:
        started = [run.floor.node_for(mark) for mark in run.marks]
        return [square for node in run.nodes if node not in started for square in node.edge()]
    if run.pen is Pen.PLACE and piece:
        return run.floor.squares
    if run.pen is Pen.SPREAD and isinstance(piece, Ic) and piece.kind is IcKind.BARRIER:
        return list(run.node_of(piece).squares)
    if utility := aimed_utility(run):
        if not run.marks or squares_aimed(utility) == 1:
            return list(run.around(run.decker, utility.reach))
        room = len(run.marks) < squares_aimed(utility)
        return [*run.marks, *(near for mark in run.marks if room for near in run.floor.adjacent(mark))]
    return []


def _toggled(squares: tuple[Square, ...], square: Square) -> tuple[Square, ...]:
    return tuple(each for each in squares if each != square) if square in squares else (*squares, square)


def drawn(run: Run, square: Square) -> Run:
    """Add a square to the node, up to its area, or rub one out."""
    before = next(node for node in run.nodes if node.key == run.subject)
    node = replace(before, squares=_toggled(before.squares, square))
    if square in node.squares and len(node.squares) > node.area:
        raise RuleError(f"{node.code} has an area of {node.area}. Rub out a square before you add another.")
    if not is_one_piece(node.squares):
        raise RuleError("That would cut the node in two.")
    ends = {end for line in run.datalines for end in (line.start, line.end) if end in before.squares}
    if not ends.issubset(node.edge()):
        raise RuleError("A dataline must end at the node's edge. Remove the dataline first.")
    return _redrawn(run, tuple(node if each is before else each for each in run.nodes), run.datalines)


def joined(run: Run, square: Square) -> Run:
    """The first tap marks one end. The second lays the dataline, with its own square as near the middle as can be."""
    if not run.marks:
        return replace(run, marks=(square,))
    start = run.marks[0]
    middle = min(
        (each for each in paper(run) if each not in run.floor),
        key=lambda each: sum((each.x - end.x) ** 2 + (each.y - end.y) ** 2 for end in (start, square)),
        default=None,
    )
    if not middle:
        raise RuleError("There is no room left on this map for a dataline.")
    return replace(run.with_pen(), datalines=(*run.datalines, Dataline(start, square, middle)))


def put(run: Run, square: Square) -> Run:
    """Set a piece down anywhere. A Barrier goes on to be spread."""
    piece = placed(run.piece(run.subject), square)
    spreads = isinstance(piece, Ic) and piece.kind is IcKind.BARRIER and square in run.floor.nodes
    return run.with_pieces(piece).with_pen(*((Pen.SPREAD, piece.key) if spreads else (Pen.MOVE, 0)))


def spread(run: Run, square: Square) -> Run:
    barrier = run.countermeasure(run.subject)
    if not (squares := _toggled(barrier.squares, square)):
        raise RuleError("A Barrier covers at least one square.")
    return run.with_pieces(replace(barrier, squares=squares))


def aimed(run: Run, square: Square) -> Run:
    """Mark a square. Tapping a marked one takes it back, with any marked after it."""
    if square in run.marks:
        return replace(run, marks=run.marks[: run.marks.index(square)])
    single = squares_aimed(run.decker.utilities[run.subject]) == 1
    return replace(run, marks=(square,) if single else (*run.marks, square))
