"""Setting a scene up: who is in it, and what they pilot."""

from dataclasses import replace
from typing import Annotated

from rules_core import Buttons, Field, Form, Outcome, Panel, action, listed, removal

from ...data import HIGHEST_ATTRIBUTE, LONGEST_NAME, MOST_IN_SCENE, Attribute
from ...rules.actions import ActionsATurn
from ...rules.checks import legal_skill
from ...rules.scene.encounter import Encounter, absent_acquaintances, boarded, entering
from ...rules.scene.members import Participant, Unseen
from ...rules.sheets.arms import ArmorHP, ArmorRating, ShieldHP, WeaponDamage
from ...rules.sheets.character import Character, non_player
from ...rules.sheets.names import Name
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle
from ..checks.inputs import skill_values
from ..examples import OPPONENTS, PILOTED
from .cards import said

AS_A_PLAYER = {"player": True, "unseen": False}
EveryAttribute = Annotated[int, Field("Every attribute", min=1, max=HIGHEST_ATTRIBUTE)]


def _joining(scene: Encounter, newcomer: Participant) -> Outcome[Encounter]:
    after = scene.join(newcomer)
    return Outcome(after, f"{after.actors[-1].name} joins the scene.")


@action("Add")
def add_character(
    scene: Encounter, player: bool, character: Annotated[Character, Field("Sheet")], unseen: Unseen = False
) -> Outcome[Encounter]:
    return _joining(scene, entering(character, player=player, unseen=unseen))


@action("Add")
def add_npc(
    scene: Encounter,
    name: Name = "Guard",
    score: EveryAttribute = 3,
    actions: ActionsATurn = 2,
    skill: Annotated[tuple[int, ...], skill_values("Main skill")] = (),
    rolled_with: Annotated[Attribute, Field("Rolled with", when=lambda skill: skill)] = Attribute.DEXTERITY,
    damage: WeaponDamage = 0,
    shield: ShieldHP = 0,
    armor_rating: ArmorRating = 0,
    armor_hp: ArmorHP = 0,
    player: Annotated[bool, Field("A player takes this character")] = False,
    unseen: Unseen = False,
) -> Outcome[Encounter]:
    """Someone who needs no sheet."""
    base = Character(name, actions=actions, shield=shield, armor_rating=armor_rating, armor_hp=armor_hp)
    main_skill = Skill("Main skill", legal_skill(skill), (rolled_with,)) if skill else None
    return _joining(scene, entering(non_player(base, score, main_skill, damage), player=player, unseen=unseen))


@action("Add")
def add_opponent(
    scene: Encounter,
    opponent: Annotated[Character, Field("Opponent", choices=OPPONENTS)] = OPPONENTS[0],
    name: Annotated[str, Field("Name", max=LONGEST_NAME, help="If they have one of their own")] = "",
    number: Annotated[int, Field("How many", min=1, max=MOST_IN_SCENE)] = 1,
    unseen: Unseen = False,
) -> Outcome[Encounter]:
    """These ready-made opponents are ours."""
    newcomer, vehicle = replace(opponent, name=name.strip() or opponent.name), PILOTED.get(opponent.name)
    for _ in range(number):
        scene = scene.join(entering(newcomer, unseen=unseen))
        scene = boarded(scene, scene.actors[-1], vehicle) if vehicle else scene
    *first, last = (each.name for each in scene.actors[-number:])
    return Outcome(scene, f"{listed(first)} and {last} join the scene." if first else f"{last} joins the scene.")


@action("Add")
def add_acquaintance(
    scene: Encounter,
    name: Annotated[str, Field("Who", choices=absent_acquaintances)],
    score: EveryAttribute = 3,
    unseen: Unseen = False,
) -> Outcome[Encounter]:
    """Someone who is named in a relationship. That relationship counts against them."""
    return _joining(scene, entering(non_player(Character(name), score, None, 0), unseen=unseen))


@action("Add")
def board_vehicle(
    scene: Encounter,
    who: Annotated[Participant, Field("Pilot", choices=lambda scene: scene.actors)],
    vehicle: Annotated[Vehicle, Field("Vehicle")],
) -> Outcome[Encounter]:
    """It arrives with the damage that is on its sheet, in place of any other vehicle of this pilot's."""
    return Outcome(boarded(scene, who, vehicle), f"{who.name} pilots {vehicle.name}.")


@action("Come into sight")
def come_into_sight(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    return said(scene.update(who, unseen=False), f"{who.name} comes into sight.")


def cast_panel(scene: Encounter) -> Panel:
    full, removable = len(scene.actors) == MOST_IN_SCENE, scene.actors if scene.pending else scene.bodies
    return Panel(
        "Characters and vehicles",
        Buttons(
            Form("Add from a sheet", add_character, AS_A_PLAYER, detail="For a player", disabled=full),
            Form("Add an opponent's sheet", add_character, {"player": False}, disabled=full),
            Form("Add an NPC", add_npc, disabled=full),
            Form("Add an opponent", add_opponent, disabled=full),
            Form("Add someone known", add_acquaintance, disabled=full) if absent_acquaintances(scene) else None,
            Form("Add a vehicle", board_vehicle, disabled=bool(scene.pending) or not scene.actors),
            *(removal(each, label=f"Remove {each.name}") for each in removable),
        ),
        folded=bool(scene.actors),
    )
