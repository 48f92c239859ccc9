"""Range and movement on the map, and what a side sees and remembers of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from rules_core import Grid, RuleError, Square

from ...data.net import LONGEST_TRAIL, MOST_COLUMNS, RANGE, SPACES_PER_TURN
from ...data.programs import Effect
from ...rulings import Spazz
from ..fortresses.layout import Post, all_squares, box_round
from ..programs.loadouts import ready
from ..run.scene import HELPLESS, Netrun, Side

Squares = tuple[Square, ...]


def distance(
    scene: Netrun, origins: Sequence[Square], targets: Sequence[Square], limit: int = RANGE, *, blind: bool = False
) -> int | None:
    """The spaces along the shortest clear line, or None if there is none in range. What has no place is always near."""
    if not (scene.mapped and origins and targets):
        return 0
    return _nearest(scene.size, frozenset() if blind else scene.obstacles, tuple(origins), tuple(targets), limit)


# Every card asks about the same few squares, and most actions move nothing.
@lru_cache(maxsize=512)
def _nearest(
    size: tuple[int, int], obstacles: frozenset[Square], origins: Squares, targets: Squares, limit: int
) -> int | None:
    grid = paper(*size)
    for far, start, end in sorted((grid.distance(start, end), start, end) for start in origins for end in targets):
        if far <= limit and grid.clear_line(start, end, obstacles):
            return far
    return None


def _moved(side: Side, program: str) -> int:
    return sum(post.moved for post in side.posts if post.program == program) if program else side.moved


def spaces_left(side: Side, program: str = "") -> int:
    """How far a netrunner, or one of a side's programs, can still move this turn. Glue holds only the netrunner."""
    if not side.present or side.suffers(*HELPLESS) or not side.working_cpus or not side.places(program):
        return 0
    if program:
        able = any(each.name == program and each.mobile for each in ready(side.programs))
        return max(0, SPACES_PER_TURN - _moved(side, program)) if able else 0
    if not side.runner or side.suffers(Effect.GLUED):
        return 0
    slowed = side.suffers(Effect.SLOWED) and Spazz.ALL.holds()
    return max(0, SPACES_PER_TURN // (2 if slowed else 1) - side.moved)


def destinations(scene: Netrun, side: Side, program: str = "") -> dict[Square, int]:
    """The spaces that it takes to reach each square. Most of a system's programs stop one space outside it."""
    if not (scene.mapped and (left := spaces_left(side, program))):
        return {}
    free = paper(*scene.size).moves(side.places(program)[0], left, scene.obstacles | scene.fog)
    if not (program and side.drawn) or any(each.name == program and each.tireless for each in side.programs):
        return free
    return {square: free[square] for square in box_round(side.drawn, margin=1) if square in free}


def placed(side: Side, program: str, square: Square, cost: int = 0) -> Side:
    moved = _moved(side, program) + cost
    if program:
        others = (post for post in side.posts if post.program != program)
        return replace(side, posts=(*others, Post(program, square, moved)))
    trail = (*side.trail, square)[-LONGEST_TRAIL:] if side.trail else ()
    return replace(side, square=square, moved=moved, trail=trail)


def move(scene: Netrun, side: Side, program: str, square: Square) -> Netrun:
    """Moving takes no action."""
    if not (cost := destinations(scene, side, program).get(square)):
        raise RuleError("That square is out of reach this turn.")
    scene = memorised(scene, side)
    return scene.with_members(placed(scene.who(side.id), program, square, cost))


@lru_cache(maxsize=2)
def paper(columns: int, rows: int) -> Grid:
    return Grid(all_squares(columns, rows), diagonals=False)


@lru_cache(maxsize=32)
def _view_from(size: tuple[int, int], obstacles: frozenset[Square], eye: Square) -> frozenset[Square]:
    return frozenset(paper(*size).reach(eye, RANGE, obstacles))


def in_sight(scene: Netrun, side: Side) -> frozenset[Square]:
    """You see every square that one of your programs could reach. The original has no rule for this, so it is ours."""
    if not (scene.mapped and side.present):
        return frozenset()
    eyes = (*side.places(), *(post.square for post in side.live_posts))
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
    met, host = scene.who(side.id).met, owner.host_of(program)
    return scene if (owner.id, host) in met else scene.update(side, met=(*met, (owner.id, host)))
