"""The character sheet and the vehicle sheet."""

from dataclasses import replace

from rules_core import Block, Button, Buttons, Form, Note, Outcome, Result, Table, action, removal, sheet, signed

from ..data import COLUMN_SHARES, MOST_RELATIONSHIPS, Attribute
from ..rules.checks import success_columns
from ..rules.sheets import Character, Relationship, Skill, Vehicle, Weapon
from ..rules.social import times_to_next_step
from .check_blocks import slashed, targets_of
from .examples import CRAWLER, ILSA
from .gear import add_gear, gear_table, repair_gear
from .sheet_rolls import check_buttons, relationship_buttons, weapon_buttons
from .sheet_spends import spend_panel

COLUMN_HEADINGS = range(1, len(COLUMN_SHARES) + 1)


def stat_block(character: Character) -> Table:
    rows = [(attribute, *success_columns(character.score(attribute))) for attribute in Attribute]
    return Table(["Successes", *COLUMN_HEADINGS], rows)


def relationships_of(character: Character, title: str) -> Table | None:
    rows = [
        (each.name, each.times, f"{each.advantage}%" if each.formed else None, times_to_next_step(each.times))
        for each in character.relationships
    ]
    return Table(["With", "Times", "Advantage", "Next in"], rows, title=title) if rows else None


def _skills(character: Character) -> Table | None:
    def targets(skill: Skill) -> str:
        usable = [each for each in character.approaches(skill.attributes) if each.skill == skill]
        return "; ".join(f"{each.attribute} {slashed(targets_of(each.check()))}" for each in usable) or "Any attribute"

    rows = [(skill.name, " ".join(map(signed, skill.values)), targets(skill)) for skill in character.skills]
    return Table(["Skill", "Values", "Targets"], rows, title="Skills") if rows else None


def weapons_table(owner: Character | Vehicle) -> Table | None:
    rows = [
        (each.name + (" (beam)" if each.beam else ""), each.skill or None, each.damage, each.rounds)
        for each in owner.weapons
    ]
    return Table(["Weapon", "Skill", "Damage", "Rounds"], rows, title="Weapons") if rows else None


def _missing_skills(owner: Character) -> list[Note]:
    """A misspelt skill would otherwise just be left out of the attack."""
    return [
        Note(f"{each.name} uses the skill “{each.skill}”, which is not on this sheet.", tone="warn")
        for each in owner.weapons
        if each.skill and not owner.approach_for(each).skill
    ]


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
        _skills(owner),
        _list_buttons(owner.skills, Form("Add a skill", add_skill)),
        weapons_table(owner),
        *_missing_skills(owner),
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
