"""The tracker's actions for passing the turn and setting the scene."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, RuleError, action

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...rules.encounter import changes
from ...rules.encounter.people import Participant
from ...rules.encounter.state import Encounter, Rating, SystemName
from ...rules.slicers import DefensiveSlicing, Improved, Programs, Slicer
from ...rules.systems import Opponent
from .words import fragments_held


@action("Skip turn", in_turn=True)
def skip_turn(scene: Encounter) -> Outcome[Encounter]:
    line = f"{scene.actor.name} takes no slicing action."
    return Outcome(scene.end_turn(), line, aloud=line if scene.is_pc(scene.actor) else None)


@action("Take the turn", in_turn=True)
def give_turn(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    return Outcome(scene.give_turn(who), "", aloud="")


@action("End the encounter")
def end_encounter(
    scene: Encounter, new_session: Annotated[bool, Field("Effects that last for a session end too")] = False
) -> Outcome[Encounter]:
    """For a return to this system. Backdoors, fragments, damage and dice kept for one check carry over."""
    line = "The encounter ends, and its effects expire." + " So do those that last for a session." * new_session
    return Outcome(scene.encounter_ended(with_session=new_session), line, aloud=line)


def _picked(sheet: Slicer | None, ready_made: Opponent | None) -> Slicer | None:
    return sheet or (ready_made.slicer if ready_made else None)


def _no_sheet(sheet: Slicer | None, ready_made: Opponent | None) -> bool:
    return _picked(sheet, ready_made) is None


def _may_administer(role: Role, sheet: Slicer | None, ready_made: Opponent | None) -> bool:
    slicer = _picked(sheet, ready_made)
    return role is Role.DEFENDER and slicer is not None and slicer.defensive_slicing > 0


def _could_be_a_pc(scene: Encounter, role: Role, ready_made: Opponent | None) -> bool:
    return role is scene.side and ready_made is None


@action("Add")
def add_slicer(
    scene: Encounter,
    role: Role,
    sheet: Annotated[Slicer | None, Field("From a sheet")] = None,
    ready_made: Annotated[Opponent | None, Field("Or one of ours", when=lambda sheet: sheet is None)] = None,
    name: Annotated[str, Field("Name", max=40, when=_no_sheet)] = "",
    intellect: Annotated[int, Field("Intellect", min=1, max=10, when=_no_sheet)] = 2,
    computers: Annotated[int, Field("Computers", min=0, max=10, when=_no_sheet)] = 0,
    access: Annotated[bool, Field("Already has access", when=lambda scene: not scene.lockdown)] = False,
    administrator: Annotated[
        bool,
        Field(
            "Administers the system",
            help="Their Defensive Slicing replaces the system's",
            when=_may_administer,
        ),
    ] = False,
    npc: Annotated[bool, Field("The GM plays them", when=_could_be_a_pc)] = False,
) -> Outcome[Encounter]:
    if not (sheet or ready_made or name):
        raise RuleError("Give the slicer a name, or pick a sheet.", field="name")
    slicer = _picked(sheet, ready_made) or Slicer(name, intellect, computers)
    npc = npc or ready_made is not None
    after = changes.join(scene, slicer, role, access=access, administrator=administrator, npc=npc, tied=bool(sheet))
    line = f"{after.slicers[-1].name} joins the {role.id}s."
    return Outcome(after, line, aloud=line if after.is_pc(after.slicers[-1]) else None)


@action("Join")
def bring_slicer(scene: Encounter, sheet: Annotated[Slicer, Field("Your sheet")]) -> Outcome[Encounter]:
    guards = scene.side is Role.DEFENDER
    after = changes.join(scene, sheet, scene.side, access=guards, administrator=False, npc=False, tied=True)
    return Outcome(after, f"{after.slicers[-1].name} joins the {scene.side.id}s.")


@action("Replace gear")
def replace_gear(
    scene: Encounter,
    slicer: Annotated[Participant, Field("Slicer", choices=lambda scene: scene.slicers)],
    everything: Annotated[bool, Field("All of it")] = False,
) -> Outcome[Encounter]:
    after = changes.replace_gear(scene, slicer, everything=everything)
    holders = (after.who(each.id) for each in scene.opponents(slicer) if each.lead_on(slicer.name).fragments)
    after = after.told(*(fragments_held(each, slicer) for each in holders))
    line = f"{slicer.name} replaces {'all' if everything else 'some'} of their gear."
    return Outcome(after, line, aloud=line if scene.is_pc(slicer) else None)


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
    return Outcome(after, f"{name} has {after.defences}.")
