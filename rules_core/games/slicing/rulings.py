"""The passages that can be read two ways."""

from rules_core import AS_WRITTEN, Ruling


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

    ADDS = "On top", "The original lists both, and never says “instead”.", AS_WRITTEN
    REPLACES = "In their place", "The base game's talent swaps the Setback dice for upgrades."


class BlockedActions(Ruling):
    """Which actions does a security program deny to intruders?"""

    LAST_FOUR = (
        "Four actions",
        "The original denies “the following” actions, and then prints Enact Command, Expel User, Lockdown and "
        "Trace User.",
        AS_WRITTEN,
    )
    ALL_BUT_TWO = "All but two", "An intruder can only access the system or disable a program."


class RepeatSpends(Ruling):
    """Can you buy the same spend more than once from one roll?"""

    ONCE = "Once each", "Only the basic uses, and spends that ask for further symbols, can be repeated."
    UNLIMITED = "As often as you can pay", "The original sets no limit.", AS_WRITTEN


class EarlierTables(Ruling):
    """Can a roll also buy from the tables of the earlier rules?"""

    CHOSEN = "When the GM stacks them", "A roll starts with one table, which keeps the list of spends short."
    ALWAYS = (
        "Always",
        "The original calls the intermediate rules “additions”, and says that the encounter rules “further define” "
        "the rules. We take both to mean that the earlier tables still apply.",
        AS_WRITTEN,
    )


class DefensiveSlicingChecks(Ruling):
    """Which of an intruder's checks does Defensive Slicing hinder?"""

    EVERY_CHECK = "Every check in the system", "The base game's talent guards against any attempt to slice it."
    SECURITY = (
        "Checks against security",
        "The original lists it under System Security, which only Access System and Disable Security Program use.",
        AS_WRITTEN,
    )


class TraceGoal(Ruling):
    """When do you choose what a trace learns?"""

    BEFORE = "Before the roll", "Then it is clear whether the spends that guard a signature apply."
    AFTER = "After a pass", "The original lists what a success can learn, and asks for no choice before it.", AS_WRITTEN


class BackdoorUses(Ruling):
    """How often can you use a Permanent Backdoor?"""

    REUSABLE = "Until it is closed", "It is called permanent."
    ONCE = "Once", "The original grants “a future” Access System action.", AS_WRITTEN


class QuickAccess(Ruling):
    """Whose checks gain the Advantage from Quick Access?"""

    BUYER = "The buyer's", "Your good roll should not help your opponent."
    EVERYONE = "Everyone's", "The original says “all future checks” on the system.", AS_WRITTEN


class LostSkill(Ruling):
    """Against which droids does Lost Skill cost 2 Despairs?"""

    NAMED = "PCs and named NPCs", "Otherwise no droid would be left for its price of 3 Threat."
    EVERY_DROID = "Every droid", "The original protects “PC or NPC droids”.", AS_WRITTEN


class OwnThisSystem(Ruling):
    """Whose check does I Own This System downgrade?"""

    BUYER = "The buyer's next", "Your Triumph should not help your opponent."
    ANYONE = "The next by anyone", "The original says “the next check made with this system”.", AS_WRITTEN


class MaliciousCode(Ruling):
    """Whose devices does malicious code damage?"""

    OTHERS = "All but its writer's", "You know how to avoid your own code."
    EVERYONE = "Everyone's", "The original says “any devices” that connect.", AS_WRITTEN
