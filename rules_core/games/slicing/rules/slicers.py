"""A slicer's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field

from ..data.dice import Damage
from .dice.pools import Handful, Modifier, Pool, Skill, assemble

Name = Annotated[str, Field("Name", min=1, max=40)]
Intellect = Annotated[int, Field("Intellect", min=1, max=10)]
Computers = Annotated[int, Field("Computers", min=0, max=10)]
DefensiveSlicing = Annotated[int, Field("Defensive Slicing", min=0, max=10)]
Improved = Annotated[bool, Field("Improved Defensive Slicing")]
GearBoost = Annotated[int, Field("Boost from gear", min=0, max=10, help="On every slicing check")]
Programs = Annotated[int, Field("Security programs", min=0, max=20)]
IsDroid = Annotated[bool, Field("Is a droid")]
Poise = Annotated[int, Field("Presence or Willpower", min=1, max=10, help="For initiative")]
Readiness = Annotated[int, Field("Cool or Vigilance", min=0, max=10, help="For initiative")]
MOST_STRAIN = 999
Strain = Annotated[int, Field("Strain", min=0, max=MOST_STRAIN, boxes=20)]
Gear = Annotated[Damage, Field("Gear")]

UNUSABLE = "Gear with Major damage cannot be used"

_LEVELS = list(Damage)
_DAMAGE_PENALTIES = {Damage.MINOR: Pool(setback=1), Damage.MODERATE: Pool(difficulty=1)}


@dataclass(frozen=True)
class Slicer:
    name: Name = "New slicer"
    intellect: Intellect = 2
    computers: Computers = 0
    gear_boost: GearBoost = 0
    defensive_slicing: DefensiveSlicing = 0
    improved: Improved = False
    notes: Annotated[str, Field("Notes", max=200)] = ""
    poise: Poise = 2
    readiness: Readiness = 0
    is_droid: IsDroid = False
    strain: Strain = 0
    gear: Gear = Damage.NONE

    @property
    def skill(self) -> Skill:
        return Skill(self.intellect, self.computers)

    @property
    def tallies(self) -> dict[str, int]:
        return {"Strain": self.strain, "Gear damage": _LEVELS.index(self.gear)}

    def with_tallies(self, tallies: Mapping[str, int]) -> "Slicer":
        strain, level = (max(tallies.get(name, 0), 0) for name in self.tallies)
        return replace(self, strain=min(strain, MOST_STRAIN), gear=_LEVELS[min(level, len(_LEVELS) - 1)])


def gear_modifiers(boost: int, damage: Damage) -> list[Modifier]:
    penalty = _DAMAGE_PENALTIES.get(damage, Pool())
    return [Modifier("Gear", "pools", Pool(boost=boost)), Modifier(f"Gear with {damage}", "damage", penalty)]


def initiative_check(poise: int, readiness: int, extras: list[Modifier]) -> Handful:
    """A Simple check of Cool, for someone who is ready, or else of Vigilance."""
    return assemble([Modifier("Cool or Vigilance", "initiative", Skill(poise, readiness).dice), *extras])
