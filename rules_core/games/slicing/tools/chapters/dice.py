"""Building a pool, reading a roll, and the odds of any pool."""

from typing import Annotated

from rules_core import Check, Field, Headline, Note, Result, calculator

from ...data.dice import Symbol
from ...rules.dice.notation import read_pool
from ...rules.dice.odds import success_and_advantage_chance
from ...rules.dice.pools import Handful, Skill, build_check
from ...rules.slicers import Computers, Intellect
from ..rolling.checks import Symbols, pool_check
from ..rolling.inputs import Extras, Opposition, as_opponent, as_roller
from ..rolling.reports import verdict
from .spending import spendable


@calculator("Pool odds")
def pool_odds(
    pool: Annotated[
        str, Field("Pool", min=1, max=120, help="y yellow, g green, b Boost, r red, p purple, k Setback, w Force")
    ] = "2y 1g 2p",
) -> Check:
    """Type a pool to see its exact odds, or roll it."""
    parsed = read_pool(pool)
    both = success_and_advantage_chance(parsed.pool)
    doubt = Note("Here p is a purple die. If you meant Proficiency, type y.", tone="warn")
    check = spendable(pool_check(Handful(parsed.pool), {"Pass with Advantage": both}))
    return check.adding(doubt if parsed.p_is_doubtful else None, success_and_advantage=both)


@calculator("Pool builder", sheets={"Slicer": as_roller, "Opponent": as_opponent})
def pool_builder(
    intellect: Intellect = 3,
    computers: Computers = 2,
    opposition: Opposition = Opposition(),
    extras: Extras = Extras(),
) -> Check:
    """The dice for a check, and where each comes from."""
    return spendable(pool_check(build_check(Skill(intellect, computers), opposition.against, extras.modifiers())))


@calculator("Read a roll")
def read_roll() -> Check:
    """Count the symbols on your dice, and let them cancel."""
    counts = dict.fromkeys(("net_success", "net_advantage", "triumphs", "despairs"), 0)
    blank = Result(Headline("Enter your symbols", tone="muted"), passed=False, **counts)
    return spendable(Check(Symbols(None), read=verdict, forecast=lambda _: blank)).adding(
        triumphs=lambda roll: roll.count_of(Symbol.TRIUMPH),
        despairs=lambda roll: roll.count_of(Symbol.DESPAIR),
    )
