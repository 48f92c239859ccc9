"""What the tracker asks the GM, where a result belongs to the story."""

from rules_core import Choice

from .encounters import Goal
from .jobs import Job
from .spends import Spend


class Question(Choice):
    COMMAND = "What does the system do?"
    SECOND_COMMAND = "What is the second command?"
    FINDINGS = "What turns up?"
    LOCATION = "Where is the opponent?"
    IDENTITY = "Who is the opponent?"
    PROGRAMMING = "How does the droid change?"
    SPYWARE = "What did the spyware record in its 24 hours?"
    CRASH = "Which connected systems fail?"
    ATTACK = "Whom does the droid attack?"


# What a passed job, a trace or a purchase leaves the GM to answer.
QUESTIONS: dict[Job | Goal | Spend, Question] = {
    **dict.fromkeys((Job.OPERATE, Job.DEFEND, Spend.KEY_VULNERABILITY), Question.COMMAND),
    **dict.fromkeys((Job.SEARCH, Job.RECOVER, Job.READ_MEMORY, Job.DECRYPT), Question.FINDINGS),
    **dict.fromkeys((Job.DETECT, Job.SEEK, Job.RAID, Spend.UNEXPECTED_FIND), Question.FINDINGS),
    Job.REPROGRAM: Question.PROGRAMMING,
    Job.READ_SPYWARE: Question.SPYWARE,
    Goal.LOCATION: Question.LOCATION,
    Goal.IDENTITY: Question.IDENTITY,
    Spend.ANGRY_DROID: Question.ATTACK,
}
