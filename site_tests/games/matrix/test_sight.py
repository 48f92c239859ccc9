from fractions import Fraction
from itertools import product

import pytest

from rules_core import Grid, Square
from rules_core.games.matrix.rules.nodes.floor import Dataline, Floor, Node
from rules_core.games.matrix.rulings import Diagonals


def marked(rows, letters):
    return tuple(Square(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each in letters)


def away(rows, limit=9):
    """How far T is from P in a node of dots and Barrier squares (B), or None if it is out of reach."""
    floor = Floor((Node(squares=marked(rows, ".PTB")),), ())
    return floor.grid.reach(*marked(rows, "P"), limit, marked(rows, "B")).get(*marked(rows, "T"))


@pytest.mark.parametrize(
    ("rows", "distance"),
    [
        (["P..T"], 3),
        (["P..", "..T"], 2),
        (["...", "PBT", "..."], None),
        (["P T", "..."], None),
        (["P  ", ".  ", "..T"], None),
        (["PB", ".T"], 1),
        (["PB", "BT"], None),
        (["PB", " T"], None),
    ],
)
def test_walls_and_barriers_block_reach_even_where_you_could_walk_round(rows, distance):
    assert away(rows) == distance


def test_a_target_in_plain_sight_can_still_be_too_far():
    assert (away(["P..T"], 2), away(["P..T"], 3)) == (None, 3)
    with Diagonals.APART.applied():
        assert (away(["P..", "..T"], 2), away(["P..", "..T"], 3)) == (None, 3)


def test_a_line_is_blocked_by_exactly_the_squares_that_it_cuts_through():
    room = {square: square for square in marked(["....."] * 5, ".")}
    for start, end in product([Square(0, 0), Square(3, 1), Square(4, 4)], room):
        shares = [Fraction(2 * step + 1, 96) for step in range(48)]
        cut = {
            Square(round(start.x + share * (end.x - start.x)), round(start.y + share * (end.y - start.y)))
            for share in shares
        }
        blockers = {square for square in room if not Grid(room).clear_line(start, end, {square})}
        assert blockers == cut - {start, end}


def two_nodes():
    """A row of two squares, a dataline, and a column of three."""
    nodes = (Node(squares=(Square(0, 0), Square(1, 0))), Node(squares=tuple(Square(3, y) for y in range(3))))
    return Floor(nodes, (Dataline(Square(1, 0), Square(3, 0), Square(2, 0)),))


def test_reach_follows_a_dataline_which_counts_as_one_square():
    assert two_nodes().grid.reach(Square(0, 0), 4) == {(0, 0): 0, (1, 0): 1, (2, 0): 2, (3, 0): 3, (3, 1): 4}
    assert two_nodes().grid.reach(Square(2, 0), 1) == {(2, 0): 0, (1, 0): 1, (3, 0): 1}


@pytest.mark.parametrize("barrier", [1, 2, 3])
def test_a_barrier_on_a_dataline_can_be_hit_but_shelters_what_is_behind_it(barrier):
    assert set(two_nodes().grid.reach(Square(0, 0), 9, {Square(barrier, 0)})) == {(x, 0) for x in range(barrier + 1)}
