"""Armor, Cloak, Mirrors and Shield."""

from typing import NamedTuple


class Guard(NamedTuple):
    """A running Armor, Cloak, Mirrors or Shield. `rolled` is its successes before the node took any."""

    rating: int = 0
    net: int = 0
    rolled: int = 0

    @property
    def bonus(self) -> int:
        """It adds its net successes, but never more than its current rating."""
        return min(self.net, self.rating)

    @property
    def doubled(self) -> int:
        """Shield's bonus against Area-Effect is twice the successes rolled, up to its rating."""
        return min(2 * self.rolled, self.rating)

    def worn(self, hits: int = 1) -> "Guard":
        """Each hit costs a point of rating."""
        return self._replace(rating=max(self.rating - hits, 0))
