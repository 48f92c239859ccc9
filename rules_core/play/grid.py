"""Grid paper: distance, moving, lines of sight and reach."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_SIDES_AND_CORNERS = (*_SIDES, (-1, -1), (1, -1), (-1, 1), (1, 1))


def column_name(x: int) -> str:
    return "" if x < 0 else column_name(x // 26 - 1) + chr(ord("A") + x % 26)


class Square(NamedTuple):
    x: int
    y: int

    @property
    def name(self) -> str:
        """A column's letter and a row's number, such as D4. After column Z comes AA."""
        return f"{column_name(self.x)}{self.y + 1}"

    def shifted(self, across: int, down: int) -> Square:
        return Square(self.x + across, self.y + down)

    def sides(self) -> list[Square]:
        """The four squares that share an edge with this one."""
        return [self.shifted(*side) for side in _SIDES]


class Pen(NamedTuple):
    """What a tap on the map does just now, to what, and the squares tapped so far.

    A state's pen belongs to the tab that holds it. It is not saved, shared, logged or undone.
    """

    tool: str = ""
    subject: int = 0
    marks: tuple[Square, ...] = ()


# A room's squares by their coordinates. Searches look up plain pairs, which are far quicker to make than a Square.
_Room = dict[tuple[int, int], Square]


class Grid:
    """Rooms of squares, walled off from each other. `links` are pairs of squares one step apart, such as a door's.

    A `blocked` square can be reached and seen, but nothing passes through it.
    """

    def __init__(
        self, *rooms: Iterable[Square], diagonals: bool = True, links: Iterable[tuple[Square, Square]] = ()
    ) -> None:
        self._diagonals = diagonals
        every: list[_Room] = [{square: square for square in room} for room in rooms]
        self._rooms = {square: room for room in every for square in room.values()}
        self._links: dict[Square, list[Square]] = {}
        for one, other in links:
            self._links.setdefault(one, []).append(other)
            self._links.setdefault(other, []).append(one)
        self._around: dict[Square, tuple[list[Square], list[tuple[Square, list[Square]]]]] = {}
        # A view asks the same few questions many times over.
        self._steps, self._reach = lru_cache(64)(self._walked), lru_cache(128)(self._sighted)

    def __contains__(self, square: Square) -> bool:
        return square in self._rooms

    def distance(self, start: Square, end: Square) -> int:
        """The steps between two squares on open floor."""
        across, down = abs(end.x - start.x), abs(end.y - start.y)
        return max(across, down) if self._diagonals else across + down

    def adjacent(self, square: Square, blocked: Collection[Square] = ()) -> list[Square]:
        """The squares one step away. Nothing slips diagonally between two that are both wall or blocked."""
        if square not in self._around:
            room, (x, y) = self._rooms[square], square
            steps = [
                step
                for step in (_SIDES_AND_CORNERS if self._diagonals else _SIDES)
                if (x + step[0], y + step[1]) in room
            ]
            self._around[square] = (
                [*self._links.get(square, ()), *(room[x + dx, y + dy] for dx, dy in steps if not (dx and dy))],
                [(room[x + dx, y + dy], _flanks(room, x, y, dx, dy)) for dx, dy in steps if dx and dy],
            )
        straight, corners = self._around[square]
        return straight + [corner for corner, flanks in corners if _is_open(flanks, blocked)]

    def steps(self, start: Square, limit: int, blocked: Collection[Square] = ()) -> dict[Square, int]:
        """How many steps it takes to each square within the limit, going round whatever is in the way."""
        return dict(self._steps(start, limit, frozenset(blocked)))

    def moves(self, start: Square, limit: int, blocked: Collection[Square] = ()) -> dict[Square, int]:
        """The steps to each other square that a piece could stop on."""
        steps = self._steps(start, limit, frozenset(blocked))
        return {square: cost for square, cost in steps.items() if cost and square not in blocked}

    def _walked(self, start: Square, limit: int, blocked: frozenset[Square]) -> dict[Square, int]:
        found, frontier = {start: 0}, [start]
        for steps in range(1, limit + 1):
            fresh = {near: steps for here in frontier for near in self.adjacent(here, blocked) if near not in found}
            found |= fresh
            frontier = [square for square in fresh if square not in blocked]
        return found

    def clear_line(self, start: Square, end: Square, blocked: Collection[Square] = ()) -> bool:
        """Whether the line between two squares' middles stays in one room, and crosses no blocked square."""
        room, (x, y) = self._rooms[start], start
        wide, tall = abs(end.x - x), abs(end.y - y)
        across, down = (1 if end.x > x else -1), (1 if end.y > y else -1)
        while (x, y) != end:
            # Below 0 the line meets the next column first, above 0 the next row, and at 0 their corner.
            lead = (2 * abs(x - start.x) + 1) * tall - (2 * abs(y - start.y) + 1) * wide
            if lead == 0 and not _is_open(_flanks(room, x, y, across, down), blocked):
                return False
            x, y = x + across * (lead <= 0), y + down * (lead >= 0)
            if (x, y) not in room or (room[x, y] in blocked and (x, y) != end):
                return False
        return True

    def reach(self, start: Square, limit: int, blocked: Collection[Square] = ()) -> dict[Square, int]:
        """The distance to each square within the limit along a clear line. A line bends only to follow a link."""
        return dict(self._reach(start, limit, frozenset(blocked)))

    def _sighted(self, start: Square, limit: int, blocked: frozenset[Square]) -> dict[Square, int]:
        found, closed, viewpoints, used = {start: 0}, set(blocked) - {start}, [(0, start)], set[Square]()
        while viewpoints:
            so_far, viewpoint = heappop(viewpoints)
            if viewpoint in used:
                continue
            used.add(viewpoint)
            for square, far in self._in_view(viewpoint, limit - so_far, closed):
                found[square] = min(so_far + far, found.get(square, limit))
                if so_far + far < limit and square not in closed:
                    for beyond in self._links.get(square, ()):
                        heappush(viewpoints, (so_far + far + 1, beyond))
        return found

    def _in_view(self, start: Square, limit: int, blocked: Collection[Square]) -> list[tuple[Square, int]]:
        if start in blocked or not limit:
            return [(start, 0)]
        x, y = start
        near = [each for each in self._rooms[start].values() if abs(each[0] - x) <= limit >= abs(each[1] - y)]
        away = ((square, self.distance(start, square)) for square in near)
        return [(square, far) for square, far in away if far <= limit and self.clear_line(start, square, blocked)]


def _flanks(room: _Room, x: int, y: int, across: int, down: int) -> list[Square]:
    """The squares on either side of a diagonal step."""
    return [room[flank] for flank in ((x + across, y), (x, y + down)) if flank in room]


def _is_open(flanks: list[Square], blocked: Collection[Square]) -> bool:
    return bool(flanks) and (flanks[0] not in blocked or flanks[-1] not in blocked)
