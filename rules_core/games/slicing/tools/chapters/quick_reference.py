"""The parts of the two reference cards."""

from typing import Annotated

from rules_core import Field, Result, Table, table

from ...data.dice import Symbol
from ...data.encounters import FULL_SIGNATURE, Role, SignatureEvent
from ...data.spends import Spend, Tier
from ...rules.encounters.actions import defensive_slicing
from ...rules.encounters.signatures import fragment_boost
from ...rules.spending import STAND_INS, effect_of
from ..rolling.inputs import both_roll
from ..rolling.pictures import pool_in_words
from .spending import cost_of


@table("Making a check")
def check_reminders() -> Result:
    opposed = (
        "Your opponent rolls too, and you need more net Successes than they get."
        if both_roll()
        else "Add a red die for each of your opponent's yellow dice, and a purple for each green."
    )
    plain, improved = defensive_slicing(1, improved=False), defensive_slicing(1, improved=True)
    rows = {
        "Your dice": "The higher of Intellect and Computers is how many. The lower is how many are yellow.",
        "Opposed": opposed,
        "Signature": f"Each fragment you hold, up to {FULL_SIGNATURE}, is {fragment_boost(1)} Boost on opposed checks "
        f"against that slicer. Replacing some gear changes {-SignatureEvent.SOME_GEAR.change} fragments; "
        "replacing it all changes them all.",
        "Defensive Slicing": f"Each of the administrator's ranks gives intruders {pool_in_words(plain.dice)}; "
        f"if Improved, a difficulty upgrade {'as well' if improved.dice.setback else 'instead'}.",
        "The roll": "Failures cancel Successes, and you need one left. Threat cancels Advantage. "
        "A Triumph is a Success too, and a Despair a Failure.",
    }
    return Result(Table(("Rule", "In brief"), rows.items()))


@table("Spends")
def role_spends(role: Annotated[Role, Field("Role")] = Role.INTRUDER) -> Result:
    spends = [each for each in Spend if each.terms.tier is Tier.ENCOUNTER and each.terms.role in (None, role)]

    def listing(lesser: Symbol) -> Table:
        greater = STAND_INS[lesser]
        # A card's columns are narrow, and would otherwise part a price from its symbol.
        rows = (
            (each.label, cost_of(each).replace(" ", "\N{NO-BREAK SPACE}", 1), effect_of(each))
            for each in spends
            if each.price.symbol in (lesser, greater)
        )
        return Table(("Spend", "Cost", "Effect"), rows, title=f"{greater.times(1)} buys any one {lesser} row")

    return Result(*map(listing, STAND_INS))
