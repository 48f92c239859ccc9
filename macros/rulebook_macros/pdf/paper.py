"""The sizes of paper, in points."""

from typing import NamedTuple

GUTTER = 18


class Paper(NamedTuple):
    width: float
    height: float
    side: float
    top: float
    bottom: float
    columns: int

    @property
    def across(self) -> float:
        return self.width - 2 * self.side

    @property
    def down(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def column(self) -> float:
        return (self.across - GUTTER * (self.columns - 1)) / self.columns


PAPERS = {
    "a4": Paper(595.28, 841.89, 48, 58, 50, columns=2),
    "letter": Paper(612, 792, 50, 56, 48, columns=2),
    # Two columns would each hold five words to the line.
    "a5": Paper(419.53, 595.28, 42, 48, 42, columns=1),
}
