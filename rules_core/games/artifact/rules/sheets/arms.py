"""Weapons and armor, which both characters and vehicles have."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field

from ...data import LONGEST_NAME, MOST_POINTS, MOST_ROUNDS
from ..attacks.unspent import Damage
from .names import Listed

UNNAMED_WEAPON = "Weapon"

ShieldHP = Annotated[int, Field("Shield HP", min=0, max=MOST_POINTS, group="Defences")]
ArmorRating = Annotated[int, Field("Armor Rating", min=0, max=MOST_POINTS, group="Defences")]
ArmorHP = Annotated[int, Field("Armor HP", min=0, max=MOST_POINTS, group="Defences")]


@dataclass(frozen=True)
class Weapon(Listed):
    damage: Damage = 0
    rounds: Annotated[int, Field("Rounds in a burst", min=1, max=MOST_ROUNDS)] = 1
    beam: Annotated[bool, Field("Beam weapon")] = False
    skill: Annotated[str, Field("Skill", max=LONGEST_NAME, help="As it is named on the attacker's sheet")] = ""
