"""An exact distribution. Weights stay integers until a chance is asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Odds(Generic[T]):
    """Outcomes with whole-number weights."""

    def __init__(self, weights: Mapping[T, int]) -> None:
        self._weights = {outcome: weight for outcome, weight in weights.items() if weight}
        self._total = sum(self._weights.values())
        if not self._weights or min(self._weights.values()) < 0:
            raise ValueError("Odds need at least one outcome, and no negative weights.")

    def __getitem__(self, outcome: T) -> Fraction:
        """The chance of exactly this outcome."""
        return Fraction(self._weights.get(outcome, 0), self._total)

    def __iter__(self) -> Iterator[T]:
        """The outcomes that can happen."""
        return iter(self._weights)

    def chance(self, happens: Callable[[T], object]) -> Fraction:
        """The chance of an outcome that passes a test."""
        return Fraction(sum(weight for outcome, weight in self._weights.items() if happens(outcome)), self._total)

    def at_least(self: Odds[int], number: int) -> Fraction:
        return self.chance(lambda outcome: outcome >= number)

    def at_most(self: Odds[int], number: int) -> Fraction:
        return self.chance(lambda outcome: outcome <= number)

    def mean(self: Odds[int]) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self._weights.items()), self._total)

    def map(self, rule: Callable[[T], U]) -> Odds[U]:
        """The odds of what a rule makes of each outcome."""
        return gathered((rule(outcome), weight) for outcome, weight in self._weights.items())

    def against(self, other: Odds[U], rule: Callable[[T, U], V]) -> Odds[V]:
        """The odds of what a rule makes of this roll and an independent one: an opposed roll, or a sum."""
        return gathered(
            (rule(mine, theirs), my_weight * their_weight)
            for mine, my_weight in self._weights.items()
            for theirs, their_weight in other._weights.items()
        )


def gathered(weighted: Iterable[tuple[T, int]]) -> Odds[T]:
    weights: dict[T, int] = {}
    for outcome, weight in weighted:
        weights[outcome] = weights.get(outcome, 0) + weight
    return Odds(weights)
