"""The three tables of things to buy with symbols."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from rules_core import Choice, read_csv

from .dice import Symbol
from .encounters import Role


class Tier(Choice):
    BASIC = "Basic"
    INTERMEDIATE = "Intermediate"
    ENCOUNTER = "Encounter"

    @property
    def heading(self) -> str:
        return f"{self.id}-spends"


class Subject(Choice):
    """What the slicer is working on, which some intermediate spends depend on."""

    ANYTHING = "Anything"
    COMPUTER = "A computer"
    NAMED_DROID = "A PC or named droid"


class Price(NamedTuple):
    amount: int
    symbol: Symbol

    def __str__(self) -> str:
        return self.symbol.times(self.amount)


@dataclass(frozen=True)
class Terms:
    """A row of spends.csv: where a spend is listed, what it costs, what it does, and who may buy it. None is either."""

    name: str
    tier: Tier
    amount: int
    symbol: Symbol
    effect: str
    role: Role | None = None
    passed: bool | None = None
    droid: bool = False
    repeats: bool = False
    # The scope of any effect that stays behind, on a slicer or else on the machine, and what that adds to a check.
    leaves: str = ""
    on_machine: bool = False
    boost: int = 0
    setback: int = 0
    difficulty: int = 0
    challenge: int = 0
    adds: Symbol | None = None
    # An effect may speak to "you", but the log speaks of whoever rolled.
    logged: str = ""


@cache
def _rows() -> dict[str, Terms]:
    """Read on first use, since most calculators spend nothing."""
    return {row.name: row for row in read_csv(Path(__file__).with_name("spends.csv"), Terms)}


NAMED_DROID_LOST_SKILL = Price(2, Symbol.DESPAIR)


class Spend(Choice):
    """Every row, in the order printed."""

    # The original gives the basic uses no names. These are ours.
    WORK_FASTER = "Work Faster"
    LEARN_MORE = "Learn More"
    FIND_TARGETS = "Find Targets"
    NOTICE_DEFENCES = "Notice Defences"
    LEAVE_NO_TRACE = "Leave No Trace"
    MUDDY_THE_TRAIL = "Muddy the Trail"
    LEAVE_CLUES = "Leave Clues"
    EXPOSE_YOUR_SYSTEM = "Expose Your System"

    ELEGANT_CODING = "Elegant Coding"
    LUCKY_FIND = "Lucky Find"
    EXCEPTIONAL_PERFORMANCE = "Exceptional Performance"
    QUICK_ACCESS = "Quick Access"
    COVERING_MY_TRACKS = "Covering My Tracks"
    FAMILIAR_CODE = "Familiar Code"
    I_DONT_RECALL_EVER_OWNING_A_DROID = "I Don't Recall Ever Owning a Droid"
    I_OWN_THIS_SYSTEM = "I Own This System"
    PRE_WIPE_MEMORIES = "Pre-Wipe Memories"
    HIGH_SPEED_CONNECTION = "High-Speed Connection"
    INCOMPLETE_DATA = "Incomplete Data"
    THATS_NOT_RIGHT = "That's Not Right"
    CRITICAL_ERROR = "Critical Error"
    OVERLOAD = "Overload"
    CASCADE_FAILURE = "Cascade Failure"
    LOST_SKILL = "Lost Skill"
    TOTAL_WIPE = "Total Wipe"
    GOT_IT_I_THINK = "Got It! (I Think...)"
    TRIPPED_SECURITY = "Tripped Security"
    ANGRY_DROID = "Angry Droid"
    HARD_CRASH = "Hard Crash"

    OPPORTUNITY_IDENTIFIED = "Opportunity Identified"
    UNEXPECTED_FIND = "Unexpected Find"
    TEMPORARY_BYPASS = "Temporary Bypass"
    COVER_THE_TRACKS = "Cover the Tracks"
    SIGNATURE_SPOTTED = "Signature Spotted"
    SPREAD_DECOYS = "Spread Decoys"
    PERMANENT_BACKDOOR = "Permanent Backdoor"
    TELLTALE_SIGN = "Telltale Sign"
    SCRIPTED_COMMAND = "Scripted Command"
    CUSTOM_ENCRYPTION = "Custom Encryption"
    EVIDENCE_OF_PRESENCE = "Evidence of Presence"
    AUTHORIZED_ACCESS_ONLY = "Authorized Access Only"
    DUMMY_SIGNATURE = "Dummy Signature"
    LIMITED_ACCESS = "Limited Access"
    ACCIDENTAL_BACKDOOR = "Accidental Backdoor"
    MAJOR_ALERT = "Major Alert"
    ENCRYPTION = "Encryption"
    LITERAL_FOOTPRINTS = "Literal Footprints"
    FRIED_GEAR = "Fried Gear"
    CLOSING_THE_DOOR = "Closing the Door"
    GOT_THE_FULL_FIRST_NAME = "Got the Full First Name"
    AUTOMATIC_LOCKDOWN = "Automatic Lockdown"
    KEY_VULNERABILITY = "Key Vulnerability"

    @cached_property
    def terms(self) -> Terms:
        return _rows()[self.label]

    @cached_property
    def price(self) -> Price:
        return Price(self.terms.amount, self.terms.symbol)
