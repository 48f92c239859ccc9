"""The actions that write on a sheet."""

from dataclasses import replace

from rules_core import Outcome, action

from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.gear import Gear, repaired
from ...rules.sheets.relationships import Relationship
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle


@action("Add")
def add_gear(owner: Character | Vehicle, item: Gear = Gear()) -> Outcome[Character | Vehicle]:
    """To give a weapon hit points, use its name. In our rules, an item breaks when its damage reaches them."""
    return Outcome(replace(owner, gear=(*owner.gear, item)), f"Wrote in the item {item.name}.")


@action("Repair")
def repair_gear(owner: Character | Vehicle, item: str) -> Outcome[Character | Vehicle]:
    return Outcome(replace(owner, gear=repaired(owner.gear, item)), f"{item} is repaired.")


@action("Add")
def add_skill(owner: Character, skill: Skill = Skill()) -> Outcome[Character]:
    """Tick the attributes that it usually goes with, or none to offer it with all of them."""
    return Outcome(replace(owner, skills=(*owner.skills, skill)), f"Wrote in the skill {skill.name}.")


@action("Add")
def add_weapon(owner: Character | Vehicle, weapon: Weapon = Weapon()) -> Outcome[Character | Vehicle]:
    return Outcome(replace(owner, weapons=(*owner.weapons, weapon)), f"Wrote in the weapon {weapon.name}.")


@action("Add")
def add_relationship(owner: Character, relationship: Relationship = Relationship()) -> Outcome[Character]:
    """A count of one or two is kept too, and takes up no place."""
    relationships = (*owner.relationships, relationship)
    return Outcome(replace(owner, relationships=relationships), f"Wrote in the relationship with {relationship.name}.")
