"""How thick a cloud of Smoke is."""

from collections.abc import Iterable

from ...rulings import SmokeClouds
from ..execution.execution_tests import Execution


def smoke_penalty(execution: Execution) -> int:
    """Smoke is +1 for every 2 successes."""
    if not execution.runs:
        return 0
    return (execution.net if SmokeClouds.current() is SmokeClouds.NET else execution.successes) // 2


def thinned(penalty: int, turns: int = 1) -> int:
    """A cloud loses a point each turn."""
    return max(penalty - turns, 0)


def smoke_by_turn(penalty: int) -> list[int]:
    return [thinned(penalty, turns) for turns in range(penalty + 1)]


def combined_smoke(penalties: Iterable[int]) -> int:
    """The modifier from all the clouds that touch one test."""
    return max(penalties, default=0) if SmokeClouds.current() is SmokeClouds.NET else sum(penalties)
