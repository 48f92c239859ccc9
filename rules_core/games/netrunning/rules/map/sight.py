"""What a side can see of the map, and what it remembers. The original has no rule for this, so it is ours."""

from collections.abc import Iterable
from functools import lru_cache

from rules_core import Grid, Square

from ...data.net import MOST_COLUMNS, RANGE
from ..programs.loadouts import ready
from ..run.scene import Netrun
from ..run.sides import Side


@lru_cache(maxsize=2)
def paper(columns: int, rows: int) -> Grid:
    return Grid([Square(x, y) for y in range(rows) for x in range(columns)], diagonals=False)


@lru_cache(maxsize=32)
def _view_from(size: tuple[int, int], obstacles: frozenset[Square], eye: Square) -> frozenset[Square]:
    return frozenset(paper(*size).reach(eye, RANGE, obstacles))


def in_sight(scene: Netrun, side: Side) -> frozenset[Square]:
    """You see every square that one of your programs could reach from where it stands."""
    if not (scene.mapped and side.present):
        return frozenset()
    running = {each.name for each in ready(side.programs)} if side.posts else ()
    eyes = (*side.places(), *(post.square for post in side.posts if post.program in running))
    return frozenset().union(*(_view_from(scene.size, scene.obstacles, eye) for eye in eyes))


def remembered(side: Side) -> set[Square]:
    return {Square(x, y) for y, row in enumerate(side.seen) for x in range(MOST_COLUMNS) if row >> x & 1}


def _with_squares(rows: tuple[int, ...], squares: Iterable[Square]) -> tuple[int, ...]:
    bits = dict(enumerate(rows))
    for x, y in squares:
        bits[y] = bits.get(y, 0) | 1 << x
    return tuple(bits.get(y, 0) for y in range(max(bits, default=-1) + 1))


def memorised(scene: Netrun, side: Side) -> Netrun:
    """Called before a netrunner moves or leaves, as the view only widens while they stand still."""
    side = scene.who(side.id)
    return scene.update(side, seen=_with_squares(side.seen, in_sight(scene, side))) if side.runner else scene


def meeting(scene: Netrun, side: Side, owner: Side, program: str) -> Netrun:
    """A side comes to know of another's program. A subprogram is known by its Demon."""
    host = next((each.carrier for each in owner.programs if each.name == program), "") or program
    met = scene.who(side.id).met
    return scene if (owner.id, host) in met else scene.update(side, met=(*met, (owner.id, host)))
