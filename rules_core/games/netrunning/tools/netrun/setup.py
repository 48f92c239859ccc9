"""Actions that set the scene, and cost nobody a turn."""

from typing import Annotated

from rules_core import Field, Outcome, action, unused_name

from ...data.catalogue import CATALOGUE, Listing
from ...rules.loadouts import with_program
from ...rules.programs import copy_of
from ...rules.scene import Barrier, Ldl, Netrun, Side, side_from
from ...rules.sheets import Fortress, Netrunner


@action("Add from a sheet")
def add_side(scene: Netrun, sheet: Annotated[Netrunner | Fortress, Field("Netrunner or fortress")]) -> Outcome[Netrun]:
    """The run takes a copy, so nothing that happens here changes the sheet."""
    after = scene.join(side_from(sheet))
    return Outcome(after, f"{after.sides[-1].name} joins the run.")


@action("Add LDL")
def add_ldl(scene: Netrun, who: Side, ldl: Ldl = Ldl()) -> Outcome[Netrun]:
    log = f"{who.name}'s route now runs through {ldl.name} (security {ldl.security_level}, trace {ldl.trace_value})."
    return Outcome(scene.with_members(who.with_runner(route=(*who.route, ldl))), log)


@action("Drop the last LDL")
def drop_ldl(scene: Netrun, who: Side, route: tuple[Ldl, ...]) -> Outcome[Netrun]:
    return Outcome(scene.with_members(who.with_runner(route=route[:-1])), f"{who.name} drops {route[-1].name}.")


@action("Add wall or gate")
def add_barrier(
    scene: Netrun,
    who: Side,
    gate: Annotated[bool, Field("It is a code gate")] = False,
    strength: Annotated[int, Field("STR", min=1, max=999)] = 8,
) -> Outcome[Netrun]:
    """Another section of Data Wall, or another gate."""
    name = unused_name("Gate" if gate else "Data Wall", [each.name for each in who.barriers])
    after = scene.update(who, barriers=(*who.barriers, Barrier(name, strength, gate)))
    return Outcome(after, f"{who.name} has {name} at STR {strength}.")


@action("Add program")
def add_listed(
    scene: Netrun, who: Side, listing: Annotated[Listing, Field("Program", choices=CATALOGUE)] = CATALOGUE[0]
) -> Outcome[Netrun]:
    programs = with_program(who.programs, copy_of(listing))
    return Outcome(scene.update(who, programs=programs), f"{who.name} gains {programs[-1].name}.")
