"""Relocate's test against Trace IC."""

from rules_core import Sum, Term

from ...rulings import RelocateSuccess
from ..execution.execution_tests import Execution, Hindrance, execution_roll
from ..execution.success_tests import SuccessTest


def relocate_roll(rating: int, pool: int, trace_rating: int, hindrance: Hindrance) -> SuccessTest:
    return execution_roll(rating, pool, Term("Trace's rating", trace_rating, "relocate"), hindrance)


def trace_roll(trace_rating: int, masking: int) -> SuccessTest:
    return SuccessTest(Sum(Term("Trace's rating", trace_rating, "relocate")), Sum(Term("Masking", masking, "relocate")))


def relocate_successes(execution: Execution) -> int:
    return (
        execution.successes if execution.runs and RelocateSuccess.current() is RelocateSuccess.ROLLED else execution.net
    )


def misleads(execution: Execution, trace_successes: int) -> bool:
    """Relocate needs more successes than Trace has."""
    return relocate_successes(execution) > trace_successes
