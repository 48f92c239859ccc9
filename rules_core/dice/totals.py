"""The odds of every total of a handful of dice, where each face scores on one or more tallies."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod

Scores = tuple[int, ...]


def total_weights(dice: Sequence[Sequence[Scores]], tallies: int) -> dict[Scores, int]:
    """How many ways the dice can reach each combination of totals.

    All the weights are packed into one big integer, a fixed-width slot per combination, so adding a die is one
    shifted addition per face. In the browser that is several times quicker than convolving dictionaries.
    """
    lows = [[min(face[tally] for face in die) for tally in range(tallies)] for die in dice]
    ranges = [
        range(sum(low[tally] for low in lows), sum(max(face[tally] for face in die) for die in dice) + 1)
        for tally in range(tallies)
    ]
    strides = [prod(map(len, ranges[tally + 1 :])) for tally in range(tallies)]
    width = prod(map(len, dice)).bit_length() // 8 + 1

    packed = 1
    for die, low in zip(dice, lows, strict=True):
        slots = Counter(
            sum((score - least) * stride for score, least, stride in zip(face, low, strides, strict=True))
            for face in die
        )
        packed = sum((packed * ways) << (slot * width * 8) for slot, ways in slots.items())

    data = packed.to_bytes(prod(map(len, ranges)) * width, "little")
    return {
        totals: weight
        for slot, totals in enumerate(product(*ranges))
        if (weight := int.from_bytes(data[slot * width : (slot + 1) * width], "little"))
    }
