"""Calculators and tables for the two kinds of roll."""

from typing import Annotated

from rules_core import Check, Field, Result, Table, Term, calculator, percent, signed, table

from ...data.checks import Difficulty
from ...rules.checks import HIGHEST_STEEP, check, opposed
from ..rolls import opposed_roll, skill_roll
from ..words import times


@calculator("Skill check")
def skill_check(
    steep: Annotated[int, Field("STEEP", min=0, max=HIGHEST_STEEP)] = 50,
    difficulty: Annotated[Difficulty, Field("Difficulty Rating")] = Difficulty.HARD,
) -> Check:
    """Roll under a K/S area's STEEP."""
    return skill_roll(check(steep, difficulty), "STEEP", "skill-checks")


@calculator("Opposed test")
def opposed_test(
    attacker: Annotated[int, Field("Attacker's total", min=0, max=999)] = 80,
    defender: Annotated[int, Field("Defender's total", min=0, max=999)] = 80,
) -> Check:
    """Settle two totals that you already know."""
    return opposed_roll(opposed(Term("Total", attacker), Term("Total", defender)), "opposed-tests")


@table("Difficulty Ratings")
def difficulty_table() -> Result:
    rows = ((each, times(each.multiplier), check(50, each).chance) for each in Difficulty)
    return Result(Table(["DR", "STEEP", "Chance at STEEP 50"], rows))


@table("Odds of an opposed test")
def opposed_table() -> Result:
    defence = Term("Total", 80)
    tests = [opposed(Term("Total", total), defence) for total in (40, 60, 70, 80, 90, 100, 120, 140)]
    rows = ((test.attack.total, signed(test.attack.total - defence.value), percent(test.chance())) for test in tests)
    return Result(Table([f"Attack against {defence.value}", "Lead", "Attacker wins"], rows))
