"""What every piece on the map has in common, and IC and clouds of Smoke as they stand during a run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Self

from rules_core import VISIBLE, Actor, Field, RuleError, Square

from ....data import KILLER_LOAD_HALVES, MAX_RATING, TRACK_BOXES, Damage, IcKind
from ...combat import Attacker, IcDefence, Weapon, is_full, wound_modifier
from ...ic import barrier_rating, check_spread, ic_movement, on_alert
from ...nodes.area import reach_of

MAX_COUNT = 99
COUNTS_PER_ACTION = 10


@dataclass(frozen=True, kw_only=True)
class Mover(Actor):
    """Each action that a piece's initiative gives it is a turn of the scene.

    A piece that has just been added is `unplaced`, so that players do not see it in the square where it waits.
    """

    acted: Annotated[int, Field("Complex Actions used", min=0, max=MAX_COUNT)] = 0
    initiative: Annotated[int, Field("Initiative left", min=0, max=MAX_COUNT)] = 0
    moved: Annotated[int, Field("Squares moved this action", min=0, max=MAX_COUNT)] = 0
    boxes: Annotated[int, Field("Damage boxes", min=0, max=TRACK_BOXES)] = 0
    unplaced: bool = False

    @property
    def actions_left(self) -> int:
        return 0 if self.out else -(-self.initiative // COUNTS_PER_ACTION)

    def having_acted(self) -> Self:
        """An action holds one Complex Action."""
        if self.acted:
            raise RuleError(f"{self.name} has already taken a Complex Action.")
        return replace(self, acted=1)

    def round_begun(self) -> Self:
        return replace(self, unplaced=False) if self.unplaced else self

    def turn_begun(self) -> Self:
        return replace(self, moved=0, acted=0, unplaced=False)

    def turn_ended(self) -> Self:
        """You act again 10 counts later, for as long as that is above 0."""
        return replace(self, initiative=max(self.initiative - COUNTS_PER_ACTION, 0))


_OWN = "Your own IC"


@dataclass(frozen=True)
class IcDesign:
    kind: Annotated[IcKind, Field("Type"), VISIBLE] = IcKind.KILLER
    rating: Annotated[int, Field("Rating", min=1, max=MAX_RATING)] = 4
    damage: Annotated[Damage, Field("Base damage", choices=tuple(KILLER_LOAD_HALVES), when=lambda kind: kind.harm)] = (
        Damage.LIGHT
    )
    range: Annotated[int, Field("Points of Range", min=0, max=MAX_RATING, fold=_OWN)] = 0
    hardened: Annotated[bool, Field("Hardened defences", fold=_OWN)] = False
    title: Annotated[str, Field("Name", max=24, fold=_OWN, help="It plays like the type that you picked."), VISIBLE] = (
        ""
    )
    speed: Annotated[
        int | None,
        Field("Squares it moves", min=0, max=MAX_RATING, fold=_OWN, when=lambda kind: kind is not IcKind.BARRIER),
    ] = None
    effect: Annotated[
        str, Field("What else it does", max=120, fold=_OWN, help="The log repeats this when it hits or notices.")
    ] = ""

    @property
    def label(self) -> str:
        code = self.damage.code if self.kind.harm and self.damage is not Damage.LIGHT else ""
        return f"{self.title or self.kind}{code}-{self.rating}"


@dataclass(frozen=True)
class Ic(IcDesign, Mover):
    """`number` tells apart IC of one type, or of one name."""

    squares: tuple[Square, ...] = ()
    number: Annotated[int, Field("Number on the map", min=1, max=MAX_COUNT)] = 1
    misled: Annotated[
        bool, Field("Misled or decrypted", when=lambda kind: kind in (IcKind.TRACE, IcKind.SCRAMBLE)), VISIBLE
    ] = False
    alerted: bool = False

    def __post_init__(self) -> None:
        if not self.squares or (len(self.squares) > 1 and self.kind is not IcKind.BARRIER):
            raise RuleError("IC stands in one square; only a Barrier can cover more.", "kind")
        check_spread(self.rating, len(self.squares), "rating")

    @cached_property
    def name(self) -> str:
        return self.label + (f" #{self.number}" if self.number > 1 else "")

    @cached_property
    def square(self) -> Square:
        return self.squares[0]

    @cached_property
    def current_rating(self) -> int:
        """An alert raises the full rating, before a Barrier's is divided."""
        rating = on_alert(self.rating) if self.alerted else self.rating
        return barrier_rating(rating, len(self.squares)) if self.kind is IcKind.BARRIER else rating

    @property
    def out(self) -> bool:
        return is_full(self.boxes)

    @property
    def wounds(self) -> int:
        return wound_modifier(self.boxes)

    @cached_property
    def movement(self) -> int:
        return ic_movement(self.kind, self.current_rating) if self.speed is None else self.speed

    @property
    def reach(self) -> int:
        return reach_of(self.range)

    @property
    def acts(self) -> bool:
        """A Barrier only stands in the way."""
        return self.kind is not IcKind.BARRIER and not self.out

    @property
    def weapon(self) -> Weapon:
        if not self.kind.harm:
            raise RuleError(f"{self.kind} does not attack.")
        wielder = Attacker.KILLER if self.kind is IcKind.KILLER else Attacker.OTHER_IC
        return Weapon(self.current_rating, self.damage, wielder, harm=self.kind.harm)

    @property
    def defence(self) -> IcDefence:
        return IcDefence(self.current_rating, self.hardened)


@dataclass(frozen=True)
class Cloud:
    square: Square
    penalty: Annotated[int, Field("Target modifier", min=0, max=MAX_COUNT)] = 1
