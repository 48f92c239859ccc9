"""Finding a dataline's way between two nodes, round everything else on the paper."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from heapq import heappop, heappush

from rules_core import RuleError, Square

from .floor import PAPER_HEIGHT, PAPER_WIDTH, Dataline, Node, on_paper

# A dataline would sooner take a few steps more than turn, or run along another.
_STEP, _TURN, _SHARED = 2, 1, 7


def apart(one: Square, other: Square) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)


def way_between(
    start: Square, end: Square, blocked: Collection[Square], taken: Collection[Square] = ()
) -> tuple[Square, ...]:
    """The blank squares from beside one end to beside the other, or none. It may use the paper's margin."""
    queue: list[tuple[int, int, tuple[Square, ...]]] = [(0, 0, (start,))]
    seen = set[Square]()
    while queue:
        _, cost, path = heappop(queue)
        if (here := path[-1]) in seen:
            continue
        seen.add(here)
        if here != start and apart(here, end) == 1:
            return path[1:]
        for step in here.sides():
            in_margins = -1 <= step.x <= PAPER_WIDTH and -1 <= step.y <= PAPER_HEIGHT
            if in_margins and step not in blocked and step not in seen:
                turns = len(path) > 1 and path[-2].x != step.x and path[-2].y != step.y
                total = cost + _STEP + _TURN * turns + _SHARED * (step in taken)
                heappush(queue, (total + _STEP * apart(step, end), total, (*path, step)))
    return ()


def laid(start: Square, end: Square, nodes: Sequence[Node], others: Sequence[Dataline]) -> Dataline:
    """Its own square goes near the middle, and away from other nodes, where it would look like their exit."""
    floor, taken = {square for node in nodes for square in node.squares}, {it for line in others for it in line.way}
    strangers = {it for node in nodes if start not in node.squares and end not in node.squares for it in node.squares}
    blocked = floor | {line.square for line in others}
    # If other datalines' squares close every way, it passes beneath one.
    way = way_between(start, end, blocked, taken) or way_between(start, end, floor, taken)

    def flaws(square: Square) -> tuple[bool, bool, int]:
        return square in taken, not strangers.isdisjoint(square.sides()), abs(2 * way.index(square) + 1 - len(way))

    if not (free := [square for square in way if on_paper(square) and square not in blocked]):
        raise RuleError("A dataline has no room to run between those squares.")
    return Dataline(start, end, min(free, key=flaws), way)


def shortest(one: Node, other: Node, nodes: Sequence[Node], others: Sequence[Dataline]) -> Dataline:
    """A dataline between the nearest edges of two nodes that has room to run."""
    pairs = sorted(((start, end) for start in one.edge() for end in other.edge()), key=lambda pair: apart(*pair))
    found = []
    for start, end in pairs[:8]:
        with suppress(RuleError):
            found.append(laid(start, end, nodes, others))
    if not found:
        raise RuleError(f"A dataline has no room to run from {one.name} to {other.name}.")
    used = {square for line in others for square in (*line.way, line.square)}
    return min(found, key=lambda line: len(line.way) + _SHARED * len(used.intersection(line.way)))
