"""The state of a netrun: its sides, its turn and the size of its map."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Annotated

from rules_core import Field, Pen, RuleError, Scene, Square

from ...data.net import MOST_COLUMNS, MOST_ROWS
from .pieces import Incoming
from .sides import ENTRY, Side

# These keep each tap quick on a phone.
MOST_SIDES, MOST_IN_PLAY = 6, 100


@dataclass(frozen=True)
class Netrun(Scene[Side]):
    """Sides that tie on initiative act together, so nobody holds the turn."""

    round_name = "Turn"
    takes_turns = False

    sides: Annotated[tuple[Side, ...], Field("Sides", count=(0, MOST_SIDES))] = ()
    _: KW_ONLY
    round: Annotated[int, Field("Turn", min=0, max=99_999)] = 0
    columns: Annotated[int, Field("Map columns", min=5, max=MOST_COLUMNS)] = 7
    rows: Annotated[int, Field("Map rows", min=5, max=MOST_ROWS)] = 9
    incoming: Incoming | None = None
    pen: Pen = Pen()

    def __post_init__(self) -> None:
        if sum(len(side.programs) for side in self.sides) > MOST_IN_PLAY:
            raise RuleError(f"A run holds {MOST_IN_PLAY} programs at most, counting every side's.")

    @cached_property
    def mapped(self) -> bool:
        """Until something is drawn, everything is in range of everything else."""
        return any(side.drawn for side in self.sides)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The map is never too small for what is on it."""
        squares = [ENTRY, *(square for side in self.sides for square in side.footprint)]
        return max(self.columns, *(it.x + 1 for it in squares)), max(self.rows, *(it.y + 1 for it in squares))

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        """Walls and shut gates stop both movement and sight."""
        shut = [each.square for side in self.sides for each in side.barriers if each.square and not each.is_open]
        return frozenset((*shut, *(square for side in self.sides if not side.wall_is_down for square in side.walls)))

    @property
    def fog(self) -> frozenset[Square]:
        """The squares that nobody has seen. The game master sees them all."""
        return frozenset()

    def order(self) -> list[Side]:
        """The lowest initiative acts first."""
        rolled = (side for side in self.sides if side.present and side.initiative is not None)
        return sorted(rolled, key=lambda side: side.initiative or 0)

    @property
    def first_up(self) -> list[Side]:
        """Who is next, and anyone tied with them."""
        waiting = self.up_next
        return [side for side in waiting if side.initiative == waiting[0].initiative]

    def must_wait(self, side: Side) -> bool:
        """Whether a lower initiative has yet to act. One who has acted may still move, and a latecomer acts at once."""
        if side.initiative is None or side.acted:
            return False
        return any((each.initiative or 0) < side.initiative for each in self.first_up)
