"""A decker's persona during a run, or a frame that acts for one."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Annotated, Any, Self

from rules_core import VISIBLE, Field, RuleError, Square

from ....data import FRAME_ATTRIBUTES, Damage, Harm, UtilityKind
from ...combat import PersonaDefence, is_full, marked, overflow, wound_modifier
from ...deckers import MAX_UTILITIES, Carried, Deck, Decker
from ...execution import burden, capacity, cover, launches_count
from ...nodes.area import reach_of
from ...nodes.floor import File
from ...utilities.buying import Utility
from ...utilities.effects import Guard
from .pieces import MAX_COUNT, Ic, Mover
from .utilities import Loaded, Scout, Sleaze, Workload, loaded


@dataclass(frozen=True)
class Persona(Decker, Mover):
    """`together` holds the places of the utilities that share the Complex Action under way, and `owed` those of
    them that have yet to roll. A frame has an `owner`, whose Auto Execute at the place `controller` keeps it going.

    `explored` holds the ids of the nodes that it has seen and left, and `on_sheet` what its sheet says that it carries.
    Its player may have `rolled` the next turn's initiative dice. One who came `late` has yet to roll for this turn.
    """

    utilities: tuple[Loaded, ...] = ()
    square: Square = Square(0, 0)
    spent: Annotated[int, Field("Pool dice spent", min=0, max=MAX_COUNT)] = 0
    sleazes: tuple[Sleaze, ...] = ()
    together: tuple[int, ...] = ()
    owed: tuple[int, ...] = ()
    scouts: tuple[Scout, ...] = ()
    downloads: Annotated[tuple[File, ...], Field("Downloads", count=(0, 20))] = ()
    failures: Annotated[int, Field("Failed tries at an operation", min=0, max=MAX_COUNT)] = 0
    failed_at: str = ""
    owner: Annotated[int | None, VISIBLE] = None
    controller: int = 0
    rival: Annotated[bool, Field("An opponent of the party")] = False
    explored: tuple[int, ...] = ()
    on_sheet: Carried = Carried()
    rolled: int | None = None
    late: bool = False

    @cached_property
    def sheet(self) -> Decker | None:
        """A persona holds all that its sheet does, so it keeps no second copy. A frame has no sheet."""
        if self.owner:
            return None
        utilities = tuple(each.bought for each in self.utilities if not each.added)
        decker = Decker(self.name, deck=self.deck, utilities=utilities, **self.aptitudes)
        return decker.carrying(self.on_sheet)

    @cached_property
    def loadout(self) -> dict[int, Loaded]:
        """Each utility, by its place."""
        return {index if each.place is None else each.place: each for index, each in enumerate(self.utilities)}

    @property
    def downloaded(self) -> int:
        return sum(each.size for each in self.downloads)

    @property
    def carried(self) -> Carried:
        return Carried(self.physical, self.stun, self.data + self.downloaded)

    def session_ended(self) -> Self:
        return replace(self, on_sheet=self.carried.clamped())

    def updated(self, sheet: Decker) -> Self:
        """What was healed or erased on the sheet comes off here too. An unchanged utility goes on as it was."""
        files = self.downloads if sheet.data >= self.downloaded else ()
        after = replace(
            self._with_loadout(sheet), **sheet.aptitudes, deck=sheet.deck, downloads=files, on_sheet=sheet.carried
        )
        return after.carrying(sheet.carried._replace(data=sheet.data - after.downloaded))

    def _with_loadout(self, sheet: Decker) -> Self:
        """Of two like utilities, the one that runs is the one to keep."""
        old = sorted((replace(it, place=place) for place, it in self.loadout.items()), key=lambda it: not it.running)
        utilities, free = [], count(self._free_place)
        for bought in sheet.utilities:
            same = next((index for index, each in enumerate(old) if each.bought == bought), None)
            utilities.append(replace(loaded(bought), place=next(free)) if same is None else old.pop(same))
        utilities = [*(replace(it, added=False) for it in utilities), *(it for it in old if it.added)][:MAX_UTILITIES]
        kept = {each.place for each in utilities}
        return replace(
            self,
            utilities=tuple(utilities),
            together=tuple(place for place in self.together if place in kept),
            owed=tuple(place for place in self.owed if place in kept),
            scouts=tuple(each for each in self.scouts if each.place in kept),
        )

    @property
    def _free_place(self) -> int:
        return max(self.loadout, default=-1) + 1

    def loading(self, utility: Utility) -> Self:
        return replace(self, utilities=(*self.utilities, replace(loaded(utility), place=self._free_place, added=True)))

    def round_begun(self) -> Self:
        return replace(super().round_begun(), rolled=None, late=False)

    def turn_begun(self) -> Self:
        """The Hacking Pool refills at the start of each action."""
        scouts = tuple(replace(each, moved=0) for each in self.scouts if each.square != self.square)
        return replace(super().turn_begun(), spent=0, together=(), owed=(), scouts=scouts)

    def turn_ended(self) -> Self:
        return replace(super().turn_ended(), sleazes=tuple(each.lapsed() for each in self.sleazes))

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.square,)

    @cached_property
    def out(self) -> bool:
        return any(map(is_full, (self.boxes, self.physical, self.stun)))

    @property
    def wounds(self) -> int:
        return wound_modifier(self.boxes, self.physical, self.stun)

    @property
    def movement(self) -> int:
        return self.reflexes.movement

    @cached_property
    def reach(self) -> int:
        return max((utility.reach for utility in self.utilities), default=reach_of(0))

    @cached_property
    def held(self) -> int:
        return sum(utility.held for utility in self.utilities if utility.active)

    @cached_property
    def pool(self) -> int:
        return 0 if self.owner else self.reflexes.hacking_pool

    @property
    def free_storage(self) -> int:
        return max(self.deck.storage - self.memory_used - self.carried.data, 0)

    @property
    def attributes(self) -> Deck:
        """A frame's Bod, Masking and Evasion are the ratings of its Armor, Cloak and Mirrors."""
        if not self.owner:
            return self.deck
        ratings: dict[str, Any] = {
            name: getattr(self.best(kind), "rating", 0) for kind, name in FRAME_ATTRIBUTES.items()
        }
        return replace(self.deck, **ratings)

    @property
    def usable(self) -> list[int]:
        """The places of the utilities that are there to be launched, and are not a frame's attributes."""
        return [place for place, each in self.loadout.items() if not (self.owner and each.utility in FRAME_ATTRIBUTES)]

    def scout(self, place: int | None) -> Scout | None:
        return next((each for each in self.scouts if each.place == place), None)

    def at_utility(self, place: int | None) -> Self:
        """The persona, as if it stood where this utility takes effect from."""
        return replace(self, square=scout.square) if self.scouts and (scout := self.scout(place)) else self

    @property
    def free_dice(self) -> int:
        """Dice put into a utility stay there until it stops; the others return at the start of each action."""
        return max(self.pool - self.held - self.spent, 0)

    def guard(self, kind: UtilityKind) -> Guard:
        """The best running defence of one kind."""
        guards = [utility.guard for utility in self.utilities if utility.utility is kind and utility.active]
        return max(guards, key=lambda guard: (guard.bonus, guard.doubled), default=Guard())

    @property
    def masking(self) -> int:
        return self.attributes.masking + self.guard(UtilityKind.CLOAK).bonus

    @property
    def defence(self) -> PersonaDefence:
        deck, armor, mirrors = self.attributes, self.guard(UtilityKind.ARMOR), self.guard(UtilityKind.MIRRORS)
        shield = self.guard(UtilityKind.SHIELD)
        return PersonaDefence(deck.bod, deck.evasion, deck.hardening, deck.mpcp, armor.bonus, mirrors.bonus, shield)

    @cached_property
    def _running(self) -> list[int]:
        return [place for place, each in self.loadout.items() if each.active]

    def workload(self, launching: tuple[int, ...] = ()) -> Workload:
        """The cost of what is running, together with the utilities at these places."""
        running = [] if self.owner else [place for place in self._running if place not in launching]
        controllers = [place for place in running if self.loadout[place].utility is UtilityKind.AUTO_EXECUTE]
        if not controllers:
            return Workload((), burden(len(running), len(launching)))
        controllers.sort(key=lambda place: -self.loadout[place].net)
        running.remove(controllers[0])
        ratings = {place: self.loadout[place].current_rating for place in (*running, *launching)}
        # The smallest go first, and a launch that does not count goes after those that run.
        queue = sorted(ratings, key=lambda place: (place in launching and not launches_count(), ratings[place]))
        covered: list[int] = []
        for controller in controllers:
            left = [place for place in queue if place != controller and place not in covered]
            points = capacity(self.loadout[controller].net, self.deck.mpcp)
            covered += left[: cover(points, map(ratings.__getitem__, left))]
        return Workload(tuple(covered), burden(len(running), len(launching), auto_execute=True, covered=len(covered)))

    def sleaze_on(self, target: int) -> Sleaze:
        return next((sleaze for sleaze in self.sleazes if sleaze.target == target), Sleaze(target))

    def hidden_from(self, target: int) -> bool:
        return any(sleaze.target == target and sleaze.hidden for sleaze in self.sleazes)

    def with_utility(self, place: int, utility: Loaded) -> Self:
        return replace(self, utilities=tuple((self.loadout | {place: utility}).values()))

    def with_loaded(self, place: int, **changes: Any) -> Self:
        return self.with_utility(place, replace(self.loadout[place], **changes))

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
        if harm is Harm.MATRIX or self.owner:
            after = replace(self, boxes=marked(self.boxes, level))
        elif harm is Harm.STUN:
            after = replace(self, stun=marked(self.stun, level), physical=self.physical + overflow(self.stun, level))
        else:
            after = replace(self, physical=self.physical + level.boxes)
        return replace(after, utilities=tuple(each.switched_off() for each in after.utilities)) if after.out else after

    def rebooted(self) -> "Persona":
        """Everything stops, and worn utilities return to their full ratings. Damage stays."""
        fresh = tuple(replace(each.switched_off(), wear=each.wear if each.one_shot else 0) for each in self.utilities)
        return replace(self, utilities=fresh, sleazes=(), scouts=())


Piece = Persona | Ic


def frame_name(owner: str) -> str:
    return f"{owner[:32]}'s frame"


def jacked_in(decker: Decker, square: Square) -> Persona:
    utilities = tuple(map(loaded, decker.utilities))
    persona = Persona(decker.name, deck=decker.deck, utilities=utilities, square=square, **decker.aptitudes)
    return replace(persona.carrying(decker.carried), on_sheet=decker.carried)
