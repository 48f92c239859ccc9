"""Carrying a fortress's plan between a run and its sheet."""

from dataclasses import replace

from rules_core import RuleError, Square

from ..data.hardware import BASE_STEEP, GATE_STRENGTH, HIGHEST_BASE_STEEP, TERMS, Stat
from ..data.net import MOST_ROWS, Unit
from . import drawing
from .fortresses import Hardware
from .pieces import Plan
from .scene import Side
from .sheets import Fortress, Mind
from .space import placed


def plan_of(side: Side) -> Plan:
    """The fortress as it is drawn, with its walls whole and its remotes its own."""
    sections = (each.square for each in side.barriers if each.square and not each.gate)
    gates = tuple(replace(each, opened=False, opens_in=None) for each in side.barriers if each.gate)
    fittings = tuple(replace(each, holder=None) for each in side.fittings)
    posts = tuple(replace(each, moved=0) for each in side.posts)
    return Plan((*side.walls, *sections), gates, fittings, posts, side.files, side.hidden)


def drawn_from(side: Side, plan: Plan, free_row: int = 0) -> Side:
    """The sheet decides how strong the gates are, and which CPUs and programs there are to place."""
    rows = [each.y for each in plan.squares]
    drop = max(0, free_row + 1 - min(rows)) if free_row and rows else 0
    if max(rows, default=0) + drop >= MOST_ROWS:
        raise RuleError(f"The map has no room for another fortress: it stops at {MOST_ROWS} rows.")

    def lowered(square: Square) -> Square:
        return Square(square.x, square.y + drop)

    walls, gates = ([each for each in side.barriers if each.gate == gate] for gate in (False, True))
    gates += plan.gates[len(gates) :]
    for index, drawn in enumerate(plan.gates):
        gates[index] = replace(gates[index], square=drawn.square and lowered(drawn.square))
    side = replace(side, barriers=(*walls, *gates), walls=tuple(map(lowered, plan.walls)))
    for each in plan.fittings:
        if each.unit is not Unit.CPU or len(side.squares_of(Unit.CPU)) < side.cpus:
            side = drawing.with_fitting(side, each.unit, lowered(each.square), each.device)
    loose = [each.name for each in side.programs if not each.carrier]
    for post in plan.posts:
        if post.program in loose:
            side = placed(side, post.program, lowered(post.square))
    files = tuple(replace(each, square=each.square and lowered(each.square)) for each in plan.files)
    return replace(side, files=files, hidden=tuple(dict.fromkeys((*side.hidden, *plan.hidden))))


def sheet_for(side: Side) -> Fortress:
    """A sheet for a system that has none, such as a generated one. Its skills count as bought as far as they can."""
    scores, bare, strongest = side.scores, Hardware(max(1, side.cpus)), TERMS[Stat.WALL].home_limit or 0
    gates = tuple(min(max(each.strength, GATE_STRENGTH), strongest) for each in side.barriers if each.gate)
    wall = (side.wall.built_at or side.wall.strength) if side.wall else 0
    hardware = Hardware(bare.cpus, max(0, min(wall, strongest) - bare.wall), gates)

    def training(steep: int, bonus: int = 0) -> tuple[int, int]:
        bought = max(0, min(steep - bonus, HIGHEST_BASE_STEEP) - BASE_STEEP)
        return bought, max(0, steep - BASE_STEEP - bought)

    skills = (*training(scores.combat, scores.mrcap), *training(scores.system_knowledge), *training(scores.interface))
    programs = tuple(replace(each, damage=0) for each in side.programs)
    mind = Mind(scores.mrcap, scores.mrpow, scores.mrspd, *skills)
    return Fortress(side.name[:40], hardware, mind, programs, plan_of(side))
