"""A relationship, as it is written on the initiator's sheet."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field

from ...data import LONGEST_NAME, MOST_TIMES, RELATIONSHIP_ADVANTAGE, TIMES_TO_FORM, Condition
from ..social import every_roll_counts


@dataclass(frozen=True)
class Relationship:
    """A count of exchanges. It takes one of the five places once it has `formed`."""

    person: Annotated[str, Field("With", min=1, max=LONGEST_NAME)] = ""
    condition: Annotated[Condition, Field("Condition")] = Condition.ATTACHMENT
    times: Annotated[int, Field("Times counted", min=0, max=MOST_TIMES)] = TIMES_TO_FORM

    @property
    def name(self) -> str:
        return f"{self.person} ({self.condition})"

    @property
    def formed(self) -> bool:
        return self.times >= TIMES_TO_FORM

    @property
    def grows_by_rolling(self) -> bool:
        return self.formed and every_roll_counts()

    @property
    def advantage(self) -> int:
        return RELATIONSHIP_ADVANTAGE[self.times]
