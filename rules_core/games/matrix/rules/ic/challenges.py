"""The roll for IC's challenge, which is ours."""

from rules_core import Sum, Term

from ..execution.execution_tests import Hindrance
from ..execution.success_tests import SuccessTest


def challenge_roll(ic_rating: int, masking: int, hindrance: Hindrance) -> SuccessTest:
    """IC rolls its rating against Masking to pick a persona out."""
    target = Sum(Term("Masking", masking, "white-ic"), *hindrance.terms)
    return SuccessTest(Sum(Term("IC's rating", ic_rating, "white-ic")), target)


def notices(successes: int) -> bool:
    return successes >= 1
