"""The size and price of a utility, and the tables of utilities."""

from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Facts,
    Field,
    Headline,
    Note,
    Result,
    Step,
    Steps,
    Table,
    calculator,
    listed,
    signed,
    table,
)

from ...data import ATTACKS, DEFENCES, LISTINGS, PRICE_BANDS, Damage, Option, UtilityKind
from ...rules.deckers import MAX_UTILITIES, Decker
from ...rules.utilities.buying import Utility, damage_step, rate_per_mp
from ...rulings import UtilityPrices


def nuyen(amount: int) -> str:
    return f"{amount:,}¥"


def size_blocks(utility: Utility) -> list[Block | None]:
    kind, size, price = utility.utility, utility.size, utility.price
    additions = (
        (f"{utility.damage} damage", size.damage_step, "attack-utility"),
        ("Area-Effect", utility.area_effect, "area-effect"),
        ("Range", utility.range, "range-option"),
    )
    if listing := price.listing:
        rate = f"{nuyen(listing.per_rating)} a rating point"
        street = Facts({"Availability": listing.availability, "Street Index": listing.street_index})
    else:
        rate, street = f"{price.rate:,}¥ per Mp, a base-game estimate", None
    options = Step(listed(utility.options) or "Options", signed(utility.adjustment), rule="options")
    whose = "Your own" if utility.own or kind is UtilityKind.OTHER else "Base game" if kind.base_game else ""
    unsized = f"The size leaves out {listed(utility.options)}: enter the figure from Virtual Realities."
    return [
        Headline(f"{size.mp:,} Mp", f"{utility.name}, {nuyen(price.nuyen)}"),
        Note(unsized, tone="warn") if utility.options and not utility.adjustment else None,
        Steps(
            Step("Rating", utility.rating, rule="utility-size"),
            *(Step(label, signed(points), rule=rule) for label, points, rule in additions if points),
            Step("Squared", f"{size.sizing_rating} × {size.sizing_rating}", rule="utility-size"),
            Step(utility.label, f"× {utility.multiplier}", whose, rule="utility-size"),
            options if utility.adjustment else None,
            Step("Size in Mp", size.mp, total=True),
            Step("Price", nuyen(price.nuyen), rate, rule="prices"),
        ),
        street,
    ]


@calculator("Utility size and price")
def utility_size(
    design: Utility = Utility(),
    decker: Annotated[Decker | None, Field("Decker", fold="Add to a loadout")] = None,
) -> Result:
    """The memory that a utility takes and what it costs, with its options."""
    return Result(
        *size_blocks(design), _offer(design, decker) if decker else None, size=design.size.mp, price=design.price.nuyen
    )


def _offer(design: Utility, decker: Decker) -> Buttons:
    if len(decker.utilities) == MAX_UTILITIES:
        return Buttons(Button(f"{decker.name}'s loadout is full", disabled=True))
    loaded = decker.buying(design)
    detail = f"Makes {loaded.memory_used:,} of {loaded.deck.memory:,} Mp"
    return Buttons(Button(f"Add to {decker.name}'s loadout", sheet=loaded, detail=detail))


def _formula(kind: UtilityKind, damage: Damage = Damage.NONE) -> str:
    step = damage_step(kind, damage)
    squared = f"(R+{step})²" if step else "R²"
    return squared if kind.multiplier == 1 else f"{squared} × {kind.multiplier}"


def _rewritten() -> list[UtilityKind]:
    return [kind for kind in UtilityKind if not kind.base_game]


@table("The eleven, where R is the rating")
def utility_table() -> Result:
    rows = [(kind, kind.effect, _formula(kind), listed(kind.options)) for kind in _rewritten()]
    return Result(Table(("Utility", "Effect", "Mp", "Options"), rows, catalogue=True))


@table("Utilities at a glance")
def utility_card() -> Result:
    return Result(Table(("Utility", "Effect", "Mp"), [(kind, kind.effect, _formula(kind)) for kind in _rewritten()]))


@table("Size in Mp by Damage Level")
def attack_size_table() -> Result:
    rows = [(damage, *(_formula(kind, damage) for kind in ATTACKS)) for damage in Damage]
    return Result(Table(("Damage", *ATTACKS), rows))


@table("The four defences")
def defence_table() -> Result:
    rows = [(kind, attribute, _formula(kind)) for kind, attribute in DEFENCES.items()]
    return Result(Table(("Utility", "Adds to", "Mp"), rows))


@table("Unchanged utilities (base game)")
def unchanged_table() -> Result:
    by_size: dict[str, list[UtilityKind]] = {}
    for kind in sorted(UtilityKind, key=lambda kind: kind.multiplier):
        if kind.base_game and kind is not UtilityKind.OTHER:
            by_size.setdefault(_formula(kind), []).append(kind)
    return Result(Table(("Mp", "Utilities"), [(size, listed(kinds)) for size, kinds in by_size.items()]))


@table("Who can take each option")
def option_table() -> Result:
    rows = [(option, listed(kind for kind in _rewritten() if option in kind.options)) for option in Option]
    return Result(Table(("Option", "Utilities"), rows))


@table("What utilities cost")
def price_table() -> Result:
    listings = [(kind, nuyen(each.per_rating), each.availability, each.street_index) for kind, each in LISTINGS.items()]
    rates = [(ratings, nuyen(rate_per_mp(*band))) for ratings, band in PRICE_BANDS]
    return Result(
        Table(("Utility", "Per rating point", "Availability", "Street Index"), listings),
        Table(
            ("Sizing rating" if UtilityPrices.BY_SIZING_RATING.holds() else "Rating", "Per Mp"),
            rates,
            title="All other utilities (base game)",
        ),
    )
