"""Ready-made sheets. Ilsa's attributes and first skill are the draft's sample; every other number is invented."""

from typing import Any

from ..data import SAMPLE_ATTRIBUTES, SAMPLE_SKILL, SAMPLE_SKILL_NAME, Attribute, Condition
from ..rules.sheets.arms import Weapon
from ..rules.sheets.character import Character
from ..rules.sheets.gear import Gear
from ..rules.sheets.relationships import Relationship
from ..rules.sheets.skills import Skill
from ..rules.sheets.vehicle import Vehicle

_SAMPLE_SCORES: dict[str, Any] = {attribute.id: score for attribute, score in SAMPLE_ATTRIBUTES.items()}

ILSA = Character(
    "Ilsa",
    **_SAMPLE_SCORES,
    armor_rating=4,
    armor_hp=20,
    skills=(
        Skill(SAMPLE_SKILL_NAME, SAMPLE_SKILL, (Attribute.AGILITY,)),
        Skill("Persuade", (1, 1, 0, 0), (Attribute.CHARISMA, Attribute.IQ)),
        Skill("Gunnery", (3, 2, 1, 1), (Attribute.DEXTERITY,)),
    ),
    weapons=(Weapon("Rifle", 20, rounds=10, skill="Gunnery"),),
    relationships=(
        Relationship("Sentry", Condition.ATTACHMENT, 2),
        Relationship("Quartermaster", Condition.COERCION, 6),
    ),
    gear=(Gear("Rifle", 30), Gear("Radio", 10)),
)

SENTRY = Character(
    "Sentry",
    dexterity=4,
    psyche=4,
    shield=10,
    armor_rating=8,
    armor_hp=5,
    skills=(Skill("Guard duty", (2, 1, 1, 0), (Attribute.DEXTERITY, Attribute.INTUITION)),),
    weapons=(Weapon("Laser", 50, beam=True, skill="Guard duty"),),
    gear=(Gear("Laser", 25),),
)

CRAWLER = Vehicle(
    "Crawler",
    generators=2,
    arcs="Front, Left, Right, Rear",
    shield=30,
    armor_rating=15,
    armor_hp=100,
    weapons=(Weapon("Cannon", 80, skill="Gunnery"),),
    gear=(Gear("Cannon", 60),),
)


# The draft has no ready-made opponents, so all of these are ours. Each has one main skill, as its NPCs do.
_AIMED = (Attribute.DEXTERITY,)

OPPONENTS = (
    Character(
        "Raider",
        armor_rating=2,
        skills=(Skill("Shooting", (1, 1, 0, 0), _AIMED),),
        weapons=(Weapon("Carbine", 15, rounds=5, skill="Shooting"),),
        gear=(Gear("Carbine", 15),),
    ),
    SENTRY,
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
    ),
    Character(
        "Envoy",
        charisma=7,
        iq=6,
        psyche=6,
        skills=(Skill("Negotiation", (2, 2, 1, 1), (Attribute.CHARISMA, Attribute.IQ, Attribute.PSYCHE)),),
        gear=(Gear("Radio", 10),),
    ),
    Character("Skimmer pilot", dexterity=5, skills=(Skill("Gunnery", (2, 1, 1, 0), _AIMED),)),
)
PILOTED = {
    "Skimmer pilot": Vehicle(
        "Skimmer",
        generators=1,
        shield=25,
        armor_rating=10,
        armor_hp=60,
        weapons=(Weapon("Beam turret", 60, beam=True, skill="Gunnery"),),
        gear=(Gear("Beam turret", 40),),
    ),
}
