"""Actions that set the scene, and cost nobody a turn."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, action

from ...data.catalogue import CATALOGUE, Listing
from ...rules.loadouts import with_program
from ...rules.programs import copy_of
from ...rules.scene import Barrier, Ldl, Netrun, side_from
from ...rules.sheets import Fortress, Netrunner
from ...rules.turns import joined, with_barrier, with_ldl, with_runner


@action("Add from a sheet")
def add_side(
    scene: Netrun, sheet: Annotated[Netrunner | Fortress, Field("Netrunner or fortress")] = Netrunner()
) -> Outcome[Netrun]:
    """The run takes a copy, so nothing that happens here changes the sheet."""
    after = joined(scene, side_from(sheet))
    return Outcome(after, f"{after.sides[-1].name} joins the run.")


@action("Remove")
def remove_side(scene: Netrun, who: int) -> Outcome[Netrun]:
    sides = scene.sides[:who] + scene.sides[who + 1 :]
    return Outcome(replace(scene, sides=sides), f"{scene.sides[who].name} leaves the run.")


@action("Add LDL")
def add_ldl(scene: Netrun, who: int, ldl: Ldl = Ldl()) -> Outcome[Netrun]:
    side = scene.sides[who]
    log = f"{side.name}'s route now runs through {ldl.name} (security {ldl.security_level}, trace {ldl.trace_value})."
    return Outcome(scene.with_side(who, with_ldl(side, ldl)), log)


@action("Drop the last LDL")
def drop_ldl(scene: Netrun, who: int) -> Outcome[Netrun]:
    side = scene.sides[who]
    return Outcome(
        scene.with_side(who, with_runner(side, route=side.route[:-1])), f"{side.name} drops {side.route[-1].name}."
    )


@action("Add wall or gate")
def add_barrier(
    scene: Netrun,
    who: int,
    gate: Annotated[bool, Field("It is a code gate")] = False,
    strength: Annotated[int, Field("STR", min=1, max=999)] = 8,
) -> Outcome[Netrun]:
    """Another section of Data Wall, or another gate."""
    side = with_barrier(scene.sides[who], Barrier("Gate" if gate else "Data Wall", strength, gate))
    return Outcome(scene.with_side(who, side), f"{side.name} has {side.barriers[-1].name} at STR {strength}.")


@action("Add program")
def add_listed(
    scene: Netrun, who: int, listing: Annotated[Listing, Field("Program", choices=CATALOGUE)] = CATALOGUE[0]
) -> Outcome[Netrun]:
    side = scene.sides[who]
    programs = with_program(side.programs, copy_of(listing))
    return Outcome(scene.with_side(who, replace(side, programs=programs)), f"{side.name} gains {programs[-1].name}.")


@action("End effect")
def end_condition(scene: Netrun, who: int, index: int) -> Outcome[Netrun]:
    side = scene.sides[who]
    after = replace(side, conditions=side.conditions[:index] + side.conditions[index + 1 :])
    return Outcome(scene.with_side(who, after), f"Ended for {side.name}: {side.conditions[index].name}.")
