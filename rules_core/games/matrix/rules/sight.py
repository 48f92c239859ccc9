"""Reach on the map. Movement goes round walls and Barriers, but reach needs a straight line."""

from collections.abc import Collection
from heapq import heappop, heappush

from .floor import Floor, Room, corner_open
from .nodes import Square, distance


def clear_line(room: Room, start: Square, end: Square, blocked: Collection[Square]) -> bool:
    """Whether the line between two squares' middles stays in the node, and crosses no blocked square on the way."""
    x, y = start
    wide, tall = abs(end.x - x), abs(end.y - y)
    across, down = (1 if end.x > x else -1), (1 if end.y > y else -1)
    while (x, y) != end:
        # Below 0 the line meets the next column first, above 0 the next row, and at 0 their corner.
        lead = (2 * abs(x - start.x) + 1) * tall - (2 * abs(y - start.y) + 1) * wide
        if lead == 0 and not corner_open(room, x, y, across, down, blocked):
            return False
        x, y = x + across * (lead <= 0), y + down * (lead >= 0)
        if (x, y) not in room or (room[x, y] in blocked and (x, y) != end):
            return False
    return True


def _in_view(floor: Floor, start: Square, limit: int, blocked: Collection[Square]) -> dict[Square, int]:
    room = floor.rooms[floor.nodes[start].key]
    near = (square for square in room.values() if abs(square.x - start.x) <= limit and abs(square.y - start.y) <= limit)
    away = {square: distance(square.x - start.x, square.y - start.y) for square in near}
    return {square: far for square, far in away.items() if far <= limit and clear_line(room, start, square, blocked)}


def reached(floor: Floor, start: Square, limit: int, barriers: Collection[Square] = ()) -> dict[Square, int]:
    """The distance to each square in reach. The line bends only to follow a dataline, and starts afresh at its end."""
    found, blocked, looked_from = {start: 0}, set(barriers) - {start}, set[Square]()
    viewpoints = [(1, end) for end in sorted(floor.links[start])] if start in floor.datalines else [(0, start)]
    while viewpoints:
        so_far, viewpoint = heappop(viewpoints)
        if so_far > limit or viewpoint in looked_from:
            continue
        looked_from.add(viewpoint)
        view = {viewpoint: 0} if viewpoint in blocked else _in_view(floor, viewpoint, limit - so_far, blocked)
        for square, far in view.items():
            total = so_far + far
            found[square] = min(total, found.get(square, limit))
            for line in floor.links.get(square, ()) if total < limit and square not in blocked else ():
                found[line] = min(total + 1, found.get(line, limit))
                if line not in blocked:
                    heappush(viewpoints, (total + 2, floor.datalines[line].beyond(square)))
    return found
