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


class Flack(Ruling):
    """Does Flack defend against a Dog that is looking for you?"""

    ATTACKS_ONLY = "No: only against attacks", "It is a Protection program, and a search is not an attack on you."
    DOGS_TOO = "Yes, at STR 8", "Its entry gives it a STR against all the Dogs.", AS_WRITTEN


class Replicator(Ruling):
    """Does Replicator defend against Anti-Personnel programs?"""

    SEARCHES_ONLY = "No: only against detection", "It is an Evasion program, and those defend against searches."
    ATTACKS_TOO = "Yes", "Its entry says that it confuses IC that attacks.", AS_WRITTEN


class Spazz(Ruling):
    """Which speeds does Spazz halve?"""

    ATTRIBUTES = "Only the Speed Attributes", "Halving the deck's Speed would help its victim."
    ALL = "Those, deck Speed and movement", "Its entry names every Speed.", AS_WRITTEN


class ShopMemory(Ruling):
    """Do a deck's standard 10 MU count towards the shop's limit of 20?"""

    WHOLE_DECK = "Yes: you can buy 10", "The limits on Speed and the Data Wall also count what a deck starts with."
    BOUGHT_ONLY = "No: you can buy 20", "The original puts the limit on the memory that you buy.", AS_WRITTEN


class DataWalls(Ruling):
    """Does each square of a Data Wall have its own STR?"""

    BY_SQUARE = "Yes: you breach one square", "The rest of the wall stands, so it matters where you break in."
    ONE_STRENGTH = (
        "No: the wall falls as one",
        "The original gives a wall one STR, and takes damage off that.",
        AS_WRITTEN,
    )


class ArmorAndStun(Ruling):
    """Does Armor that loses take 9 off a Stun?"""

    FULL_STUN = "No", "Stun deals no damage, and 9 off its 1d6 turns would always cancel it."
    NINE_OFF = "Yes: no turns are left", "Its entry lists Stun among the attacks that it reduces.", AS_WRITTEN


class MindDrain(Ruling):
    """What do Brainwipe and Zombie take their 3d6 from?"""

    WHOLE_TRAIT = "The M Trait as a whole", "The Attributes share the loss, so a mind survives several hits."
    EACH_ATTRIBUTE = "Each Mental Attribute", "Their entries name the Attributes, and not the Trait.", AS_WRITTEN


class MindDeath(Ruling):
    """When does Brainwipe kill, and Zombie leave its victim mindless?"""

    AT_ZERO = "At M Trait 0", "Otherwise their dice would hardly matter."
    AT_ONCE = "With any loss", "Their entries give that result, and set no condition on it.", AS_WRITTEN


class FileLocker(Ruling):
    """How strong is the lock that FileLocker puts on a file?"""

    CONVERTED = "STR 20", "That is four times the lock's figure in Cyberpunk 2020."
    OWN_STRENGTH = "STR 16", "The program's own STR is the only one that the original prints for it.", AS_WRITTEN


class Gatemaster(Ruling):
    """Can Gatemaster use an action that Virizz has tied up?"""

    TIED_ACTION = "Yes", "A deck has only one action, so it could not otherwise clear a Virizz that has started."
    FREE_ACTION = "No", "The entry for Virizz makes no exception.", AS_WRITTEN
