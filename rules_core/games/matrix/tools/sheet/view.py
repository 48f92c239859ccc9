"""The decker-and-deck sheet."""

from dataclasses import replace

from rules_core import (
    Buttons,
    Facts,
    Form,
    Headline,
    Note,
    Outcome,
    Panel,
    Result,
    Table,
    action,
    listed,
    removal,
    sheet,
    signed,
)

from ...rules.deckers import Decker, warnings, with_utility
from ...rules.run.setup.example import EXAMPLE_DECKER
from ...rules.utilities.buying import Homebrew, Utility
from ..calculators.sizes import nuyen, size_blocks
from ..checks.monitors import body_monitors
from .rolls import roll_buttons


@action("Add a utility", preview=lambda design: size_blocks(design))
def add_utility(decker: Decker, design: Utility = Utility()) -> Outcome[Decker]:
    return Outcome(with_utility(decker, design), f"Added {design.name}.")


@action("Add your own utility", preview=lambda own, design: size_blocks(replace(design, own=own)))
def add_own_utility(decker: Decker, own: Homebrew = Homebrew(), design: Utility = Utility()) -> Outcome[Decker]:
    utility = replace(design, own=own)
    return Outcome(with_utility(decker, utility), f"Added {utility.name}.")


def _described(utility: Utility) -> str:
    points = [f"{label} {n}" for label, n in (("Area-Effect", utility.area_effect), ("Range", utility.range)) if n]
    return listed([utility.name, *points, *utility.options])


@sheet("Decker and deck", example=EXAMPLE_DECKER, blank=Decker())
def decker(decker: Decker) -> Result:
    """A decker, the deck and its loadout, to pick in the calculators and bring into a run."""
    figures, used = decker.reflexes, decker.memory_used
    rows = [(_described(utility), utility.size.mp, nuyen(utility.price.nuyen)) for utility in decker.utilities]
    removals = [removal(each, label=f"Remove {each.name}") for each in decker.utilities]
    return Result(
        Headline(
            f"{used:,} of {decker.deck.memory:,} Mp",
            f"{nuyen(decker.nuyen_spent)} in utilities",
            tone="warn" if used > decker.deck.memory else "plain",
        ),
        Facts(
            {
                "Hacking Pool": figures.hacking_pool,
                "Initiative": f"{max(figures.reaction - decker.wounds, 0)} + {figures.initiative_dice}d6",
                "Movement": figures.movement,
                **({"Wounds": signed(decker.wounds)} if decker.wounds else {}),
            }
        ),
        *body_monitors(decker),
        *(Note(warning, tone="warn") for warning in warnings(decker)),
        roll_buttons(decker),
        Table(("Utility", "Mp", "Price"), rows, title="Loadout") if rows else None,
        Buttons(Form("Add a utility", add_utility), Form("Add your own utility", add_own_utility)),
        Panel("Remove a utility", Buttons(*removals), folded=True) if removals else None,
        memory_used=used,
        nuyen_spent=decker.nuyen_spent,
        hacking_pool=figures.hacking_pool,
    )
