"""The passages that can be read two ways."""

from rules_core import Ruling


class OpposedChecks(Ruling):
    """Is an opposed check one roll, or does each slicer roll?"""

    ONE_ROLL = "One roll", "As in the base game, your opponent's skill becomes your red and purple dice."
    BOTH_ROLL = (
        "Both roll",
        "The original says “if you win”. Your opponent rolls those dice as yellow and green, "
        "and you need more net Successes than they get.",
    )


class ImprovedDefensiveSlicing(Ruling):
    """Do the upgrades from Improved Defensive Slicing come on top of the Setback dice, or in their place?"""

    ADDS = "On top", "The original lists both, and never says “instead”."
    REPLACES = "In their place", "The base game's talent swaps the Setback dice for upgrades."


class BlockedActions(Ruling):
    """Which actions does a security program deny to intruders?"""

    LAST_FOUR = (
        "Four actions",
        "Enact Command, Expel User, Lockdown and Trace User, which the original prints straight after the rule.",
    )
    ALL_BUT_TWO = "All but two", "An intruder can only access the system or disable a program."


class RepeatSpends(Ruling):
    """Can you buy the same spend more than once from one roll?"""

    ONCE = "Once each", "Only the basic uses, and spends that ask for further symbols, can be repeated."
    UNLIMITED = "As often as you can pay", "The original sets no limit."
