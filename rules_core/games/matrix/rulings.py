"""Passages that a table can read in more than one way."""

from rules_core import AS_WRITTEN, Ruling


class Diagonals(Ruling):
    """Are squares that touch at a corner adjacent?"""

    ADJACENT = "Yes", "The original never says. With diagonals, one IC can watch a whole doorway."
    APART = "No", "Only the four squares that share an edge are adjacent, so a diagonal is two squares away."


class BeatingSecurity(Ruling):
    """Is it enough to equal the Security Rating?"""

    MEET = "Equal it", "The original speaks of a number of successes required. The utility runs with 0 net successes."
    EXCEED = "Exceed it", "The original also says “beat”, so you need at least 1 net success."


class ExecutionPool(Ruling):
    """How many Hacking Pool dice can go into an Execution Test?"""

    RATING = "Up to the rating", "Any utility takes pool dice, under the same limit as an attack."
    NOT_DEFENSIVE = "None on defences", "As the base game has it: none on Armor, Cloak, Mirrors or Shield."
    UNLIMITED = "No limit", "The passage on Execution Tests names no limit.", AS_WRITTEN


class CountingUtilities(Ruling):
    """Which utilities count towards the +2 for running several?"""

    ONCE = "All in use", "Running and launching are one burden, so an attack with Armor up is at +2."
    LAUNCH_ON_TOP = "All, plus launches", "All count, and each extra one in a shared launch costs another +2 on top."
    RUNNING_ONLY = (
        "Only those running",
        "An attack with only Armor up is at +0. A shared launch still costs +2 for each extra utility, and"
        " anything that you use while Auto Execute runs is at +2 or more.",
        AS_WRITTEN,
    )


class SecurityInCombat(Ruling):
    """What does the Security Rating do to a decker's attack?"""

    GATE = (
        "It is a gate",
        "Reach it and every success counts. The original's worked example takes nothing off.",
        AS_WRITTEN,
    )
    SUBTRACT = "It is subtracted", "Only net successes stage the damage, as in any other Execution Test."
    IGNORE = "Nothing", "One success hits in a node of any colour, as in physical combat."


class ResistancePool(Ruling):
    """How many Hacking Pool dice can a decker add to resist damage?"""

    BOD = "Up to Bod", "Armor included. The clean miss needs pool dice, and attacks limit them to the base dice."
    MPCP = "Up to MPCP", "The limit is the deck's MPCP."
    UNLIMITED = "No limit", "The original names no limit, as with the Combat Pool in a firefight.", AS_WRITTEN


class KillerTarget(Ruling):
    """What is Killer's target number?"""

    BOD = "Bod", "Killer's own entry says Bod, and Armor expects attacks on it.", AS_WRITTEN
    EVASION = (
        "Evasion",
        "The combat rules say Evasion. Let every hit wear every defence too, or Armor never wears out.",
    )


class DefenceWear(Ruling):
    """Which defences does a hit wear down?"""

    TARGETED = (
        "The one attacked",
        "Armor if the target number was Bod, Mirrors if it was Evasion, and Shield always.",
        AS_WRITTEN,
    )
    ALL = "All three", "Every hit costs Armor, Mirrors and Shield a point each."


class HammerSize(Ruling):
    """Does a Damage Level make Black Hammer and Killjoy larger?"""

    BY_DAMAGE = "Yes", "They are bought like Attack. Otherwise Deadly would cost nothing extra."
    FLAT = "No", "Each entry prints a single size, whatever the level.", AS_WRITTEN


class UtilityPrices(Ruling):
    """What does a utility cost per Mp? The original prices only Black Hammer and Killjoy."""

    STANDARD = "Standard rates", "The base game's rates, chosen by the utility's own rating."
    DEARER = "Dearer rates", "The rates for persona programs, which a 1996 gear list by Gurth uses for utilities too."
    BY_SIZING_RATING = "By sizing rating", "The standard rates, chosen by the rating after damage and options."


class SleazeTarget(Ruling):
    """What is Sleaze's target number?"""

    TARGET_RATING = "The target's rating", "The original says so of a Barrier, and we treat every target alike."
    BARRIER_ONLY = (
        "A Barrier's rating only",
        "Roll against a Barrier's rating, but against the System Rating for Access or a Scanner.",
        AS_WRITTEN,
    )
    SYSTEM_RATING = "The System Rating", "As in any other Execution Test, even against a Barrier."


class SleazeSuccess(Ruling):
    """Is the one success that Sleaze needs a net success?"""

    NET = "Yes", "Elsewhere in the original, a utility's successes are net successes."
    RUNS = "No", "Sleaze hides you whenever it runs, even with 0 net successes.", AS_WRITTEN


class SmokeClouds(Ruling):
    """How does Smoke work?"""

    NET = (
        "Like other utilities",
        "Net successes count, only the thickest cloud applies, and Range or Mobility lets you place it further off.",
    )
    LITERAL = (
        "To the letter",
        "Every rolled success counts, clouds add up, and they go only in your own square.",
        AS_WRITTEN,
    )


class SmokeCover(Ruling):
    """Does Smoke hamper a test made into its square from outside?"""

    BOTH_WAYS = "Yes", "Otherwise a cloud would hinder you and not the IC beside you."
    INSIDE = "No", "The original confines the penalty to the cloud's own square.", AS_WRITTEN


class RelocateSuccess(Ruling):
    """Which of Relocate's successes count against Trace's?"""

    NET = "Net successes", "It is an Execution Test, so the node takes its share first."
    ROLLED = "All that are rolled", "Its entry compares plain successes. It must still run.", AS_WRITTEN


class FrameSecurity(Ruling):
    """Does the Security Rating come off a frame's test?"""

    IGNORED = "No", "Its target number is fixed, so the node plays no part."
    SUBTRACTED = "Yes", "The original calls it an Execution Test, and makes no exception.", AS_WRITTEN
