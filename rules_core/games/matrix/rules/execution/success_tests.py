"""Shadowrun's success test (base game)."""

from typing import NamedTuple

from rules_core import RuleError, Sum, Term, counted
from rules_core.dice import Die, Odds

D6 = Die(6, explodes=True)
LOWEST_TARGET = 2
# Exact odds grow a digit for each die every few points of target, so absurd heaps of modifiers are refused.
HIGHEST_TARGET = 150


class Throw(NamedTuple):
    """A test's successes, with each die if it is known."""

    successes: int
    target: int
    faces: tuple[int, ...] = ()

    @property
    def all_ones(self) -> bool:
        return set(self.faces) == {1}


class SuccessTest(NamedTuple):
    """Each die that reaches the target number is one success. Sixes roll again and add, and a 1 always fails."""

    dice_terms: Sum
    target_terms: Sum

    @property
    def dice(self) -> int:
        return self.dice_terms.total

    @property
    def target(self) -> int:
        return max(self.target_terms.total, LOWEST_TARGET)

    def odds(self) -> Odds[int]:
        if self.target > HIGHEST_TARGET:
            raise RuleError(f"The target number is {self.target:,}. Odds are worked out only up to {HIGHEST_TARGET}.")
        return D6.successes(self.dice, self.target)

    def counted(self, successes: int, field: str) -> Throw:
        if successes > self.dice:
            raise RuleError(f"You cannot score more successes than the dice rolled, which is {self.dice}.", field)
        return Throw(successes, self.target)

    def read(self, faces: tuple[int, ...], field: str = "faces") -> Throw:
        if len(faces) != self.dice:
            raise RuleError(f"Enter one number for each die: {self.dice}, not {len(faces)}.", field)
        if self.target > D6.sides and any(face % D6.sides == 0 and face < self.target for face in faces):
            raise RuleError(f"The target is {self.target}, so roll each 6 again and enter that die's total.", field)
        return Throw(sum(face >= self.target for face in faces), self.target, faces)


def plain_test(dice: int, target: int) -> SuccessTest:
    return SuccessTest(Sum(Term("Dice", dice, "success-tests")), Sum(Term("Target number", target, "success-tests")))


def pool_term(pool: int, limit: int | None, reason: str, rule: str, field: str = "pool") -> Term:
    """Hacking Pool dice, refused if they are over the limit."""
    if limit is not None and pool > limit:
        allowed = f"at most {counted(limit, 'pool die', 'pool dice')}" if limit else "no pool dice"
        raise RuleError(f"Add {allowed}: {reason}.", field)
    return Term("Hacking Pool", pool, rule)
