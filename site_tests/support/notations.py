"""Random dice notation, each with a tree that says what it means."""

from hypothesis import strategies as st


@st.composite
def _pools(draw, explode, most_dice):
    count, sides = draw(st.integers(1, most_dice)), draw(st.integers(3, 6))
    reroll, explodes = draw(st.sampled_from(["", "", "r1", "ro1"])), explode and draw(st.integers(0, 3)) > 0
    keep = draw(st.sampled_from(["", "kh1", "kl1", "dl1", "dh1"])) if count > 1 else ""
    target = draw(st.sampled_from([0, 0, 0, 2, 5, 8]))
    written = f"{count}d{sides}{reroll}{'!' * explodes}{keep}{f'>={target}' * bool(target)}"
    return written, (count, sides, reroll, explodes, keep, target)


def _joined(operator, one, other):
    written = f"{operator}({one[0]}, {other[0]})" if operator.isalpha() else f"({one[0]} {operator} {other[0]})"
    return written, (operator, one[1], other[1])


def notations(*, explode, most_dice=4, operators=("+", "-", "*", "max", "min"), leaves=4):
    pools = _pools(explode, most_dice)
    return st.recursive(
        pools | pools | st.integers(-3, 5).map(lambda number: (str(number), number)),
        lambda inner: st.builds(_joined, st.sampled_from(operators), inner, inner),
        max_leaves=leaves,
    )
