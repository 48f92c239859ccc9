"""Inputs that several tools share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, from_sheet

from ..data import (
    HIGHEST_ATTRIBUTE,
    MOST_MODIFIERS,
    MOST_PICKS,
    MOST_POINTS,
    MOST_ROUNDS,
    MOST_SUCCESSES,
    USUAL_BRIBE,
    Attribute,
    Condition,
    Pick,
)
from ..rules.attacks import Defences, Picks, compulsory_hits
from ..rules.checks import Attempt, Modifier, advantages_of, impairments_of, legal_skill
from ..rules.sheets import Approach, ArmorHP, ArmorRating, Character, Vehicle
from ..rulings import ExchangeSkills

When = Callable[..., object] | None
MODIFIERS = "Advantages and Impairments"
SPENDING = "Spending successes"


def percents(label: str, when: When = None) -> Field:
    hint = "Percentages, such as 20, 30"
    return Field(label, min=0, max=100, count=(0, MOST_MODIFIERS), help=hint, when=when, fold=MODIFIERS)


def score(label: str, when: When, group: str = "") -> Field:
    return Field(label, min=1, max=HIGHEST_ATTRIBUTE, when=when, group=group)


def skill_values(label: str, when: When = None, group: str = "") -> Field:
    hint = "Four values, such as 3, 2, 1, 1"
    return Field(label, min=0, max=HIGHEST_ATTRIBUTE, count=(0, 4), help=hint, when=when, group=group)


def approaches(character: Character | None) -> dict[str, str]:
    return {each.id: each.name for each in character.approaches()} if character else {}


def social_approaches(character: Character | None, attributes: tuple[Attribute, ...]) -> dict[str, str]:
    return {each.id: each.name for each in character.social_approaches(attributes)} if character else {}


def further_skills(character: Character | None, approach: Approach | None) -> dict[str, str]:
    """The other skills that an initiator could add to this roll."""
    if not (character and approach and approach.skill) or ExchangeSkills.current() is ExchangeSkills.ONE:
        return {}
    usable = (each.skill for each in character.approaches((approach.attribute,)))
    return {each.name: each.name for each in usable if each and each != approach.skill}


def more_skills_field(offered: Callable[..., dict[str, str]], group: str = "") -> Field:
    return Field("Other skills that apply", choices=offered, when=offered, group=group)


Advantages = Annotated[tuple[int, ...], percents("Advantages")]
Impairments = Annotated[tuple[int, ...], percents("Impairments")]
DefenderAdvantages = Annotated[tuple[int, ...], percents("Defender's Advantages")]
DefenderImpairments = Annotated[tuple[int, ...], percents("Defender's Impairments")]
Bribe = Annotated[
    int,
    Field(
        "Bribe's Advantage (%)",
        min=0,
        max=100,
        help=f"Our suggestion for a large bribe is {USUAL_BRIBE}",
        when=lambda condition: condition is Condition.COERCION,
    ),
]
Rounds = Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS)]


def modifiers_of(advantages: tuple[int, ...], impairments: tuple[int, ...], prefix: str = "") -> tuple[Modifier, ...]:
    """`prefix` starts the names of the two inputs, for a refusal to point at."""
    helping = advantages_of(*advantages, field=f"{prefix}advantages")
    return helping + impairments_of(*impairments, field=f"{prefix}impairments")


@dataclass(frozen=True)
class CheckInputs:
    character: Annotated[Character | None, Field("Character")] = None
    approach: Annotated[
        str, Field("Rolling", choices=lambda character: approaches(character), when=lambda character: character)
    ] = ""
    attribute: Annotated[int, score("Attribute", lambda character: not character)] = 5
    skill: Annotated[tuple[int, ...], skill_values("Skill", lambda character: not character)] = ()
    advantages: Advantages = ()
    impairments: Impairments = ()

    @property
    def check(self) -> Attempt:
        modifiers = modifiers_of(self.advantages, self.impairments)
        if self.character:
            return self.character.approach(self.approach).check(modifiers)
        return Attempt(self.attribute, legal_skill(self.skill), modifiers)


@dataclass(frozen=True)
class DefenceInputs:
    shield: Annotated[int, Field("Shield HP", min=0, max=MOST_POINTS, group="Defences")] = 0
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
