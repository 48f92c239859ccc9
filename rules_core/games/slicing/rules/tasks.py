"""What a roll achieves in the intermediate tasks that count their Successes."""

from typing import NamedTuple

from ..data.dice import Symbol
from ..data.tasks import MALICIOUS_CODE_SUCCESSES, Task
from .rolls import Throw


class Yield(NamedTuple):
    amount: int
    unit: str


def task_yield(task: Task, roll: Throw) -> Yield | None:
    """Every net Success counts, the first included, and a failed check yields nothing. Other tasks count nothing."""
    successes = roll.net_success if roll.passed else 0
    if task is Task.ENCRYPT:
        return Yield(successes, "Setback to decrypt")
    if task is Task.SPYWARE:
        return Yield(successes, "user watched" if successes == 1 else "users watched")
    if task is Task.MALICIOUS_CODE:
        damages = roll.passed and (successes >= MALICIOUS_CODE_SUCCESSES or roll.count_of(Symbol.TRIUMPH) > 0)
        return Yield(1, "level of damage") if damages else Yield(0, "levels of damage")
    return None
