"""What a character or a vehicle wears, carries or handles, and the damage that it has taken."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from rules_core import Field, swapped

from ...data import MOST_GEAR, MOST_POINTS, MOST_TALLIED
from .names import Listed, same_name, with_entry
from .wounds import DamageTaken

_DAMAGE = " (damage)"


@dataclass(frozen=True)
class Gear(Listed):
    """An item that has a weapon's name is that weapon."""

    hit_points: Annotated[
        int, Field("Hit points", min=0, max=MOST_POINTS, help="With 0, the game master says when it breaks")
    ] = 0
    damage: DamageTaken = 0
    first_name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        first_name = self.first_name or self.made_as
        object.__setattr__(self, "first_name", "" if first_name == self.name else first_name)

    @property
    def origin(self) -> str:
        return self.first_name or self.name

    @property
    def tally(self) -> str:
        """That of a renamed item holds its first name too, by which a sheet can tell which item is meant."""
        return "\n".join(filter(None, (self.name, self.first_name))) + _DAMAGE

    @classmethod
    def tallied(cls, tally: str) -> Self | None:
        name, _, first_name = tally.removesuffix(_DAMAGE).partition("\n")
        return cls(name, first_name=first_name) if tally.endswith(_DAMAGE) else None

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


def label_of(tally: str) -> str:
    item = Gear.tallied(tally)
    return f"Damage to {item.name}" if item else tally


def damage_tallies(kit: Kit) -> dict[str, int]:
    return {each.tally: each.damage for each in kit}


def with_damage_tallies(kit: Kit, tallies: Mapping[str, int]) -> Kit:
    """An item that a scene has renamed takes its new name with its damage."""
    kit = tuple(replace(each, damage=0) for each in kit)
    for tally, damage in tallies.items():
        if damage and (item := Gear.tallied(tally)):
            former = next((each for each in kit if same_name(each.origin, item.origin)), None)
            if former and not any(same_name(each.name, item.name) for each in kit):
                kit = swapped(kit, former, replace(former, name=item.name))
            kit = damaged(kit, item.name, damage)
    return kit
