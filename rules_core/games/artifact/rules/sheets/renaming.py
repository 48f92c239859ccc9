"""A weapon is tied to its item of gear and to its skill by their names, so a new name is passed on."""

from dataclasses import replace
from typing import Any

from .arms import Weapon
from .gear import Kit
from .names import new_names
from .skills import Skill


def after_renaming(weapons: tuple[Weapon, ...], gear: Kit, skills: tuple[Skill, ...] = ()) -> dict[str, Any]:
    """The lists of a sheet on which an entry has just been renamed, or nothing if none has."""
    items, skill_names = new_names((*weapons, *gear)), new_names(skills)

    def named(entry: Any) -> Any:
        renamed = replace(entry, name=items.get(entry.name.casefold(), entry.name))
        return replace(renamed, made_as="")

    if skill_names:
        weapons = tuple(replace(each, skill=skill_names.get(each.skill.casefold(), each.skill)) for each in weapons)
        return {"weapons": weapons, "skills": tuple(replace(each, made_as="") for each in skills)}
    return {"weapons": tuple(map(named, weapons)), "gear": tuple(map(named, gear))} if items else {}
