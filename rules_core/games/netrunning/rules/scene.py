"""The state of a netrun: who is in it, and what has happened to them."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, RuleError

from ..data.catalogue import UNPACKING_TURNS, Effect
from ..data.hardware import MOST_CPUS
from ..data.net import Link
from .checks import Sum
from .combat import Scores, actions_for, initiative_modifier
from .loadouts import Loadout, ready
from .sheets import Fortress, Netrunner

# These keep each tap quick on a phone.
MOST_SIDES, MOST_IN_PLAY = 6, 100
_HELPLESS = (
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


@dataclass(frozen=True)
class Condition:
    """An effect on a side. With no `turns`, it lasts until the game master ends it."""

    effect: Effect
    turns: Annotated[int | None, Field("Turns left", min=1, max=99_999)] = None
    waiting: Annotated[bool, Field("Starts next turn")] = False

    @property
    def name(self) -> str:
        return self.effect.label


@dataclass(frozen=True)
class Unpacking:
    """A packed program, by name, on its way back to full size."""

    name: str
    turns: Annotated[int, Field("Turns until it is unpacked", min=1, max=99)] = UNPACKING_TURNS


@dataclass(frozen=True)
class Runner:
    """What a netrunner has and a computer lacks."""

    deck_speed: Annotated[int, Field("Deck Speed", min=-10, max=99)] = 10
    link: Annotated[Link, Field("Connected by")] = Link.PLUGS
    m_trait: Annotated[int, Field("M Trait", min=0, max=300)] = 80
    damage: Annotated[int, Field("PD taken", min=0, max=99_999)] = 0
    online: Annotated[bool, Field("In the Net")] = False
    route: tuple[Ldl, ...] = ()


@dataclass(frozen=True)
class Side:
    """A netrunner with their deck, or a system. `running` names the program that it ran last."""

    name: Annotated[str, Field("Name", min=1, max=50)]
    initiative: Annotated[int | None, Field("Initiative", min=-999, max=999)] = None
    acted: Annotated[int, Field("Actions used", min=0, max=9)] = 0
    cpus: Annotated[int, Field("CPUs", min=0, max=MOST_CPUS)] = 1
    runner: Runner | None = None
    scores: Annotated[Scores, Field("Scores")] = Scores()
    barriers: tuple[Barrier, ...] = ()
    programs: Loadout = ()
    conditions: tuple[Condition, ...] = ()
    unpacking: tuple[Unpacking, ...] = ()
    running: str = ""

    def suffers(self, *effects: Effect) -> int:
        """How many of these effects are in force."""
        return sum(each.effect in effects and not each.waiting for each in self.conditions)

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
        if self.suffers(*_HELPLESS):
            return 0
        return max(0, actions_for(self.working_cpus) - self.suffers(Effect.TIED_UP))

    @property
    def actions_left(self) -> int:
        return max(0, self.actions - self.acted)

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


@dataclass(frozen=True)
class Netrun:
    name: Annotated[str, Field("Name", min=1, max=60)] = "New run"
    turn: Annotated[int, Field("Turn", min=0, max=99_999)] = 0
    sides: tuple[Side, ...] = ()

    def __post_init__(self) -> None:
        if len(self.sides) > MOST_SIDES:
            raise RuleError(f"A run holds {MOST_SIDES} sides at most.")
        if sum(len(side.programs) for side in self.sides) > MOST_IN_PLAY:
            raise RuleError(f"A run holds {MOST_IN_PLAY} programs at most, counting every side's.")

    def with_side(self, index: int, side: Side) -> "Netrun":
        return replace(self, sides=(*self.sides[:index], side, *self.sides[index + 1 :]))

    @property
    def acting(self) -> tuple[Side, ...]:
        """Who is next: the lowest initiative with an action left, and anyone tied with them."""
        waiting = [side for side in self.sides if side.present and side.actions_left and side.initiative is not None]
        lowest = min((side.initiative or 0 for side in waiting), default=None)
        return tuple(side for side in waiting if side.initiative == lowest)


def side_from(sheet: Netrunner | Fortress) -> Side:
    """A copy of a sheet, so that nothing in the run changes the sheet itself."""
    side = Side(sheet.name, scores=sheet.scores, barriers=(Barrier(strength=sheet.wall),), programs=sheet.programs)
    if isinstance(sheet, Netrunner):
        return replace(side, runner=Runner(sheet.deck.speed, sheet.link, sheet.m_trait))
    strengths = enumerate(sheet.hardware.all_gates, 1)
    gates = (Barrier(f"Gate {number}", strength, gate=True) for number, strength in strengths)
    return replace(side, cpus=sheet.hardware.cpus, barriers=(*side.barriers, *gates))
