"""The tracker's actions for choosing the rules, preparing a system and rolling initiative."""

from dataclasses import replace
from typing import Annotated

from rules_core import Check, Field, Outcome, RuleError, action
from rules_core.dice import Die, Roller

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...data.spends import Tier
from ...rules.actions import Command, ForData
from ...rules.encounter import changes
from ...rules.encounter.people import Droid, Participant
from ...rules.encounter.state import Encounter, Rating, Side
from ...rules.rolls import Throw
from ...rules.slicers import Name, Poise, Readiness, initiative_check
from ...rules.systems import Size, random_system
from ..inputs import Extras, stacks_by_choice
from ..rolling import initiative_roll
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
    return Outcome(after, line, aloud=line)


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
    after = replace(
        fresh.told("A fresh encounter begins." if fresh.slicers else ""),
        name=system.name,
        rating=rating,
        programs=system.programs,
        defensive_slicing=administrator.defensive_slicing,
        improved=administrator.improved,
        commands=system.commands,
    )
    if defended:
        after = changes.join(
            after, administrator, Role.DEFENDER, access=True, administrator=False, npc=True, tied=False
        )
    keeper = f"Its administrator is the {administrator.name}."
    return Outcome(after, f"{system.name}, from our tables with seed {seed}: {after.defences}. {keeper}")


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
    return Outcome(after, f"The system takes a new command: {name} ({difficulty}).")


@action("Add")
def add_droid(
    scene: Encounter, name: Name = "Droid", named: Annotated[bool, Field("A PC or a named NPC")] = False
) -> Outcome[Encounter]:
    after = scene.join(Droid(name, named))
    return Outcome(after, f"{after.droids[-1].name} is here to be worked on.")


@action("Roll initiative")
def roll_initiative(
    scene: Encounter, slicer: Participant, poise: Poise = 2, readiness: Readiness = 0, extras: Extras = Extras()
) -> Check:
    def consequence(roll: Throw) -> Encounter:
        return changes.take_initiative(scene.update(slicer, poise=poise, readiness=readiness), slicer, roll)

    check = initiative_roll(initiative_check(poise, readiness, extras.modifiers()))
    return check.then(f"{slicer.name}: initiative", consequence, aloud=None if scene.is_pc(slicer) else "")
