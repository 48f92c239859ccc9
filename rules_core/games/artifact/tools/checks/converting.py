"""A whole percentile character, converted and saved from one form."""

from typing import Annotated, Any

from rules_core import Button, Buttons, Field, Headline, Note, Result, Table, calculator

from ...data import Attribute
from ...rules.checks import converted, success_columns
from ...rules.sheets.character import Character
from ...rules.sheets.names import Name
from .blocks import COLUMN_HEADINGS


def _old(attribute: Attribute) -> Field:
    return Field(attribute.label, min=1, max=100, group="Percentile attributes")


@calculator("Convert a character")
def convert_character(
    name: Name = "Converted character",
    constitution: Annotated[int, _old(Attribute.CONSTITUTION)] = 30,
    strength: Annotated[int, _old(Attribute.STRENGTH)] = 30,
    reflex: Annotated[int, _old(Attribute.REFLEX)] = 30,
    agility: Annotated[int, _old(Attribute.AGILITY)] = 30,
    dexterity: Annotated[int, _old(Attribute.DEXTERITY)] = 30,
    charisma: Annotated[int, _old(Attribute.CHARISMA)] = 30,
    intuition: Annotated[int, _old(Attribute.INTUITION)] = 30,
    iq: Annotated[int, _old(Attribute.IQ)] = 30,
    psyche: Annotated[int, _old(Attribute.PSYCHE)] = 30,
) -> Result:
    """Type the nine 3rd edition attributes, and save the new ones as a sheet."""
    percentiles = (constitution, strength, reflex, agility, dexterity, charisma, intuition, iq, psyche)
    old = dict(zip(Attribute, percentiles, strict=True))
    scores: dict[str, Any] = {attribute.id: converted(score) for attribute, score in old.items()}
    rows = [(each, old[each], *success_columns(scores[each.id])) for each in Attribute]
    return Result(
        Headline(name, ", ".join(f"{each} {scores[each.id]}" for each in Attribute)),
        Buttons(Button("Save as a sheet", sheet=Character(name, **scores))),
        Table(["Attribute", "Was", *COLUMN_HEADINGS], rows),
        Note("The rounding is ours. The draft has no way to convert skills, so add those on the sheet.", tone="muted"),
        **scores,
    )
