"""The catalogue of programs, read from programs.csv."""

from dataclasses import dataclass
from pathlib import Path

from rules_core import Choice, read_csv

from .design import Function

SCALED_LOCK = 12
UNPACKING_TURNS = 2


class Effect(Choice):
    """What a winning program does to its target, and what its dice count."""

    WEAKENED = "Weakened", "STR"
    OPENED = "Opened", ""
    TUNNELLED = "Opens", "turns"
    DEREZZED = "De-rezzed", ""
    DETECTED = "Detected", ""
    TRACED = "Traced", ""
    CUT_OFF = "Cut off", ""
    CPU_DESTROYED = "CPU destroyed", ""
    WIPED = "CPU and memory destroyed", ""
    CPU_CRASHED = "CPU crashed", "turns"
    DECK_CRASHED = "Deck crashed", "turns"
    TIED_UP = "One action tied up", ""
    ERASING = "Losing a file a turn", ""
    HAYWIRE = "Running programs at random", ""
    DISABLED = "Disabled", "turns"
    WRECKED = "One part destroyed", ""
    WOUNDED = "Wounded", "PD"
    BRAINWIPED = "Brainwiped", "M Trait"
    ZOMBIFIED = "Zombified", "M Trait"
    STUNNED = "Frozen", "turns"
    SLOWED = "Speeds halved", "turns"
    GLUED = "Cannot move", "turns"
    JACKED = "Cannot log off", "turns"
    COMATOSE = "In a coma", "hours"
    REWRITTEN = "Personality replaced", ""
    MINDLESS = "Mindless", ""
    KILLED = "Killed", ""
    REBUILT = "Rebuilt", ""
    CLEANSED = "Cleansed", ""

    def __init__(self, _label: str, unit: str) -> None:
        self.unit = unit


class Split(Choice):
    """When a program uses its second STR."""

    GATES = "against code gates"
    DOGS = "against Dogs"
    CALLS = "to intercept calls"


@dataclass(frozen=True)
class Listing:
    """One row of the catalogue.

    `only` names the programs, or the class of programs, that it works against, parted by slashes. `ruled` says that
    its `split` or its `lock` is this edition's reading, and is not printed in the original.
    """

    name: str
    kind: str
    function: Function
    strength: int
    memory: int
    price: int
    summary: str
    effect: Effect | None = None
    dice: str = ""
    split_strength: int | None = None
    split: Split | None = None
    only: str = ""
    absorbs: int = 0
    carries: int = 0
    lock: int | None = None
    traces: bool = False
    dog: bool = False
    ruled: bool = False


CATALOGUE = read_csv(Path(__file__).parent.with_name("programs.csv"), Listing)
LISTINGS = {listing.name: listing for listing in CATALOGUE}
