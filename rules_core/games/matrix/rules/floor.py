"""Nodes and datalines on one sheet of grid paper, and the ways across them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, RuleError

from ..data import MAX_RATING, Colour
from .nodes import Square, area, diagonals_adjacent

PAPER_WIDTH, PAPER_HEIGHT = 30, 60
LONGEST_NAME = 30
_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_SIDES_AND_CORNERS = (*_SIDES, (-1, -1), (1, -1), (-1, 1), (1, 1))

# A node's squares by their coordinates. Searches look up plain pairs, which are far quicker to make than a Square.
Room = dict[tuple[int, int], Square]


@dataclass(frozen=True)
class Node:
    key: int
    name: Annotated[str, Field("Name", min=1, max=LONGEST_NAME)] = "Node"
    colour: Annotated[Colour, Field("Colour")] = Colour.GREEN
    rating: Annotated[int, Field("System Rating", min=1, max=MAX_RATING)] = 4
    squares: tuple[Square, ...] = ()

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
    """However long it looks, a dataline is one square, which is adjacent only to its two ends."""

    start: Square
    end: Square
    square: Square

    def beyond(self, end: Square) -> Square:
        return self.start if end == self.end else self.end


def on_paper(square: Square) -> bool:
    return 0 <= square.x < PAPER_WIDTH and 0 <= square.y < PAPER_HEIGHT


def is_one_piece(squares: Collection[Square]) -> bool:
    """Whether squares are all joined by their edges."""
    unreached = set(squares)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        joined = unreached.intersection(frontier.pop().sides())
        unreached -= joined
        frontier += joined
    return not unreached


def corner_open(room: Room, x: int, y: int, across: int, down: int, blocked: Collection[Square]) -> bool:
    """Nothing slips diagonally between two squares that are both wall or Barrier."""
    one, other = room.get((x + across, y)), room.get((x, y + down))
    return bool((one and one not in blocked) or (other and other not in blocked))


class Floor:
    """Every square that something can stand on."""

    def __init__(self, nodes: tuple[Node, ...], datalines: tuple[Dataline, ...]) -> None:
        self.nodes = {square: node for node in nodes for square in node.squares}
        self.datalines = {line.square: line for line in datalines}
        self.squares = [*self.nodes, *self.datalines]
        self.rooms: dict[int, Room] = {node.key: {square: square for square in node.squares} for node in nodes}
        self.links: dict[Square, list[Square]] = {}
        for line in datalines:
            for end in (line.start, line.end):
                if end not in self.nodes:
                    raise RuleError("A dataline must end in a node.")
                self.links.setdefault(end, []).append(line.square)
                self.links.setdefault(line.square, []).append(end)
        if len(set(self.squares)) != sum(len(node.squares) for node in nodes) + len(datalines):
            raise RuleError("Two parts of the map share a square.")
        if not all(map(on_paper, self.squares)):
            raise RuleError(f"A map is at most {PAPER_WIDTH} squares wide and {PAPER_HEIGHT} tall.")

    def __contains__(self, square: Square) -> bool:
        return square in self.nodes or square in self.datalines

    def node_for(self, square: Square) -> Node:
        """The node that tests are made against. In a dataline, that is the larger of the two it joins."""
        if line := self.datalines.get(square):
            return max(self.nodes[line.start], self.nodes[line.end], key=lambda node: node.area)
        return self.nodes[square]

    def adjacent(self, square: Square, blocked: Collection[Square] = ()) -> list[Square]:
        """One step away, within the node's walls or along a dataline."""
        found = list(self.links.get(square, ()))
        if node := self.nodes.get(square):
            room, (x, y) = self.rooms[node.key], square
            for across, down in _SIDES_AND_CORNERS if diagonals_adjacent() else _SIDES:
                near = room.get((x + across, y + down))
                if near and (not (across and down) or corner_open(room, x, y, across, down, blocked)):
                    found.append(near)
        return found

    def distances(self, start: Square, limit: int, blocked: Collection[Square] = ()) -> dict[Square, int]:
        """The steps to each square within the limit. A blocked square can be touched, but not passed."""
        found, frontier = {start: 0}, [start]
        for steps in range(1, limit + 1):
            fresh = {near: steps for here in frontier for near in self.adjacent(here, blocked) if near not in found}
            found |= fresh
            frontier = [square for square in fresh if square not in blocked]
        return found
