"""An action leaves most of a frozen state as it was, so whatever was worked out for those parts still holds."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class ByIdentity(Generic[T]):
    """A function of a frozen record, remembered for that very object. Hashing it would take as long as the work."""

    def __init__(self, function: Callable[..., T], size: int = 2_000) -> None:
        self._function, self._size = function, size
        # Each entry holds on to its record, so that no other can come to have its id.
        self._recent: dict[Hashable, tuple[Any, T]] = {}
        self._older: dict[Hashable, tuple[Any, T]] = {}

    def __call__(self, record: Any, *more: Hashable) -> T:
        if entry := self._recent.get(key := (id(record), *more)):
            return entry[1]
        entry = self._older.get(key)
        return self.remember(entry[1] if entry else self._function(record, *more), record, *more)

    def remember(self, answer: T, record: Any, *more: Hashable) -> T:
        if len(self._recent) >= self._size:
            self._recent, self._older = {}, self._recent
        self._recent[id(record), *more] = record, answer
        return answer
