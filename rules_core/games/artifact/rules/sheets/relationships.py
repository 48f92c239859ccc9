"""A relationship, as it is written on the initiator's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Self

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

    @classmethod
    def tallied(cls, name: str, times: int = 0) -> Self | None:
        """The relationship that has this `name`, if the tally is one of a relationship."""
        person, _, label = name.removesuffix(")").rpartition(" (")
        return next((cls(person, each, min(times, MOST_TIMES)) for each in Condition if each.label == label), None)

    def plus(self, times: int) -> Self:
        return replace(self, times=min(self.times + times, MOST_TIMES))

    @property
    def formed(self) -> bool:
        return self.times >= TIMES_TO_FORM

    @property
    def grows_by_rolling(self) -> bool:
        return self.formed and every_roll_counts()

    @property
    def advantage(self) -> int:
        return RELATIONSHIP_ADVANTAGE[self.times]


Bonds = tuple[Relationship, ...]


def merged(relationships: Iterable[Relationship]) -> Bonds:
    """Two counts for the same person and condition are added together."""
    by_name: dict[str, Relationship] = {}
    for each in relationships:
        key = each.name.casefold()
        by_name[key] = each.plus(by_name[key].times) if key in by_name else each
    return tuple(by_name.values())


def _successors(before: Bonds, after: Bonds) -> list[tuple[Relationship, Relationship]]:
    """Pairs each relationship that has gone with a new one of the same condition, which may be it under a new name."""
    kept = {each.name for each in before} & {each.name for each in after}
    gone, new = ([each for each in some if each.name not in kept] for some in (before, after))
    return [(old, now) for old, now in zip(gone, new, strict=False) if old.condition is now.condition]


def in_order_of(before: Bonds, after: Bonds) -> Bonds:
    """A renamed relationship keeps its place in the list."""
    places = {each.name: place for place, each in enumerate(before)}
    places |= {now.name: places[old.name] for old, now in _successors(before, after)}
    return tuple(sorted(after, key=lambda each: places.get(each.name, len(before))))


def people_renamed(before: Bonds, after: Bonds) -> dict[str, str]:
    """Those whose count is the same under the new name. One that was added lower in the list is someone else."""
    return {
        old.person: now.person
        for old, now in _successors(before, after)
        if old.times == now.times and after.index(now) <= before.index(old)
    }
