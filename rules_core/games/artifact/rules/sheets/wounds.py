"""What a character or a vehicle takes from one scene to the next. The draft has no rule for recovery."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from rules_core import Field

from ...data import MOST_TALLIED

_LABELS = {
    "damage": "Damage taken",
    "physical_stress": "Physical stress",
    "mental_stress": "Mental stress",
    "shield_lost": "Shield HP lost",
    "armor_lost": "Armor HP lost",
    "criticals": "Critical hits",
    "generators_lost": "Generators lost",
}


def _tally(name: str, boxes: int = 0) -> Field:
    return Field(_LABELS[name], min=0, max=MOST_TALLIED, boxes=boxes)


DamageTaken = Annotated[int, _tally("damage")]
PhysicalStress = Annotated[int, _tally("physical_stress", 10)]
MentalStress = Annotated[int, _tally("mental_stress", 10)]
Criticals = Annotated[int, _tally("criticals", 10)]


@dataclass(frozen=True)
class _Harm:
    name: ClassVar[str]

    @property
    def tallies(self) -> dict[str, int]:
        return {label: getattr(self, name) for name, label in _LABELS.items() if hasattr(self, name)}

    def with_tallies(self, tallies: Mapping[str, int]) -> Self:
        counts = {name: tallies.get(label, 0) for name, label in _LABELS.items() if hasattr(self, name)}
        return replace(self, **{name: min(count, MOST_TALLIED) for name, count in counts.items()})


@dataclass(frozen=True)
class Wounds(_Harm):
    name = "Wounds and wear"

    damage: DamageTaken = 0
    physical_stress: PhysicalStress = 0
    mental_stress: MentalStress = 0
    shield_lost: Annotated[int, _tally("shield_lost")] = 0
    armor_lost: Annotated[int, _tally("armor_lost")] = 0


@dataclass(frozen=True)
class Wear(_Harm):
    """A vehicle's shields are not here, because they are raised afresh each turn."""

    name = "Damage and wear"

    damage: DamageTaken = 0
    criticals: Criticals = 0
    armor_lost: Annotated[int, _tally("armor_lost")] = 0
    generators_lost: Annotated[int, _tally("generators_lost")] = 0


def less(whole: int, part: int) -> int:
    return max(0, whole - part)


def shifted(count: int, was: int, now: int) -> int:
    """A scene's count, once the sheet's has been edited from `was` to `now`."""
    return max(0, count + now - was)
