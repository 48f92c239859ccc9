"""The inputs that an exchange adds to a check's."""

from collections.abc import Callable
from typing import Annotated

from rules_core import Field

from ...data import USUAL_BRIBE, Attribute, Condition
from ...rules.sheets.character import Character
from ...rules.sheets.skills import Approach
from ...rulings import ExchangeSkills
from ..checks.inputs import percentages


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


DefenderAdvantages = Annotated[tuple[int, ...], percentages("Defender's Advantages")]
DefenderImpairments = Annotated[tuple[int, ...], percentages("Defender's Impairments")]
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
