"""Actions that set the scene, and cost nobody a turn."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, action, counted, swapped, unused_name
from rules_core.dice import Roller

from ....data.net import MOST_COLUMNS, MOST_ROWS
from ....data.opposition import Threat
from ....data.programs import CATALOGUE, Listing
from ....rules.fortresses.layout import Barrier
from ....rules.map import drawing
from ....rules.map.generating import MOST_GENERATED_CPUS, generated, laid_out, stocked
from ....rules.map.plans import drawn_from, system_from
from ....rules.map.stories import story_of
from ....rules.programs.loadouts import with_program
from ....rules.programs.program import copy_of
from ....rules.run.pieces import Condition, Ldl
from ....rules.run.scene import Netrun, Side, side_from
from ....rules.sheets.fortress import Fortress
from ....rules.sheets.netrunner import Netrunner
from ...examples import OPPONENTS

Cpus = Annotated[int, Field("Size in CPUs", min=1, max=MOST_GENERATED_CPUS)]
Danger = Annotated[Threat, Field("Threat")]
Seed = Annotated[int | None, Field("Seed", min=0, max=999_999, help="Blank for a new one.")]


def seed_from(typed: int | None, roller: Roller) -> int:
    return 1 + roller.pick(range(9_999)) if typed is None else typed


def recipe(cpus: int, threat: Threat, seed: int) -> str:
    """The choices that make the same fortress again."""
    return f"{counted(cpus, 'CPU')}, {threat.label.lower()} threat, seed {seed}"


def _set_up(after: Netrun, line: str) -> Outcome[Netrun]:
    """Preparing the scene is not play, so the session's recap leaves it out."""
    return Outcome(after, line, recap=False)


@action("Add from a sheet")
def add_side(
    scene: Netrun,
    sheet: Annotated[Netrunner | Fortress, Field("Netrunner or fortress")],
    opponent: Annotated[
        bool, Field("They oppose the players", when=lambda sheet: isinstance(sheet, Netrunner))
    ] = False,
) -> Outcome[Netrun]:
    """The run takes a copy. Nothing that happens here changes the sheet until you end the session."""
    after = scene.join(
        system_from(sheet) if isinstance(sheet, Fortress) else replace(side_from(sheet), opponent=opponent)
    )
    if isinstance(sheet, Fortress) and sheet.plan:
        side = drawn_from(after.sides[-1], sheet.plan, drawing.free_row(after, after.sides[-1]))
        after = _on_map(after, side) if side.drawn else after.with_members(side)
    return Outcome(after, f"{after.sides[-1].name} joins the run.")


@action("Add LDL")
def add_ldl(scene: Netrun, who: Side, ldl: Ldl = Ldl()) -> Outcome[Netrun]:
    log = f"{who.name}'s route now runs through {ldl.name} (security {ldl.security_level}, trace {ldl.trace_value})."
    return _set_up(scene.with_members(who.with_runner(route=(*who.route, ldl))), log)


@action("Drop the last LDL")
def drop_ldl(scene: Netrun, who: Side, route: tuple[Ldl, ...]) -> Outcome[Netrun]:
    after = scene.with_members(who.with_runner(route=route[:-1]))
    return _set_up(after, f"{who.name}'s route no longer runs through {route[-1].name}.")


@action("Add wall or gate")
def add_barrier(
    scene: Netrun,
    who: Side,
    gate: Annotated[bool, Field("It is a code gate")] = False,
    strength: Annotated[int, Field("STR", min=1, max=999)] = 8,
) -> Outcome[Netrun]:
    """Another section of Data Wall, or another gate."""
    name = drawing.next_gate(who) if gate else unused_name("Data Wall", [each.name for each in who.barriers])
    after = scene.update(who, barriers=(*who.barriers, Barrier(name, strength, gate)))
    return _set_up(after, f"{who.name} gains {name}, with STR {strength}.")


@action("Add program")
def add_listed(
    scene: Netrun, who: Side, listing: Annotated[Listing, Field("Program", choices=CATALOGUE)] = CATALOGUE[0]
) -> Outcome[Netrun]:
    programs = with_program(who.programs, copy_of(listing))
    return Outcome(scene.update(who, programs=programs), f"{who.name} gains {programs[-1].name}.", recap=who.friendly)


def _programs(who: Side) -> dict[str, str]:
    return {each.name: each.name + (" (hidden)" if each.name in who.hidden else "") for each in who.programs}


@action("Hide or show it")
def conceal(
    scene: Netrun, who: Side, program: Annotated[str, Field("Program", choices=_programs)] = ""
) -> Outcome[Netrun]:
    if program in who.hidden:
        return _set_up(scene.with_members(who.showing(program)), f"{program} is no longer hidden.")
    return _set_up(scene.update(who, hidden=(*who.hidden, program)), f"{program} is hidden.")


@action("End the effect")
def remove_effect(scene: Netrun, who: Side, effect: Condition) -> Outcome[Netrun]:
    after = scene.update(who, timers=swapped(who.timers, effect, None))
    return Outcome(after, f"Ended for {who.name}: {effect.name}.")


def _on_map(scene: Netrun, side: Side) -> Netrun:
    """There is always a way round a fortress, to its right and below it."""
    columns, rows = (max(line) + 2 for line in zip(*side.drawn, strict=True))
    columns, rows = min(columns, MOST_COLUMNS), min(rows, MOST_ROWS)
    return replace(scene.with_members(side), columns=max(scene.columns, columns), rows=max(scene.rows, rows))


def _built(scene: Netrun, system: Side, roller: Roller) -> Netrun:
    scene = scene.join(system)
    side = scene.sides[-1]
    return _on_map(scene, stocked(laid_out(side, drawing.free_row(scene, side), roller), roller))


@action("Generate")
def generate(
    scene: Netrun, cpus: Cpus = 3, threat: Danger = Threat.MEDIUM, seed: Seed = None, *, roller: Roller
) -> Outcome[Netrun]:
    """Our generator. The same choices and seed always give the same fortress."""
    dice = Roller(seed := seed_from(seed, roller))
    after = _built(scene, replace(side_from(generated(cpus, threat, dice)), origin=()), dice)
    system = after.sides[-1]
    story = story_of(system.name, system.files, dice)
    name = story.name if scene.name.startswith(Netrun.name) else scene.name
    line = f"Generated {system.name}: {recipe(cpus, threat, seed)}."
    return Outcome(replace(after, name=name), line, recap=False, note=story.text)


@action("Add")
def add_opponent(
    scene: Netrun, opponent: Annotated[str, Field("Opponent", choices=list(OPPONENTS))] = next(iter(OPPONENTS))
) -> Outcome[Netrun]:
    sheet = OPPONENTS[opponent]
    if isinstance(sheet, Fortress):
        after = _built(scene, system_from(sheet), Roller(sheet.hardware.cpus))
    else:
        after = scene.join(replace(side_from(sheet), opponent=True, sheet=None).with_runner(online=True))
    return Outcome(after, f"{after.sides[-1].name} joins the run.")


@action("Draw it")
def lay_out(scene: Netrun, who: Side, seed: Seed = None, *, roller: Roller) -> Outcome[Netrun]:
    """Our generator draws a new plan in place of any that it has."""
    side = laid_out(who, drawing.free_row(scene, who), Roller(seed := seed_from(seed, roller)))
    return _set_up(_on_map(scene, side), f"Drew a new plan for {who.name}, from seed {seed}.")


@action("Clear its map")
def clear_map(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return _set_up(scene.with_members(drawing.unmapped(who)), f"{who.name} is off the map.")


@action("Resize")
def resize(
    scene: Netrun,
    columns: Annotated[int, Field("Columns", min=5, max=MOST_COLUMNS)] = 7,
    rows: Annotated[int, Field("Rows", min=5, max=MOST_ROWS)] = 9,
) -> Outcome[Netrun]:
    after = replace(scene, columns=columns, rows=rows)
    return _set_up(after, f"The map has {after.size[0]} columns and {after.size[1]} rows.")
