"""Squares, the area of a node, and reach."""

from math import isqrt
from typing import NamedTuple

from ..data import Colour, Shape
from ..rulings import Diagonals


class Square(NamedTuple):
    x: int
    y: int

    def shifted(self, across: int, down: int) -> "Square":
        return Square(self.x + across, self.y + down)

    def sides(self) -> list["Square"]:
        """The four squares that share an edge with this one."""
        return [self.shifted(0, -1), self.shifted(-1, 0), self.shifted(1, 0), self.shifted(0, 1)]

    def corners(self) -> list["Square"]:
        return [self.shifted(across, down) for down in (-1, 1) for across in (-1, 1)]


def area(colour: Colour, rating: int) -> int:
    """A node has 1, 2, 3 or 4 squares for each point of System Rating, by its colour."""
    return colour.area_factor * rating


def outline(shape: Shape, squares: int) -> tuple[Square, ...]:
    """That many squares, joined by their edges, as near to the shape as the grid allows. The corner is 0, 0."""
    side = isqrt(squares - 1) + 1
    if shape is Shape.SQUARE:
        return tuple(Square(index % side, index // side) for index in range(squares))
    if shape is Shape.SCULPTED_L:
        thickness = max(side // 2, 1)
        arms = [(x, y) for x in range(squares) for y in range(squares) if min(x, y) < thickness]
        chosen = sorted(arms, key=lambda point: (max(point), min(point), point))[:squares]
    else:
        paper = [(x, y) for x in range(-side, side + 1) for y in range(-side, side + 1)]
        chosen = sorted(paper, key=_hexagon_ring)[:squares]
    left, top = min(x for x, _ in chosen), min(y for _, y in chosen)
    return tuple(Square(x - left, y - top) for x, y in chosen)


def _hexagon_ring(point: tuple[int, int]) -> tuple[int, int, int, int]:
    """Orders squares outwards from the middle of a flat-topped hexagon, opposite squares together."""
    across, down = abs(point[0]), abs(point[1])
    return max(3 * across + 2 * down, 4 * down), across + down, down, point[0] * point[1]


def distance(across: int, down: int) -> int:
    """Squares between two places on open floor."""
    if Diagonals.current() is Diagonals.ADJACENT:
        return max(abs(across), abs(down))
    return abs(across) + abs(down)


def reach_of(range_points: int) -> int:
    """You can affect your own square and those adjacent, and one square further for each point of Range."""
    return 1 + range_points


def in_reach(across: int, down: int, range_points: int) -> bool:
    return distance(across, down) <= reach_of(range_points)
