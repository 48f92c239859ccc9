"""Actions that need no dice: shields, the end of a turn, and setting a scene up."""

from dataclasses import replace
from typing import Annotated

from rules_core import Field, Outcome, action

from ...data import HIGHEST_ATTRIBUTE, MOST_ACTIONS, MOST_POINTS, Attribute
from ...rules.checks import legal_skill
from ...rules.scene import turns
from ...rules.scene.state import Scene
from ...rules.sheets import Character, Name, Skill, Vehicle, non_player
from ..check_blocks import counted
from ..examples import CRAWLER, ILSA
from ..fields import skill_values


def _everyone(scene: Scene) -> dict[int, str]:
    return {who: actor.name for who, actor in enumerate(scene.actors)}


def _pilots(scene: Scene) -> dict[int, str]:
    return {who: f"{actor.name} ({actor.ride.name})" for who, actor in enumerate(scene.actors) if actor.ride}


def _points(label: str) -> Field:
    return Field(label, min=0, max=MOST_POINTS)


@action("Next turn")
def next_turn(scene: Scene) -> Outcome[Scene]:
    after = turns.next_turn(scene)
    ended = [f"{actor.name}'s {timer.condition} ends." for actor, timer in turns.expiring(scene)]
    dropped = [f"{actor.ride.name}'s shields drop." for actor in scene.actors if actor.ride and actor.ride.shields]
    return Outcome(after, " ".join([f"Turn {after.turn}.", *ended, *dropped]))


@action("Use an action")
def use_action(scene: Scene, who: int) -> Outcome[Scene]:
    after = turns.acted(scene, who)
    return Outcome(after, f"{after.actors[who].name} uses an action: {after.actors[who].actions_left} left.")


@action("Obey")
def obey(scene: Scene, who: int) -> Outcome[Scene]:
    actor = replace(scene.actors[who], obeying=True)
    return Outcome(scene.with_actor(who, actor), f"{actor.name} obeys, and keeps an action to spend on the task.")


@action("Raise shields")
def raise_shields(scene: Scene, who: int, arcs: tuple[str, ...]) -> Outcome[Scene]:
    actor = turns.shields_raised(scene.actors[who], arcs)
    log = f"{actor.name} raises shields ({', '.join(arcs)}): {counted(actor.actions_left, 'action')} left."
    return Outcome(scene.with_actor(who, actor), log)


def _joining(scene: Scene, character: Character) -> Outcome[Scene]:
    after = turns.joined(scene, character)
    return Outcome(after, f"{after.actors[-1].name} joins the scene.")


@action("Add the character")
def add_character(scene: Scene, character: Annotated[Character, Field("Sheet")] = ILSA) -> Outcome[Scene]:
    return _joining(scene, character)


@action("Add the NPC")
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


@action("Take the controls")
def board_vehicle(
    scene: Scene,
    who: Annotated[int, Field("Pilot", choices=_everyone)] = 0,
    vehicle: Annotated[Vehicle, Field("Vehicle")] = CRAWLER,
) -> Outcome[Scene]:
    """It arrives undamaged, in place of any other vehicle of this pilot's."""
    actor = turns.boarded(scene.actors[who], vehicle)
    return Outcome(scene.with_actor(who, actor), f"{actor.name} pilots {vehicle.name}.")


@action("Remove the vehicle")
def leave_vehicle(scene: Scene, who: Annotated[int, Field("Pilot", choices=_pilots)] = 0) -> Outcome[Scene]:
    actor = replace(scene.actors[who], ride=None)
    return Outcome(scene.with_actor(who, actor), f"{actor.name} is on foot.")


@action("Remove the character")
def remove_character(scene: Scene, who: Annotated[int, Field("Who", choices=_everyone)] = 0) -> Outcome[Scene]:
    """Save any relationships that you want to keep first."""
    return Outcome(turns.without(scene, who), f"{scene.actors[who].name} leaves the scene.")
