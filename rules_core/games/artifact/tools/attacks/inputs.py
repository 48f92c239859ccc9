"""An attack's inputs: the weapon, the target's defences and the picks."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, from_sheet

from ...data import MOST_PICKS, MOST_POINTS, MOST_ROUNDS, MOST_SUCCESSES, Pick
from ...rules.attacks.damage import Defences, Picks, Shot, compulsory_hits
from ...rules.sheets.arms import ArmorHP, ArmorRating, ShieldHP, Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.vehicle import Vehicle

SPENDING = "Spending successes"


@dataclass(frozen=True)
class DefenceInputs:
    shield: ShieldHP = 0
    armor_rating: ArmorRating = 0
    armor_hp: ArmorHP = 0
    vehicle: Annotated[bool, Field("The target is a vehicle", group="Defences")] = False

    @property
    def defences(self) -> Defences:
        return Defences(self.shield, self.armor_rating, self.armor_hp, self.vehicle)


from_target = from_sheet(
    Character | Vehicle,
    "armor_rating",
    shield="defences.shield",
    armor_hp="defences.armor_hp",
    vehicle="defences.vehicle",
)


def _picked(pick: Pick, hint: str, most: int = MOST_PICKS) -> Field:
    return Field(pick.label, min=0, max=most, help=hint, group=SPENDING)


@dataclass(frozen=True)
class PickInputs:
    target_hit: Annotated[
        int | None, _picked(Pick.TARGET_HIT, "Once, if left blank. More land more of a burst", MOST_SUCCESSES)
    ] = None
    avoid_armor: Annotated[int, _picked(Pick.AVOID_ARMOR, "Each halves the Armor Rating")] = 0
    avoid_shields: Annotated[int, _picked(Pick.AVOID_SHIELDS, "Avoids half of the shield, then all")] = 0
    extra_damage: Annotated[int, _picked(Pick.EXTRA_DAMAGE, "What gets through is ×1.5, then ×2")] = 0
    lower_damage: Annotated[int, _picked(Pick.LOWER_DAMAGE, "Each halves the damage, for a free pick")] = 0
    damage_gear: Annotated[int, _picked(Pick.DAMAGE_GEAR, "An item takes half of the damage, then all")] = 0
    wear_down: Annotated[int, _picked(Pick.WEAR_DOWN, "Stress, or a critical hit on a vehicle", MOST_SUCCESSES)] = 0

    def picks(self, successes: int) -> Picks:
        hits = compulsory_hits(successes) if self.target_hit is None else self.target_hit
        return Picks(**{**vars(self), "target_hit": hits})


def _weapons(attacker: Character | Vehicle | None) -> dict[str, str]:
    return {each.name: each.name for each in attacker.weapons} if attacker else {}


@dataclass(frozen=True)
class WeaponInputs:
    attacker: Annotated[Character | Vehicle | None, Field("Weapon from", fold="Use a sheet's weapon")] = None
    weapon: Annotated[str, Field("Weapon", choices=_weapons, when=_weapons, fold="Use a sheet's weapon")] = ""
    damage: Annotated[int, Field("Weapon damage", min=0, max=MOST_POINTS, when=lambda weapon: not weapon)] = 20
    rounds: Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS, when=lambda weapon: not weapon)] = 1

    @property
    def written(self) -> Weapon | None:
        """The weapon that was picked from a sheet."""
        weapons = self.attacker.weapons if self.attacker else ()
        return next((each for each in weapons if each.name == self.weapon), None)

    @property
    def shot(self) -> Shot:
        source = self.written or self
        return Shot(source.damage, source.rounds)
