"""The passages that have more than one fair reading."""

from rules_core import AS_WRITTEN, Ruling


class OpposedTests(Ruling):
    """Must the attacker in an opposed test also roll under their own total?"""

    BETTER_MARGIN = "No: the better margin wins", "Totals often pass 100, so only the margins tell the sides apart."
    MUST_SUCCEED = "Yes: a miss always loses", "The attacker needs the better margin and a success at Hard."


class SpecialFailures(Ruling):
    """Which rolls are Special Failures?"""

    TOP_TENTH = "The top tenth of failures", "A low chance risks more of them, and 100 is always one."
    ONLY_100 = "Only 100", "Rolls of 96 to 99 are plain failures, however high the chance."


class Trodes(Ruling):
    """Do 'trodes add 6 to initiative or subtract 6?"""

    SLOWER = "Add 6", "The original calls it a penalty, and low initiative acts first."
    AS_PRINTED = "Subtract 6", "The sign stands as printed, which makes 'trodes faster than plugs.", AS_WRITTEN


class BlackMarket(Ruling):
    """Which Black Market charts multiply the price of a designed program?"""

    BOTH_CHARTS = "Difficulty and type", "The original sends you to both charts.", AS_WRITTEN
    TYPE_ONLY = "Type alone", "This comes much closer to the catalogue's prices."


class DemonDesign(Ruling):
    """Does a Demon's design pay for its subprograms?"""

    HALF_THEIR_DC = "Yes: half their DC", "They are written into the Demon, as in Cyberpunk 2020."
    SHELL_ONLY = (
        "No: only the shell",
        "You load programs that you already own, and only the STR loss applies.",
        AS_WRITTEN,
    )


class ListedDemons(Ruling):
    """Does a catalogue Demon lose 4 STR for each program aboard?"""

    LOADED = "No: its STR is already net", "Otherwise a full Afreet II or Succubus II would have STR 0."
    EMPTY = "Yes: its STR is when empty", "The design rule applies to every Demon.", AS_WRITTEN


class ElectroLock(Ruling):
    """How strong is the lock that ElectroLock puts on a file?"""

    AS_PRINTED = "STR 3", "The figure stands as printed, though it is weaker than any code gate.", AS_WRITTEN
    SCALED = "STR 12", "The conversion multiplies every other STR by four, and seems to have missed this one."


class CpuPrices(Ruling):
    """What do the eighth, ninth and tenth CPUs cost?"""

    DOUBLING = "×2, ×4, ×8", "Each costs double the one before.", AS_WRITTEN
    RISING = "×2, ×3, ×4", "Each adds the base price once more."
    FLAT = "×2 each", "Each costs double the base price."


class LoneCpu(Ruling):
    """Does a system with one CPU have any skills?"""

    FIVE = "Yes: five", "Otherwise it would meet every netrunner with no skill at all."
    NONE = "No", "Skills come with every two CPUs.", AS_WRITTEN


class Reflection(Ruling):
    """Does Reflector send an attack back?"""

    STOPS = "No: it only stops it", "Most attacks come from a system, which has no body to hurt."
    RETURNS = "Yes", "Its entry says that it reflects, so a netrunner who attacks takes the hit.", AS_WRITTEN


class Spazz(Ruling):
    """Which speeds does Spazz halve?"""

    ATTRIBUTES = "The Speed Attributes", "Halving the deck's Speed would help its victim."
    ALL = "Those, deck Speed and movement", "Its entry names every Speed.", AS_WRITTEN
