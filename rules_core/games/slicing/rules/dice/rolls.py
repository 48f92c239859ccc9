"""Rolling a pool, and reading what it shows."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_core import RuleError
from rules_core.dice import Roller

from ...data.dice import DieType, Symbol
from .pools import Handful, Pool

MOST_DICE = 40

# What each symbol adds to a total. Reading a roll and working out its odds both count with these.
NET_SUCCESS = {Symbol.SUCCESS: 1, Symbol.TRIUMPH: 1, Symbol.FAILURE: -1, Symbol.DESPAIR: -1}
NET_ADVANTAGE = {Symbol.ADVANTAGE: 1, Symbol.THREAT: -1}

Shown = tuple[DieType, tuple[Symbol, ...]]


class Throw(NamedTuple):
    """The symbols as they lie, with the dice that showed them if the page rolled."""

    symbols: Mapping[Symbol, int]
    rival_successes: int | None = None
    dice: tuple[Shown, ...] = ()
    rival_dice: tuple[Shown, ...] = ()

    def count_of(self, symbol: Symbol) -> int:
        return self.symbols.get(symbol, 0)

    @property
    def net_success(self) -> int:
        """Successes and Triumphs, less Failures and Despairs, less the Successes of an opponent who rolled."""
        return self._total(NET_SUCCESS) - (self.rival_successes or 0)

    @property
    def net_advantage(self) -> int:
        """Advantage less Threat, whether or not the check passes."""
        return self._total(NET_ADVANTAGE)

    @property
    def passed(self) -> bool:
        return passes(self.net_success)

    def plus(self, added: list[Symbol]) -> "Throw":
        """Added symbols cancel just as rolled ones do."""
        return self._replace(symbols={each: self.count_of(each) + added.count(each) for each in Symbol})

    def _total(self, tally: Mapping[Symbol, int]) -> int:
        return sum(worth * self.count_of(symbol) for symbol, worth in tally.items())


def passes(net_success: int) -> bool:
    """A check needs at least one net Success. A tie fails."""
    return net_success >= 1


def successes_left(net_success: int) -> int:
    """Spare Failures make a roll no worse, so an opponent's are no help to you."""
    return max(0, net_success)


def require_rollable(pool: Pool, field: str | None = None) -> None:
    if sum(pool) > MOST_DICE:
        raise RuleError(f"That makes {sum(pool)} dice, and the limit is {MOST_DICE}.", field=field)


def roll_check(check: Handful, roller: Roller) -> Throw:
    dice = _thrown(check.pool, roller)
    if check.rival is None:
        return Throw(_counted(dice), dice=dice)
    rival_dice = _thrown(check.rival, roller)
    return Throw(_counted(dice), successes_left(Throw(_counted(rival_dice)).net_success), dice, rival_dice)


def beyond_the_pool(roll: Throw, pool: Pool) -> list[Symbol]:
    """The symbols of which a roll has more than this pool could show."""
    return [
        symbol
        for symbol in Symbol
        if roll.count_of(symbol) > sum(max(face.count(symbol) for face in kind.die.faces) for kind in pool.dice)
    ]


def _thrown(pool: Pool, roller: Roller) -> tuple[Shown, ...]:
    require_rollable(pool)
    return tuple(zip(pool.dice, roller.roll_symbols(kind.die for kind in pool.dice), strict=True))


def _counted(dice: Iterable[Shown]) -> dict[Symbol, int]:
    symbols = [symbol for _, face in dice for symbol in face]
    return {symbol: symbols.count(symbol) for symbol in Symbol}
