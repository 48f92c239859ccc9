"""The seven tasks of the intermediate rules."""

from rules_core import Choice

from .dice import Difficulty

TASK_DIFFICULTY = Difficulty.AVERAGE
MALICIOUS_CODE_SUCCESSES = 2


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
