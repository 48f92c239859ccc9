"""Distance and reach."""

from rules_core import Grid, Square

from ...rulings import Diagonals


def diagonals_adjacent() -> bool:
    return Diagonals.current() is Diagonals.ADJACENT


def distance(across: int, down: int) -> int:
    """Squares between two places on open floor."""
    return Grid(diagonals=diagonals_adjacent()).distance(Square(0, 0), Square(across, down))


def reach_of(range_points: int) -> int:
    """You can affect your own square and those adjacent, and one square further for each point of Range."""
    return 1 + range_points
