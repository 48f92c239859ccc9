"""A decker, the deck and its loadout. Apart from movement, the figures are base game."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from rules_core import Field, listed

from ..data import MAX_RATING, TRACK_BOXES, Damage, UtilityKind
from .combat import wound_modifier
from .utilities.buying import Utility

MAX_UTILITIES = 30
RESPONSE_BONUS = 2
PERSONA_POINTS_PER_MPCP = 3
MOST_PHYSICAL, MOST_MP = 3 * TRACK_BOXES, 99_999
# A condition monitor's boxes, with the initial of each Damage Level in the box that reaches it.
MONITOR = [next((it.label[0] for it in Damage if it.boxes == box), "") for box in range(1, TRACK_BOXES + 1)]

Computer = Annotated[int, Field("Computer skill", min=0, max=MAX_RATING)]
Quickness = Annotated[int, Field("Quickness", min=1, max=MAX_RATING)]
Intelligence = Annotated[
    int, Field("Intelligence", min=1, max=MAX_RATING, help="Count cyberware and bioware. Enter magic by itself.")
]
MagicIntelligence = Annotated[
    int, Field("Intelligence from magic", min=0, max=MAX_RATING, help="It adds to Reaction, but not to movement.")
]
ResponseIncrease = Annotated[int, Field("Response Increase", min=0, max=3)]
Mpcp = Annotated[int, Field("MPCP", min=1, max=MAX_RATING)]
Hardening = Annotated[int, Field("Hardening", min=0, max=MAX_RATING)]
Bod = Annotated[int, Field("Bod", min=1, max=MAX_RATING)]
Evasion = Annotated[int, Field("Evasion", min=1, max=MAX_RATING)]


class Reflexes(NamedTuple):
    """What a decker's attributes come to in the Matrix."""

    natural_reaction: int
    response_bonus: int
    reaction: int
    hacking_pool: int
    initiative_dice: int
    movement: int


def reflexes(computer: int, quickness: int, intelligence: int, magic: int, response_increase: int) -> Reflexes:
    """The Hacking Pool is Computer plus Reaction. A persona moves the decker's Intelligence, without `magic`'s."""
    natural, bonus = (quickness + intelligence + magic) // 2, RESPONSE_BONUS * response_increase
    return Reflexes(natural, bonus, natural + bonus, computer + natural + bonus, 1 + response_increase, intelligence)


class Carried(NamedTuple):
    """What outlasts a run: the wounds of the decker's body, and the data in the deck's storage."""

    physical: int = 0
    stun: int = 0
    data: int = 0

    def clamped(self) -> "Carried":
        limits = (MOST_PHYSICAL, TRACK_BOXES, MOST_MP)
        return Carried(*(min(max(count, 0), limit) for count, limit in zip(self, limits, strict=True)))


_TALLIES = ("Physical boxes", "Stun boxes", "Stored data in Mp")


@dataclass(frozen=True)
class Deck:
    mpcp: Mpcp = 6
    hardening: Hardening = 3
    response_increase: ResponseIncrease = 0
    bod: Bod = 4
    evasion: Evasion = 4
    masking: Annotated[int, Field("Masking", min=1, max=MAX_RATING)] = 4
    sensors: Annotated[int, Field("Sensors", min=1, max=MAX_RATING)] = 4
    memory: Annotated[int, Field("Active Mp", min=0, max=99_999)] = 100
    storage: Annotated[int, Field("Storage Mp", min=0, max=99_999)] = 500


@dataclass(frozen=True)
class Decker:
    name: Annotated[str, Field("Name", min=1, max=40)] = "New decker"
    computer: Computer = 4
    quickness: Quickness = 3
    intelligence: Intelligence = 4
    magic_intelligence: MagicIntelligence = field(default=0, kw_only=True)
    deck: Annotated[Deck, Field("Deck")] = Deck()
    utilities: Annotated[tuple[Utility, ...], Field("Utilities", count=(0, MAX_UTILITIES))] = ()
    _: KW_ONLY
    physical: Annotated[int, Field("Physical boxes", min=0, max=MOST_PHYSICAL, boxes=MONITOR)] = 0
    stun: Annotated[int, Field("Stun boxes", min=0, max=TRACK_BOXES, boxes=MONITOR)] = 0
    data: Annotated[int, Field("Stored data in Mp", min=0, max=MOST_MP)] = 0

    @property
    def aptitudes(self) -> dict[str, Any]:
        """The skill and attributes, which a persona and its frame take from the decker."""
        return {name: getattr(self, name) for name in ("computer", "quickness", "intelligence", "magic_intelligence")}

    @property
    def carried(self) -> Carried:
        return Carried(self.physical, self.stun, self.data)

    def carrying(self, carried: Carried) -> Self:
        return replace(self, **carried.clamped()._asdict())

    @property
    def tallies(self) -> dict[str, int]:
        return dict(zip(_TALLIES, self.carried, strict=True))

    def with_tallies(self, counts: Mapping[str, int]) -> Self:
        return self.carrying(Carried(*(counts.get(name, count) for name, count in self.tallies.items())))

    @property
    def wounds(self) -> int:
        return wound_modifier(self.physical, self.stun)

    @cached_property
    def reflexes(self) -> Reflexes:
        return reflexes(
            self.computer, self.quickness, self.intelligence, self.magic_intelligence, self.deck.response_increase
        )

    @property
    def memory_used(self) -> int:
        return sum(utility.size.mp for utility in self.utilities)

    @property
    def nuyen_spent(self) -> int:
        return sum(utility.price.nuyen for utility in self.utilities)

    def buying(self, utility: Utility) -> Self:
        return replace(self, utilities=(*self.utilities, utility))

    def best(self, *kinds: UtilityKind) -> Utility | None:
        """The highest-rated utility of these kinds."""
        return max((each for each in self.utilities if each.utility in kinds), key=lambda u: u.rating, default=None)


def warnings(decker: Decker) -> list[str]:
    """Where a loadout strains the base game's limits. None of them forbids it."""
    deck, used = decker.deck, decker.memory_used
    programs = (deck.bod, deck.evasion, deck.masking, deck.sensors)
    allowance = PERSONA_POINTS_PER_MPCP * deck.mpcp
    too_strong = listed(utility.name for utility in decker.utilities if utility.rating > deck.mpcp)
    checks = (
        (used > deck.memory, f"{used - deck.memory:,} Mp over active memory: you cannot load all of these at once."),
        (used + decker.data > deck.storage, f"{used + decker.data - deck.storage:,} Mp over storage."),
        (max(programs) > deck.mpcp, "A persona program is rated above the MPCP."),
        (sum(programs) > allowance, f"The persona programs total {sum(programs)}; this MPCP carries {allowance}."),
        (bool(too_strong), f"Rated above the MPCP, which your table may not allow: {too_strong}."),
    )
    return [warning for applies, warning in checks if applies]
