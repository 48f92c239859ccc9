"""A utility as it is bought: its options, size and price."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_core import Field, RuleError

from ...data import ATTACKS, LISTINGS, MAX_RATING, PLAIN_OPTIONS, PRICE_BANDS, Damage, Listing, Option, UtilityKind
from ...rulings import HammerSize, UtilityPrices

_OPTIONS, _SIZED = "Options", "What Virtual Realities adds or takes off for them."


def _in_points(option: Option) -> Field:
    return Field(option.label, min=0, max=MAX_RATING, fold=_OPTIONS, when=lambda utility: option in utility.options)


class Size(NamedTuple):
    damage_step: int
    sizing_rating: int
    mp: int


class Price(NamedTuple):
    """A utility has either a listing of its own or a rate per Mp."""

    nuyen: int
    rate: int | None
    listing: Listing | None


@dataclass(frozen=True)
class Homebrew:
    """What sets a table's own utility apart from the one that it works like."""

    title: Annotated[str, Field("Name", min=1, max=24, help="It works like the utility that you pick below.")] = (
        "Homebrew"
    )
    multiplier: Annotated[int, Field("Size multiplier", min=1, max=99)] = 2
    effect: Annotated[str, Field("What else it does", max=120, help="A run's log repeats this when it works.")] = ""


@dataclass(frozen=True)
class Utility:
    utility: Annotated[UtilityKind, Field("Utility")] = UtilityKind.ATTACK
    rating: Annotated[int, Field("Rating", min=1, max=MAX_RATING)] = 4
    damage: Annotated[Damage, Field("Damage Level", when=lambda utility: utility in ATTACKS)] = Damage.NONE
    area_effect: Annotated[int, _in_points(Option.AREA_EFFECT)] = 0
    range: Annotated[int, _in_points(Option.RANGE)] = 0
    options: Annotated[
        tuple[Option, ...],
        Field("Also has", fold=_OPTIONS, choices=lambda utility: [o for o in PLAIN_OPTIONS if o in utility.options]),
    ] = ()
    adjustment: Annotated[
        int, Field("Their size in Mp", min=-9_999, max=9_999, fold=_OPTIONS, when=lambda options: options, help=_SIZED)
    ] = 0
    own: Homebrew | None = None

    def __post_init__(self) -> None:
        kind = self.utility
        if self.damage is not Damage.NONE and kind not in ATTACKS:
            raise RuleError(f"{kind} does no damage, so it has no Damage Level.", "damage")
        if any(option not in PLAIN_OPTIONS for option in self.options):
            raise RuleError("Area-Effect and Range are bought in points.", "options")
        for option in (*self.points, *self.options):
            if option not in kind.options:
                raise RuleError(f"{kind} cannot take {option}.", option.id if option in self.points else "options")
        if self.range > self.rating:
            raise RuleError(f"Range cannot be more than the rating, which is {self.rating}.", "range")
        if self.area_effect and Option.PENETRATION in self.options:
            raise RuleError("Area-Effect and Penetration cannot be combined.", "options")
        if self.adjustment < 0 and self.size.mp < 1:
            raise RuleError("That leaves the utility with no size at all.", "adjustment")

    @property
    def label(self) -> str:
        return self.own.title if self.own else self.utility.label

    @property
    def own_effect(self) -> str:
        """What a table's own utility does besides."""
        return self.own.effect if self.own else ""

    @property
    def points(self) -> dict[Option, int]:
        """The options that it has bought in points."""
        bought = {Option.AREA_EFFECT: self.area_effect, Option.RANGE: self.range}
        return {option: points for option, points in bought.items() if points}

    @property
    def multiplier(self) -> int:
        return (self.own or self.utility).multiplier

    @property
    def name(self) -> str:
        return f"{self.label}{self.damage.code}-{self.rating}"

    @property
    def size(self) -> Size:
        """Add the Damage Level's step, Area-Effect and Range to the rating, square it, and multiply."""
        step = damage_step(self.utility, self.damage)
        sizing_rating = self.rating + step + self.area_effect + self.range
        return Size(step, sizing_rating, sizing_rating**2 * self.multiplier + self.adjustment)

    @property
    def price(self) -> Price:
        """Black Hammer and Killjoy sell by the rating point, and everything else by the Mp."""
        if listing := LISTINGS.get(self.utility):
            return Price(listing.per_rating * self.rating, None, listing)
        size = self.size
        rate = rate_per_mp(*PRICE_BANDS[size.sizing_rating if UtilityPrices.BY_SIZING_RATING.holds() else self.rating])
        return Price(size.mp * rate, rate, None)


def damage_step(kind: UtilityKind, damage: Damage) -> int:
    """What a Damage Level adds to the rating, for size alone."""
    flat = kind in LISTINGS and HammerSize.FLAT.holds()
    return 0 if flat else damage.size_step


def rate_per_mp(standard: int, dearer: int) -> int:
    return dearer if UtilityPrices.DEARER.holds() else standard
