"""Carrying a fortress's plan between a run and its sheet."""

from dataclasses import replace
from functools import reduce

from rules_core import RuleError, Square

from ...data.hardware import BASE_STEEP, GATE_STRENGTH, HIGHEST_BASE_STEEP, TERMS, Stat
from ...data.net import MOST_ROWS, Unit
from ..fortresses.hardware import Hardware
from ..fortresses.layout import Plan
from ..programs.loadouts import with_program
from ..run.scene import Side, side_from
from ..sheets.fortress import Fortress, Mind
from . import drawing
from .movement import placed

_RUNS_REMEMBERED = 20


def plan_of(side: Side) -> Plan:
    """The fortress as it is drawn, with its walls whole and its remotes its own."""
    hit = (each.square for each in side.barriers if each.square and not each.gate)
    gates = tuple(each.repaired for each in side.barriers if each.gate)
    sections = tuple(each.repaired for each in side.barriers if not (each.gate or each.square or each is side.wall))
    fittings = tuple(replace(each, holder=None) for each in side.fittings)
    posts = tuple(replace(each, moved=0) for each in side.posts)
    return Plan((*side.walls, *hit), gates, fittings, posts, side.files, side.hidden, sections)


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
    side = replace(side, barriers=(*walls, *gates, *plan.sections), walls=tuple(map(lowered, plan.walls)))
    for each in plan.fittings:
        if each.unit is not Unit.CPU or len(side.squares_of(Unit.CPU)) < side.cpus:
            side = drawing.with_fitting(side, each.unit, lowered(each.square), each.device)
    loose = [each.name for each in side.programs if not each.carrier]
    for post in plan.posts:
        if post.program in loose:
            side = placed(side, post.program, lowered(post.square))
    files = tuple(replace(each, square=each.square and lowered(each.square)) for each in plan.files)
    return replace(side, files=files, hidden=tuple(dict.fromkeys((*side.hidden, *plan.hidden))))


def _as_built(side: Side) -> Fortress:
    """A system as it stands in a run, less any damage. Its skills count as bought as far as they can."""
    scores, bare, strongest = side.scores, Hardware(max(1, side.cpus)), TERMS[Stat.WALL].home_limit or 0
    gates = tuple(min(max(each.strength, GATE_STRENGTH), strongest) for each in side.barriers if each.gate)
    wall = side.wall.repaired.strength if side.wall else 0
    hardware = Hardware(bare.cpus, max(0, min(wall, strongest) - bare.wall), gates)

    def training(steep: int, bonus: int = 0) -> tuple[int, int]:
        bought = max(0, min(steep - bonus, HIGHEST_BASE_STEEP) - BASE_STEEP)
        return bought, max(0, steep - BASE_STEEP - bought)

    skills = (*training(scores.combat, scores.mrcap), *training(scores.system_knowledge), *training(scores.interface))
    programs = tuple(replace(each, damage=0) if each.damage else each for each in side.programs)
    mind = Mind(scores.mrcap, scores.mrpow, scores.mrspd, *skills)
    return Fortress(side.name[:40], hardware, mind, programs, plan_of(side))


def _figures(sheet: Fortress) -> dict[str, str]:
    """A skill's bought points and its bonus are one figure, since a run knows only their sum."""
    figures = {"cpus": str(sheet.hardware.cpus), "wall_added": str(sheet.hardware.wall_added)}
    figures |= {name: str(getattr(sheet.mind, name)) for name in ("mrcap", "mrpow", "mrspd")}
    for skill in ("combat", "knowledge", "interface"):
        figures[skill] = f"{getattr(sheet.mind, f'{skill}_bought')} {getattr(sheet.mind, f'{skill}_bonus')}"
    figures |= {f"gate {place}": str(each) for place, each in enumerate(sheet.hardware.gates)}
    return figures | {f"program {it.name}": f"{it.strength} {it.memory} {it.price}" for it in sheet.programs}


def system_from(sheet: Fortress) -> Side:
    """A fortress as it enters a run, before its plan is drawn."""
    side = side_from(sheet)
    return replace(side, origin=tuple(_figures(_as_built(side)).items()))


def sheet_for(side: Side) -> Fortress:
    """A sheet for a system that has none, such as a generated one."""
    sheet = _as_built(side)
    return replace(sheet, saved_from=((side.id, tuple(_figures(sheet).items())),))


def _already_known(saved: Fortress, side: Side, now: dict[str, str]) -> dict[str, str]:
    """The system's figures when it last agreed with the sheet. With no record, the sheet's own are taken as agreed."""
    if known := dict(saved.saved_from).get(side.id, side.origin):
        return dict(known)
    if side.origin is not None:
        raise RuleError(f"You have a sheet for another fortress called {saved.name}. Rename one of them first.")
    on_sheet = _figures(replace(saved, hardware=replace(saved.hardware, gates=saved.hardware.all_gates)))
    return {name: figure for name, figure in now.items() if name in on_sheet}


def with_plan_saved(saved: Fortress, side: Side) -> Fortress:
    """The sheet takes the plan, and whatever the run has added or changed, once. Its other figures stand."""
    built = _as_built(side)
    now = _figures(built)
    known = _already_known(saved, side, now)
    changed = {name for name, figure in now.items() if known.get(name) != figure}

    hardware = {name: value for name, value in vars(built.hardware).items() if name in changed}
    gates = list(saved.hardware.all_gates)
    for place, strength in enumerate(built.hardware.gates):
        if (name := f"gate {place}") in changed:
            at = place if name in known else len(gates)
            gates[at : at + 1] = [strength]
            hardware["gates"] = tuple(gates)
    mind = {name: value for name, value in vars(built.mind).items() if name.partition("_")[0] in changed}

    newer = {each.name: each for each in built.programs if f"program {each.name}" in changed}
    programs = tuple(newer.pop(each.name, each) for each in saved.programs)
    others = [each for each in saved.saved_from if each[0] != side.id][-_RUNS_REMEMBERED:]
    return Fortress(
        saved.name,
        replace(saved.hardware, **hardware),
        replace(saved.mind, **mind),
        reduce(with_program, newer.values(), programs),
        built.plan,
        (*others, (side.id, tuple((known | now).items()))),
        saved.story,
    )
