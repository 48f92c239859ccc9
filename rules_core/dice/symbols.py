"""Dice with symbols on them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from .odds import Odds
from .totals import total_weights

S = TypeVar("S", bound=Hashable)


class SymbolDie(Generic[S]):
    """A named die whose every face shows any number of symbols."""

    def __init__(self, name: str, faces: Iterable[Iterable[S]]) -> None:
        self.name, self.faces = name, tuple(tuple(face) for face in faces)
        self.sides = len(self.faces)


SymbolPool = Iterable[SymbolDie[S]] | Mapping[SymbolDie[S], int]


def listed(pool: SymbolPool[S]) -> list[SymbolDie[S]]:
    """A pool is written as its dice, or as how many there are of each."""
    return [die for die, count in pool.items() for _ in range(count)] if isinstance(pool, Mapping) else list(pool)


def symbol_odds(pool: SymbolPool[S], *tallies: Mapping[S, int]) -> Odds[tuple[int, ...]]:
    """The joint odds of some tallies over a pool. A tally says what each symbol adds to it, or takes away."""
    dice = listed(pool)
    scored = {
        die: [tuple(sum(tally.get(symbol, 0) for symbol in face) for tally in tallies) for face in die.faces]
        for die in set(dice)
    }
    return Odds(total_weights([scored[die] for die in dice], len(tallies)))
