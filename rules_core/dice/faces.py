"""A handful of dice as it lies."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self


class Faces(tuple[int, ...]):
    """What some dice show, lowest first."""

    __slots__ = ()

    def __new__(cls, faces: Iterable[int]) -> Self:
        return super().__new__(cls, sorted(faces))

    @property
    def highest(self) -> int:
        return self[-1]

    @property
    def lowest(self) -> int:
        return self[0]

    @property
    def sets(self) -> tuple[tuple[int, int], ...]:
        """Each face that shows more than once, as (how many, face): the widest set first, then the highest."""
        return tuple(sorted(((width, face) for face, width in Counter(self).items() if width > 1), reverse=True))


class Throw(NamedTuple):
    """A rolled expression. `faces` are the dice that were kept, with any explosions added in."""

    total: int
    faces: Faces
    dropped: Faces
