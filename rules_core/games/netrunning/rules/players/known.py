"""A run as the players know it. The ordinary rules work on these records, and never reach what is out of sight."""

from dataclasses import dataclass
from functools import cached_property

from rules_core import Square

from ...data.net import Unit
from ..run.scene import Netrun
from ..run.sides import Side

# Out of every range. Having no square at all would mean being always near.
NOWHERE = Square(-99, -99)


@dataclass(frozen=True, kw_only=True)
class Stranger(Side):
    """A side whose numbers the players do not know. Every number on it is a stand-in, and must never be shown.

    `elsewhere` names its programs that are out of sight, with "" for a netrunner. `unfound` are the kinds of unit
    that it has on the map, where the players have found none.
    """

    elsewhere: tuple[str, ...] = ()
    unfound: tuple[Unit, ...] = ()

    def squares_of(self, unit: Unit) -> tuple[Square, ...]:
        return (NOWHERE,) if unit in self.unfound else super().squares_of(unit)

    def places(self, program: str = "") -> tuple[Square, ...]:
        return (NOWHERE,) if program in self.elsewhere else super().places(program)


@dataclass(frozen=True, kw_only=True)
class KnownRun(Netrun):
    """`opaque` is never drawn. It keeps lines of sight true, since you know what you can see without knowing why.

    `up` has the ids of whoever acts next, and `held` those of the party who must wait for them. `rivals_known` says
    whether each remote's holder is an open book.
    """

    unseen: frozenset[Square] = frozenset()
    opaque: frozenset[Square] = frozenset()
    has_map: bool = False
    up: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    rivals_known: bool = False

    @cached_property
    def mapped(self) -> bool:
        return self.has_map

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        return self.opaque

    @property
    def fog(self) -> frozenset[Square]:
        return self.unseen

    @property
    def first_up(self) -> list[Side]:
        return [side for side in self.sides if side.id in self.up]

    def must_wait(self, side: Side) -> bool:
        return side.id in self.held
