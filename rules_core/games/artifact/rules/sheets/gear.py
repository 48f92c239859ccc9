"""What a character or a vehicle wears, carries or handles, and the damage that it has taken."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field

from ...data import MOST_GEAR, MOST_POINTS, MOST_TALLIED
from .names import Name, same_name, with_entry
from .wounds import DamageTaken

DAMAGE_TALLY = " (damage)"


@dataclass(frozen=True)
class Gear:
    """An item that has a weapon's name is that weapon."""

    name: Name = ""
    hit_points: Annotated[
        int, Field("Hit points", min=0, max=MOST_POINTS, help="With 0, the game master says when it breaks")
    ] = 0
    damage: DamageTaken = 0

    @property
    def broken(self) -> bool:
        """Ours: the draft does not say what damage does to an item."""
        return 0 < self.hit_points <= self.damage


Kit = Annotated[tuple[Gear, ...], Field("Gear", count=(0, MOST_GEAR))]


def item_named(kit: Kit, name: str) -> Gear:
    """Anything that is not listed is undamaged."""
    return next((each for each in kit if same_name(each.name, name)), Gear(name))


def damaged(kit: Kit, name: str, damage: int) -> Kit:
    item = item_named(kit, name)
    return with_entry(kit, replace(item, damage=min(item.damage + damage, MOST_TALLIED))) if damage else kit


def repaired(kit: Kit, name: str) -> Kit:
    return with_entry(kit, replace(item_named(kit, name), damage=0))


def damage_tallies(kit: Kit) -> dict[str, int]:
    return {each.name + DAMAGE_TALLY: each.damage for each in kit}


def with_damage_tallies(kit: Kit, tallies: Mapping[str, int]) -> Kit:
    kit = tuple(replace(each, damage=0) for each in kit)
    for name, damage in tallies.items():
        if name.endswith(DAMAGE_TALLY):
            kit = damaged(kit, name.removesuffix(DAMAGE_TALLY), damage)
    return kit
