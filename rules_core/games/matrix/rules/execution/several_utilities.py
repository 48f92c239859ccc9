"""The cost of using several utilities at once, and what Auto Execute takes off it."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rules_core import RuleError

from ...rulings import CountingUtilities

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
