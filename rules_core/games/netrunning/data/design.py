"""What each part of a program's design costs, in Difficulty Cost (DC)."""

from fractions import Fraction

from rules_core import Bands, Choice

from .checks import Difficulty


class Function(Choice):
    """A program's job, its DC, and its multiplier on the Black Market's type chart."""

    EVASION = "Evasion", 40, 2
    STEALTH = "Stealth", 60, None
    ANTI_PROGRAM = "Anti-Program", 80, 4
    ANTI_SYSTEM = "Anti-System", 60, 3
    DETECTION = "Detection", 40, 2
    ALARM = "Alarm", 60, None
    ANTI_PERSONNEL = "Anti-Personnel", 80, 25
    INTRUSION = "Intrusion", 60, 1
    PROTECTION = "Protection", 40, None
    DECRYPTION = "Decryption", 60, 1
    CONTROLLER = "Controller", 40, 1
    UTILITY = "Utility", 40, 1
    INTERACTIVE = "Interactive", 40, None
    COMPILER = "Compiler (Demon)", 40, None

    def __init__(self, _label: str, dc: int, printed_markup: int | None) -> None:
        self.dc, self.printed_markup = dc, printed_markup

    @property
    def markup(self) -> int:
        return self.printed_markup or RULED_MARKUPS[self]


# The type chart leaves these out, so the figures are this edition's.
RULED_MARKUPS = {
    Function.STEALTH: 2,
    Function.ALARM: 2,
    Function.PROTECTION: 1,
    Function.INTERACTIVE: 1,
    Function.COMPILER: 4,
}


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
