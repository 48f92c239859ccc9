"""Dice with numbers on them, alone and in pools."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, inf
from typing import TypeVar

from ..api.errors import RuleError
from ..api.language import tr
from .expressions import Expression, Shown
from .faces import Faces
from .odds import Odds, gathered
from .tails import Tail
from .weights import Weights, Work, kept_sum, summed

T = TypeVar("T", bound=Hashable)


class Die(Expression):
    """A die numbered from 1, or one with any numbers as its faces. `4 @ die` is a pool of four.

    One that explodes is rolled again on its top face and added, without limit.
    """

    def __init__(self, sides: int | Iterable[int], *, explodes: bool = False) -> None:
        self.faces: Sequence[int] = range(1, sides + 1) if isinstance(sides, int) else tuple(sides)
        if not self.faces:
            raise RuleError(tr("A die has at least one side."))
        if not isinstance(sides, int) and not all(isinstance(face, int) for face in self.faces):
            raise TypeError("A Die's faces are whole numbers. For other faces, use a SymbolDie.")
        self.sides, self.explodes = len(self.faces), explodes
        self._rerolled: frozenset[int] = frozenset()
        self._rerolled_once: frozenset[int] = frozenset()
        self._settle()

    def _settle(self) -> None:
        plain = isinstance(self.faces, range) and not self._rerolled
        left = (1, self.sides) if plain else [face for face in self.faces if face not in self._rerolled]
        if not left:
            raise RuleError(tr("A die that rerolls every face would never stop."))
        self._low, self._top = min(left), max(left)
        if self.explodes and self._rerolled and self._top != max(self.faces):
            raise RuleError(tr("A die cannot both explode on its top face and reroll it."))
        if self.explodes and (self._top == self._low or self._top < 1):
            raise RuleError(tr("To explode, a die needs a top face above zero, and another face to stop on."))
        self._high = inf if self.explodes else self._top

    def __rmatmul__(self, count: int) -> Pool:
        return Pool(self, count)

    def explode(self) -> Die:
        die = copy(self)
        die.explodes = True
        die._settle()
        return die

    def reroll(self, *faces: int, once: bool = False) -> Die:
        """A die that is thrown again for as long as it shows one of these faces, or just `once`."""
        for face in faces:
            if face not in self.faces:
                raise RuleError(tr("This die has no {face} to reroll.", face=face))
        die = copy(self)
        if once:
            die._rerolled_once |= set(faces)
        else:
            die._rerolled |= set(faces)
        die._settle()
        return die

    def at_least(self, target: int) -> Fraction:
        """The chance that one die reaches a target."""
        if not isinstance(self.faces, range) or self._rerolled or self._rerolled_once:
            return super().at_least(target)
        explosions, misses = divmod(max(target, 1) - 1, self.sides)
        if explosions and not self.explodes:
            return Fraction(0)
        Work().spend(explosions * self.sides.bit_length() * 10)
        return Fraction(self.sides - misses, self.sides ** (explosions + 1))

    def successes(self, count: int, target: int) -> Odds[int]:
        """The odds of how many of `count` dice reach a target."""
        return Odds(_hits(count, self.at_least(target)))

    def total(self, count: int = 1) -> Odds[int]:
        """The odds of each sum of `count` dice."""
        if self.explodes:
            raise ValueError("An exploding die has no highest total. Ask for at_least or successes instead.")
        return Odds(summed(self._one_throw(), max(count, 0), self._top * count, Work()))

    def _one_throw(self) -> Weights:
        """Rerolls are settled here, but not explosions."""
        ways = Counter(face for face in self.faces if face not in self._rerolled)
        if not self._rerolled_once:
            return ways
        again, every = sum(ways[face] for face in self._rerolled_once), ways.total()
        return {face: each * (again + (face not in self._rerolled_once) * every) for face, each in ways.items()}

    def _between(self, low: int, high: int, work: Work) -> Weights:
        work.spend(self.sides)
        ways = self._one_throw()
        if not self.explodes:
            return ways
        every, onward = sum(ways.values()), ways.pop(self._top)
        throws = max(-((self._low - high) // self._top), 1)
        work.spend(throws * len(ways) * 3, throws * every.bit_length())
        totals: Weights = {high: onward**throws}
        for explosions in range(throws):
            share = onward**explosions * every ** (throws - 1 - explosions)
            for face, each in ways.items():
                total = min(explosions * self._top + face, high)
                totals[total] = totals.get(total, 0) + share * each
        return totals

    def _endless_tail(self) -> Tail:
        ways = self._one_throw()
        return Tail(self._top + 1, Counter({(self._top, Fraction(ways[self._top], sum(ways.values()))): 1}))

    def _throw(self, below: Callable[[int], int]) -> int:
        """`below` picks a whole number under its limit."""

        def settled() -> int:
            while (face := self.faces[below(self.sides)]) in self._rerolled:
                pass
            return face

        total = 0
        while True:
            face = settled()
            total += (face := settled() if face in self._rerolled_once else face)
            if not (self.explodes and face == self._top):
                return total

    def _leaves(self) -> Iterator[Expression]:
        yield Pool(self, 1)

    def _total(self, shown: Shown) -> int:
        return next(shown)[0]

    def _plan(self) -> object:
        return Pool(self, 1)._plan()


def _hits(count: int, chance: Fraction) -> Weights:
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    return {hits: comb(count, hits) * hit**hits * miss ** (count - hits) for hits in range(count + 1)}


class Pool(Expression):
    """Like dice, thrown together. Its total is the sum of those kept, or how many of them reach a target."""

    def __init__(self, die: Die, count: int, ranks: range | None = None, target: int | None = None) -> None:
        if count < 0:
            raise RuleError(tr("A pool cannot have fewer than no dice."))
        self._die, self._count, self._target = die, count, target
        # Which dice are kept, counting from the lowest.
        self._ranks = range(count) if ranks is None else ranks
        kept = len(self._ranks)
        self._low, self._high = (die._low * kept, die._high * kept) if target is None and kept else (0, kept)

    def keep_highest(self, count: int = 1) -> Pool:
        return self._keeping(self._ranks[max(len(self._ranks) - count, 0) :], count)

    def keep_lowest(self, count: int = 1) -> Pool:
        return self._keeping(self._ranks[:count], count)

    def drop_highest(self, count: int = 1) -> Pool:
        return self._keeping(self._ranks[: max(len(self._ranks) - count, 0)], count)

    def drop_lowest(self, count: int = 1) -> Pool:
        return self._keeping(self._ranks[count:], count)

    def _keeping(self, ranks: range, count: int) -> Pool:
        if count < 0:
            raise RuleError(tr("A pool cannot keep or drop fewer than no dice."))
        return Pool(self._die, self._count, ranks, self._target)

    def explode(self) -> Pool:
        return Pool(self._die.explode(), self._count, self._ranks, self._target)

    def reroll(self, *faces: int, once: bool = False) -> Pool:
        return Pool(self._die.reroll(*faces, once=once), self._count, self._ranks, self._target)

    def count(self, at_least: int) -> Pool:
        """A pool whose total is how many of its kept dice reach a target."""
        return Pool(self._die, self._count, self._ranks, at_least)

    def read(self, rule: Callable[[Faces], T]) -> Odds[T]:
        """The odds of what a rule makes of the kept dice, all seen together."""
        if self._die.explodes:
            raise RuleError(tr("Exploding dice can fall in endless ways, so their pool cannot be read whole."))
        work = Work()
        ways = self._die._between(self._die._low, self._die._top, work)
        work.spend(comb(len(ways) + self._count - 1, self._count) * (10 + self._count))
        orders, kept = factorial(self._count), slice(self._ranks.start, self._ranks.stop)

        def outcomes() -> Iterator[tuple[T, int]]:
            for faces in combinations_with_replacement(sorted(ways), self._count):
                weight, run, last = orders, 0, None
                for face in faces:
                    run, last = run + 1 if face == last else 1, face
                    weight = weight * ways[face] // run
                yield rule(Faces(faces[kept])), weight

        return gathered(outcomes())

    def _between(self, low: int, high: int, work: Work) -> Weights:
        die, kept = self._die, len(self._ranks)
        if not kept:
            return {0: 1}
        if self._target is not None:
            chance = die.at_least(self._target)
            bits = self._count * chance.denominator.bit_length()
            work.spend(self._count * (20 + bits / 100), bits)
            counts: Weights = Counter()
            for hits, ways in _hits(self._count, chance).items():
                counts[min(max(self._ranks.stop - (self._count - hits), 0), kept)] += ways
            return counts
        ways_of_one = die._weights(die._low, min(high - die._low * (kept - 1), die._high), work)
        if kept == self._count:
            return summed(ways_of_one, kept, high, work)
        return kept_sum(ways_of_one, self._count, self._ranks, work)

    def _endless_tail(self) -> Tail:
        start, falls = self._die._tail()
        ((top, ratio),) = falls
        if len(self._ranks) == self._count:
            return Tail(start * self._count, Counter({(top, ratio): self._count}))
        if self._die._low < 0:
            return super()._endless_tail()
        # While some dice are still exploding, they are the highest, and each of them that is kept adds its top face.
        exploding = (
            (live, self._ranks.stop - max(self._count - live, self._ranks.start)) for live in range(1, self._count + 1)
        )
        return Tail(start * self._count, Counter((top * kept, ratio**live) for live, kept in exploding if kept > 0))

    def _leaves(self) -> Iterator[Expression]:
        yield self

    def _split(self, faces: Sequence[int]) -> tuple[list[int], list[int]]:
        """The dice that are kept, and those that are dropped."""
        ranked, ranks = sorted(faces), self._ranks
        return ranked[ranks.start : ranks.stop], ranked[: ranks.start] + ranked[ranks.stop :]

    def _total(self, shown: Shown) -> int:
        kept, _ = self._split(next(shown))
        return sum(kept) if self._target is None else sum(face >= self._target for face in kept)

    def _plan(self) -> object:
        die = self._die
        plan = {
            "dice": self._count,
            "faces": die.sides if isinstance(die.faces, range) else die.faces,
            "reroll": sorted(die._rerolled) or None,
            "rerollOnce": sorted(die._rerolled_once) or None,
            "explodeOn": die._top if die.explodes else None,
            "keep": [self._ranks.start, self._ranks.stop] if len(self._ranks) < self._count else None,
            "target": self._target,
        }
        return {name: value for name, value in plan.items() if value is not None}
