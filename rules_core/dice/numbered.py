"""Dice with numbers on them."""

from fractions import Fraction
from math import comb

from .odds import Odds
from .totals import total_weights


class Die:
    """A die numbered from 1. One that explodes is rolled again on its top face and added, without limit."""

    def __init__(self, sides: int, *, explodes: bool = False) -> None:
        if sides < 2:
            raise ValueError("A die has at least two sides.")
        self.sides, self.explodes = sides, explodes

    def at_least(self, target: int) -> Fraction:
        """The chance that one die reaches a target."""
        explosions, misses = divmod(max(target, 1) - 1, self.sides)
        if explosions and not self.explodes:
            return Fraction(0)
        return Fraction(self.sides - misses, self.sides ** (explosions + 1))

    def at_most(self, target: int) -> Fraction:
        """The chance that one die rolls at or under a target."""
        return 1 - self.at_least(target + 1)

    def successes(self, count: int, target: int) -> Odds[int]:
        """The odds of how many of `count` dice reach a target."""
        chance = self.at_least(target)
        hit, miss = chance.numerator, chance.denominator - chance.numerator
        return Odds({hits: comb(count, hits) * hit**hits * miss ** (count - hits) for hits in range(count + 1)})

    def total(self, count: int = 1) -> Odds[int]:
        """The odds of each sum of `count` dice."""
        if self.explodes:
            raise ValueError("An exploding die has no highest total. Ask for at_least or successes instead.")
        faces = [(number,) for number in range(1, self.sides + 1)]
        return Odds({total: weight for (total,), weight in total_weights([faces] * count, 1).items()})
