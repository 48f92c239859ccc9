"""The state of a netrun: who is in it, and what has happened to them."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, Self

from rules_core import Actor, Field, RuleError, Scene, Sum, Timer

from ..data.catalogue import Effect
from ..data.hardware import MOST_CPUS
from ..data.net import Link
from .combat import Scores, actions_for, initiative_modifier
from .loadouts import Loadout, ready, with_changed
from .sheets import Fortress, Netrunner

# These keep each tap quick on a phone.
MOST_SIDES, MOST_IN_PLAY = 6, 100
_STACKING = (Effect.CPU_CRASHED, Effect.CPU_DESTROYED, Effect.TIED_UP, Effect.WRECKED, Effect.ERASING)
HELPLESS = (
    Effect.STUNNED,
    Effect.COMATOSE,
    Effect.REWRITTEN,
    Effect.MINDLESS,
    Effect.KILLED,
    Effect.WIPED,
    Effect.DISABLED,
    Effect.DECK_CRASHED,
)


@dataclass(frozen=True)
class Ldl:
    name: Annotated[str, Field("Name", min=1, max=40)] = "LDL"
    security_level: Annotated[int, Field("Security level", min=0, max=20)] = 1
    trace_value: Annotated[int, Field("Trace value", min=0, max=20)] = 1


@dataclass(frozen=True)
class Barrier:
    """A code gate, or one section of Data Wall."""

    name: Annotated[str, Field("Name", min=1, max=40)] = "Data Wall"
    strength: Annotated[int, Field("STR", min=0, max=999)] = 8
    gate: Annotated[bool, Field("It is a code gate")] = False
    opened: Annotated[bool, Field("Open")] = False
    opens_in: Annotated[int | None, Field("Turns until a Worm opens it", min=1, max=99)] = None

    @property
    def is_open(self) -> bool:
        return self.opened or not self.strength

    def a_turn_later(self) -> Self:
        """A Worm is one turn nearer to being through."""
        if self.opens_in is None:
            return self
        return replace(self, opens_in=self.opens_in - 1 or None, opened=self.opened or self.opens_in == 1)


@dataclass(frozen=True)
class Condition(Timer):
    """An effect on a side, or else the wait while a packed `program` is unpacked."""

    effect: Effect | None = None
    program: str = ""


@dataclass(frozen=True)
class Runner:
    """What a netrunner has and a computer lacks."""

    deck_speed: Annotated[int, Field("Deck Speed", min=-10, max=99)] = 10
    link: Annotated[Link, Field("Connected by")] = Link.PLUGS
    m_trait: Annotated[int, Field("M Trait", min=0, max=300)] = 80
    damage: Annotated[int, Field("PD taken", min=0, max=99_999)] = 0
    online: Annotated[bool, Field("In the Net")] = False
    route: Annotated[tuple[Ldl, ...], Field("LDLs on a route", count=(0, 30))] = ()


@dataclass(frozen=True)
class Side(Actor):
    """A netrunner with their deck, or a system. `running` names the program that it ran last."""

    name: Annotated[str, Field("Name", min=1, max=50)]
    initiative: Annotated[int | None, Field("Initiative", min=-999, max=999)] = None
    cpus: Annotated[int, Field("CPUs", min=0, max=MOST_CPUS)] = 1
    runner: Runner | None = None
    scores: Annotated[Scores, Field("Scores")] = Scores()
    barriers: Annotated[tuple[Barrier, ...], Field("Walls and gates", count=(0, 50))] = ()
    programs: Loadout = ()
    running: str = ""
    _: KW_ONLY
    timers: tuple[Condition, ...] = ()

    def suffers(self, *effects: Effect) -> int:
        """How many of these effects are in force."""
        return sum(each.effect in effects and each.in_force for each in self.timers)

    @property
    def present(self) -> bool:
        return self.runner is None or self.runner.online

    @property
    def route(self) -> tuple[Ldl, ...]:
        return self.runner.route if self.runner else ()

    @property
    def working_cpus(self) -> int:
        return max(0, self.cpus - self.suffers(Effect.CPU_CRASHED, Effect.CPU_DESTROYED))

    @property
    def actions(self) -> int:
        if self.suffers(*HELPLESS):
            return 0
        return max(0, actions_for(self.working_cpus) - self.suffers(Effect.TIED_UP))

    @property
    def current_scores(self) -> Scores:
        """Spazz halves MRSpd, and so lowers the MR Category too."""
        return replace(self.scores, mrspd=self.scores.mrspd // 2) if self.suffers(Effect.SLOWED) else self.scores

    @property
    def initiative_modifier(self) -> Sum:
        if self.runner is None:
            return initiative_modifier(self.current_scores.mrspd)
        boost = sum(each.features.speed for each in ready(self.programs) if each.name == self.running)
        return initiative_modifier(self.current_scores.mrspd, self.runner.deck_speed, self.runner.link, boost)

    def with_runner(self, **changes: Any) -> Self:
        return replace(self, runner=replace(self.runner, **changes)) if self.runner else self

    def suffering(self, effect: Effect, turns: int | None = None, starts_in: int = 0) -> Self:
        """Timed effects run side by side. A lasting one is listed once, unless a second does more harm."""
        condition = Condition(effect.label, effect, rounds=turns, starts_in=starts_in)
        return self if condition in self.timers and effect not in _STACKING else self.with_timer(condition)

    def timer_ended(self, timer: Timer) -> Self:
        if isinstance(timer, Condition) and timer.program:
            return replace(self, programs=with_changed(self.programs, timer.program, packed=False))
        return self

    def round_begun(self) -> Self:
        side = replace(self, barriers=tuple(barrier.a_turn_later() for barrier in self.barriers))
        return side.with_runner(online=False) if side.suffers(Effect.DECK_CRASHED) else side


@dataclass(frozen=True)
class Netrun(Scene[Side]):
    """Sides that tie on initiative act together, so nobody holds the turn."""

    round_name = "Turn"
    takes_turns = False

    sides: Annotated[tuple[Side, ...], Field("Sides", count=(0, MOST_SIDES))] = ()
    _: KW_ONLY
    round: Annotated[int, Field("Turn", min=0, max=99_999)] = 0

    def __post_init__(self) -> None:
        if sum(len(side.programs) for side in self.sides) > MOST_IN_PLAY:
            raise RuleError(f"A run holds {MOST_IN_PLAY} programs at most, counting every side's.")

    def order(self) -> list[Side]:
        """The lowest initiative acts first."""
        rolled = (side for side in self.sides if side.present and side.initiative is not None)
        return sorted(rolled, key=lambda side: side.initiative or 0)

    @property
    def first_up(self) -> list[Side]:
        """Who is next, and anyone tied with them."""
        waiting = self.up_next
        return [side for side in waiting if side.initiative == waiting[0].initiative]


def side_from(sheet: Netrunner | Fortress) -> Side:
    """A copy of a sheet, so that nothing in the run changes the sheet itself."""
    wall, shared = Barrier(strength=sheet.wall), (sheet.name, None)
    if isinstance(sheet, Netrunner):
        return Side(
            *shared, 1, Runner(sheet.deck.speed, sheet.link, sheet.m_trait), sheet.scores, (wall,), sheet.programs
        )
    gates = (Barrier(f"Gate {number}", each, gate=True) for number, each in enumerate(sheet.hardware.all_gates, 1))
    return Side(*shared, sheet.hardware.cpus, None, sheet.scores, (wall, *gates), sheet.programs)
