"""Travel through the Net, and the rolls for LDLs, traces, logging off and Control Remote."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules_core import Sum, Term

from ...data.net import LDL_FACTOR, LOG_OFF, RANGE, SPACES_PER_TURN, TRACE_FACTOR, TURNS_PER_CT, UNOPPOSED_FACTOR
from ..checks import Opposed, SkillCheck, check, opposed


class Journey(NamedTuple):
    turns: int
    cts: int
    turns_to_range: int


def journey(spaces: int) -> Journey:
    """You cover five spaces a turn, three turns make a CT, and programs reach 20 spaces."""
    turns = ceil(Fraction(spaces, SPACES_PER_TURN))
    return Journey(turns, ceil(Fraction(turns, TURNS_PER_CT)), ceil(Fraction(max(0, spaces - RANGE), SPACES_PER_TURN)))


def _route_term(label: str, factor: int, values: Sequence[int]) -> Term:
    return Term(label, factor * sum(values), note=f"{factor} × ({' + '.join(map(str, values)) or 0})")


def route_test(interface: int, security_levels: Sequence[int]) -> Opposed:
    """Interface opposes five times the sum of the route's security levels."""
    return opposed(Term("Interface", interface), _route_term("Security levels", LDL_FACTOR, security_levels))


class Trace(NamedTuple):
    bonus: Sum
    target: Term

    @property
    def needs(self) -> int:
        """The lowest d100 that traces."""
        return self.target.value - self.bonus.total

    def finds(self, roll: int) -> bool:
        return roll >= self.needs


def trace_test(trace_values: Sequence[int], strength: int, system_knowledge: int, runner_knowledge: int) -> Trace:
    """d100 + STR + the tracer's System Knowledge − the netrunner's must reach ten times the route's trace value."""
    bonus = (
        Term("Program STR", strength),
        Term("Tracer's System Knowledge", system_knowledge),
        Term("Netrunner's System Knowledge", -runner_knowledge),
    )
    return Trace(Sum(*bonus), _route_term("Trace value", TRACE_FACTOR, trace_values))


def log_off_check(interface: int) -> SkillCheck:
    """Logging off takes an Easy Interface check."""
    return check(interface, LOG_OFF)


def control_test(strength: int, holder: int) -> Opposed:
    """Two Controller programs oppose their STRs, and the one that has the device defends."""
    return opposed(Term("Program STR", strength), Term("Holder's STR", holder))


def unopposed_limit(strength: int) -> int:
    """With no rival, a program works on d100 at or under two and a half times its STR. 100 always fails."""
    return min(floor(strength * UNOPPOSED_FACTOR), 99)
