"""The three tables of things to buy with symbols."""

from typing import NamedTuple

from rules_core import Choice

from .dice import Symbol
from .encounters import Role


class Tier(Choice):
    BASIC = "Basic"
    INTERMEDIATE = "Intermediate"
    ENCOUNTER = "Encounter"

    @property
    def heading(self) -> str:
        return f"{self.id}-spends"


class Subject(Choice):
    """What the slicer is working on, which some intermediate spends depend on."""

    ANYTHING = "Anything"
    COMPUTER = "A computer"
    NAMED_DROID = "A PC or named droid"


class Price(NamedTuple):
    amount: int
    symbol: Symbol

    def __str__(self) -> str:
        return self.symbol.times(self.amount)


class Terms(NamedTuple):
    """Where a spend is listed, what it costs and who may buy it. None means either."""

    tier: Tier
    amount: int
    symbol: Symbol
    role: Role | None = None
    passed: bool | None = None
    droid: bool = False
    repeats: bool = False


NAMED_DROID_LOST_SKILL = Price(2, Symbol.DESPAIR)


class Spend(Choice):
    """Every row, in the order printed."""

    # The original gives the basic uses no names. These are ours.
    WORK_FASTER = (
        "Work Faster",
        Terms(Tier.BASIC, 1, Symbol.SUCCESS, repeats=True),
        "The job takes less time; the GM says how much.",
    )
    LEARN_MORE = ("Learn More", Terms(Tier.BASIC, 1, Symbol.ADVANTAGE, repeats=True), "You turn up extra information.")
    FIND_TARGETS = (
        "Find Targets",
        Terms(Tier.BASIC, 1, Symbol.ADVANTAGE, repeats=True),
        "You discover another system to attack.",
    )
    NOTICE_DEFENCES = (
        "Notice Defences",
        Terms(Tier.BASIC, 1, Symbol.ADVANTAGE, repeats=True),
        "You detect the system's defences.",
    )
    LEAVE_NO_TRACE = (
        "Leave No Trace",
        Terms(Tier.BASIC, 1, Symbol.TRIUMPH, repeats=True),
        "Nothing in the system shows what you did.",
    )
    MUDDY_THE_TRAIL = (
        "Muddy the Trail",
        Terms(Tier.BASIC, 1, Symbol.TRIUMPH, repeats=True),
        "Attempts to uncover what you did take 1 Challenge die.",
    )
    LEAVE_CLUES = (
        "Leave Clues",
        Terms(Tier.BASIC, 1, Symbol.THREAT, repeats=True),
        "A rival slicer gains Boost to find you or learn about you. We give 1 for each Threat.",
    )
    EXPOSE_YOUR_SYSTEM = (
        "Expose Your System",
        Terms(Tier.BASIC, 1, Symbol.DESPAIR, repeats=True),
        "A rival slicer gains 1 Boost on every later slice of your system.",
    )

    ELEGANT_CODING = (
        "Elegant Coding",
        Terms(Tier.INTERMEDIATE, 1, Symbol.ADVANTAGE),
        "1 Boost on your next Computers or fitting Knowledge check this encounter.",
    )
    LUCKY_FIND = (
        "Lucky Find",
        Terms(Tier.INTERMEDIATE, 1, Symbol.ADVANTAGE, repeats=True),
        "You find data of the GM's choice. Each further Advantage or Triumph makes it matter more.",
    )
    EXCEPTIONAL_PERFORMANCE = (
        "Exceptional Performance",
        Terms(Tier.INTERMEDIATE, 2, Symbol.ADVANTAGE),
        "Add 1 Boost to one fitting check this session, or remove 1 Setback from it.",
    )
    QUICK_ACCESS = (
        "Quick Access",
        Terms(Tier.INTERMEDIATE, 2, Symbol.ADVANTAGE),
        "For the session, later checks on this system gain 1 Advantage.",
    )
    COVERING_MY_TRACKS = (
        "Covering My Tracks",
        Terms(Tier.INTERMEDIATE, 3, Symbol.ADVANTAGE),
        "Checks to detect what you did take 2 Setback.",
    )
    FAMILIAR_CODE = (
        "Familiar Code",
        Terms(Tier.INTERMEDIATE, 3, Symbol.ADVANTAGE),
        "Move any of this roll's Successes to one later Computers or fitting Knowledge check this encounter.",
    )
    I_DONT_RECALL_EVER_OWNING_A_DROID = (
        "I Don't Recall Ever Owning a Droid",
        Terms(Tier.INTERMEDIATE, 3, Symbol.ADVANTAGE, droid=True),
        "The droid you are reprogramming restarts with no memories and takes you for its master. Your Leadership "
        "checks to command it gain 1 Success.",
    )
    I_OWN_THIS_SYSTEM = (
        "I Own This System",
        Terms(Tier.INTERMEDIATE, 1, Symbol.TRIUMPH),
        "Downgrade the next check with this system, this session. We take that to mean its difficulty.",
    )
    PRE_WIPE_MEMORIES = (
        "Pre-Wipe Memories",
        Terms(Tier.INTERMEDIATE, 1, Symbol.TRIUMPH, droid=True),
        "You recover a scrap of the droid's wiped memory that bears on the mission.",
    )
    HIGH_SPEED_CONNECTION = (
        "High-Speed Connection",
        Terms(Tier.INTERMEDIATE, 1, Symbol.TRIUMPH),
        "Retrieving and downloading data takes half as long.",
    )
    INCOMPLETE_DATA = (
        "Incomplete Data",
        Terms(Tier.INTERMEDIATE, 1, Symbol.THREAT),
        "1 Setback on one later check this session that relies on this information. The GM picks it.",
    )
    THATS_NOT_RIGHT = (
        "That's Not Right",
        Terms(Tier.INTERMEDIATE, 1, Symbol.THREAT, droid=True),
        "Until the encounter ends, the droid you are reprogramming can only circle or spin.",
    )
    CRITICAL_ERROR = (
        "Critical Error",
        Terms(Tier.INTERMEDIATE, 2, Symbol.THREAT),
        "Every check to use this computer or direct this droid gains 1 Threat.",
    )
    OVERLOAD = (
        "Overload",
        Terms(Tier.INTERMEDIATE, 2, Symbol.THREAT, droid=True),
        "Feedback deals the droid 1 strain. If you are a droid yourself, you take 2 strain too.",
    )
    CASCADE_FAILURE = (
        "Cascade Failure",
        Terms(Tier.INTERMEDIATE, 3, Symbol.THREAT, repeats=True),
        "The computer is down until the encounter or scene ends. Each further Threat or Despair makes it worse and "
        "spreads it to connected systems.",
    )
    LOST_SKILL = (
        "Lost Skill",
        Terms(Tier.INTERMEDIATE, 3, Symbol.THREAT, droid=True),
        "The droid drops one rank in a skill. Against a PC or NPC droid this costs 2 Despairs.",
    )
    TOTAL_WIPE = (
        "Total Wipe",
        Terms(Tier.INTERMEDIATE, 3, Symbol.THREAT),
        "The computer has Moderate damage. Until it is repaired, checks to get information from it gain 1 Threat.",
    )
    GOT_IT_I_THINK = (
        "Got It! (I Think...)",
        Terms(Tier.INTERMEDIATE, 1, Symbol.DESPAIR, passed=True),
        "For this encounter, each check you fail with this computer costs you 1 strain, and strain that the GM "
        "buys with Threat is doubled.",
    )
    TRIPPED_SECURITY = (
        "Tripped Security",
        Terms(Tier.INTERMEDIATE, 1, Symbol.DESPAIR, passed=True),
        "Checks to detect the PCs gain 2 Boost, and their Stealth in the facility takes 2 Setback.",
    )
    ANGRY_DROID = (
        "Angry Droid",
        Terms(Tier.INTERMEDIATE, 1, Symbol.DESPAIR, passed=False, droid=True),
        "The droid wakes and attacks savagely.",
    )
    HARD_CRASH = (
        "Hard Crash",
        Terms(Tier.INTERMEDIATE, 1, Symbol.DESPAIR, passed=False, repeats=True),
        "Your computer or an ally's takes Major damage. Each Despair spent adds a purple die to the repair.",
    )

    OPPORTUNITY_IDENTIFIED = (
        "Opportunity Identified",
        Terms(Tier.ENCOUNTER, 1, Symbol.ADVANTAGE),
        "1 Boost on your next Computers check in this system.",
    )
    UNEXPECTED_FIND = (
        "Unexpected Find",
        Terms(Tier.ENCOUNTER, 1, Symbol.ADVANTAGE, Role.INTRUDER, repeats=True),
        "You come across unrelated data. Each further Advantage makes it more useful.",
    )
    TEMPORARY_BYPASS = (
        "Temporary Bypass",
        Terms(Tier.ENCOUNTER, 2, Symbol.ADVANTAGE, Role.INTRUDER),
        "2 Boost on one later check in this system, of your choice.",
    )
    COVER_THE_TRACKS = (
        "Cover the Tracks",
        Terms(Tier.ENCOUNTER, 2, Symbol.ADVANTAGE, Role.INTRUDER),
        "Checks to identify your signature take 1 Setback.",
    )
    SIGNATURE_SPOTTED = (
        "Signature Spotted",
        Terms(Tier.ENCOUNTER, 2, Symbol.ADVANTAGE, Role.DEFENDER),
        "Gain one fragment of an intruder's signature.",
    )
    SPREAD_DECOYS = (
        "Spread Decoys",
        Terms(Tier.ENCOUNTER, 3, Symbol.ADVANTAGE),
        "Checks to expel or trace you take 2 Setback, and their Threat or Despair can plant false information.",
    )
    PERMANENT_BACKDOOR = (
        "Permanent Backdoor",
        Terms(Tier.ENCOUNTER, 3, Symbol.ADVANTAGE, Role.INTRUDER),
        "While you have a connection, you can later Access System as a maneuver, with no check.",
    )
    TELLTALE_SIGN = (
        "Telltale Sign",
        Terms(Tier.ENCOUNTER, 3, Symbol.ADVANTAGE, Role.DEFENDER),
        "On your next Expel User or Trace User, downgrade the difficulty once per fragment you hold.",
    )
    SCRIPTED_COMMAND = (
        "Scripted Command",
        Terms(Tier.ENCOUNTER, 2, Symbol.TRIUMPH, Role.INTRUDER),
        "Your next Enact Command this encounter carries out two commands.",
    )
    CUSTOM_ENCRYPTION = (
        "Custom Encryption",
        Terms(Tier.ENCOUNTER, 2, Symbol.TRIUMPH, Role.DEFENDER),
        "Add 2 purple dice to one action that an intruder has already tried.",
    )
    EVIDENCE_OF_PRESENCE = (
        "Evidence of Presence",
        Terms(Tier.ENCOUNTER, 1, Symbol.THREAT),
        "Checks to identify your signature gain 1 Boost.",
    )
    AUTHORIZED_ACCESS_ONLY = (
        "Authorized Access Only",
        Terms(Tier.ENCOUNTER, 1, Symbol.THREAT, Role.INTRUDER),
        "1 Setback on your next Computers check in this system.",
    )
    DUMMY_SIGNATURE = (
        "Dummy Signature",
        Terms(Tier.ENCOUNTER, 1, Symbol.THREAT, Role.DEFENDER),
        "1 Setback when you next roll Computers against an intruder.",
    )
    LIMITED_ACCESS = (
        "Limited Access",
        Terms(Tier.ENCOUNTER, 2, Symbol.THREAT, Role.INTRUDER),
        "Next round you are barred from one slicing action, which the defender picks.",
    )
    ACCIDENTAL_BACKDOOR = (
        "Accidental Backdoor",
        Terms(Tier.ENCOUNTER, 2, Symbol.THREAT, Role.DEFENDER),
        "The intruder gains 2 Boost on one later check in this system, of their choice.",
    )
    MAJOR_ALERT = (
        "Major Alert",
        Terms(Tier.ENCOUNTER, 3, Symbol.THREAT, Role.INTRUDER),
        "Everyone who has full access learns of your intrusion.",
    )
    ENCRYPTION = (
        "Encryption",
        Terms(Tier.ENCOUNTER, 3, Symbol.THREAT, Role.DEFENDER),
        "Every fragment you hold of the intruder's signature is lost.",
    )
    LITERAL_FOOTPRINTS = (
        "Literal Footprints",
        Terms(Tier.ENCOUNTER, 1, Symbol.DESPAIR, Role.INTRUDER, passed=True),
        "Your checks to hide where you are take 1 Setback.",
    )
    FRIED_GEAR = (
        "Fried Gear",
        Terms(Tier.ENCOUNTER, 1, Symbol.DESPAIR, passed=True),
        "One item in use takes a level of damage.",
    )
    CLOSING_THE_DOOR = (
        "Closing the Door",
        Terms(Tier.ENCOUNTER, 1, Symbol.DESPAIR, Role.INTRUDER, passed=False),
        "If you are in by a backdoor, it shuts and you lose that access.",
    )
    GOT_THE_FULL_FIRST_NAME = (
        "Got the Full First Name",
        Terms(Tier.ENCOUNTER, 1, Symbol.DESPAIR, passed=False),
        "Your opponent gains 2 fragments of your signature.",
    )
    AUTOMATIC_LOCKDOWN = (
        "Automatic Lockdown",
        Terms(Tier.ENCOUNTER, 2, Symbol.DESPAIR, Role.INTRUDER),
        "The system goes into lockdown.",
    )
    KEY_VULNERABILITY = (
        "Key Vulnerability",
        Terms(Tier.ENCOUNTER, 2, Symbol.DESPAIR, Role.DEFENDER),
        "The intruder carries out one command at once, with no check.",
    )

    def __init__(self, label: str, terms: Terms, effect: str) -> None:
        self.terms, self.effect = terms, effect
        self.price = Price(terms.amount, terms.symbol)
