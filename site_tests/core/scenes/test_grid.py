from rules_core import Grid, Square


def test_a_square_is_named_by_its_column_and_row():
    assert [Square(x, y).name for x, y in ((0, 0), (3, 3), (25, 9), (26, 0), (52, 1))] == [
        "A1",
        "D4",
        "Z10",
        "AA1",
        "BA2",
    ]


def test_a_piece_goes_round_a_blocked_square_and_cannot_stop_on_it():
    hall = Grid([Square(x, y) for x in range(3) for y in range(2)], diagonals=False)
    moves = hall.moves(Square(0, 0), 3, blocked={Square(1, 0)})
    assert {square.name: cost for square, cost in moves.items()} == {"A2": 1, "B2": 2, "C2": 3}
