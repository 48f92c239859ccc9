"""Shadowrun's success test (base game), Execution Tests, and the cost of using several utilities at once."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Annotated, NamedTuple

from rules_core import Field, RuleError, Sum, Term, counted
from rules_core.dice import Die, Odds

from ..data import ATTACKS, DEFENCES, MAX_POOL, SABOTEURS, Colour, UtilityKind
from ..rulings import BeatingSecurity, CountingUtilities, ExecutionPool

D6 = Die(6, explodes=True)
LOWEST_TARGET = 2
# Exact odds grow a digit for each die every few points of target, so absurd heaps of modifiers are refused.
HIGHEST_TARGET = 150

MODIFIERS = "Modifiers"
Pool = Annotated[int, Field("Pool dice", min=0, max=MAX_POOL)]
Modifier = Annotated[int, Field("Other target modifier", min=-10, max=20, fold=MODIFIERS)]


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


def pool_term(pool: int, limit: int | None, reason: str, rule: str, field: str = "pool") -> Term:
    """Hacking Pool dice, refused if they are over the limit."""
    if limit is not None and pool > limit:
        allowed = f"at most {counted(limit, 'pool die', 'pool dice')}" if limit else "no pool dice"
        raise RuleError(f"Add {allowed}: {reason}.", field)
    return Term("Hacking Pool", pool, rule)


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
    return colour.security + (BeatingSecurity.EXCEED.holds())


def execute(successes: int, colour: Colour) -> Execution:
    """A utility runs if it reaches the Security Rating. The successes left over are its net successes."""
    runs = successes >= successes_needed(colour)
    return Execution(successes, colour, runs, successes - colour.security if runs else 0)


def system_target(system_rating: int) -> Term:
    return Term("System Rating", system_rating, "execution-tests")


def sabotage_target(rating: int) -> Term:
    return Term("IC's rating, or Evasion", rating, "attack-test")


def pool_limit(rating: int, utility: UtilityKind | None) -> int | None:
    """The most Hacking Pool dice that an Execution Test takes, if there is a limit."""
    if utility in DEFENCES and ExecutionPool.NOT_DEFENSIVE.holds():
        return 0
    attacks = utility in ATTACKS or utility in SABOTEURS
    return None if not attacks and ExecutionPool.UNLIMITED.holds() else rating


def execution_roll(
    rating: int, pool: int, target: Term, hindrance: Hindrance, *extras: Term, utility: UtilityKind | None = None
) -> SuccessTest:
    """An Execution Test, usually against the System Rating. The node does not resist."""
    limit = pool_limit(rating, utility)
    reason = "no more than the utility's rating" if limit else "your ruling bars them from defences"
    dice = Sum(Term("Utility's rating", rating, "execution-tests"), pool_term(pool, limit, reason, "execution-tests"))
    return SuccessTest(dice, Sum(target, *extras, *hindrance.terms))


PENALTY_EACH = 2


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
    return not CountingUtilities.RUNNING_ONLY.holds()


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
    extra_launches = 0 if CountingUtilities.ONCE.holds() else max(launches - 1, 0)
    return Burden(counted, PENALTY_EACH * extras, PENALTY_EACH * extra_launches)


def capacity(net: int, mpcp: int) -> int:
    """Auto Execute controls its net successes times the MPCP, in rating points."""
    return net * mpcp


def cover(points: int, ratings: Iterable[int]) -> int:
    """How many of these utilities Auto Execute covers, from the first on. Each is covered whole or not at all."""
    return sum(total <= points for total in accumulate(ratings))
