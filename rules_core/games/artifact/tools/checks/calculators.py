"""Calculators and tables for attributes and checks."""

from typing import Annotated, Any

from rules_core import (
    Button,
    Buttons,
    Check,
    Facts,
    Field,
    Headline,
    Note,
    Result,
    Step,
    Steps,
    Table,
    calculator,
    counted,
    signed,
    table,
)

from ...data import (
    COLUMN_SHARES,
    HIGHEST_ATTRIBUTE,
    IMPAIRMENTS,
    RELATIONSHIP_ADVANTAGE,
    TIMES_TO_FORM,
    Attribute,
)
from ...rules.checks import (
    Modifier,
    advantages_of,
    converted,
    impairments_of,
    lowest_attribute,
    success_columns,
)
from ...rules.sheets.character import Character
from ...rules.sheets.names import Name
from ...rulings import AdvantageRolls
from ..examples import ILSA
from .blocks import COLUMN_HEADINGS, modifier_name, plain_check, slashed, stat_block, targets_of
from .inputs import CheckInputs


@calculator("Check")
def check(inputs: CheckInputs = CheckInputs()) -> Check:
    """See your odds, then type your d10 or let the page roll it."""
    return plain_check(inputs.check).adding(successes=lambda successes: successes, targets=targets_of(inputs.check))


@calculator("Convert a percentile score")
def convert(percentile: Annotated[int, Field("Old score", min=1, max=100)] = 45) -> Result:
    """Turn a 3rd edition attribute into a d10 attribute and its columns."""
    attribute = converted(percentile)
    columns = success_columns(attribute)
    return Result(
        Headline(f"Attribute {attribute}", f"Columns {slashed(columns)}"),
        Steps(
            Step(f"A tenth of {percentile}", attribute, "To the nearest point, and at least 1", rule="converting"),
            *(
                Step(f"Column {number}", column, f"{share} of {attribute}, rounded down", rule="success-columns")
                for number, (column, share) in enumerate(zip(columns[1:], COLUMN_SHARES[1:], strict=True), 2)
            ),
        ),
        attribute=attribute,
        columns=columns,
    )


@table("Success columns")
def columns_table() -> Result:
    rows = [(score, *success_columns(score)) for score in range(1, HIGHEST_ATTRIBUTE + 1)]
    return Result(Table(["Attribute", *COLUMN_HEADINGS], rows))


@table("Advantages and Impairments")
def modifiers_table() -> Result:
    def effect(modifier: Modifier) -> str:
        if AdvantageRolls.OWN_DIE.holds():
            return f"{signed(modifier.sign)} success if its own d10 shows {modifier.points} or less"
        return f"{signed(modifier.sign * modifier.points)} to all four targets"

    examples = (*advantages_of(RELATIONSHIP_ADVANTAGE[TIMES_TO_FORM]), *impairments_of(max(IMPAIRMENTS.values())))
    return Result(Table(["For example", "Effect"], [(modifier_name(each), effect(each)) for each in examples]))


@table("Old and new columns")
def fraction_columns() -> Result:
    rows = [
        (str(share) if share < 1 else "Full", counted(number, "success"), lowest_attribute(share))
        for number, share in enumerate(COLUMN_SHARES, 1)
    ]
    return Result(Table(["Old name", "Now worth", "Lowest attribute"], rows))


@table("The draft's sample character")
def sample_character() -> Result:
    return Result(stat_block(ILSA), Facts({ILSA.skills[0].name: " / ".join(map(signed, ILSA.skills[0].values))}))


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
