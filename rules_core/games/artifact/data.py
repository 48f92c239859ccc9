"""The draft's names and numbers."""

from fractions import Fraction

from rules_core import Bands, Choice


class Attribute(Choice):
    CONSTITUTION = "Con"
    STRENGTH = "Str"
    REFLEX = "Ref"
    AGILITY = "Agi"
    DEXTERITY = "Dex"
    CHARISMA = "Cha"
    INTUITION = "Int"
    IQ = "IQ"
    PSYCHE = "Psy"


class Stress(Choice):
    PHYSICAL = "Physical"
    MENTAL = "Mental"


class Condition(Choice):
    """What a social exchange can leave on a character. An attack's conditions are `Pick`s."""

    ATTACHMENT = "Attachment"
    AGGRESSION = "Aggression"
    PASSIVE = "Passive"
    COERCION = "Coercion"
    CONFORMITY = "Conformity"


class Pick(Choice):
    """An attack condition, bought with a success."""

    TARGET_HIT = "Target Hit"
    AVOID_ARMOR = "Avoid Armor"
    AVOID_SHIELDS = "Avoid Shields"
    DAMAGE_GEAR = "Damage Gear"
    WEAR_DOWN = "Wear Down"
    EXTRA_DAMAGE = "Extra Damage"
    LOWER_DAMAGE = "Lower Damage"


# Ours: the draft speaks only of a d10 range.
HIGHEST_ATTRIBUTE = 10
PERCENT_PER_POINT = 10
COLUMN_SHARES = (Fraction(1), Fraction(1, 2), Fraction(1, 4), Fraction(1, 8))

SAMPLE_ATTRIBUTES = dict(zip(Attribute, (3, 2, 5, 6, 4, 8, 1, 3, 4), strict=True))
SAMPLE_SKILL_NAME = "Pilot Automobile"
SAMPLE_SKILL = (3, 2, 1, 1)

INITIATING_ATTRIBUTES = (Attribute.CHARISMA, Attribute.IQ)
RESISTING_ATTRIBUTES = (Attribute.PSYCHE, Attribute.IQ)
# Ours: the draft describes no defence roll.
DODGING_ATTRIBUTES = (Attribute.REFLEX, Attribute.AGILITY)
PRESENTED_WITH = {
    Condition.ATTACHMENT: (Attribute.CHARISMA,),
    Condition.AGGRESSION: INITIATING_ATTRIBUTES,
    Condition.PASSIVE: INITIATING_ATTRIBUTES,
    Condition.COERCION: INITIATING_ATTRIBUTES,
    Condition.CONFORMITY: (Attribute.CHARISMA,),
}
# Ours: the draft does not say which actions are hostile. These two goad and threaten.
HOSTILE_CONDITIONS = (Condition.AGGRESSION, Condition.COERCION)
IMPAIRMENTS = {Condition.ATTACHMENT: 40, Condition.AGGRESSION: 20}
AGGRESSION_IMPAIRS = (Attribute.IQ, Attribute.INTUITION)
PASSIVE_ACTIONS = 2
COERCED_ACTIONS = 1
# The draft gives a bribe no size. This is ours: the smallest Advantage that it prints.
USUAL_BRIBE = 20

TIMES_TO_FORM = 3
RELATIONSHIP_ADVANTAGE = Bands([(0, 2, 0), (3, 5, 20), (6, 8, 30), (9, 11, 40), (12, 14, 50), (15, None, 60)])
MOST_RELATIONSHIPS = 5

BURST_SHARE = Fraction(1, 5)
# Each of these is indexed by how many times its condition is picked.
ARMOR_RATING_LEFT = (Fraction(1), Fraction(1, 2), Fraction(1, 4))
SHIELD_LEFT = (Fraction(1), Fraction(1, 2), Fraction(0))
GEAR_SHARE = (Fraction(0), Fraction(1, 2), Fraction(1))
EXTRA_DAMAGE = (Fraction(1), Fraction(3, 2), Fraction(2))
LOWER_DAMAGE = (Fraction(1), Fraction(1, 2), Fraction(1, 4))
MOST_PICKS = 2
MOST_BEAM_TARGETS = MOST_PICKS + 1

MOST_LAYERS = 2

# The draft sets none of these limits. They bound the forms, well above real play.
MOST_POINTS = 100_000
MOST_TALLIED = 1_000_000_000
MOST_ROUNDS = 1_000
MOST_SUCCESSES = 20
MOST_MODIFIERS = 5
MOST_ACTIONS = 20
MOST_ARCS = 8
MOST_TIMES = 999
MOST_IN_SCENE = 12
MOST_GEAR = 30
LONGEST_NAME = 40
LONGEST_TASK = 80
