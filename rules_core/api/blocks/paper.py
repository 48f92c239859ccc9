"""The blocks that only paper has: places to write and boxes to tick. The engine and rules files make them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from ..results import Block

Look = Literal["number", "line", "lines", "options", "boxes", "gauge", "clock"]


class Space(NamedTuple):
    """One value, or with None the room for it. `ticked` are places among its `boxes`. A gauge has a `most`."""

    label: str
    look: Look
    value: object = None
    boxes: Sequence[str] = ()
    ticked: Collection[int] = ()
    most: int | None = None

    @property
    def erased(self) -> "Space":
        return Space(self.label, self.look, boxes=self.boxes)


class Spaces(Block):
    def __init__(self, spaces: Iterable[Space], title: str = "") -> None:
        self.spaces, self.title = list(spaces), title


class Inventory(Block):
    """A list that a player adds to. A spare row is a copy of its `columns`, so it can have boxes to tick."""

    def __init__(self, columns: Iterable[Space], rows: Iterable[Sequence[object]], title: str = "") -> None:
        self.columns, self.rows, self.title = list(columns), list(rows), title


def boxes(label: str, marks: int | Sequence[str], count: int) -> Space:
    """A count as ticked boxes. What does not fit is written beside them."""
    row = [""] * marks if isinstance(marks, int) else marks
    return Space(label, "boxes", None if 0 <= count <= len(row) else count, row, range(count))
