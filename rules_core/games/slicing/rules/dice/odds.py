"""The exact odds of a pool."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from operator import sub
from typing import NamedTuple

from rules_core.dice import Odds, symbol_odds

from ...data.dice import DieType, Symbol
from .pools import Handful, Pool
from .rolls import NET_ADVANTAGE, NET_SUCCESS, passes, require_rollable, successes_left


class Chances(NamedTuple):
    """The chance of at least one net Success, one net Advantage, one Triumph and one Despair, each on its own."""

    success: Fraction
    advantage: Fraction
    triumph: Fraction
    despair: Fraction


class CheckOdds:
    """No question depends on another, so each needs only the odds of a single total."""

    def __init__(self, check: Handful) -> None:
        self.net_success = _net_success_odds(check)
        self.net_advantage = _odds_of(NET_ADVANTAGE, check.pool, check.symbols)
        self.threat = self.net_advantage.at_most(-1)
        self.chances = Chances(
            success=self.net_success.chance(passes),
            advantage=self.net_advantage.at_least(1),
            triumph=symbol_chance(Symbol.TRIUMPH, check.pool),
            despair=symbol_chance(Symbol.DESPAIR, check.pool),
        )


def pool_chances(pool: Pool) -> Chances:
    return CheckOdds(Handful(pool)).chances


def symbol_chance(symbol: Symbol, pool: Pool) -> Fraction:
    """For a symbol that nothing cancels: the chance that not every die misses it."""
    misses = (
        Fraction(sum(symbol not in face for face in kind.die.faces), kind.die.sides) ** count
        for kind, count in zip(DieType, pool, strict=True)
        if count
    )
    return 1 - prod(misses, start=Fraction(1))


@lru_cache(maxsize=256)
def pass_chance(check: Handful) -> Fraction:
    """Remembered, since a tracker asks it of the same pools for every button, turn after turn."""
    return _net_success_odds(check).chance(passes)


def success_and_advantage_chance(pool: Pool) -> Fraction:
    """Both on the same roll. They compete for the same faces, so the two chances cannot be multiplied."""
    both = symbol_odds((kind.die for kind in pool.dice), NET_SUCCESS, NET_ADVANTAGE)
    return both.chance(lambda totals: passes(totals[0]) and totals[1] >= 1)


def _odds_of(tally: Mapping[Symbol, int], pool: Pool, added: Iterable[Symbol] = ()) -> Odds[int]:
    require_rollable(pool)
    bonus = sum(tally.get(symbol, 0) for symbol in added)
    return symbol_odds((kind.die for kind in pool.dice), tally).map(lambda totals: totals[0] + bonus)


def _net_success_odds(check: Handful) -> Odds[int]:
    mine = _odds_of(NET_SUCCESS, check.pool, check.symbols)
    return mine if check.rival is None else mine.against(_odds_of(NET_SUCCESS, check.rival).map(successes_left), sub)
