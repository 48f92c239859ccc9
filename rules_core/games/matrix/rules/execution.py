"""Execution Tests, and the cost of using several utilities at once."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rules_core import RuleError, Sum, Term

from ..data import ATTACKS, DEFENCES, SABOTEURS, Colour, UtilityKind
from ..rulings import BeatingSecurity, CountingUtilities, ExecutionPool
from .dice import SuccessTest, pool_term

PENALTY_EACH = 2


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


class Burden(NamedTuple):
    """The modifier for several utilities: `counted` of them are held against you, Auto Execute among them."""

    counted: int
    for_running: int
    for_launching: int

    @property
    def penalty(self) -> int:
        return self.for_running + self.for_launching


def launches_count() -> bool:
    """Whether a utility is held against you while you launch it, and not only once it runs."""
    return CountingUtilities.current() is not CountingUtilities.RUNNING_ONLY


def burden(running: int, launching: int, *, auto_execute: bool = False, covered: int = 0) -> Burden:
    """Each utility after the first is +2, unless Auto Execute covers it. Auto Execute in company is always +2.

    `running` leaves out Auto Execute itself. Those that run are `covered` before those that are being launched.
    """
    if covered and not auto_execute:
        raise RuleError("Only a running Auto Execute can cover a utility.", "covered")
    if covered > running + launching:
        raise RuleError(f"Auto Execute cannot cover more than the {running + launching} in use.", "covered")
    if launches_count():
        counted, launches = running + launching - covered + auto_execute, launching
    else:
        counted, launches = max(running - covered, 0) + auto_execute, launching - max(covered - running, 0)
    extras = max(counted - 1, 1 if auto_execute and running + launching else 0)
    extra_launches = 0 if CountingUtilities.current() is CountingUtilities.ONCE else max(launches - 1, 0)
    return Burden(counted, PENALTY_EACH * extras, PENALTY_EACH * extra_launches)


def capacity(net: int, mpcp: int) -> int:
    """Auto Execute controls its net successes times the MPCP, in rating points."""
    return net * mpcp


def cover(points: int, ratings: Iterable[int]) -> int:
    """How many of these utilities Auto Execute covers, from the first on. Each is covered whole or not at all."""
    return sum(total <= points for total in accumulate(ratings))
