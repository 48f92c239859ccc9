"""What stays behind after the roll that bought it. These names are in readers' saves."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated

from rules_core import Choice, Field, Timer

from ...data.dice import Symbol
from ...data.encounters import Action
from ...data.jobs import Trait
from ...data.spends import Spend
from ..dice.pools import Modifier, Pool

_SPENDS = {spend.label: spend for spend in Spend}


class Span(Enum):
    """What ends an effect that has not been used up."""

    ENCOUNTER = auto()
    SESSION = auto()
    NOTHING = auto()


class Reach(Enum):
    """An effect touches its bearer's checks, or checks against its bearer, or a check that the table picks."""

    OWN = auto()
    OWN_ON_THE_MACHINE = auto()
    AGAINST = auto()
    PICKED = auto()


_ENCOUNTER, _SESSION, _KEPT = Span
_OWN, _MACHINE, _AGAINST, _PICKED = Reach
_STUDIOUS = Trait.COMPUTERS, Trait.KNOWLEDGE


class Scope(Choice):
    """Which checks an effect touches, whether the first of them uses it up, and how long it waits."""

    NEXT_CHECK = "on their next check", True, _KEPT
    NEXT_OPPOSED = "on their next Computers check against an opponent", True, _KEPT
    TELLTALE = "a downgrade per fragment on their next opposed check", True, _KEPT
    NEXT_COMMAND = "one more command on their next Enact Command", True, _ENCOUNTER
    SAVED = "on one check of their choice", True, _KEPT
    HIDING = "on checks to hide their location", False, _ENCOUNTER
    ACTION = "on one action", False, _ENCOUNTER
    EXPELLED = "on Access System", False, _ENCOUNTER
    HUNTED = "on checks to expel or trace them", False, _ENCOUNTER
    SIGNATURE = "on checks to identify their signature", False, _ENCOUNTER
    BARRED = "barred from one action for a round", False, _ENCOUNTER
    REMINDER = "for the GM to play out", False, _ENCOUNTER

    FOUND = "found", False, _SESSION
    CONCEALED = "checks to detect what they did find nothing", False, _SESSION
    DETECTED = "on checks to detect what they did", False, _SESSION, _AGAINST, Trait.DETECTS
    SOUGHT = "on checks to find or learn about them", False, _SESSION, _AGAINST, Trait.SEEKS
    EXPOSED = "on every slice of their system", False, _KEPT, _AGAINST, Trait.RAIDS
    ELEGANT = "on their next Computers or related Knowledge check", True, _ENCOUNTER, _OWN, *_STUDIOUS
    FAMILIAR = "on one Computers or related Knowledge check", True, _ENCOUNTER, _PICKED, *_STUDIOUS
    EXCEPTIONAL = "or one Setback fewer on one check", True, _SESSION, _PICKED
    MISINFORMED = "on one check that the GM picks", True, _SESSION, _PICKED
    QUICK = "on checks with this machine", False, _SESSION, _MACHINE, Trait.MACHINE
    OWNED = "a downgrade on the next check with this machine", True, _SESSION, _MACHINE, Trait.MACHINE
    MASTER = "on their Leadership checks to command the droid", False, _KEPT, _MACHINE, Trait.LEADERSHIP
    FAULTY = "on checks to use it, until it is repaired", False, _KEPT, _MACHINE, Trait.MACHINE, Trait.LEADERSHIP
    WIPED = "on checks to get information from it, until it is repaired", False, _KEPT, _MACHINE, Trait.INFORMATION
    CRASHED = "it does not work", False, _ENCOUNTER
    SPREAD = "the crash is worse, and reaches connected systems", False, _ENCOUNTER
    SPINNING = "it can only circle or spin", False, _ENCOUNTER
    ANGRY = "it attacks", False, _ENCOUNTER
    RATTLED = "1 strain for each failure with this machine, and double strain from Threat", False, _ENCOUNTER
    SPOTTED = "on checks to detect them", False, _SESSION, _AGAINST, Trait.SPOTS
    SNEAKING = "on their Stealth in the facility", False, _SESSION, _OWN, Trait.STEALTH
    BURNT = "on the repair of their gear", False, _KEPT, _AGAINST, Trait.MENDS_GEAR

    TRAINED = "on one check of the game's skill, for a maneuver", True, _SESSION, _PICKED
    ENCRYPTED = "on checks to decrypt their data", False, _SESSION, _AGAINST, Trait.DECRYPTS
    TUTORED = "one Computers check as though at rank 1", True, _SESSION, _PICKED, Trait.COMPUTERS
    SPYING = "records for up to 24 hours", False, _KEPT
    STUDIED = "on their next social check with the programmer", True, _KEPT, _OWN, Trait.SOCIAL
    INFECTED = "it damages each device that connects or takes data", False, _KEPT

    def __init__(self, label: str, once: bool, span: Span, reach: Reach | None = None, *traits: Trait) -> None:
        self.once, self.span, self.reach, self.traits = once, span, reach, traits


@dataclass(frozen=True)
class Effect(Timer):
    """`droid` is the id of the droid that it concerns, if not the system. `by` is the id of whoever planted it."""

    scope: Scope
    boost: Annotated[int, Field("Boost", min=0, max=10)] = 0
    setback: Annotated[int, Field("Setback", min=0, max=99)] = 0
    difficulty: Annotated[int, Field("Purple dice", min=0, max=10)] = 0
    action: Action | None = None
    challenge: Annotated[int, Field("Challenge", min=0, max=10)] = 0
    symbols: tuple[Symbol, ...] = ()
    users: int = 0
    droid: int | None = None
    by: int | None = None
    skill: str = ""

    @property
    def dice(self) -> Pool:
        return Pool(boost=self.boost, challenge=self.challenge, difficulty=self.difficulty, setback=self.setback)

    @property
    def modifier(self) -> Modifier:
        spend, downgrades = _SPENDS.get(self.name), int(self.scope is Scope.OWNED)
        heading = spend.terms.tier.heading if spend else "expel" if self.name == "Expelled" else "spending"
        return Modifier(self.name, heading, self.dice, difficulty_downgrades=downgrades, symbols=self.symbols)
