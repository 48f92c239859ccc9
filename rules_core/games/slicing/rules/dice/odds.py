"""The exact odds of a pool."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import sub
from typing import NamedTuple

from rules_core.dice import Odds, symbol_odds

from ...data.dice import Symbol
from .pools import Handful, Pool
from .rolls import NET_ADVANTAGE, NET_SUCCESS, passes, require_rollable, successes_left


class Chances(NamedTuple):
    """The chance of at least one net Success, one net Advantage, one Triumph and one Despair, each on its own."""

    success: Fraction
    advantage: Fraction
    triumph: Fraction
    despair: Fraction


def pool_chances(pool: Pool) -> Chances:
    return check_chances(Handful(pool))


def check_chances(check: Handful) -> Chances:
    """No question depends on another, so each needs only the odds of a single total."""
    return Chances(
        success=pass_chance(check),
        advantage=_odds_of(NET_ADVANTAGE, check.pool, check.symbols).at_least(1),
        triumph=symbol_chance(Symbol.TRIUMPH, check.pool),
        despair=symbol_chance(Symbol.DESPAIR, check.pool),
    )


def symbol_chance(symbol: Symbol, pool: Pool) -> Fraction:
    return _odds_of({symbol: 1}, pool).at_least(1)


def pass_chance(check: Handful) -> Fraction:
    return net_success_odds(check).chance(passes)


def net_success_odds(check: Handful) -> Odds[int]:
    mine = _odds_of(NET_SUCCESS, check.pool, check.symbols)
    return mine if check.rival is None else mine.against(_odds_of(NET_SUCCESS, check.rival).map(successes_left), sub)


def threat_chance(pool: Pool, added: Iterable[Symbol] = ()) -> Fraction:
    return _odds_of(NET_ADVANTAGE, pool, added).at_most(-1)


def success_and_advantage_chance(pool: Pool) -> Fraction:
    """Both on the same roll. They compete for the same faces, so the two chances cannot be multiplied."""
    both = symbol_odds((kind.die for kind in pool.dice), NET_SUCCESS, NET_ADVANTAGE)
    return both.chance(lambda totals: passes(totals[0]) and totals[1] >= 1)


def _odds_of(tally: Mapping[Symbol, int], pool: Pool, added: Iterable[Symbol] = ()) -> Odds[int]:
    require_rollable(pool)
    bonus = sum(tally.get(symbol, 0) for symbol in added)
    return symbol_odds((kind.die for kind in pool.dice), tally).map(lambda totals: totals[0] + bonus)
