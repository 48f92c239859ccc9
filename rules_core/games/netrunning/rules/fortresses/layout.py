"""What stands in a fortress: walls, gates, CPUs, memories, remotes, guards and files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Self

from rules_core import Field, Square

from ...data.net import Unit
from ...data.programs import MOST_PAGES, Device

FileName = Annotated[str, Field("Name", min=1, max=40)]
Contents = Annotated[str, Field("Contents", max=500)]
MOST_FILES = 20
# A fortress's numbers by name, kept so that a later change to any of them can be told.
Figures = tuple[tuple[str, str], ...]


def box_round(squares: Iterable[Square], margin: int = 0) -> list[Square]:
    """The smallest rectangle that holds these squares, row by row."""
    columns, rows = (range(min(line) - margin, max(line) + margin + 1) for line in zip(*squares, strict=True))
    return [Square(x, y) for y in rows for x in columns]


@lru_cache(maxsize=2)
def all_squares(columns: int, rows: int) -> tuple[Square, ...]:
    return tuple(Square(x, y) for y in range(rows) for x in range(columns))


@dataclass(frozen=True)
class Barrier:
    """A code gate, or one section of Data Wall. A wall that is hit as a whole keeps its first STR in `built_at`."""

    name: Annotated[str, Field("Name", min=1, max=40)] = "Data Wall"
    strength: Annotated[int, Field("STR", min=0, max=999)] = 8
    gate: Annotated[bool, Field("It is a code gate")] = False
    opened: Annotated[bool, Field("Open")] = False
    opens_in: Annotated[int | None, Field("Turns until a Worm opens it", min=1, max=99)] = None
    square: Square | None = None
    built_at: int | None = None

    @property
    def title(self) -> str:
        """The name that an intruder sees. A gate's number would hint at how many there are."""
        return f"{'Gate' if self.gate else 'Wall'} {self.square.name}" if self.square else self.name

    @property
    def is_open(self) -> bool:
        return self.opened or not self.strength

    @property
    def repaired(self) -> Self:
        """Shut, and as strong as it was before any hit."""
        return replace(
            self, strength=max(self.strength, self.built_at or 0), opened=False, opens_in=None, built_at=None
        )

    def a_turn_later(self) -> Self:
        """A Worm is one turn nearer to being through."""
        if self.opens_in is None:
            return self
        return replace(self, opens_in=self.opens_in - 1 or None, opened=self.opened or self.opens_in == 1)


@dataclass(frozen=True)
class Post:
    """Where a program stands, when it is not with its owner."""

    program: str
    square: Square
    moved: int = 0


@dataclass(frozen=True)
class Fitting:
    """A CPU, a memory or a remote. `holder` is the id of the side that has taken a remote over."""

    unit: Unit
    square: Square
    device: Device | None = None
    holder: int | None = None

    @property
    def name(self) -> str:
        return f"{self.device or self.unit} {self.square.name}"


@dataclass(frozen=True)
class File:
    """`square` is the memory that holds it. One with no square can be reached from any memory."""

    name: FileName = "New file"
    contents: Contents = ""
    lock: Annotated[int, Field("Lock STR", min=0, max=99, help="0 for no lock.")] = 0
    word: Annotated[str, Field("Code word for the lock", max=40)] = ""
    alias: Annotated[str, Field("False name", max=40)] = ""
    pages: Annotated[int, Field("Pages", min=1, max=MOST_PAGES)] = 1
    square: Square | None = None

    @property
    def title(self) -> str:
        """The name that an intruder sees."""
        return self.alias or self.name


@dataclass(frozen=True)
class Plan:
    """A drawn fortress as its sheet keeps it. `hidden` names programs, and `sections` are extra Data Walls."""

    walls: tuple[Square, ...] = ()
    gates: tuple[Barrier, ...] = ()
    fittings: tuple[Fitting, ...] = ()
    posts: tuple[Post, ...] = ()
    files: tuple[File, ...] = ()
    hidden: tuple[str, ...] = ()
    sections: tuple[Barrier, ...] = ()

    @property
    def squares(self) -> tuple[Square, ...]:
        gates = (each.square for each in self.gates if each.square)
        return (*self.walls, *gates, *(each.square for each in self.fittings), *(each.square for each in self.posts))

    def renaming(self, program: str, new: str) -> Self:
        posts = tuple(replace(each, program=new) if each.program == program else each for each in self.posts)
        return replace(self, posts=posts, hidden=tuple(new if each == program else each for each in self.hidden))
