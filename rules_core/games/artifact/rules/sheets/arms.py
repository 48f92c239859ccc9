"""Weapons and armor, which both characters and vehicles have."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from rules_core import Field

from ...data import LONGEST_NAME, MOST_POINTS, MOST_ROUNDS
from ..attacks.unspent import Damage
from .names import Listed, new_names, require_distinct
from .skills import Skill

UNNAMED_WEAPON = "Weapon"

WeaponDamage = Annotated[int, Field("Weapon damage", min=0, max=MOST_POINTS)]
Beam = Annotated[bool, Field("Beam weapon")]
ShieldHP = Annotated[int, Field("Shield HP", min=0, max=MOST_POINTS, group="Defences")]
ArmorRating = Annotated[int, Field("Armor Rating", min=0, max=MOST_POINTS, group="Defences")]
ArmorHP = Annotated[int, Field("Armor HP", min=0, max=MOST_POINTS, group="Defences")]


@dataclass(frozen=True)
class Weapon(Listed):
    damage: Damage = 0
    rounds: Annotated[int, Field("Rounds in a burst", min=1, max=MOST_ROUNDS)] = 1
    beam: Beam = False
    skill: Annotated[str, Field("Skill", max=LONGEST_NAME, help="As it is named on the attacker's sheet")] = ""


def tie_by_name(sheet: Any, skills: tuple[Skill, ...] = ()) -> None:
    """A weapon is tied to its item of gear and to its skill by name, so a new name is passed on."""
    items, skill_names = new_names((*sheet.weapons, *sheet.gear)), new_names(skills)

    def named(entry: Any) -> Any:
        renamed = replace(entry, name=items.get(entry.name.casefold(), entry.name))
        return replace(renamed, made_as="")

    if skill_names:
        weapons = (replace(each, skill=skill_names.get(each.skill.casefold(), each.skill)) for each in sheet.weapons)
        vars(sheet).update(weapons=tuple(weapons), skills=tuple(replace(each, made_as="") for each in skills))
    elif items:
        vars(sheet).update(weapons=tuple(map(named, sheet.weapons)), gear=tuple(map(named, sheet.gear)))
    require_distinct(skills, sheet.weapons, sheet.gear)
