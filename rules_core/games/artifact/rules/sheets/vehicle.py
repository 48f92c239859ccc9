"""A vehicle's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from rules_core import VISIBLE, Field, RuleError

from ...data import MOST_ACTIONS, MOST_ARCS, MOST_POINTS
from ..attacks.damage import Defences
from ..attacks.unspent import RolledAttacks
from .arms import ArmorHP, ArmorRating, Weapon, tie_by_name
from .gear import Kit, damage_tallies, label_of, with_damage_tallies
from .names import Name, require_distinct
from .wounds import Wear, less


@dataclass(frozen=True)
class Vehicle:
    name: Name = "New vehicle"
    generators: Annotated[int, Field("Shield generators", min=0, max=MOST_ACTIONS)] = 1
    arcs: Annotated[str, Field("Fire arcs", min=1, help="Their names, with commas between"), VISIBLE] = "Front, Rear"
    shield: Annotated[int, Field("Single shield HP", min=0, max=MOST_POINTS, group="Defences")] = 0
    armor_rating: ArmorRating = 0
    armor_hp: ArmorHP = 0
    weapons: tuple[Weapon, ...] = ()
    gear: Kit = ()
    wear: Wear = Wear()
    rolled: RolledAttacks = field(default=(), compare=False)

    def __post_init__(self) -> None:
        tie_by_name(self)
        if not 1 <= len(self.arc_names) <= MOST_ARCS:
            raise RuleError(f"Name between 1 and {MOST_ARCS} arcs.", field="arcs")
        require_distinct(self.arc_names, field="arcs")

    @property
    def tallies(self) -> dict[str, int]:
        return damage_tallies(self.gear) | self.wear.tallies

    tally_label = staticmethod(label_of)

    def with_tallies(self, tallies: Mapping[str, int]) -> "Vehicle":
        return replace(self, gear=with_damage_tallies(self.gear, tallies), wear=self.wear.with_tallies(tallies))

    @property
    def arc_names(self) -> list[str]:
        return [name.strip() for name in self.arcs.split(",") if name.strip()]

    @property
    def defences(self) -> Defences:
        """With a single shield raised."""
        return Defences(self.shield, self.armor_rating, less(self.armor_hp, self.wear.armor_lost), vehicle=True)

    @property
    def working_generators(self) -> int:
        return less(self.generators, self.wear.generators_lost)
