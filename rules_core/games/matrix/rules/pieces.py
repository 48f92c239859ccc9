"""Personas, IC and clouds of Smoke, as they stand during a run."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from rules_core import Actor, Field, RuleError, Square, swapped

from ..data import (
    ATTACKS,
    DEFENCES,
    KILLER_LOAD_HALVES,
    MAX_RATING,
    TRACK_BOXES,
    Damage,
    Harm,
    IcKind,
    Option,
    UtilityKind,
)
from .combat import Attacker, IcDefence, PersonaDefence, Weapon
from .deckers import Decker
from .effects import Guard
from .execution import Burden, burden, capacity, cover, launches_count
from .ic import barrier_rating, check_spread, ic_movement
from .nodes import reach_of
from .software import Utility
from .wounds import is_full, marked, overflow, wound_modifier

MAX_COUNT = 99
COUNTS_PER_ACTION = 10


@dataclass(frozen=True)
class Loaded(Utility):
    """A utility in a deck that is in use."""

    running: Annotated[bool, Field("Running")] = False
    net: Annotated[int, Field("Net successes", min=0, max=MAX_COUNT)] = 0
    security: Annotated[
        int, Field("Security Rating at launch", min=0, max=4, when=lambda utility: utility is UtilityKind.SHIELD)
    ] = 1
    held: Annotated[int, Field("Pool dice held", min=0, max=MAX_COUNT)] = 0
    wear: Annotated[int, Field("Rating worn away", min=0, max=MAX_RATING)] = 0
    last_pool: Annotated[int, Field("Pool dice last used", min=0, max=MAX_COUNT)] = 0

    @property
    def guard(self) -> Guard:
        return Guard(self.current_rating, self.net, self.net + self.security)

    @property
    def current_rating(self) -> int:
        return max(self.rating - self.wear, 0)

    @property
    def active(self) -> bool:
        return self.running and self.current_rating > 0

    @property
    def stays_on(self) -> bool:
        return self.utility in DEFENCES or self.utility is UtilityKind.AUTO_EXECUTE

    @property
    def reach(self) -> int:
        """A Mobile utility can travel its rating before it takes effect."""
        return reach_of(self.range) + (self.current_rating if Option.MOBILITY in self.options else 0)

    @property
    def weapon(self) -> Weapon:
        return Weapon(self.current_rating, self.damage, Attacker.DECKER, self.area_effect > 0, ATTACKS[self.utility])

    def switched_off(self) -> "Loaded":
        return replace(self, running=False, net=0, held=0)

    def worn(self) -> "Loaded":
        """After one hit. It stops when its rating reaches 0."""
        after = replace(self, wear=self.wear + 1)
        return after if after.active else after.switched_off()


@dataclass(frozen=True)
class Sleaze:
    """A persona's standing with one target. One that is `due` lapses when the persona's next action ends."""

    target: int
    hidden: Annotated[bool, Field("Hidden")] = True
    due: Annotated[bool, Field("Must be renewed")] = False
    earlier_turns: Annotated[int, Field("Turns since the first Sleaze", min=0, max=MAX_COUNT)] = 0

    def lapsed(self) -> Self:
        return replace(self, hidden=False, due=False) if self.due else self

    def aged(self) -> Self:
        """Another turn beside its target makes it harder, and it has to be renewed."""
        return replace(self, due=self.hidden, earlier_turns=min(self.earlier_turns + 1, MAX_COUNT))


class Workload(NamedTuple):
    """The places of the utilities that Auto Execute covers, and what the rest cost."""

    covered: tuple[int, ...]
    burden: Burden


@dataclass(frozen=True, kw_only=True)
class Mover(Actor):
    """What personas and IC have in common. Each action that their initiative gives them is a turn of the scene."""

    acted: Annotated[int, Field("Complex Actions used", min=0, max=MAX_COUNT)] = 0
    initiative: Annotated[int, Field("Initiative left", min=0, max=MAX_COUNT)] = 0
    moved: Annotated[int, Field("Squares moved this action", min=0, max=MAX_COUNT)] = 0
    boxes: Annotated[int, Field("Damage boxes", min=0, max=TRACK_BOXES)] = 0

    @property
    def actions_left(self) -> int:
        return 0 if self.out else -(-self.initiative // COUNTS_PER_ACTION)

    def turn_begun(self) -> Self:
        return replace(self, moved=0, acted=0)

    def turn_ended(self) -> Self:
        """You act again 10 counts later, for as long as that is above 0."""
        return replace(self, initiative=max(self.initiative - COUNTS_PER_ACTION, 0))


@dataclass(frozen=True)
class Persona(Decker, Mover):
    """`together` holds the places of the utilities that share the Complex Action under way."""

    utilities: tuple[Loaded, ...] = ()
    square: Square = Square(0, 0)
    spent: Annotated[int, Field("Pool dice spent", min=0, max=MAX_COUNT)] = 0
    physical: Annotated[int, Field("Physical boxes", min=0, max=3 * TRACK_BOXES)] = 0
    stun: Annotated[int, Field("Stun boxes", min=0, max=TRACK_BOXES)] = 0
    sleazes: tuple[Sleaze, ...] = ()
    together: tuple[int, ...] = ()

    def turn_begun(self) -> Self:
        """The Hacking Pool refills at the start of each action."""
        return replace(super().turn_begun(), spent=0, together=())

    def turn_ended(self) -> Self:
        return replace(super().turn_ended(), sleazes=tuple(each.lapsed() for each in self.sleazes))

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.square,)

    @property
    def out(self) -> bool:
        return any(map(is_full, (self.boxes, self.physical, self.stun)))

    @property
    def wounds(self) -> int:
        return wound_modifier(self.boxes, self.physical, self.stun)

    @property
    def movement(self) -> int:
        return self.reflexes.movement

    @property
    def reach(self) -> int:
        return max((utility.reach for utility in self.utilities), default=reach_of(0))

    @property
    def held(self) -> int:
        return sum(utility.held for utility in self.utilities if utility.active)

    @property
    def free_dice(self) -> int:
        """Dice put into a utility stay there until it stops; the others return at the start of each action."""
        return max(self.reflexes.hacking_pool - self.held - self.spent, 0)

    def guard(self, kind: UtilityKind) -> Guard:
        """The best running defence of one kind."""
        guards = [utility.guard for utility in self.utilities if utility.utility is kind and utility.active]
        return max(guards, key=lambda guard: (guard.bonus, guard.doubled), default=Guard())

    @property
    def masking(self) -> int:
        return self.deck.masking + self.guard(UtilityKind.CLOAK).bonus

    @property
    def defence(self) -> PersonaDefence:
        deck, armor, mirrors = self.deck, self.guard(UtilityKind.ARMOR), self.guard(UtilityKind.MIRRORS)
        shield = self.guard(UtilityKind.SHIELD)
        return PersonaDefence(deck.bod, deck.evasion, deck.hardening, deck.mpcp, armor.bonus, mirrors.bonus, shield)

    @cached_property
    def _running(self) -> list[int]:
        return [place for place, each in enumerate(self.utilities) if each.active]

    def workload(self, launching: tuple[int, ...] = ()) -> Workload:
        """The cost of what is running, together with the utilities at these places."""
        running = [place for place in self._running if place not in launching]
        controllers = [place for place in running if self.utilities[place].utility is UtilityKind.AUTO_EXECUTE]
        if not controllers:
            return Workload((), burden(len(running), len(launching)))
        controller = max(controllers, key=lambda place: self.utilities[place].net)
        running.remove(controller)
        others = [*running, *launching] if launches_count() else running
        points = capacity(self.utilities[controller].net, self.deck.mpcp)
        covered = tuple(others[index] for index in cover(points, [self.utilities[p].current_rating for p in others]))
        return Workload(covered, burden(len(running), len(launching), auto_execute=True, covered=len(covered)))

    def sleaze_on(self, target: int) -> Sleaze:
        return next((sleaze for sleaze in self.sleazes if sleaze.target == target), Sleaze(target))

    def hidden_from(self, target: int) -> bool:
        return any(sleaze.target == target and sleaze.hidden for sleaze in self.sleazes)

    def with_loaded(self, place: int, **changes: Any) -> Self:
        utility = self.utilities[place]
        return replace(self, utilities=swapped(self.utilities, utility, replace(utility, **changes)))

    def check_pool(self, dice: int, field: str) -> None:
        if dice > self.free_dice:
            raise RuleError(f"{self.name} has only {self.free_dice} free in the Hacking Pool.", field)

    def spending(self, dice: int, field: str = "pool") -> "Persona":
        self.check_pool(dice, field)
        return replace(self, spent=self.spent + dice)

    def wearing(self, kinds: tuple[UtilityKind, ...]) -> "Persona":
        worn = (each.worn() if each.active and each.utility in kinds else each for each in self.utilities)
        return replace(self, utilities=tuple(worn))

    def hurt(self, level: Damage, harm: Harm) -> "Persona":
        """Stun that does not fit becomes Physical. A persona that goes down takes its utilities with it."""
        if harm is Harm.MATRIX:
            after = replace(self, boxes=marked(self.boxes, level))
        elif harm is Harm.STUN:
            after = replace(self, stun=marked(self.stun, level), physical=self.physical + overflow(self.stun, level))
        else:
            after = replace(self, physical=self.physical + level.boxes)
        return replace(after, utilities=tuple(each.switched_off() for each in after.utilities)) if after.out else after

    def rebooted(self) -> "Persona":
        """Everything stops, and worn utilities return to their full ratings. Damage stays."""
        fresh = tuple(replace(each.switched_off(), wear=0) for each in self.utilities)
        return replace(self, utilities=fresh, sleazes=())


def jacked_in(decker: Decker, square: Square) -> Persona:
    utilities = (
        Loaded(**{each.name: getattr(bought, each.name) for each in fields(Utility)}) for bought in decker.utilities
    )
    return Persona(
        decker.name, decker.computer, decker.quickness, decker.intelligence, decker.deck, tuple(utilities), square
    )


@dataclass(frozen=True)
class IcDesign:
    kind: Annotated[IcKind, Field("Type")] = IcKind.KILLER
    rating: Annotated[int, Field("Rating", min=1, max=MAX_RATING)] = 4
    damage: Annotated[Damage, Field("Base damage", choices=tuple(KILLER_LOAD_HALVES), when=lambda kind: kind.harm)] = (
        Damage.LIGHT
    )
    range: Annotated[int, Field("Points of Range", min=0, max=MAX_RATING, fold="Unusual IC")] = 0
    hardened: Annotated[bool, Field("Hardened defences", fold="Unusual IC")] = False


@dataclass(frozen=True)
class Ic(IcDesign, Mover):
    """`number` tells apart IC of one type."""

    squares: tuple[Square, ...] = ()
    number: Annotated[int, Field("Number on the map", min=1, max=MAX_COUNT)] = 1
    misled: Annotated[bool, Field("Misled by Relocate", when=lambda kind: kind is IcKind.TRACE)] = False

    def __post_init__(self) -> None:
        if not self.squares or (len(self.squares) > 1 and self.kind is not IcKind.BARRIER):
            raise RuleError("IC stands in one square; only a Barrier can cover more.", "kind")
        check_spread(self.rating, len(self.squares), "rating")

    @cached_property
    def name(self) -> str:
        code = self.damage.code if self.kind.harm and self.damage is not Damage.LIGHT else ""
        return f"{self.kind}{code}-{self.rating}" + (f" #{self.number}" if self.number > 1 else "")

    @property
    def square(self) -> Square:
        return self.squares[0]

    @property
    def current_rating(self) -> int:
        return barrier_rating(self.rating, len(self.squares)) if self.kind is IcKind.BARRIER else self.rating

    @property
    def out(self) -> bool:
        return is_full(self.boxes)

    @property
    def wounds(self) -> int:
        return wound_modifier(self.boxes)

    @property
    def movement(self) -> int:
        return ic_movement(self.kind, self.rating)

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
        return Weapon(self.rating, self.damage, wielder, harm=self.kind.harm)

    @property
    def defence(self) -> IcDefence:
        return IcDefence(self.current_rating, self.hardened)


Piece = Persona | Ic


@dataclass(frozen=True)
class Cloud:
    square: Square
    penalty: Annotated[int, Field("Target modifier", min=0, max=MAX_COUNT)] = 1
