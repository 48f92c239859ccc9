"""Measuring in squares: distance, reach, and the area and outline of a node."""

from itertools import product
from math import isqrt

from rules_core import Grid, Square

from ...data import Colour, Shape
from ...rulings import Diagonals


def distance(across: int, down: int) -> int:
    """Squares between two places on open floor."""
    return Grid(diagonals=Diagonals.ADJACENT.holds()).distance(Square(0, 0), Square(across, down))


def reach_of(range_points: int) -> int:
    """You can affect your own square and those adjacent, and one square further for each point of Range."""
    return 1 + range_points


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
        chosen = min((_hexagon(squares, side, x, y) for x in (0, 1) for y in (0, 1)), key=_flaws)
    left, top = min(x for x, _ in chosen), min(y for _, y in chosen)
    return tuple(Square(x - left, y - top) for x, y in chosen)


def _hexagon(squares: int, side: int, half_across: int, half_down: int) -> list[tuple[int, int]]:
    """The squares nearest the middle of a flat-topped hexagon. The middle can lie half a square off the grid."""

    def ring(point: tuple[int, int]) -> tuple[int, ...]:
        across, down = abs(2 * point[0] + half_across), abs(2 * point[1] + half_down)
        return max(3 * across + 2 * down, 4 * down), across + down, down, point[1]

    span = range(-side, side + 1)
    return sorted(product(span, span), key=ring)[:squares]


def _flaws(points: list[tuple[int, int]]) -> tuple[bool, int]:
    """Whether a would-be hexagon is a plain rectangle, and how many of its squares lack a mirror image."""
    columns, rows = {x for x, _ in points}, {y for _, y in points}
    across, down = min(columns) + max(columns), min(rows) + max(rows)
    mirrored = {(across - x, y) for x, y in points} | {(x, down - y) for x, y in points}
    return len(points) == len(columns) * len(rows), len(mirrored.difference(points))
