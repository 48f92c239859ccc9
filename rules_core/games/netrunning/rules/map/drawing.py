"""Drawing a fortress on the map."""

from dataclasses import replace

from rules_core import RuleError, Square, swapped

from ...data.hardware import GATE_STRENGTH
from ...data.net import Unit
from ...data.programs import Device
from ..fortresses.layout import Barrier, Fitting
from ..run.scene import Netrun, Side


def outline(corner: Square, opposite: Square) -> list[Square]:
    """The edge of a box. Two squares in line make a straight wall."""
    (left, right), (top, bottom) = sorted((corner.x, opposite.x)), sorted((corner.y, opposite.y))
    box = (Square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    return [square for square in box if square.x in (left, right) or square.y in (top, bottom)]


def rubbed_out(side: Side, *squares: Square) -> Side:
    """A gate waits to be drawn again. A memory's files stay in the system."""
    kept = (each for each in side.barriers if each.gate or each.square not in squares)
    return replace(
        side,
        walls=tuple(each for each in side.walls if each not in squares),
        barriers=tuple(replace(each, square=None) if each.square in squares else each for each in kept),
        fittings=tuple(each for each in side.fittings if each.square not in squares),
        files=tuple(replace(each, square=None) if each.square in squares else each for each in side.files),
    )


def unmapped(side: Side) -> Side:
    return replace(rubbed_out(side, *side.drawn), posts=())


def with_walls(side: Side, squares: list[Square]) -> Side:
    """Whatever is drawn already stays."""
    return replace(side, walls=(*side.walls, *(each for each in squares if each not in side.drawn)))


def next_gate(side: Side) -> str:
    """The name for a gate that is added."""
    return f"Gate {sum(each.gate for each in side.barriers) + 1}"


def with_gate(side: Side, square: Square) -> Side:
    """The system's own gates are drawn first. Any more are new, at the base STR."""
    side = rubbed_out(side, square)
    if spare := next((each for each in side.barriers if each.gate and each.square is None), None):
        return replace(side, barriers=swapped(side.barriers, spare, replace(spare, square=square)))
    return replace(side, barriers=(*side.barriers, Barrier(next_gate(side), GATE_STRENGTH, True, square=square)))


def with_fitting(side: Side, unit: Unit, square: Square, device: Device | None = None) -> Side:
    side = rubbed_out(side, square)
    if unit is Unit.CPU and len(side.squares_of(unit)) >= side.cpus:
        raise RuleError(f"Every CPU that {side.name} has is on the map. Rub one out to move it.")
    return replace(side, fittings=(*side.fittings, Fitting(unit, square, device)))


def free_row(scene: Netrun, side: Side) -> int:
    """The first row below every other fortress."""
    return max((square.y + 1 for each in scene.others(side) for square in each.drawn), default=0)
