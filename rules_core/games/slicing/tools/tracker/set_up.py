"""The tracker's actions for choosing the rules, preparing a system and adding people."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, RuleError, action
from rules_core.dice import Die, Roller

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...data.spends import Tier
from ...rules.encounters.actions import Command, ForData
from ...rules.encounters.generator import Opponent, Size, random_system
from ...rules.slicers import DefensiveSlicing, Improved, Name, Programs, Slicer
from ...rules.tracker import changes
from ...rules.tracker.people import Droid, Named
from ...rules.tracker.scene import Encounter, Rating, Side, SystemName
from ..rolling.inputs import stacks_by_choice
from .words import rules_in_play

_SEEDS = 9999


@action("Use these rules")
def choose_rules(
    scene: Encounter,
    tier: Annotated[Tier, Field("Rules")] = Tier.ENCOUNTER,
    with_basic: Annotated[
        bool, Field("Stack the basic rules", when=lambda tier: stacks_by_choice(tier, Tier.BASIC))
    ] = False,
    with_intermediate: Annotated[
        bool, Field("Stack the intermediate rules", when=lambda tier: stacks_by_choice(tier, Tier.INTERMEDIATE))
    ] = False,
    side: Side = Role.INTRUDER,
) -> Outcome[Encounter]:
    after = replace(scene, side=side, tier=tier, with_basic=with_basic, with_intermediate=with_intermediate)
    # A table that has gone would hand back the symbols that were spent on it.
    if scene.last_roll and (tier is not scene.tier or not set(scene.tiers) <= set(after.tiers)):
        after = replace(after, last_roll=None).told(scene.last_roll.loss(scene))
    line = f"Rules in play: {rules_in_play(after)}." + f" The players are the {side.id}s." * (side is not scene.side)
    return Outcome(after, line, aloud=line, recap=False)


@action("Generate")
def generate_system(
    scene: Encounter,
    rating: Rating = Difficulty.HARD,
    size: Annotated[Size, Field("Size")] = Size.MEDIUM,
    defended: Annotated[bool, Field("Its administrator joins as a defender")] = False,
    seed: Annotated[int | None, Field("Seed", min=1, max=_SEEDS, help="Leave it blank for a new system")] = None,
    defenders_stay: Annotated[
        bool, Field("The GM's defenders guard the new system too", when=lambda scene: scene.gms_defenders)
    ] = False,
    *,
    roller: Roller,
) -> Outcome[Encounter]:
    """This starts a fresh encounter in a new system. The tables behind it are ours."""
    seed = seed or roller.roll(Die(_SEEDS))[0]
    system = random_system(rating, size, Roller(seed))
    administrator = system.administrator
    fresh = changes.leave_the_system(scene, defenders_stay=defenders_stay)
    fresh = changes.administered_by(fresh, administrator).told("A fresh encounter begins." if fresh.slicers else "")
    after = replace(fresh, name=system.name, rating=rating, programs=system.programs, commands=system.commands)
    if defended:
        after = changes.join(after, administrator, Role.DEFENDER, access=True, npc=True, tied=False)
    keeper = f"Its administrator is the {administrator.name}."
    line = f"{system.name}, from our tables with seed {seed}: {after.defences}. {keeper}"
    return Outcome(after, line, recap=False)


@action("Add")
def add_command(
    scene: Encounter,
    name: Annotated[str, Field("Command", max=60)] = "",
    difficulty: Annotated[Difficulty, Field("Difficulty")] = Difficulty.AVERAGE,
    for_data: ForData = False,
) -> Outcome[Encounter]:
    if not name or name.casefold() in (each.name.casefold() for each in scene.commands):
        raise RuleError("Name a command that the system does not have yet.", field="name")
    after = replace(scene, commands=(*scene.commands, Command(name, difficulty, for_data)))
    return Outcome(after, f"The system takes a new command: {name} ({difficulty}).", recap=False)


@action("Add")
def add_droid(scene: Encounter, name: Name = "Droid", named: Named = False) -> Outcome[Encounter]:
    after = scene.join(Droid(name, named))
    return Outcome(after, f"{after.droids[-1].name} is here to be worked on.", recap=False)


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
    return Outcome(after, f"{name} has {after.defences}.", recap=False)


def _picked(sheet: Slicer | None, ready_made: Opponent | None) -> Slicer | None:
    return sheet or (ready_made.slicer if ready_made else None)


def _no_sheet(sheet: Slicer | None, ready_made: Opponent | None) -> bool:
    return not (sheet or ready_made)


def _has_talents(role: Role, sheet: Slicer | None, ready_made: Opponent | None) -> bool:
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
        bool, Field("Administers the system", help="Their Defensive Slicing replaces the system's", when=_has_talents)
    ] = False,
    npc: Annotated[bool, Field("The GM plays them", when=_could_be_a_pc)] = False,
) -> Outcome[Encounter]:
    if not (sheet or ready_made or name):
        raise RuleError("Give the slicer a name, or pick a sheet.", field="name")
    slicer = _picked(sheet, ready_made) or Slicer(name, intellect, computers)
    npc = npc or ready_made is not None
    if administrator and role is Role.DEFENDER:
        old, scene = scene.security.talents, changes.administered_by(scene, slicer)
        if old != scene.security.talents:
            scene = scene.told(f"The system now has {scene.security.talents}, where it had {old}.")
    after = changes.join(scene, slicer, role, access=access, npc=npc, tied=bool(sheet))
    line = f"{after.slicers[-1].name} joins the {role.id}s."
    return Outcome(after, line, aloud=line if after.is_pc(after.slicers[-1]) else None)


@action("Join")
def bring_slicer(scene: Encounter, sheet: Annotated[Slicer, Field("Your sheet")]) -> Outcome[Encounter]:
    guards = scene.side is Role.DEFENDER
    after = changes.join(scene, sheet, scene.side, access=guards, npc=False, tied=True)
    return Outcome(after, f"{after.slicers[-1].name} joins the {scene.side.id}s.")
