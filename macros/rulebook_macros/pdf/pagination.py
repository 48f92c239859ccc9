"""Shares measured pieces out among pages and columns.

Typst cannot balance columns, so left to itself it could not put a wide table or a chapter's title in mid-page.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from .paper import Paper
from .pieces import Frame, Piece

# Above and below whatever spans the columns.
BAND_GAP = 11.0
# How far a column may run into the margin, if that saves its last lines from going overleaf.
LEEWAY = 12.0
# A piece's own height, and what a frame adds to the pieces in it, such as a table's headings.
Heights = Mapping[Piece | Frame, float]


@dataclass
class Band:
    """A strip across a page, of one wide column or of several. One that ends a page has `room` to stretch into."""

    top: float
    columns: list[list[Piece]]
    room: float = 0


@dataclass
class Page:
    bands: list[Band] = field(default_factory=list)
    used: float = 0


def steps(pieces: Sequence[Piece], heights: Heights, before: Piece | None = None) -> Iterator[float]:
    """How much each piece adds to a column."""
    for piece in pieces:
        opened = (frame for frame in piece.frames if not before or frame not in before.frames)
        yield heights[piece] + sum(heights[frame] for frame in opened) + (piece.gap if before else 0)
        before = piece


def paginate(pieces: Sequence[Piece], heights: Heights, paper: Paper) -> list[Page]:
    return _Paginator(pieces, heights, paper).pages


class _Paginator:
    def __init__(self, pieces: Sequence[Piece], heights: Heights, paper: Paper) -> None:
        self._pieces, self._heights, self._paper = pieces, heights, paper
        self._sums = [0, *accumulate(steps(pieces, heights))]
        self._breaks = self._good_breaks()
        self.pages = [Page()]
        for _, run in groupby(range(len(pieces)), lambda index: pieces[index].wide):
            indexes = list(run)
            starts = [index for index in indexes if index == indexes[0] or pieces[index].needs]
            for start, end in pairwise([*starts, indexes[-1] + 1]):
                self._set(start, end)

    def _height(self, start: int, end: int) -> float:
        if start == end:
            return 0
        return next(steps([self._pieces[start]], self._heights)) + self._sums[end] - self._sums[start + 1]

    def _good_breaks(self) -> list[bool]:
        """Whether a column may start at each piece."""
        spans: dict[Frame, list[int]] = defaultdict(list)
        for index, piece in enumerate(self._pieces):
            for frame in piece.frames:
                spans[frame].append(index)
        breaks = [True, *(not piece.sticky for piece in self._pieces[:-1]), True]
        for frame, held in spans.items():
            if self._height(held[0], held[-1] + 1) <= frame.whole * self._paper.down:
                for index in held[1:]:
                    breaks[index] = False
        return breaks

    def _fill(self, start: int, end: int, room: float, *, must: bool) -> int:
        """Where a column of this height ends. If it `must` hold something, even what should stay whole is broken."""
        last = good = start
        while last < end and self._height(start, last + 1) <= room:
            last += 1
            if self._breaks[last] or (last == end and self._height(start, self._next_break(end)) <= room):
                good = last
        return max(last, min(start + 1, end)) if must and good == start else good

    def _next_break(self, index: int) -> int:
        while not self._breaks[index]:
            index += 1
        return index

    def _set(self, start: int, end: int) -> None:
        down, count = self._paper.down, 1 if self._pieces[start].wide else self._paper.columns
        if self.pages[-1].used > (1 - self._pieces[start].needs) * down:
            self.pages.append(Page())
        while start < end:
            page = self.pages[-1]
            top = page.used + (max(BAND_GAP, self._pieces[start].gap) if page.bands else 0)
            must = top < down / 3 or (bool(page.bands) and self._pieces[start - 1].sticky)
            cuts = self._cuts(start, end, count, down - top + LEEWAY, must=False)
            if cuts[-1] < end:
                cuts = self._cuts(start, end, count, down - top, must=must)
            if cuts[-1] > start:
                columns = [list(self._pieces[one:other]) for one, other in pairwise(cuts)]
                page.bands.append(Band(top, columns, room=down - top if cuts[-1] < end else 0))
                page.used = top + max(self._height(*pair) for pair in pairwise(cuts))
            if (start := cuts[-1]) < end:
                self.pages.append(Page())

    def _cuts(self, start: int, end: int, count: int, room: float, *, must: bool) -> list[int]:
        """Where each of a band's columns starts, and where the last one ends."""
        cuts = [start, self._fill(start, end, room, must=must)]
        if count == 2 and cuts[1] > start:
            cuts.append(self._fill(cuts[1], end, room, must=must and room > self._paper.down - LEEWAY))
            if cuts[2] == end:
                cuts[1] = self._balanced(start, end, cuts[1])
        return cuts

    def _balanced(self, start: int, end: int, filled: int) -> int:
        """The cut that leaves two columns most alike, with the first the longer if they cannot be."""
        cuts = [filled, *(cut for cut in range(filled - 1, start, -1) if self._breaks[cut])]
        return min(cuts, key=lambda cut: max(self._height(start, cut), self._height(cut, end)))
