"""Passages of the draft that have more than one fair reading."""

from rules_core import Ruling


class SkillColumns(Ruling):
    """Can a skill open a column that the attribute lacks?"""

    OPEN = "Yes", "A blank column counts as 0. The draft gives skills four values to make up for missing columns."
    EXISTING_ONLY = "No", "A skill improves only the columns that the attribute already has."


class AdvantageRolls(Ruling):
    """How does a percentage Advantage or Impairment work on a d10?"""

    OWN_DIE = "Its own die", "Roll another d10 for each, to gain or lose one success, as 3rd edition Advantages do."
    SHIFT_TARGETS = "Shift the targets", "Each 10% moves all four targets by 1, as a skill would. You roll one die."


class AttackStress(Ruling):
    """How much stress do Target Hit and Wear Down cause?"""

    TEN = "10", "As printed, although rejecting a social condition costs only 1 for each success."
    ONE = "1", "Scaled down like the attributes. Use this if you measure stress against scores of 1 to 10."


class BurstRounding(Ruling):
    """How do you round one fifth of a burst?"""

    DOWN = "Down, each pick", "Each Target Hit lands a fifth of the rounds, rounded down, and always at least one."
    UP = "Up, each pick", "Each Target Hit lands a fifth of the rounds, rounded up."
    ONCE = "Down, once", "Add up a target's fifths and then round down. At least one round lands."


class LowerDamageOrder(Ruling):
    """Does Lower Damage apply before the target's defences, or after them?"""

    BEFORE = "Before defences", "It weakens the shot itself, so armor stops more of what is left."
    AFTER = "After defences", "It cuts what gets through, together with Extra Damage, and you round once."
