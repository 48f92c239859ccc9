"""The catalogue of programs, read from programs.csv."""

from dataclasses import dataclass
from pathlib import Path

from rules_core import Choice, read_csv

from .design import Function

SCALED_LOCK = 12
UNPACKING_TURNS = 2
SPEEDTRAP_RANGE = 10
MOST_PAGES = 10_000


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
    HIDDEN = "Hidden", ""
    MAULED = "Mauled every turn", ""
    REMEMBERED = "Remembered", ""

    def __init__(self, _label: str, unit: str) -> None:
        self.unit = unit


class Job(Choice):
    """What sets a program apart from the others of its class."""

    UNMASKS = "Finds what is invisible"
    SEES_REAL = "Tells what is real"
    SENSES = "Finds hidden programs"
    MAULS = "Wounds every turn"
    BURNS = "Sets the deck alight"
    REFLECTS = "Reflects an attack"
    DECOYS = "Makes decoys"
    PHONES = "Makes and intercepts calls"
    STORES = "Stores a file"
    RENAMES = "Gives a file a false name"
    REBUILDS = "Rebuilds a program"
    RECORDS = "Records the run"
    CLEANSES = "Clears viruses"
    GUARDS_DECK = "Locks the deck"
    LOCKS = "Locks a file"
    LOCKS_BY_WORD = "Locks a file with a code word"
    MAPS = "Shows a map"
    PACKS = "Packs a program"
    COPIES = "Copies a program to a chip"
    SNIFFS = "Finds Worms"


class Device(Choice):
    """A kind of remote."""

    CAMERA = "Camera"
    DOOR = "Door"
    LIFT = "Lift"
    MICROPHONE = "Microphone"
    VIDEO_BOARD = "Video board"
    VEHICLE = "Vehicle"
    ROBOT = "Robot"
    NEWS_BOX = "Screamsheet box"
    PHONE = "Phone"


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
    `devices` are the ids of the remotes that it controls.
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
    job: Job | None = None
    devices: str = ""
    mobile: bool = False


CATALOGUE = read_csv(Path(__file__).parent.with_name("programs.csv"), Listing)
LISTINGS = {listing.name: listing for listing in CATALOGUE}
