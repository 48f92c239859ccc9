"""The inputs of a check, wherever it is made, and those that an exchange adds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from rules_core import Field

from ...data import HIGHEST_ATTRIBUTE, MOST_MODIFIERS, USUAL_BRIBE, Condition
from ...rules.checks import Attempt, Modifier, advantages_of, impairments_of, legal_skill
from ...rules.sheets.character import Character
from ...rules.sheets.skills import Approach
from ...rulings import ExchangeSkills

When = Callable[..., object] | None
MODIFIERS = "Advantages and Impairments"


def percentages(label: str, when: When = None) -> Field:
    hint = "Percentages, such as 20, 30"
    return Field(label, min=0, max=100, count=(0, MOST_MODIFIERS), help=hint, when=when, fold=MODIFIERS)


def score(label: str, when: When, group: str = "") -> Field:
    return Field(label, min=1, max=HIGHEST_ATTRIBUTE, when=when, group=group)


def skill_values(label: str, when: When = None, group: str = "") -> Field:
    hint = "Four values, such as 3, 2, 1, 1"
    return Field(label, min=0, max=HIGHEST_ATTRIBUTE, count=(0, 4), help=hint, when=when, group=group)


def _approaches(character: Character | None) -> dict[str, str]:
    return {each.id: each.name for each in character.approaches()} if character else {}


Advantages = Annotated[tuple[int, ...], percentages("Advantages")]
Impairments = Annotated[tuple[int, ...], percentages("Impairments")]
Rolling = Annotated[Approach, Field("Rolling", choices=lambda who: who.sheet.approaches())]


def modifiers_of(advantages: tuple[int, ...], impairments: tuple[int, ...], prefix: str = "") -> tuple[Modifier, ...]:
    """`prefix` starts the names of the two inputs, for a refusal to point at."""
    helping = advantages_of(*advantages, field=f"{prefix}advantages")
    return helping + impairments_of(*impairments, field=f"{prefix}impairments")


@dataclass(frozen=True)
class ModifierInputs:
    advantages: Advantages = ()
    impairments: Impairments = ()

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return modifiers_of(self.advantages, self.impairments)


@dataclass(frozen=True)
class CheckInputs:
    character: Annotated[Character | None, Field("Character")] = None
    approach: Annotated[str, Field("Rolling", choices=_approaches, when=lambda character: character)] = ""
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


def further_skills(owner: Character | None, approach: Approach | None) -> dict[str, str]:
    """The other skills that an initiator could add to this roll."""
    if not (owner and approach and approach.skill) or ExchangeSkills.ONE.holds():
        return {}
    usable = (each.skill for each in owner.approaches((approach.attribute,)))
    return {each.name: each.name for each in usable if each and each != approach.skill}


def more_skills_field(offered: Callable[..., dict[str, str]], group: str = "") -> Field:
    return Field("Other skills that apply", choices=offered, when=offered, group=group)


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
