import pytest

from rules_core import Square
from rules_core.games.matrix.data import Shape
from rules_core.games.matrix.rules.nodes.area import outline
from rules_core.games.matrix.rules.nodes.floor import is_one_piece
from site_tests.support.drivers import Refused, Widget, calc

PRINTED_AREAS = {
    "blue": [1, 2, 3, 4, 5, 6, 7, 8],
    "green": [2, 4, 6, 8, 10, 12, 14, 16],
    "orange": [3, 6, 9, 12, 15, 18, 21, 24],
    "red": [4, 8, 12, 16, 20, 24, 28, 32],
}


@pytest.mark.parametrize(("colour", "areas"), PRINTED_AREAS.items())
def test_node_areas_match_the_printed_table(colour, areas):
    assert [calc("matrix.node_area", colour=colour, rating=rating)["squares"] for rating in range(1, 9)] == areas
    assert " ".join(map(str, [colour.title(), *areas])) in Widget("matrix.node_area_table").text


def test_the_area_formula_carries_on_past_the_table():
    assert calc("matrix.node_area", colour="red", rating=12)["squares"] == 48


@pytest.mark.parametrize("shape", Shape)
def test_a_drawn_node_has_its_whole_area_in_one_piece(shape):
    for area in range(1, 81):
        squares = outline(shape, area)
        assert len(set(squares)) == area
        assert is_one_piece(squares)


def test_twelve_squares_make_an_even_hexagon():
    rows = [sorted(square.x for square in outline(Shape.HEXAGON, 12) if square.y == y) for y in range(4)]
    assert rows == [[1, 2], [0, 1, 2, 3], [0, 1, 2, 3], [1, 2]]


def test_squares_that_touch_only_at_a_corner_are_not_one_node():
    assert not is_one_piece([Square(0, 0), Square(1, 1)])


@pytest.mark.parametrize(("points", "reach"), [(0, 1), (2, 3)])
def test_each_point_of_range_adds_a_square_of_reach(points, reach):
    assert calc("matrix.reach", range=points, across=reach) == {"in_reach": True, "reach": reach, "distance": reach}
    assert not calc("matrix.reach", range=points, across=reach + 1)["in_reach"]


@pytest.mark.parametrize(("diagonals", "in_reach"), [("adjacent", True), ("apart", False)])
def test_a_diagonal_costs_one_square_or_two(diagonals, in_reach):
    assert calc("matrix.reach", across=3, down=3, range=2, rulings={"diagonals": diagonals})["in_reach"] is in_reach


def test_the_core_books_sample_decker():
    figures = calc("matrix.decker_figures", computer=6, quickness=4, intelligence=6, response_increase=1)
    assert figures == {"hacking_pool": 13, "reaction": 7, "initiative_dice": 2, "movement": 6}


@pytest.mark.parametrize(
    ("rating", "squares", "effective", "load"), [(8, 3, 3, 4), (7, 1, 7, 3), (5, 2, 3, 2), (7, 3, 2, 3)]
)
def test_a_barrier_thins_as_it_spreads_and_halves_round_up(rating, squares, effective, load):
    assert calc("matrix.barrier", rating=rating, squares=squares) == {
        "effective": effective,
        "load": load,
        "movement": 0,
    }


def test_a_barrier_covers_no_more_squares_than_its_rating():
    with pytest.raises(Refused, match="more squares than its rating") as refusal:
        calc("matrix.barrier", rating=3, squares=4)
    assert refusal.value.field == "squares"


@pytest.mark.parametrize(("damage", "load"), [("light", 2), ("moderate", 5), ("serious", 7), ("deadly", 10)])
def test_killers_load_grows_with_its_damage(damage, load):
    assert calc("matrix.killer", rating=5, damage=damage) == {"load": load, "movement": 5}


def test_white_ic_notices_a_persona_on_one_success():
    assert calc("matrix.ic_challenge", rating=2, masking=5)["chance"] == "5/9"
    assert [calc("matrix.ic_challenge", successes=count)["noticed"] for count in (0, 1)] == [False, True]
