"""Rolls that can be repeated from a seed, the same on every Python."""

from collections.abc import Iterable, Iterator

from ..api.signatures import Seeded
from .numbered import Die
from .symbols import S, SymbolDie

_WORD = 2**64


class Roller(Seeded):
    """Rolls dice from a seed.

    Each die has a stream of its own, so the same seed with one more die in the pool leaves the others as they lay.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(_mix(seed % _WORD))
        self._throws = 0

    def roll(self, die: Die, count: int = 1) -> tuple[int, ...]:
        """What each of `count` dice shows, explosions added in."""
        throw = self._next_throw()
        return tuple(_total(die, _stream(throw, index)) for index in range(count))

    def roll_symbols(self, pool: Iterable[SymbolDie[S]]) -> tuple[tuple[S, ...], ...]:
        """The face that each die of a pool shows."""
        throw = self._next_throw()
        rolled: list[str] = []
        faces = []
        for die in pool:
            stream = _stream(throw, rolled.count(die.name), *die.name.encode())
            faces.append(die.faces[_below(die.sides, stream)])
            rolled.append(die.name)
        return tuple(faces)

    def _next_throw(self) -> int:
        self._throws += 1
        return _mix(self._seed ^ self._throws)


def _total(die: Die, stream: Iterator[int]) -> int:
    total = 0
    while True:
        total += (face := _below(die.sides, stream) + 1)
        if not (die.explodes and face == die.sides):
            return total


def _below(limit: int, stream: Iterator[int]) -> int:
    # Words past the last whole multiple are dropped, so that no face is favoured.
    return next(word for word in stream if word < _WORD - _WORD % limit) % limit


def _stream(state: int, *keys: int) -> Iterator[int]:
    for key in keys:
        state = _mix(state ^ key)
    while True:
        yield (state := _mix(state))


def _mix(word: int) -> int:
    """One step of the SplitMix64 generator."""
    word = (word + 0x9E3779B97F4A7C15) % _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
    return word ^ word >> 31
