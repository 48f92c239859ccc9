"""Time, distance and the Menu."""

from fractions import Fraction

from rules_core import Choice

from .checks import Difficulty

TURNS_PER_CT = 3
TURNS_PER_HOUR = 3600
SPACES_PER_TURN = 5
RANGE = 20  # From Cyberpunk 2020.
LDL_FACTOR = 5
TRACE_FACTOR = 10
LOG_OFF = Difficulty.EASY
UNOPPOSED_FACTOR = Fraction(5, 2)  # Keeps Cyberpunk 2020's odds of a d10 at or under a quarter of the STR.
TRODES_PENALTY = 6
KEYBOARD_PENALTY = 12
CPUS_PER_ACTION = 2

# Limits of the tracker's map, and of what Instant Replay keeps.
MOST_COLUMNS, MOST_ROWS, LONGEST_TRAIL = 16, 26, 60

MENU = (
    ("Log On", "None"),
    ("Log Off", f"Interface at {LOG_OFF}"),
    ("LDL", f"Interface against {LDL_FACTOR} × the security levels"),
    ("Run Program", "The program's own contest"),
    ("Locate Remote", "None"),
    ("Control Remote", "One Controller program against another"),
    ("Copy, Erase, Read, Edit, Create, Delete", "None"),
)


class Link(Choice):
    """How a netrunner is connected to their deck."""

    PLUGS = "Plugs"
    TRODES = "'Trodes"
    KEYBOARD = "Keyboard"


class Unit(Choice):
    """What stands inside a fortress."""

    CPU = "CPU"
    MEMORY = "Memory"
    REMOTE = "Remote"
