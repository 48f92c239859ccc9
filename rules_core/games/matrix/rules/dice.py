"""Shadowrun's success test (base game)."""

from typing import NamedTuple

from rules_core import RuleError
from rules_core.dice import Die, Odds, Roller

D6 = Die(6, explodes=True)
LOWEST_TARGET = 2
# Exact odds grow a digit for each die every few points of target, so absurd heaps of modifiers are refused.
HIGHEST_TARGET = 150


class Term(NamedTuple):
    """One part of a sum, and the heading of the rule that it comes from."""

    label: str
    value: int
    rule: str


def terms(first: Term, *others: Term) -> tuple[Term, ...]:
    """The parts of a sum, less any modifier that adds nothing."""
    return (first, *(term for term in others if term.value))


class Roll(NamedTuple):
    """A test's successes, with each die if it is known."""

    successes: int
    target: int
    faces: tuple[int, ...] = ()

    @property
    def all_ones(self) -> bool:
        return set(self.faces) == {1}


class SuccessTest(NamedTuple):
    """Each die that reaches the target number is one success. Sixes roll again and add, and a 1 always fails."""

    dice_terms: tuple[Term, ...]
    target_terms: tuple[Term, ...]

    @property
    def dice(self) -> int:
        return sum(term.value for term in self.dice_terms)

    @property
    def modified_target(self) -> int:
        return sum(term.value for term in self.target_terms)

    @property
    def target(self) -> int:
        return max(self.modified_target, LOWEST_TARGET)

    def odds(self, known: Roll | None = None) -> Odds[int]:
        """The odds of each number of successes, which are certain once the roll is known."""
        if self.target > HIGHEST_TARGET:
            raise RuleError(f"The target number is {self.target:,}. Odds are worked out only up to {HIGHEST_TARGET}.")
        return Odds({known.successes: 1}) if known else D6.successes(self.dice, self.target)

    def counted(self, successes: int, field: str) -> Roll:
        if successes > self.dice:
            raise RuleError(f"You cannot score more successes than the dice rolled, which is {self.dice}.", field)
        return Roll(successes, self.target)

    def read(self, faces: tuple[int, ...], field: str = "faces") -> Roll:
        if len(faces) != self.dice:
            raise RuleError(f"Enter one number for each die: {self.dice}, not {len(faces)}.", field)
        if self.target > D6.sides and any(face % D6.sides == 0 and face < self.target for face in faces):
            raise RuleError(f"The target is {self.target}, so roll each 6 again and enter that die's total.", field)
        return Roll(sum(face >= self.target for face in faces), self.target, faces)

    def roll(self, roller: Roller, successes: int | None = None, field: str = "successes") -> Roll:
        """The successes typed from real dice, or else a fresh roll."""
        return self.read(roller.roll(D6, self.dice)) if successes is None else self.counted(successes, field)

    def roll_if_asked(self, roller: Roller | None, successes: int | None, field: str = "successes") -> Roll | None:
        """As `roll`, but None while nothing is typed and nobody has asked for a roll."""
        if roller:
            return self.roll(roller, successes, field)
        return None if successes is None else self.counted(successes, field)


def plain_test(dice: int, target: int) -> SuccessTest:
    return SuccessTest((Term("Dice", dice, "success-tests"),), (Term("Target number", target, "success-tests"),))


def pool_term(pool: int, limit: int | None, reason: str, rule: str, field: str = "pool") -> Term:
    """Hacking Pool dice, refused if they are over the limit."""
    if limit is not None and pool > limit:
        allowed = f"at most {limit} pool {'die' if limit == 1 else 'dice'}" if limit else "no pool dice"
        raise RuleError(f"Add {allowed}: {reason}.", field)
    return Term("Hacking Pool", pool, rule)
