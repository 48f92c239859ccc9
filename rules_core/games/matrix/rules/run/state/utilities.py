"""Utilities as they stand during a run."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, NamedTuple, Self

from rules_core import Field, Square

from ....data import ATTACKS, DEFENCES, MAX_RATING, Option, UtilityKind
from ...combat import Attacker, Weapon
from ...execution import Burden
from ...nodes.area import reach_of
from ...utilities.buying import Utility
from ...utilities.effects import Guard
from .pieces import MAX_COUNT

_design = attrgetter(*(each.name for each in fields(Utility)))
# Every view compares each persona with its sheet, and a utility checks its options whenever one is made.
_utility = lru_cache(maxsize=256)(Utility)


@dataclass(frozen=True)
class Loaded(Utility):
    """A utility in a deck that is in use. One that was `added` during the run is not on its decker's sheet.

    The rest of the run knows it by its `place`, which never changes. With none, that is its position in the list.
    """

    running: Annotated[bool, Field("Running")] = False
    net: Annotated[int, Field("Net successes", min=0, max=MAX_COUNT)] = 0
    security: Annotated[
        int, Field("Security Rating at launch", min=0, max=4, when=lambda utility: utility is UtilityKind.SHIELD)
    ] = 1
    held: Annotated[int, Field("Pool dice held", min=0, max=MAX_COUNT)] = 0
    wear: Annotated[int, Field("Rating worn away", min=0, max=MAX_RATING)] = 0
    last_pool: Annotated[int, Field("Pool dice last used", min=0, max=MAX_COUNT)] = 0
    place: int | None = None
    added: bool = False

    @property
    def guard(self) -> Guard:
        return Guard(self.current_rating, self.net, self.net + self.security)

    @property
    def current_rating(self) -> int:
        return max(self.rating - self.wear, 0)

    @property
    def active(self) -> bool:
        return self.running and self.current_rating > 0

    @property
    def stays_on(self) -> bool:
        return self.utility in DEFENCES or self.utility is UtilityKind.AUTO_EXECUTE

    @property
    def reach(self) -> int:
        return reach_of(self.range)

    @property
    def one_shot(self) -> bool:
        return Option.ONE_SHOT in self.options

    @property
    def weapon(self) -> Weapon:
        return Weapon(self.current_rating, self.damage, Attacker.DECKER, self.area_effect > 0, ATTACKS[self.utility])

    @property
    def bought(self) -> Utility:
        return _utility(*_design(self))

    def switched_off(self) -> "Loaded":
        return replace(self, running=False, net=0, held=0)

    def fired(self) -> "Loaded":
        """A One-Shot utility is gone once it has been used, whether or not it worked."""
        return replace(self, wear=self.rating) if self.one_shot and not self.running else self

    def worn(self) -> "Loaded":
        """After one hit. It stops when its rating reaches 0."""
        after = replace(self, wear=self.wear + 1)
        return after if after.active else after.switched_off()


def loaded(bought: Utility) -> Loaded:
    return Loaded(*_design(bought))


@dataclass(frozen=True)
class Scout:
    """A Mobile utility that has left its persona's side. `place` says which utility it is."""

    place: int
    square: Square
    moved: int = 0


@dataclass(frozen=True)
class Sleaze:
    """A persona's standing with one target. One that is `due` lapses when the persona's next action ends."""

    target: int
    hidden: Annotated[bool, Field("Hidden")] = True
    due: Annotated[bool, Field("Must be renewed")] = False
    earlier_turns: Annotated[int, Field("Turns since the first Sleaze", min=0, max=MAX_COUNT)] = 0

    def lapsed(self) -> Self:
        return replace(self, hidden=False, due=False) if self.due else self

    def aged(self) -> Self:
        """Another turn beside its target makes it harder, and it has to be renewed."""
        return replace(self, due=self.hidden, earlier_turns=min(self.earlier_turns + 1, MAX_COUNT))


class Workload(NamedTuple):
    """The places of the utilities that Auto Execute covers, and what the rest cost."""

    covered: tuple[int, ...]
    burden: Burden
