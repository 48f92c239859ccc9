"""Execution Tests."""

from typing import NamedTuple

from rules_core import Sum, Term

from ...data import ATTACKS, DEFENCES, SABOTEURS, Colour, UtilityKind
from ...rulings import BeatingSecurity, ExecutionPool
from .success_tests import SuccessTest, pool_term


class Hindrance(NamedTuple):
    """What raises every target number, except that of a Damage Resistance Test."""

    wounds: int = 0
    utilities: int = 0
    smoke: int = 0
    other: int = 0

    @property
    def terms(self) -> tuple[Term, ...]:
        return (
            Term("Wounds", self.wounds, "condition-monitors"),
            Term("Several utilities", self.utilities, "several-utilities"),
            Term("Smoke", self.smoke, "smoke"),
            Term("Other modifiers", self.other, "success-tests"),
        )


class Execution(NamedTuple):
    successes: int
    colour: Colour
    runs: bool
    net: int


def successes_needed(colour: Colour) -> int:
    return colour.security + (BeatingSecurity.current() is BeatingSecurity.EXCEED)


def execute(successes: int, colour: Colour) -> Execution:
    """A utility runs if it reaches the Security Rating. The successes left over are its net successes."""
    runs = successes >= successes_needed(colour)
    return Execution(successes, colour, runs, successes - colour.security if runs else 0)


def system_target(system_rating: int) -> Term:
    return Term("System Rating", system_rating, "execution-tests")


def sabotage_target(rating: int) -> Term:
    return Term("IC's rating, or Evasion", rating, "attack-test")


def defences_barred() -> bool:
    return ExecutionPool.current() is ExecutionPool.NOT_DEFENSIVE


def pool_limit(rating: int, utility: UtilityKind | None) -> int | None:
    """The most Hacking Pool dice that an Execution Test takes, if there is a limit."""
    if utility in DEFENCES and defences_barred():
        return 0
    attacks = utility in ATTACKS or utility in SABOTEURS
    return None if not attacks and ExecutionPool.current() is ExecutionPool.UNLIMITED else rating


def execution_roll(
    rating: int, pool: int, target: Term, hindrance: Hindrance, *extras: Term, utility: UtilityKind | None = None
) -> SuccessTest:
    """An Execution Test, usually against the System Rating. The node does not resist."""
    limit = pool_limit(rating, utility)
    reason = "no more than the utility's rating" if limit else "your ruling bars them from defences"
    dice = Sum(Term("Utility's rating", rating, "execution-tests"), pool_term(pool, limit, reason, "execution-tests"))
    return SuccessTest(dice, Sum(target, *extras, *hindrance.terms))
