"""Ready-made opponents. The draft has none, so all of these are ours. Each has one main skill, as its NPCs do."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import Result, Table, listed, table

from ...data import Attribute
from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.gear import Gear
from ...rules.sheets.skills import Skill
from ...rules.sheets.vehicle import Vehicle
from ..checks.blocks import slashed, targets_of
from ..examples import SENTRY


class Opponent(NamedTuple):
    character: Character
    vehicle: Vehicle | None = None

    @property
    def name(self) -> str:
        return self.character.name

    def called(self, name: str) -> Character:
        return replace(self.character, name=name.strip() or self.name)


_AIMED = (Attribute.DEXTERITY,)

OPPONENTS = (
    Opponent(
        Character(
            "Raider",
            armor_rating=2,
            skills=(Skill("Shooting", (1, 1, 0, 0), _AIMED),),
            weapons=(Weapon("Carbine", 15, rounds=5, skill="Shooting"),),
            gear=(Gear("Carbine", 15),),
        )
    ),
    Opponent(SENTRY),
    Opponent(
        Character(
            "Veteran",
            dexterity=6,
            psyche=6,
            actions=3,
            shield=20,
            armor_rating=10,
            armor_hp=30,
            skills=(Skill("Soldiering", (3, 2, 1, 1), _AIMED),),
            weapons=(Weapon("Heavy rifle", 25, rounds=10, skill="Soldiering"),),
            gear=(Gear("Heavy rifle", 40),),
        )
    ),
    Opponent(
        Character(
            "Envoy",
            charisma=7,
            iq=6,
            psyche=6,
            skills=(Skill("Negotiation", (2, 2, 1, 1), (Attribute.CHARISMA, Attribute.IQ, Attribute.PSYCHE)),),
            gear=(Gear("Radio", 10),),
        )
    ),
    Opponent(
        Character("Skimmer pilot", dexterity=5, skills=(Skill("Gunnery", (2, 1, 1, 0), _AIMED),)),
        Vehicle(
            "Skimmer",
            generators=1,
            shield=25,
            armor_rating=10,
            armor_hp=60,
            weapons=(Weapon("Beam turret", 60, beam=True, skill="Gunnery"),),
            gear=(Gear("Beam turret", 40),),
        ),
    ),
)


def _row(opponent: Opponent) -> tuple[object, ...]:
    who, body = opponent.character, opponent.vehicle or opponent.character
    main = who.approaches(who.skills[0].attributes[:1])[0]
    weapons = (f"{each.name} {each.damage}" + (f" ×{each.rounds}" if each.rounds > 1 else "") for each in body.weapons)
    return (
        who.name,
        f"{main.name}: {slashed(targets_of(main.check()))}",
        listed(weapons) or None,
        f"{body.shield} / {body.armor_rating} / {body.armor_hp}",
    )


@table("Ready-made opponents (ours)")
def opponents_table() -> Result:
    return Result(Table(["Opponent", "Main skill", "Weapon", "Shield / AR / armor HP"], map(_row, OPPONENTS)))
