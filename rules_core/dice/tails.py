"""Exact sums over the endless totals of exploding dice.

Far enough out, such a roll's chances are built from geometric series: every `step` totals they fall by some `ratio`.
Multiplying a sequence by 1 − ratio·z^step cancels one of those series. Once all are cancelled, only a few terms are
left, so the endless sum is a weighted sum of its first terms.
"""

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from .weights import Work

Falls = Counter[tuple[int, Fraction]]


class Tail(NamedTuple):
    """From the total `start` on, a roll's chances follow `falls`, which counts each pair of a step and a ratio."""

    start: int
    falls: Falls


def crossed(one: Falls, other: Falls) -> Falls:
    """How the product of two sequences falls."""
    falls: Falls = Counter()
    for (my_step, my_ratio), my_count in one.items():
        for (their_step, their_ratio), their_count in other.items():
            step = lcm(my_step, their_step)
            falls[step, my_ratio ** (step // my_step) * their_ratio ** (step // their_step)] += (
                my_count + their_count - 1
            )
    return falls


def series_weights(lead: int, falls: Falls, work: Work) -> tuple[list[int], int]:
    """Weights for the first terms of a sequence, and a divisor, that give the sum of all its terms.

    The sequence must follow `falls` after its first `lead` terms.
    """
    order = sum(step * count for (step, _), count in falls.items())
    bits = sum(ratio.denominator.bit_length() * count for (_, ratio), count in falls.items())
    work.spend((order + lead) * (falls.total() + 1) * 3, bits)
    factor = [1] + [0] * order
    for step, ratio in falls.elements():
        shifted = [0] * step + factor[:-step]
        factor = [a * ratio.denominator - b * ratio.numerator for a, b in zip(factor, shifted, strict=True)]
    divisor, weights, running = sum(factor), [], 0
    for coefficient in factor[:-1]:
        weights.append(running := running + coefficient)
    return [divisor] * max(lead, 0) + weights[::-1], divisor
