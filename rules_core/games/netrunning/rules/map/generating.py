"""Our own way to make up a data fortress from a seed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules_core import RuleError, Square
from rules_core.dice import Die, Roller

from ...data.hardware import GATE_STRENGTH, HIGHEST_ATTRIBUTE, TERMS, Stat
from ...data.net import MOST_ROWS, Unit
from ...data.opposition import FILES, NAMES, TRADES, Threat
from ...data.programs import LISTINGS, Device, Function
from ..fortresses.hardware import Hardware, Training
from ..fortresses.layout import File
from ..programs.loadouts import with_program
from ..programs.program import Program, copy_of, lock_strength
from ..run.scene import Side, side_from
from ..sheets.fortress import Fortress, Mind
from . import drawing
from .movement import placed
from .plans import plan_of

T = TypeVar("T")
# Nine CPUs would take an Attribute past the usual ceiling.
MOST_GENERATED_CPUS = HIGHEST_ATTRIBUTE // Hardware().even_attribute
# With a lane beside it, this is as wide as a phone shows.
_LEFT, _RIGHT = 0, 5


def _up_to(most: int, roller: Roller) -> int:
    return int(roller.roll(Die(most + 1), 1)[0]) - 1 if most else 0


def _some(number: int, entries: Sequence[T], roller: Roller) -> list[T]:
    left = list(entries)
    return [left.pop(_up_to(len(left) - 1, roller)) for _ in range(min(number, len(left)))]


def generated(cpus: int, threat: Threat, roller: Roller) -> Fortress:
    """Everything in it can be bought, and fits in its memory."""
    bare, limit = Hardware(cpus), TERMS[Stat.WALL].shop_limit
    added = min(limit - bare.wall, threat.hardening + _up_to(threat.hardening, roller))
    gates = tuple(GATE_STRENGTH + _up_to(2 * threat.hardening, roller) for _ in range(cpus))
    combat, other = (Training(bare.m_trait, 0, bonus).most_bought for bonus in (bare.even_attribute, 0))
    points = [min(most, threat.training + _up_to(10, roller)) if bare.skills else 0 for most in (combat, other, other)]
    mind = Mind(combat_bought=points[0], knowledge_bought=points[1], interface_bought=points[2])
    programs: tuple[Program, ...] = ()
    for pool in threat.pools:
        for name in _some(1 + cpus // 4, pool.split("/"), roller):
            programs = with_program(programs, copy_of(LISTINGS[name]))
    name = " ".join(_some(1, words, roller)[0] for words in (NAMES, TRADES))
    return Fortress(name, Hardware(cpus, added, gates), mind, programs)


def laid_out(side: Side, top: int, roller: Roller) -> Side:
    """A walled yard with its gates, CPUs, memories, remotes and guards. A large one has an inner wall too."""
    side, top = drawing.unmapped(side), top + 2
    bottom = top + 4 + side.cpus // 2
    if bottom + 1 >= MOST_ROWS:
        raise RuleError(f"The map has no room for another fortress: it stops at {MOST_ROWS} rows.")
    edge, gates = drawing.outline(Square(_LEFT, top), Square(_RIGHT, bottom)), sum(it.gate for it in side.barriers)
    inner = [Square(x, top + 3) for x in range(_LEFT + 1, _RIGHT)] if side.cpus > 3 and gates > 1 else []
    doors = [it for it in edge if it.x > _LEFT and (it.x == _RIGHT) != (it.y in (top, bottom)) and it.y != top + 3]
    # The first gate faces the corner where netrunners arrive.
    doorways = (_some(1, [it for it in doors if it.y == top], roller) + _some(1, inner, roller))[:gates]
    side, doors = drawing.with_walls(side, edge + inner), [it for it in doors if it not in doorways]
    for square in doorways + _some(gates - len(doorways), doors, roller):
        side = drawing.with_gate(side, square)

    rows = [y for y in range(top + 1, bottom) if not inner or y != top + 3]
    floor = [Square(x, y) for y in rows for x in range(_LEFT + 1, _RIGHT)]
    floor = _some(len(floor), floor, roller)
    for unit in [Unit.CPU] * side.cpus + [Unit.MEMORY] * (2 + side.cpus // 3):
        side = drawing.with_fitting(side, unit, floor.pop())
    for device in _some(2, list(Device), roller):
        side = drawing.with_fitting(side, Unit.REMOTE, floor.pop(), device)
    guards = (each for each in side.programs if not each.carrier and (each.mobile or each.does(Function.DETECTION)))
    for guard, square in zip(guards, floor, strict=False):
        side = placed(side, guard.name, square)
    return side


def stocked(side: Side, roller: Roller) -> Side:
    """A file for each memory. The system locks them all with its best lock, if it has one."""
    lock = max((lock_strength(each) or 0 for each in side.programs), default=0)
    memories = side.squares_of(Unit.MEMORY)
    pairs = zip(_some(len(memories), FILES, roller), memories, strict=True)
    return replace(side, files=tuple(File(name, text, lock, square=square) for (name, text), square in pairs))


def with_a_plan(fortress: Fortress, roller: Roller) -> Fortress:
    """The same map and files that these dice would give it in an empty run."""
    return replace(fortress, plan=plan_of(stocked(laid_out(side_from(fortress), 0, roller), roller)))
