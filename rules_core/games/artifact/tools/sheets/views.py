"""The character sheet and the vehicle sheet, and the actions that write on them."""

from dataclasses import replace

from rules_core import Block, Button, Buttons, Form, Outcome, Result, action, removal, sheet

from ...data import MOST_RELATIONSHIPS
from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.gear import Gear, repaired
from ...rules.sheets.relationships import Relationship
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle
from ..checks.blocks import stat_block
from ..examples import CRAWLER, ILSA
from .blocks import Owner, gear_table, missing_skills, relationships_of, skills_table, weapons_table
from .rolls import check_buttons, relationship_buttons, spend_panel, weapon_buttons


@action("Add")
def add_gear(owner: Owner, item: Gear = Gear()) -> Outcome[Owner]:
    """To give a weapon hit points, use its name. In our rules, an item breaks when its damage reaches them."""
    return Outcome(replace(owner, gear=(*owner.gear, item)), f"Wrote in the item {item.name}.")


@action("Repair")
def repair_gear(owner: Owner, item: str) -> Outcome[Owner]:
    return Outcome(replace(owner, gear=repaired(owner.gear, item)), f"{item} is repaired.")


@action("Add")
def add_skill(owner: Character, skill: Skill = Skill()) -> Outcome[Character]:
    """Tick the attributes that it usually goes with, or none to offer it with all of them."""
    return Outcome(replace(owner, skills=(*owner.skills, skill)), f"Wrote in the skill {skill.name}.")


@action("Add")
def add_weapon(owner: Owner, weapon: Weapon = Weapon()) -> Outcome[Owner]:
    return Outcome(replace(owner, weapons=(*owner.weapons, weapon)), f"Wrote in the weapon {weapon.name}.")


@action("Add")
def add_relationship(owner: Character, relationship: Relationship = Relationship()) -> Outcome[Character]:
    """A count of one or two is kept too, and takes up no place."""
    relationships = (*owner.relationships, relationship)
    return Outcome(replace(owner, relationships=relationships), f"Wrote in the relationship with {relationship.name}.")


def _list_buttons(entries: tuple[Skill | Weapon | Relationship, ...], add: Form) -> Block:
    return Buttons(add, *(removal(each, label=f"Remove {each.name}") for each in entries))


def _gear(owner: Owner) -> list[Block | None]:
    repairs = (Button(f"Repair {each.name}", repair_gear, {"item": each.name}) for each in owner.gear if each.damage)
    removals = (removal(each, label=f"Remove {each.name} from gear") for each in owner.gear)
    return [gear_table(owner.gear), Buttons(*repairs, Form("Add gear", add_gear), *removals)]


@sheet("Character", example=ILSA, blank=Character())
def character(owner: Character) -> Result:
    """Attributes, skills, weapons, gear and relationships."""
    formed = len(owner.formed_relationships)
    return Result(
        stat_block(owner),
        check_buttons(owner),
        weapon_buttons(owner),
        *map(spend_panel, owner.rolled),
        skills_table(owner),
        _list_buttons(owner.skills, Form("Add a skill", add_skill)),
        weapons_table(owner),
        *missing_skills(owner),
        _list_buttons(owner.weapons, Form("Add a weapon", add_weapon)),
        *_gear(owner),
        relationships_of(owner, f"Relationships: {formed} of {MOST_RELATIONSHIPS}"),
        relationship_buttons(owner),
        _list_buttons(owner.relationships, Form("Add a relationship", add_relationship)),
        relationships=formed,
    )


@sheet("Vehicle", example=CRAWLER, blank=Vehicle())
def vehicle(owner: Vehicle) -> Result:
    """Generators, arcs, armor, weapons and gear."""
    return Result(
        weapon_buttons(owner),
        *map(spend_panel, owner.rolled),
        weapons_table(owner),
        _list_buttons(owner.weapons, Form("Add a weapon", add_weapon)),
        *_gear(owner),
    )
