"""How the lists on a sheet are shown."""

from rules_core import Note, Table, signed

from ...rules.sheets.character import Character
from ...rules.sheets.gear import Gear, Kit
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle
from ...rules.social import times_to_next_step
from ..checks.blocks import slashed, targets_of

Owner = Character | Vehicle


def wear_on(item: Gear) -> str:
    """Such as "12 of 30 damage"."""
    limit = f" of {item.hit_points:,}" if item.hit_points else ""
    return f"{item.damage:,}{limit} damage" + (", broken" if item.broken else "")


def gear_table(kit: Kit) -> Table | None:
    rows = [(each.name + (" (broken)" if each.broken else ""), each.hit_points or None, each.damage) for each in kit]
    return Table(["Item", "Hit points", "Damage"], rows, title="Gear") if rows else None


def relationships_of(character: Character, title: str) -> Table | None:
    rows = [
        (each.name, each.times, f"{each.advantage}%" if each.formed else None, times_to_next_step(each.times))
        for each in character.relationships
    ]
    return Table(["With", "Times", "Advantage", "Next in"], rows, title=title) if rows else None


def skills_table(character: Character) -> Table | None:
    def targets(skill: Skill) -> str:
        usable = [each for each in character.approaches(skill.attributes) if each.skill == skill]
        return "; ".join(f"{each.attribute} {slashed(targets_of(each.check()))}" for each in usable) or "Any attribute"

    rows = [(skill.name, " ".join(map(signed, skill.values)), targets(skill)) for skill in character.skills]
    return Table(["Skill", "Values", "Targets"], rows, title="Skills") if rows else None


def weapons_table(owner: Owner) -> Table | None:
    rows = [
        (each.name + (" (beam)" if each.beam else ""), each.skill or None, each.damage, each.rounds)
        for each in owner.weapons
    ]
    return Table(["Weapon", "Skill", "Damage", "Rounds"], rows, title="Weapons") if rows else None


def missing_skills(owner: Character) -> list[Note]:
    """A misspelt skill would otherwise just be left out of the attack."""
    return [
        Note(f"{each.name} uses the skill “{each.skill}”, which is not on this sheet.", tone="warn")
        for each in owner.weapons
        if each.skill and not owner.approach_for(each).skill
    ]
