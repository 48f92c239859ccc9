"""The checks that are not slicing actions: jobs, what sort of check each is, and the seven intermediate tasks."""

from enum import Enum, auto

from rules_core import Choice

from .dice import Difficulty
from .spends import Tier

TASK_DIFFICULTY = Difficulty.AVERAGE
MALICIOUS_CODE_SUCCESSES = 2


class Trait(Enum):
    """Something about a check that a lasting effect looks for."""

    COMPUTERS = auto()
    MACHINE = auto()
    INFORMATION = auto()
    DETECTS = auto()
    SEEKS = auto()
    RAIDS = auto()
    DECRYPTS = auto()
    KNOWLEDGE = auto()
    LEADERSHIP = auto()
    STEALTH = auto()
    SPOTS = auto()
    SOCIAL = auto()
    MENDS_GEAR = auto()


class Aim(Enum):
    """Whom or what a check is made on, besides the system."""

    NOBODY = auto()
    RIVAL = auto()
    DROID = auto()
    DAMAGED_GEAR = auto()
    FAULTY_MACHINE = auto()


_ON_A_MACHINE = Trait.COMPUTERS, Trait.MACHINE
_BASIC, _MORE = Tier.BASIC, Tier.INTERMEDIATE


class Job(Choice):
    """The six basic uses of Computers, and then the checks that a spend or a task can change."""

    OPERATE = "Work a door, lift or alarm", _BASIC, Aim.NOBODY, *_ON_A_MACHINE
    SEARCH = "Search files", _BASIC, Aim.NOBODY, *_ON_A_MACHINE, Trait.INFORMATION
    RECOVER = "Recover data", _BASIC, Aim.NOBODY, *_ON_A_MACHINE, Trait.INFORMATION
    DEFEND = "Defend the system", _BASIC, Aim.NOBODY, *_ON_A_MACHINE
    DETECT = "Detect tampering", _BASIC, Aim.RIVAL, *_ON_A_MACHINE, Trait.DETECTS
    REPROGRAM = "Reprogram a droid", _BASIC, Aim.DROID, *_ON_A_MACHINE
    READ_MEMORY = "Read a droid's memory", _BASIC, Aim.DROID, *_ON_A_MACHINE, Trait.INFORMATION

    SEEK = "Find or learn about a rival", _BASIC, Aim.RIVAL, Trait.COMPUTERS, Trait.SEEKS
    RAID = "Slice a rival's own system", _BASIC, Aim.RIVAL, Trait.COMPUTERS, Trait.RAIDS
    DECRYPT = "Decrypt a rival's data", _MORE, Aim.RIVAL, Trait.COMPUTERS, Trait.DECRYPTS
    READ_SPYWARE = "Read your spyware", _MORE, Aim.NOBODY, *_ON_A_MACHINE, Trait.INFORMATION

    KNOWLEDGE = "Related Knowledge", _MORE, Aim.NOBODY, Trait.KNOWLEDGE
    LEADERSHIP = "Command a droid", _MORE, Aim.DROID, Trait.LEADERSHIP
    STEALTH = "Stealth in the facility", _MORE, Aim.NOBODY, Trait.STEALTH
    SPOT = "Spot a rival", _MORE, Aim.RIVAL, Trait.SPOTS
    SOCIAL = "Talk to the programmer", _MORE, Aim.NOBODY, Trait.SOCIAL
    REPAIR_GEAR = "Repair gear", _MORE, Aim.DAMAGED_GEAR, Trait.MENDS_GEAR
    REPAIR = "Repair a computer or droid", _MORE, Aim.FAULTY_MACHINE
    OTHER = "Any other skill", _MORE, Aim.NOBODY

    def __init__(self, label: str, tier: Tier, aim: Aim, *traits: Trait) -> None:
        self.tier, self.aim, self.traits = tier, aim, traits
        self.computers = Trait.COMPUTERS in traits


class Task(Choice):
    PASSKEY = "Create passkey", "You make a key to a system that you have already bypassed. Parts cost 50 credits."
    TRAINING_GAME = (
        "Design a training game",
        "Choose a skill. Whoever plays for 1 hour or more may, once this session, "
        "spend a maneuver for 1 Boost on a check of that skill.",
    )
    ENCRYPT = "Encrypt data", "For this session, enemies take 1 Setback per Success when they try to decrypt it."
    USABILITY = (
        "Improve usability",
        "Your tutorial or overlay lets one character make one Computers check this session as though at rank 1.",
    )
    SPYWARE = (
        "Set spyware",
        "It watches one user per Success for up to 24 hours. "
        "An Average Computers check tells you which systems and files they opened.",
    )
    STUDY = (
        "Study the programmer",
        "Once you have beaten a system, take 1 Boost on your next social check with whoever wrote it.",
    )
    MALICIOUS_CODE = (
        "Implant malicious code",
        f"With 1 Triumph or {MALICIOUS_CODE_SUCCESSES} Successes, "
        "each device that links to the system or takes data from it suffers one level of damage.",
    )

    def __init__(self, label: str, on_a_pass: str) -> None:
        self.on_a_pass = on_a_pass
