"""What a roll achieves in the intermediate tasks that count their Successes."""

from typing import NamedTuple

from ..data.dice import Symbol
from ..data.jobs import MALICIOUS_CODE_SUCCESSES, Task
from ..rulings import MaliciousCode
from .dice.rolls import Throw
from .spending import Budget, budget_of


class Yield(NamedTuple):
    amount: int
    unit: str


def outcome_of(task: Task) -> str:
    """What a pass does under the rulings in force."""
    spares = task is Task.MALICIOUS_CODE and MaliciousCode.OTHERS.holds()
    return task.on_a_pass + " By our ruling, your own gear is spared." * spares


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


def left_after(task: Task, roll: Throw) -> dict[Symbol, int]:
    """The Successes and Triumphs that the task has not used. The Success that passes a check is never spare."""
    successes, triumphs, won = max(roll.net_success, 0), roll.count_of(Symbol.TRIUMPH), task_yield(task, roll)
    if won and won.amount and task is not Task.MALICIOUS_CODE:
        successes = 1
    elif won and won.amount and successes >= MALICIOUS_CODE_SUCCESSES:
        successes -= MALICIOUS_CODE_SUCCESSES - 1
    elif won and won.amount:
        triumphs -= 1
    return {Symbol.SUCCESS: successes, Symbol.TRIUMPH: triumphs}


def budget_after(task: Task | None, roll: Throw, *, buys_time: bool) -> Budget:
    """What there is to spend once any task has had its share. Successes count only where they can buy time."""
    left = left_after(task, roll) if task else {Symbol.SUCCESS: roll.net_success}
    return {**budget_of(roll), **left, Symbol.SUCCESS: max(left[Symbol.SUCCESS] - 1, 0) if buys_time else 0}
