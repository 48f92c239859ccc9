"""What each part of a program's design costs in Difficulty Cost (DC), and the catalogue in programs.csv."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from rules_core import Bands, Choice, read_csv

from .checks import Difficulty

# Marks a multiplier that the type chart leaves out, and this edition supplies.
_OURS = True


class Function(Choice):
    """A program's job, its DC, and its multiplier on the Black Market's type chart."""

    EVASION = "Evasion", 40, 2
    STEALTH = "Stealth", 60, 2, _OURS
    ANTI_PROGRAM = "Anti-Program", 80, 4
    ANTI_SYSTEM = "Anti-System", 60, 3
    DETECTION = "Detection", 40, 2
    ALARM = "Alarm", 60, 2, _OURS
    ANTI_PERSONNEL = "Anti-Personnel", 80, 25
    INTRUSION = "Intrusion", 60, 1
    PROTECTION = "Protection", 40, 1, _OURS
    DECRYPTION = "Decryption", 60, 1
    CONTROLLER = "Controller", 40, 1
    UTILITY = "Utility", 40, 1
    INTERACTIVE = "Interactive", 40, 1, _OURS
    COMPILER = "Compiler (Demon)", 40, 4, _OURS

    def __init__(self, _label: str, dc: int, markup: int, ours: bool = False) -> None:
        self.dc, self.markup, self.printed_markup = dc, markup, None if ours else markup


class Option(Choice):
    MOVEMENT = "Movement", 20, "Moves on the map"
    TRACE = "Trace", 8, "Traces a netrunner"
    AUTO_RE_REZ = "Auto Re-Rez", 12, "Rebuilds itself on a d6 of 5 or 6, each turn"
    RECOGNITION = "Recognition", 8, "Ignores Replicator (ours)"
    MEMORY = "Memory", 20, "Ignores the Evasion of anyone it has detected (ours)"
    ENDURANCE = "Endurance", 12, "Moves beyond its fortress (ours)"
    CONVERSATION = "Conversation", 12, "Talks"
    PSEUDO_INTELLECT = "Pseudo-Intellect", 24, "Has an M Trait of 60"

    def __init__(self, _label: str, dc: int, summary: str) -> None:
        self.dc, self.summary = dc, summary


class Restriction(Choice):
    NONE = "Anything", 0
    TYPE = "One type of program", -10
    PROGRAM = "One named program", -15

    def __init__(self, _label: str, dc: int) -> None:
        self.dc = dc


INVISIBILITY_DC, MOST_INVISIBILITY = 3, 8
SPEED_DC, MOST_SPEED = 2, 4
MOST_ICON = 20
ABSORB_DC = 3
WRECK_DC = 5
FREE_DICE, DIE_DC, MOST_DICE = 3, 3, 10
INSTANT_KILL_DC = 25
HIGHEST_STRENGTH = 40
SUBPROGRAM_LOSS = 4
RE_REZ_FROM = 5  # From Cyberpunk 2020.
PSEUDO_M_TRAIT = 60
PRICE_FACTOR = Fraction(5, 2)

ICONS = Bands(
    [(1, 4, "Simple"), (5, 8, "Contextual"), (9, 12, "Fractal"), (13, 16, "Photorealistic"), (17, 20, "Superrealistic")]
)
DIFFICULTIES = Bands(
    [
        (1, 40, Difficulty.EASY),
        (41, 80, Difficulty.MODERATE),
        (81, 120, Difficulty.HARD),
        (121, 160, Difficulty.DIFFICULT),
        (161, 200, Difficulty.VERY_DIFFICULT),
        (201, None, Difficulty.EXTREME),
    ]
)
SIZES = Bands([(1, 60, 1), (61, 80, 2), (81, 100, 3), (101, 120, 4), (121, 160, 5), (161, 200, 6), (201, None, 7)])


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
