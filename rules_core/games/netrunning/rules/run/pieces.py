"""What a side has only while it is in a run."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules_core import Field, Pending, RuleError, Timer

from ...data.net import Link
from ...data.programs import Effect


@dataclass(frozen=True)
class Ldl:
    name: Annotated[str, Field("Name", min=1, max=40)] = "LDL"
    security_level: Annotated[int, Field("Security level", min=0, max=20)] = 1
    trace_value: Annotated[int, Field("Trace value", min=0, max=20)] = 1


@dataclass(frozen=True)
class Condition(Timer):
    """An effect on a side, or else the wait while a packed `program` is unpacked.

    One that has a `source` lasts only while that side's program, named by `by`, survives.
    """

    effect: Effect | None = None
    program: str = ""
    source: int | None = None
    by: str = ""
    absorbed: int = 0

    @property
    def cause(self) -> tuple[Effect | None, int | None, str]:
        return self.effect, self.source, self.by


@dataclass(frozen=True)
class Incoming(Pending):
    """An attack that waits for its victim's player. `defences` pairs each defending program with its attack's id."""

    victim: int
    program: str
    defences: tuple[tuple[str, str], ...]
    attack_roll: int = 1
    effect_roll: int = 0
    part: str = ""

    def __post_init__(self) -> None:
        if not (1 <= self.attack_roll <= 100 and 0 <= self.effect_roll <= 100):
            raise RuleError("The attack that waits has dice that cannot be rolled.")

    @property
    def people(self) -> tuple[int, ...]:
        return self.who, self.victim

    def loss(self, scene: Any) -> str:
        return f"{self.program}'s attack goes unanswered, and does nothing."


@dataclass(frozen=True)
class Runner:
    """What a netrunner has and a computer lacks."""

    deck_speed: Annotated[int, Field("Deck Speed", min=-10, max=99)] = 10
    link: Annotated[Link, Field("Connected by")] = Link.PLUGS
    m_trait: Annotated[int, Field("M Trait", min=0, max=300)] = 80
    damage: Annotated[int, Field("PD taken", min=0, max=99_999)] = 0
    online: Annotated[bool, Field("In the Net")] = False
    route: Annotated[tuple[Ldl, ...], Field("LDLs on a route", count=(0, 30))] = ()
