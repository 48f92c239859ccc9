"""Arithmetic on dice. One expression gives the roll, the exact odds, and the plan that a page throws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import inf, prod
from typing import Any

from ..api.errors import RuleError
from ..api.language import tr
from .odds import Odds
from .tails import Tail, crossed, series_weights
from .weights import Weights, Work, added, bits_of, clamped, extreme, multiplied

Shown = Iterator[Sequence[int]]


class Expression:
    """A roll with a whole-number total. Join expressions and numbers with +, - and *.

    Each use of one in a larger expression is a throw of its own, so `d6 + d6` is two dice.
    """

    # The bounds are whole numbers, or infinite where dice explode.
    _low: Any
    _high: Any
    _parts: Sequence[Expression] = ()

    def __add__(self, other: Expression | int) -> Expression:
        return Sum(self, _expression(other))

    def __radd__(self, other: int) -> Expression:
        return _expression(other) + self

    def __neg__(self) -> Expression:
        return self * -1

    def __sub__(self, other: Expression | int) -> Expression:
        return self + -_expression(other)

    def __rsub__(self, other: int) -> Expression:
        return other + -self

    def __mul__(self, other: Expression | int) -> Expression:
        other = _expression(other)
        if isinstance(other, Number):
            return self._scaled(other.value)
        return other._scaled(self.value) if isinstance(self, Number) else Product(self, other)

    def __rmul__(self, other: int) -> Expression:
        return self * other

    def odds(self, *, down_to: int | None = None, up_to: int | None = None) -> Odds[int]:
        """The odds of each total. A total past `down_to` or `up_to` counts as that bound."""
        low, high = self._low if down_to is None else down_to, self._high if up_to is None else up_to
        if low == -inf or high == inf:
            raise RuleError("Exploding dice have no last total. Give up_to or down_to, or ask for at_least.")
        low, high = min(low, high) if down_to is None else low, max(low, high) if up_to is None else high
        if low > high:
            raise RuleError("down_to is above up_to.")
        return Odds(self._weights(low, high, Work()))

    def at_least(self, target: int) -> Fraction:
        """The chance of reaching a target."""
        return self.odds(down_to=target - 1, up_to=target)[target]

    def at_most(self, target: int) -> Fraction:
        """The chance of rolling at or under a target."""
        return 1 - self.at_least(target + 1)

    def mean(self) -> Fraction:
        if self._high < inf:
            return self.odds().mean()
        work = Work()
        start, falls = self._tail()
        shares, divisor = series_weights(start - self._low, falls, work)
        # A mean is the lowest total, plus the chance of reaching each total above it.
        reaching = _reaching(self._weights(self._low, self._low + len(shares), work), self._low, len(shares) + 1)
        return Fraction(sum(map(int.__mul__, shares, reaching[1:])), divisor * reaching[0]) + int(self._low)

    def _weights(self, low: int, high: int, work: Work) -> Weights:
        """The ways to roll each total, where one past a bound counts as that bound."""
        if high <= self._low or low >= self._high or low == high:
            return {high if high <= self._low else low: 1}
        return clamped(self._between(max(low, self._low), min(high, self._high), work), low, high)

    def _between(self, low: int, high: int, work: Work) -> Weights:
        """Exact between these bounds, which the roll can reach. Past them, any total on the right side will do."""
        raise NotImplementedError

    def _tail(self) -> Tail:
        if self._low == -inf:
            raise _no_exact_odds()
        return Tail(self._high + 1, Counter()) if self._high < inf else self._endless_tail()

    def _endless_tail(self) -> Tail:
        raise _no_exact_odds()

    def _scaled(self, factor: int) -> Expression:
        return Scaled(self, factor)

    def _leaves(self) -> Iterator[Expression]:
        """The dice and pools, in the order that they are thrown."""
        for part in self._parts:
            yield from part._leaves()

    def _total(self, shown: Shown) -> int:
        """The total, given what the dice of each of `_leaves` show."""
        raise NotImplementedError

    def _plan(self) -> object:
        raise NotImplementedError


def _expression(value: Expression | int) -> Expression:
    if not isinstance(value, Expression | int):
        raise TypeError(f"Dice combine with dice and whole numbers, not with {value!r}.")
    return Number(value) if isinstance(value, int) else value


def _no_exact_odds() -> RuleError:
    return RuleError(tr("This mix of exploding dice has no exact odds that can be worked out. It can still be rolled."))


def _reaching(weights: Weights, first: int, count: int) -> list[int]:
    """The ways to reach each of `count` totals from `first` up."""
    ways = sum(each for total, each in weights.items() if total >= first)
    reaching = []
    for total in range(first, first + count):
        reaching.append(ways)
        ways -= weights.get(total, 0)
    return reaching


class Number(Expression):
    def __init__(self, value: int) -> None:
        self.value = self._low = self._high = value

    def _between(self, low: int, high: int, work: Work) -> Weights:
        return {self.value: 1}

    def _scaled(self, factor: int) -> Expression:
        return Number(self.value * factor)

    def _total(self, shown: Shown) -> int:
        return self.value

    def _plan(self) -> object:
        return self.value


class Named(Expression):
    """A number that the page supplies when it throws the plan. Until then it counts as zero."""

    _low = _high = 0

    def __init__(self, name: str) -> None:
        self.name = name

    def _between(self, low: int, high: int, work: Work) -> Weights:
        return {0: 1}

    def _total(self, shown: Shown) -> int:
        return 0

    def _plan(self) -> object:
        return {"name": self.name}


class Sum(Expression):
    def __init__(self, *terms: Expression) -> None:
        self._parts = [part for term in terms for part in (term._parts if isinstance(term, Sum) else [term])]
        self._low, self._high = sum(part._low for part in self._parts), sum(part._high for part in self._parts)

    def mean(self) -> Fraction:
        return sum((part.mean() for part in self._parts), Fraction(0))

    def _between(self, low: int, high: int, work: Work) -> Weights:
        bounds = []
        for index, part in enumerate(self._parts):
            others = [*self._parts[:index], *self._parts[index + 1 :]]
            # Past these, the part settles the matter whatever the others roll.
            least, most = low - sum(each._high for each in others), high - sum(each._low for each in others)
            bounds.append((max(least, part._low), min(most, part._high)))
        if any(least == -inf or most == inf for least, most in bounds):
            return self._opposed(low, high, work)
        parts = (part._weights(*bound, work) for part, bound in zip(self._parts, bounds, strict=True))
        return reduce(lambda one, other: added(one, other, work), parts)

    def _opposed(self, low: int, high: int, work: Work) -> Weights:
        """Dice explode on both sides of a minus, so each total can be reached in endless ways."""
        mine = Sum(*(part for part in self._parts if part._low > -inf))
        theirs = Sum(*(-part for part in self._parts if part._low == -inf))
        my_tail, their_tail = mine._tail(), theirs._tail()
        lead = max(their_tail.start, my_tail.start - low) - theirs._low
        shares, divisor = series_weights(lead, crossed(my_tail.falls, their_tail.falls), work)
        past = theirs._low + len(shares)
        my_ways, their_ways = mine._weights(mine._low, high + past, work), theirs._weights(theirs._low, past, work)
        bits = bits_of(my_ways) + bits_of(their_ways) + divisor.bit_length()
        work.spend((high - low + 1) * len(shares) * (1 + bits / 800), bits)
        shares = [share * their_ways.get(total, 0) for total, share in enumerate(shares, theirs._low)]
        beating = _reaching(my_ways, low + theirs._low, high - low + len(shares))
        reaching = [divisor * sum(my_ways.values()) * sum(their_ways.values())]
        reaching += [sum(map(int.__mul__, shares, beating[margin:])) for margin in range(1, high - low + 1)]
        return {
            total: ways - more
            for total, ways, more in zip(range(low, high + 1), reaching, [*reaching[1:], 0], strict=True)
        }

    def _endless_tail(self) -> Tail:
        tails = [part._tail() for part in self._parts]
        return Tail(sum(tail.start for tail in tails), sum((tail.falls for tail in tails), Counter()))

    def _scaled(self, factor: int) -> Expression:
        return Sum(*(part._scaled(factor) for part in self._parts))

    def _total(self, shown: Shown) -> int:
        return sum(part._total(shown) for part in self._parts)

    def _plan(self) -> object:
        return ["+", *(part._plan() for part in self._parts)]


class Product(Expression):
    def __init__(self, one: Expression, other: Expression) -> None:
        self._parts = one, other
        corners = [a * b if a and b else 0 for a in (one._low, one._high) for b in (other._low, other._high)]
        self._low, self._high = min(corners), max(corners)

    def mean(self) -> Fraction:
        return self._parts[0].mean() * self._parts[1].mean()

    def _between(self, low: int, high: int, work: Work) -> Weights:
        # A factor this large takes the product past a bound, unless the other is zero.
        far = max(abs(low), abs(high), 1)
        one, other = (part._weights(-far, far, work) for part in self._parts)
        return multiplied(one, other, work)

    def _total(self, shown: Shown) -> int:
        return prod(part._total(shown) for part in self._parts)

    def _plan(self) -> object:
        return ["*", *(part._plan() for part in self._parts)]


class Scaled(Product):
    """A roll times a plain number."""

    def __init__(self, roll: Expression, factor: int) -> None:
        super().__init__(roll, Number(factor))
        self._roll, self._factor = roll, factor

    def _between(self, low: int, high: int, work: Work) -> Weights:
        if not self._factor:
            return {0: 1}
        least, most = sorted((Fraction(low, self._factor), Fraction(high, self._factor)))
        weights = self._roll._weights(least // 1, -(-most // 1), work)
        return {total * self._factor: ways for total, ways in weights.items()}

    def _endless_tail(self) -> Tail:
        start, falls = self._roll._tail()
        spread = {(step * self._factor, ratio): count for (step, ratio), count in falls.items()}
        return Tail(start * self._factor, Counter(spread))

    def _scaled(self, factor: int) -> Expression:
        return self._roll if self._factor * factor == 1 else Scaled(self._roll, self._factor * factor)


class Extreme(Expression):
    """The highest or the lowest of several rolls."""

    def __init__(self, rolls: Sequence[Expression | int], *, highest: bool) -> None:
        self._parts, self._highest = list(map(_expression, rolls)), highest
        self._choose = max if highest else min
        self._low = self._choose(part._low for part in self._parts)
        self._high = self._choose(part._high for part in self._parts)

    def mean(self) -> Fraction:
        return -(-self).mean() if self._low == -inf and self._high < inf else super().mean()

    def _between(self, low: int, high: int, work: Work) -> Weights:
        parts = (part._weights(low, high, work) for part in self._parts)
        return reduce(lambda one, other: extreme(one, other, work, highest=self._highest), parts)

    def _endless_tail(self) -> Tail:
        def joined(one: Tail, other: Tail) -> Tail:
            either = one.falls | other.falls if self._highest else Counter()
            return Tail(max(one.start, other.start), either + crossed(one.falls, other.falls))

        return reduce(joined, (part._tail() for part in self._parts))

    def _scaled(self, factor: int) -> Expression:
        return Extreme([part._scaled(factor) for part in self._parts], highest=self._highest == (factor >= 0))

    def _total(self, shown: Shown) -> int:
        return self._choose([part._total(shown) for part in self._parts])

    def _plan(self) -> object:
        return ["max" if self._highest else "min", *(part._plan() for part in self._parts)]


def highest(first: Expression | int, *others: Expression | int) -> Expression:
    """The highest total of several rolls."""
    return Extreme([first, *others], highest=True)


def lowest(first: Expression | int, *others: Expression | int) -> Expression:
    """The lowest total of several rolls."""
    return Extreme([first, *others], highest=False)
