"""Nodes and datalines on one sheet of grid paper, and the ways across them."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated

from rules_core import VISIBLE, Field, Grid, Member, RuleError, Square

from ...data import MAX_RATING, Colour, NodeKind
from ...rulings import Diagonals
from .area import area

PAPER_WIDTH, PAPER_HEIGHT = 30, 60
LONGEST_NAME = 30


@dataclass(frozen=True)
class File:
    name: Annotated[str, Field("Name", min=1, max=LONGEST_NAME)] = "Paydata"
    size: Annotated[int, Field("Size in Mp", min=1, max=9_999)] = 50
    contents: Annotated[str, Field("Contents")] = ""
    found: Annotated[bool, Field("Already found")] = False
    found_by_rival: bool = False


@dataclass(frozen=True)
class Node(Member):
    name: Annotated[str, Field("Name", min=1, max=LONGEST_NAME)] = "Node"
    colour: Annotated[Colour, Field("Colour")] = Colour.GREEN
    rating: Annotated[int, Field("System Rating", min=1, max=MAX_RATING)] = 4
    squares: Annotated[tuple[Square, ...], VISIBLE] = ()
    kind: Annotated[NodeKind, Field("Type"), VISIBLE] = NodeKind.SPU
    files: Annotated[tuple[File, ...], Field("Files", count=(0, 10))] = ()

    @property
    def code(self) -> str:
        return f"{self.colour}-{self.rating}"

    @property
    def area(self) -> int:
        return area(self.colour, self.rating)

    def edge(self) -> list[Square]:
        """The squares where a dataline can end."""
        inside = set(self.squares)
        return [square for square in self.squares if not inside.issuperset(square.sides())]


@dataclass(frozen=True)
class Dataline:
    """However long it looks, a dataline is one square, which is adjacent only to its two ends.

    `way` holds the blank squares that it is drawn through, its own among them.
    """

    start: Square
    end: Square
    square: Square
    way: tuple[Square, ...] = ()


def on_paper(square: Square) -> bool:
    return 0 <= square.x < PAPER_WIDTH and 0 <= square.y < PAPER_HEIGHT


def is_one_piece(squares: Collection[Square], touching: Callable[[Square], list[Square]] = Square.sides) -> bool:
    """Whether squares are all joined, by their edges unless they can touch in other ways."""
    unreached = set(squares)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        joined = unreached.intersection(touching(frontier.pop()))
        unreached -= joined
        frontier += joined
    return not unreached


class Floor:
    """Every square that something can stand on."""

    def __init__(self, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> None:
        self.plan = nodes, datalines
        self.nodes = {square: node for node in nodes for square in node.squares}
        self.datalines = {line.square: line for line in datalines}
        self.squares = [*self.nodes, *self.datalines]
        self.inside = frozenset(self.squares)
        self._rooms = [*(node.squares for node in nodes), *((line.square,) for line in datalines)]
        self._links = [(end, line.square) for line in datalines for end in (line.start, line.end)]
        self._grids: dict[bool, Grid] = {}
        if any(end not in self.nodes for end, _ in self._links):
            raise RuleError("A dataline must end in a node.")
        if len(self.inside) != sum(len(node.squares) for node in nodes) + len(datalines):
            raise RuleError("Two parts of the map share a square.")
        if not all(map(on_paper, self.squares)):
            raise RuleError(f"A map is at most {PAPER_WIDTH} squares wide and {PAPER_HEIGHT} tall.")
        # The node that tests are made against. In a dataline, that is the larger of the two it joins.
        self.homes = self.nodes | {
            at: max(self.nodes[line.start], self.nodes[line.end], key=lambda node: node.area)
            for at, line in self.datalines.items()
        }

    def __contains__(self, square: Square) -> bool:
        return square in self.inside

    def dataline_name(self, line: Dataline) -> str:
        return f"dataline from {self.nodes[line.start].name} to {self.nodes[line.end].name}"

    def whereabouts(self, square: Square) -> str:
        line = self.datalines.get(square)
        return f"in the {self.dataline_name(line)}" if line else f"in {self.nodes[square].name}"

    @property
    def grid(self) -> Grid:
        """Each node is walled, and a dataline is a room of one square with a door at each end."""
        if (diagonals := Diagonals.ADJACENT.holds()) not in self._grids:
            self._grids[diagonals] = Grid(*self._rooms, diagonals=diagonals, links=self._links)
        return self._grids[diagonals]


_recent: deque[Floor] = deque(maxlen=4)


def floor_of(nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> Floor:
    """Every step of every action makes a new run, but few change its map. Comparing maps is quicker than hashing."""
    for floor in _recent:
        if floor.plan == (nodes, datalines):
            floor.plan = nodes, datalines
            return floor
    _recent.appendleft(Floor(nodes, datalines))
    return _recent[0]
