"""The character sheet and the vehicle sheet."""

from rules_core import Block, Button, Buttons, Form, Result, removal, sheet

from ...data import MOST_RELATIONSHIPS
from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.relationships import Relationship
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle
from ..checks.blocks import stat_block
from ..examples import CRAWLER, ILSA
from .blocks import gear_table, missing_skills, relationships_of, skills_table, weapons_table
from .editing import add_gear, add_relationship, add_skill, add_weapon, repair_gear
from .rolls import check_buttons, relationship_buttons, weapon_buttons
from .spends import spend_panel


def _list_buttons(entries: tuple[Skill | Weapon | Relationship, ...], add: Form) -> Block:
    return Buttons(add, *(removal(each, label=f"Remove {each.name}") for each in entries))


def _gear(owner: Character | Vehicle) -> list[Block | None]:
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
