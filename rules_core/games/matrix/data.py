"""The book's fixed lists and figures. Those that come from Shadowrun itself are marked "base game"."""

from typing import NamedTuple

from rules_core import Bands, Choice

MAX_RATING = 20
MAX_POOL = 30
TRACK_BOXES = 10


class Colour(Choice):
    """A node's colour. The Green and Orange Security Ratings and IC's initiative are base game."""

    BLUE = "Blue", 1, 1, 0
    GREEN = "Green", 2, 2, 5
    ORANGE = "Orange", 3, 3, 7
    RED = "Red", 4, 4, 9

    def __init__(self, _label: str, area_factor: int, security: int, ic_initiative: int) -> None:
        self.area_factor, self.security, self.ic_initiative = area_factor, security, ic_initiative


class Shape(Choice):
    SQUARE = "Square"
    HEXAGON = "Hexagon"
    SCULPTED_L = "L shape"


class NodeKind(Choice):
    """A node's job (base game), and the outline that the page gives it."""

    SAN = "SAN", Shape.SQUARE
    SPU = "SPU", Shape.HEXAGON
    DATASTORE = "Datastore", Shape.SQUARE
    CPU = "CPU", Shape.HEXAGON
    SLAVE = "Slave", Shape.SQUARE
    IO_PORT = "I/O port", Shape.SQUARE

    def __init__(self, _label: str, shape: Shape) -> None:
        self.shape = shape


class Alert(Choice):
    """How far a system has been roused (base game)."""

    NONE = "No alert"
    PASSIVE = "Passive alert"
    ACTIVE = "Active alert"


class Operation(Choice):
    """The system operations whose results the tracker keeps (base game), and how the log names an attempt."""

    OTHER = "Something else", "a system operation"
    SEARCH = "Search", "to search for files"
    READ = "Read", "to read"
    DOWNLOAD = "Download", "to download"
    EDIT = "Edit", "to edit"
    ERASE = "Erase", "to erase"
    CANCEL_ALERT = "Cancel the alert", "to cancel the alert"

    def __init__(self, _label: str, attempt: str) -> None:
        self.attempt = attempt


FILE_OPERATIONS = (Operation.READ, Operation.DOWNLOAD, Operation.EDIT, Operation.ERASE)


class Damage(Choice):
    """A Damage Level: its boxes and wound modifier (base game), and what it adds to an Attack's rating for size."""

    NONE = "None", 0, 0, 0
    LIGHT = "Light", 1, 1, 1
    MODERATE = "Moderate", 3, 2, 2
    SERIOUS = "Serious", 6, 3, 3
    DEADLY = "Deadly", 10, None, 5

    def __init__(self, _label: str, boxes: int, modifier: int | None, size_step: int) -> None:
        self.boxes, self.modifier, self.size_step = boxes, modifier, size_step

    @property
    def code(self) -> str:
        """The letter in a name such as Attack(M)."""
        return "" if self is Damage.NONE else f"({self.label[0]})"


class Harm(Choice):
    """The condition monitor that an attack marks."""

    MATRIX = "Matrix"
    PHYSICAL = "Physical"
    STUN = "Stun"


class Option(Choice):
    AREA_EFFECT = "Area-Effect"
    LINK = "Link"
    MOBILITY = "Mobility"
    ONE_SHOT = "One-Shot"
    PENETRATION = "Penetration"
    RANGE = "Range"


# These are either present or absent; Area-Effect and Range are bought in points.
PLAIN_OPTIONS = (Option.LINK, Option.MOBILITY, Option.ONE_SHOT, Option.PENETRATION)
_LINK = (Option.LINK,)
_ALL_BUT_LINK = (Option.AREA_EFFECT, Option.MOBILITY, Option.ONE_SHOT, Option.PENETRATION, Option.RANGE)


class UtilityKind(Choice):
    """A utility, its size multiplier and its options. One with no list of options is unchanged from the base game."""

    ARMOR = "Armor", 3, _LINK, "Adds to Bod"
    ATTACK = "Attack", 2, tuple(Option), "Damages IC or a persona"
    AUTO_EXECUTE = "Auto Execute", 1, _LINK, "Takes utilities out of the +2 count"
    BLACK_HAMMER = "Black Hammer", 70, _ALL_BUT_LINK, "Physical damage to a decker"
    CLOAK = "Cloak", 3, _LINK, "Adds to Masking"
    KILLJOY = "Killjoy", 60, _ALL_BUT_LINK, "Stun damage to a decker"
    MIRRORS = "Mirrors", 3, _LINK, "Adds to Evasion"
    RELOCATE = "Relocate", 2, (Option.LINK, Option.RANGE), "Misleads Trace IC"
    SHIELD = "Shield", 4, _LINK, "Adds to Hardening"
    SLEAZE = "Sleaze", 3, (Option.LINK, Option.RANGE), "Hides you from Access, Barrier or Scanner"
    SMOKE = "Smoke", 2, (Option.LINK, Option.MOBILITY, Option.ONE_SHOT, Option.RANGE), "Raises a square's targets"

    ANALYZE = "Analyze", 3
    BLIND = "Blind", 3
    BROWSE = "Browse", 1
    COMPRESSOR = "Compressor", 2
    CONTROLLER = "Controller", 4
    DECEPTION = "Deception", 2
    DECRYPT = "Decrypt", 2
    EVALUATE = "Evaluate", 2
    HOG = "Hog", 3
    MEDIC = "Medic", 4
    POISON = "Poison", 3
    RESTORE = "Restore", 3
    RESTRICT = "Restrict", 3
    REVEAL = "Reveal", 3
    SCANNER = "Scanner", 3
    SIFT = "Sift", 1
    SLOW = "Slow", 4

    OTHER = "Other", 1

    def __init__(self, _label: str, multiplier: int, options: tuple[Option, ...] = (), effect: str = "") -> None:
        self.multiplier, self.effect, self.base_game = multiplier, effect, not options
        self.options = options or tuple(Option)


ATTACKS = {
    UtilityKind.ATTACK: Harm.MATRIX,
    UtilityKind.BLACK_HAMMER: Harm.PHYSICAL,
    UtilityKind.KILLJOY: Harm.STUN,
}
# The base game's other combat utilities. They attack, but do no damage.
SABOTEURS = (
    UtilityKind.BLIND,
    UtilityKind.HOG,
    UtilityKind.POISON,
    UtilityKind.RESTRICT,
    UtilityKind.REVEAL,
    UtilityKind.SLOW,
)
DEFENCES = {
    UtilityKind.ARMOR: "Bod",
    UtilityKind.CLOAK: "Masking",
    UtilityKind.MIRRORS: "Evasion",
    UtilityKind.SHIELD: "Hardening",
}
FRAME_ATTRIBUTES = {UtilityKind.ARMOR: "bod", UtilityKind.CLOAK: "masking", UtilityKind.MIRRORS: "evasion"}


class Listing(NamedTuple):
    """What the street asks for a utility that has a price of its own."""

    per_rating: int
    availability: str
    street_index: int


LISTINGS = {
    UtilityKind.BLACK_HAMMER: Listing(20_000, "24 / 30 days", 5),
    UtilityKind.KILLJOY: Listing(15_000, "20 / 21 days", 5),
}


# Base-game nuyen per Mp by rating: the standard rate, and the dearer one.
PRICE_BANDS = Bands([(1, 3, (100, 100)), (4, 6, (200, 500)), (7, 9, (500, 1_000)), (10, None, (1_000, 5_000))])

# Killer's Load, in halves of its rating.
KILLER_LOAD_HALVES = {Damage.LIGHT: 1, Damage.MODERATE: 2, Damage.SERIOUS: 3, Damage.DEADLY: 4}


class IcKind(Choice):
    """A type of IC: whether it is white, what its attacks harm, and its icon on the map. The list is base game."""

    ACCESS = "Access", True, None, "material/eye"
    BARRIER = "Barrier", True, None, "material/wall"
    SCRAMBLE = "Scramble", True, None, "material/lock"
    KILLER = "Killer", False, Harm.MATRIX, "material/sword"
    BLASTER = "Blaster", False, Harm.MATRIX, "material/bomb"
    TAR_BABY = "Tar Baby", False, None, "material/spider"
    TAR_PIT = "Tar Pit", False, None, "material/spider-web"
    TRACE = "Trace", False, None, "material/radar"
    BLACK = "Black IC", False, Harm.PHYSICAL, "material/skull"
    BLACK_STUN = "Stunning black IC", False, Harm.STUN, "material/flash"
    OTHER = "Other IC", False, None, "material/chip"

    def __init__(self, _label: str, white: bool, harm: Harm | None, icon: str) -> None:
        self.white, self.harm, self.icon = white, harm, icon
