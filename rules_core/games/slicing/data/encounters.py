"""Systems, signatures and the slicing actions."""

from rules_core import Choice

from .dice import Difficulty

FULL_SIGNATURE = 4
EXPELLED_DIFFICULTY = 2

TYPICAL_SYSTEMS = {
    Difficulty.SIMPLE: "No protection, or you know the passcode",
    Difficulty.EASY: "A datapad; a cantina terminal",
    Difficulty.AVERAGE: "A civilian ship's computer",
    Difficulty.HARD: "A local HoloNet hub; a military base or starship; most government and underworld networks",
    Difficulty.DAUNTING: "A regional HoloNet hub; an Imperial datavault; a crime lord's own network",
    Difficulty.FORMIDABLE: "An ancient archive; a military flagship or headquarters",
}


class Role(Choice):
    INTRUDER = "Intruder"
    DEFENDER = "Defender"


class Against(Choice):
    """Where a difficulty that is not fixed comes from."""

    SECURITY = "System security"
    COMMAND = "Set by the GM"
    OPPONENT = "Opposed Computers"


class Action(Choice):
    ACCESS = "Access System", Against.SECURITY, "You are in. The check is Simple if you are authorised."
    DISABLE = "Disable Security Program", Against.SECURITY, "One security program stops."
    ACTIVATE = "Activate Security Program", Difficulty.AVERAGE, "One security program starts."
    ENACT = "Enact Command", Against.COMMAND, "The system does one thing that it is able to do."
    EXPEL = (
        "Expel User",
        Against.OPPONENT,
        "Your opponent loses access. If you know their signature (all of it, we rule), "
        f"re-entry adds {EXPELLED_DIFFICULTY} purple.",
    )
    LOCKDOWN = "Lockdown", Difficulty.HARD, "Everyone is shut out until the system is restarted."
    TRACE = "Trace User", Against.OPPONENT, "Learn their location, identity or activity, or one signature fragment."
    RESTART = "Restart", Difficulty.AVERAGE, "A lockdown ends. You need physical access and 1 hour."

    def __init__(self, label: str, against: Against | Difficulty, on_a_pass: str) -> None:
        self.against, self.on_a_pass = against, on_a_pass
        self.opposed = against is Against.OPPONENT


# A restart is done at the machine, not in the system.
SLICING_ACTIONS = tuple(action for action in Action if action is not Action.RESTART)


class Goal(Choice):
    """What a trace sets out to learn."""

    SIGNATURE = "Signature"
    LOCATION = "Location"
    IDENTITY = "Identity"
    ACTIVITY = "Activity"


class SignatureEvent(Choice):
    """Something that changes how many fragments of one signature you hold."""

    TRACED = "Trace User", +1
    SPOTTED = "Signature Spotted", +1
    FULL_FIRST_NAME = "Got the Full First Name", +2
    ENCRYPTION = "Encryption", -FULL_SIGNATURE
    SOME_GEAR = "They replace some gear", -2
    ALL_GEAR = "They replace all their gear", -FULL_SIGNATURE

    def __init__(self, label: str, change: int) -> None:
        self.change = change
