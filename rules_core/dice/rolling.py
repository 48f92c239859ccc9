"""Rolls that can be repeated from a seed, the same on every Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

from ..api.errors import RuleError
from ..api.forms.signatures import Seeded
from ..api.language import tr
from .expressions import Expression
from .faces import Faces, Throw
from .notation import parse
from .numbered import Die, Pool
from .symbols import S, SymbolPool, listed

T = TypeVar("T")
_WORD = 2**64
# After this many throws a loaded roller is fair again, so that a rule which rolls until some face shows can end.
_LOADED_THROWS = 20
_loaded: ContextVar[int | None] = ContextVar("loaded", default=None)


@contextmanager
def loaded(index: int | None) -> Iterator[None]:
    """Make every die land first on the face with this index, or −1 for its last. Checks use it to try each face."""
    token = _loaded.set(index)
    try:
        yield
    finally:
        _loaded.reset(token)


class Roller(Seeded):
    """Rolls dice from a seed.

    Each die has a stream of its own, so the same seed with one more die in the pool leaves the others as they lay.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(_mix(seed % _WORD))
        self._throws = 0
        # Every die that has been thrown, so that the engine can tell when a pool is no longer the one that was rolled.
        self._thrown: list[object] = []

    def roll(self, die: Die, count: int = 1) -> tuple[int, ...]:
        """What each of `count` dice shows, explosions added in."""
        throw = self._next_throw()
        return tuple(die._throw(self._picker(throw, index)) for index in range(count))

    def throw(self, roll: Expression | str) -> Throw:
        """Roll an expression, or some notation."""
        expression = parse(roll) if isinstance(roll, str) else roll
        pools = cast(list[Pool], list(expression._leaves()))
        shown = [self.roll(pool._die, pool._count) for pool in pools]
        halves = [pool._split(faces) for pool, faces in zip(pools, shown, strict=True)]
        kept, dropped = (Faces(face for pair in halves for face in pair[half]) for half in (0, 1))
        return Throw(expression._total(iter(shown)), kept, dropped)

    def roll_symbols(self, pool: SymbolPool[S]) -> tuple[tuple[S, ...], ...]:
        """The face that each die of a pool shows."""
        throw = self._next_throw()
        rolled: list[str] = []
        faces = []
        for die in listed(pool):
            faces.append(die.faces[self._picker(throw, rolled.count(die.name), *die.name.encode())(die.sides)])
            rolled.append(die.name)
        return tuple(faces)

    def pick(self, items: Iterable[T]) -> T:
        """One of some items, each as likely as any other."""
        if not (choices := _in_order(items)):
            raise RuleError(tr("There is nothing to pick from."))
        return choices[self._picker(self._next_throw())(len(choices))]

    def shuffle(self, items: Iterable[T]) -> tuple[T, ...]:
        """The same items in a random order."""
        left, below = _in_order(items), self._picker(self._next_throw())
        return tuple(left.pop(below(len(left))) for _ in range(len(left)))

    def _next_throw(self) -> int:
        self._throws += 1
        return _mix(self._seed ^ self._throws)

    def _picker(self, throw: int, *keys: int) -> Callable[[int], int]:
        """A function that picks whole numbers under a limit, from one die's own stream."""
        stream, index = _stream(throw, *keys), _loaded.get()
        forced = [] if index is None or self._throws > _LOADED_THROWS else [index]

        def below(limit: int) -> int:
            self._thrown.append((self._throws, keys, limit))
            return forced.pop() % limit if forced else _below(limit, stream)

        return below


def _in_order(items: Iterable[T]) -> list[T]:
    if isinstance(items, set | frozenset | Mapping):
        # A set's order differs between the build and the browser, and a mapping's values would pass for weights.
        raise TypeError(f"Pick from a list or a tuple, not a {type(items).__name__}.")
    return list(items)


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
