"""Setting a scene up: who is in it, and what they pilot."""

from dataclasses import replace
from typing import Annotated

from rules_core import Buttons, Field, Form, Outcome, Panel, action

from ...data import HIGHEST_ATTRIBUTE, MOST_ACTIONS, MOST_IN_SCENE, MOST_POINTS, Attribute
from ...rules.checks import legal_skill
from ...rules.scene.cast import boarded, joined, updated, without
from ...rules.scene.state import Scene
from ...rules.sheets import Character, Name, Skill, Vehicle, non_player
from ..fields import skill_values


def _everyone(scene: Scene) -> dict[int, str]:
    return {who: actor.name for who, actor in enumerate(scene.actors)}


def _pilots(scene: Scene) -> dict[int, str]:
    return {who: f"{actor.name} ({actor.ride.name})" for who, actor in enumerate(scene.actors) if actor.ride}


def _points(label: str) -> Field:
    return Field(label, min=0, max=MOST_POINTS)


def _joining(scene: Scene, character: Character) -> Outcome[Scene]:
    after = joined(scene, character)
    return Outcome(after, f"{after.actors[-1].name} joins the scene.")


@action("Add")
def add_character(scene: Scene, character: Annotated[Character, Field("Sheet")] = Character()) -> Outcome[Scene]:
    return _joining(scene, character)


@action("Add")
def add_npc(
    scene: Scene,
    name: Name = "Guard",
    score: Annotated[int, Field("Every attribute", min=1, max=HIGHEST_ATTRIBUTE)] = 3,
    actions: Annotated[int, Field("Actions a turn", min=0, max=MOST_ACTIONS)] = 2,
    skill: Annotated[tuple[int, ...], skill_values("Main skill")] = (),
    rolled_with: Annotated[Attribute, Field("Rolled with", when=lambda skill: skill)] = Attribute.DEXTERITY,
    damage: Annotated[int, _points("Weapon damage")] = 0,
    shield: Annotated[int, _points("Shield HP")] = 0,
    armor_rating: Annotated[int, _points("Armor Rating")] = 0,
    armor_hp: Annotated[int, _points("Armor HP")] = 0,
) -> Outcome[Scene]:
    """Someone who needs no sheet."""
    base = Character(name, actions=actions, shield=shield, armor_rating=armor_rating, armor_hp=armor_hp)
    main_skill = Skill("Main skill", legal_skill(skill), (rolled_with,)) if skill else None
    return _joining(scene, non_player(base, score, main_skill, damage))


@action("Add")
def board_vehicle(
    scene: Scene,
    who: Annotated[int, Field("Pilot", choices=_everyone)] = 0,
    vehicle: Annotated[Vehicle, Field("Vehicle")] = Vehicle(),
) -> Outcome[Scene]:
    """It arrives undamaged, in place of any other vehicle of this pilot's."""
    return Outcome(boarded(scene, who, vehicle), f"{scene.actors[who].name} pilots {vehicle.name}.")


@action("Update")
def update_character(scene: Scene, character: Annotated[Character, Field("Sheet")] = Character()) -> Outcome[Scene]:
    """Brings in your edits to a sheet. Damage, stress and conditions stay."""
    return Outcome(updated(scene, character), f"{character.name} is brought up to date from the sheet.")


@action("Remove")
def leave_vehicle(scene: Scene, who: Annotated[int, Field("Pilot", choices=_pilots)] = 0) -> Outcome[Scene]:
    actor = replace(scene.actors[who], ride=None)
    return Outcome(scene.with_actor(who, actor), f"{actor.name} is on foot.")


@action("Remove")
def remove_character(scene: Scene, who: Annotated[int, Field("Who", choices=_everyone)] = 0) -> Outcome[Scene]:
    """Save any relationships that you want to keep first."""
    return Outcome(without(scene, who), f"{scene.actors[who].name} leaves the scene.")


def cast_panel(scene: Scene) -> Panel:
    room, settled = len(scene.actors) < MOST_IN_SCENE, bool(scene.actors) and not scene.waiting
    piloted = any(actor.ride for actor in scene.actors)
    return Panel(
        "Characters and vehicles",
        Buttons(
            Form("Add from a sheet", add_character, disabled=not room),
            Form("Add an NPC", add_npc, disabled=not room),
            Form("Add a vehicle", board_vehicle, disabled=not settled),
            Form("Update from a sheet", update_character, disabled=not settled),
            Form("Remove a vehicle", leave_vehicle, disabled=not settled) if piloted else None,
            Form("Remove a character", remove_character, disabled=not settled),
        ),
        folded=scene.under_way,
    )
