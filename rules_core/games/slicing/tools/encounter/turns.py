"""The tracker's actions for passing the turn and setting the scene."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, RuleError, action

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...rules.encounter import turns
from ...rules.encounter.purchases import bill_of
from ...rules.encounter.state import Encounter, Rating, SystemName
from ...rules.slicers import DefensiveSlicing, Improved, Programs, Slicer
from ..pictures import symbols_in_words
from .purchases import slicer_names
from .words import fragments_held, programs_running

Who = Annotated[str, Field("Slicer", choices=slicer_names)]


def _turn_passed(before: Encounter, after: Encounter) -> Outcome[Encounter]:
    unspent = symbols_in_words(bill_of(before).left) if before.last_roll else ""
    lost = f"{before.turn} leaves {unspent} unspent. " if unspent else ""
    return Outcome(after, f"{lost}{f'Round {after.round}. ' if after.round > before.round else ''}{after.turn}'s turn.")


@action("End turn")
def end_turn(scene: Encounter) -> Outcome[Encounter]:
    return _turn_passed(scene, turns.end_turn(scene))


@action("Skip turn")
def skip_turn(scene: Encounter) -> Outcome[Encounter]:
    passed = _turn_passed(scene, turns.end_turn(scene))
    return Outcome(passed.state, f"{scene.turn} takes no slicing action. {passed.log}")


@action("Take the turn")
def give_turn(scene: Encounter, name: str) -> Outcome[Encounter]:
    return _turn_passed(scene, turns.give_turn(scene, name))


@action("End the encounter")
def end_encounter(scene: Encounter) -> Outcome[Encounter]:
    """For a return to this system. Backdoors, fragments, damage and dice kept for one check carry over."""
    return Outcome(turns.next_encounter(scene), "The encounter ends, and its effects expire. The next is ready.")


def _no_sheet(sheet: Slicer | None) -> bool:
    return sheet is None


@action("Add")
def add_slicer(
    scene: Encounter,
    role: Role,
    sheet: Annotated[Slicer | None, Field("From a sheet")] = None,
    name: Annotated[str, Field("Name", max=40, when=_no_sheet)] = "",
    intellect: Annotated[int, Field("Intellect", min=1, max=10, when=_no_sheet)] = 2,
    computers: Annotated[int, Field("Computers", min=0, max=10, when=_no_sheet)] = 0,
    access: Annotated[bool, Field("Already has access", when=lambda scene: not scene.lockdown)] = False,
    administrator: Annotated[
        bool,
        Field(
            "Administers the system",
            help="Their Defensive Slicing guards it",
            when=lambda role, sheet: role is Role.DEFENDER and sheet and sheet.defensive_slicing,
        ),
    ] = False,
) -> Outcome[Encounter]:
    if not (sheet or name):
        raise RuleError("Give the slicer a name, or pick a sheet.", field="name")
    slicer = sheet or Slicer(name, intellect, computers)
    if slicer.name in slicer_names(scene):
        raise RuleError(f"{slicer.name} is already here.", field="sheet" if sheet else "name")
    after = turns.join(scene, slicer, role, access=access, administrator=administrator)
    return Outcome(after, f"{slicer.name} joins the {role.id}s.")


@action("Rename")
def rename_slicer(
    scene: Encounter, slicer: Who = "", name: Annotated[str, Field("New name", max=40)] = ""
) -> Outcome[Encounter]:
    if not name:
        raise RuleError("Type their new name.", field="name")
    return Outcome(turns.rename(scene, slicer, name), f"{slicer} is now called {name}.")


@action("Remove")
def remove_slicer(scene: Encounter, name: Who = "") -> Outcome[Encounter]:
    return Outcome(turns.leave(scene, name), f"{name} leaves the encounter.")


@action("Replace gear")
def replace_gear(
    scene: Encounter, name: Who = "", everything: Annotated[bool, Field("All of it")] = False
) -> Outcome[Encounter]:
    after = turns.replace_gear(scene, name, everything=everything)
    held = [fragments_held(after, each.name, name) for each in scene.opponents(scene.slicer(name))]
    return Outcome(after, " ".join([f"{name} replaces {'all' if everything else 'some'} of their gear.", *held]))


@action("Remove an effect")
def remove_effect(scene: Encounter, name: str, index: int) -> Outcome[Encounter]:
    return Outcome(turns.remove_effect(scene, name, index), f"{name} loses {scene.slicer(name).effects[index].name}.")


@action("Set up")
def set_up_system(
    scene: Encounter,
    name: SystemName = "New system",
    rating: Rating = Difficulty.AVERAGE,
    programs: Programs = 0,
    defensive_slicing: DefensiveSlicing = 0,
    improved: Improved = False,
) -> Outcome[Encounter]:
    after = replace(
        scene, name=name, rating=rating, programs=programs, defensive_slicing=defensive_slicing, improved=improved
    )
    return Outcome(after, f"{name} has {rating} security and {programs_running(after)}.")
