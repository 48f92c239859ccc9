"""Passages of the draft that have more than one fair reading."""

from rules_core import AS_WRITTEN, Ruling


class SkillColumns(Ruling):
    """Can a skill open a column that the attribute lacks?"""

    OPEN = (
        "Yes",
        "A blank column counts as 0. The draft gives skills four values to make up for missing columns.",
        AS_WRITTEN,
    )
    EXISTING_ONLY = "No", "A skill improves only the columns that the attribute already has."


class EqualRolls(Ruling):
    """Does a die that equals a column pass it?"""

    PASS = "Yes", "The draft leaves 3rd edition's roll alone, and it lets an attribute of 1 succeed.", AS_WRITTEN
    FAIL = "No", "The draft speaks once of rolling under a score. Read strictly, that lowers every target by 1."


class AdvantageRolls(Ruling):
    """How does a percentage Advantage or Impairment work on a d10?"""

    OWN_DIE = "Its own die", "Roll another d10 for each, to gain or lose one success, as 3rd edition Advantages do."
    SHIFT_TARGETS = "Shift the targets", "Each 10% moves all four targets by 1, as a skill would. You roll one die."


class AttackStress(Ruling):
    """How much stress do Target Hit and Wear Down cause?"""

    TEN = "10", "As printed, although rejecting a social condition costs only 1 for each success.", AS_WRITTEN
    ONE = "1", "Scaled down like the attributes. Use this if you measure stress against scores of 1 to 10."


class BurstRounding(Ruling):
    """How do you round one fifth of a burst?"""

    DOWN = "Down, each pick", "Each Target Hit lands a fifth of the rounds, rounded down, and always at least one."
    UP = "Up, each pick", "Each Target Hit lands a fifth of the rounds, rounded up."
    ONCE = (
        "Down, once",
        "One round in five hits for each success spent on hitting a target. Round down once, to at least one.",
        AS_WRITTEN,
    )


class BurstSuccesses(Ruling):
    """Which of the successes that you spend land more of a burst?"""

    TARGET_HIT = "Target Hit only", "The draft counts the successes that you spend on this condition.", AS_WRITTEN
    EVERY = "Every success", "Each success spent on a target lands a fifth of the rounds, whatever else it buys."


class LowerDamageOrder(Ruling):
    """Does Lower Damage apply before the target's defences, or after them?"""

    BEFORE = "Before defences", "It weakens the shot itself, so armor stops more of what is left."
    AFTER = "After defences", "It cuts what gets through, together with Extra Damage, and you round once."


class RelationshipGrowth(Ruling):
    """Once a relationship has formed, which exchanges make it grow?"""

    ACCEPTED = "Accepted ones", "Only a condition that is accepted counts, so a failure never deepens a bond."
    EVERY_ROLL = (
        "Every roll",
        "Every three rolls on the relationship raise it, whether or not they succeed.",
        AS_WRITTEN,
    )


class ExchangeSkills(Ruling):
    """How many skills does the initiator of an exchange add?"""

    ONE = "One", "An exchange uses one skill, like any other check."
    ALL = "All that apply", "The draft speaks of skills, so each one that fits adds its four values.", AS_WRITTEN


class DefenderSkill(Ruling):
    """Does the defender in an exchange add a skill?"""

    ADDED = "Yes", "Resisting is a check like any other, so a skill that fits adds to it."
    NONE = "No", "The draft gives skills to the initiator, and only Psy or IQ to the defender.", AS_WRITTEN


class LostActions(Ruling):
    """Can Passive and Coercion take the actions that a vehicle adds?"""

    OWN = "No", "They take only the pilot's own actions, so the generators can still raise shields."
    ANY = "Yes", "A vehicle's actions join the pilot's, and the conditions take theirs from the total.", AS_WRITTEN
