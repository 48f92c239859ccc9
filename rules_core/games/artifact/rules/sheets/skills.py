"""Skills, and the attributes that they are rolled with."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_core import Field

from ...data import HIGHEST_ATTRIBUTE, Attribute
from ..checks import Attempt, Modifier, legal_skill
from .names import Listed


@dataclass(frozen=True)
class Skill(Listed):
    values: Annotated[tuple[int, ...], Field("Four values", min=0, max=HIGHEST_ATTRIBUTE, count=4)] = (1, 0, 0, 0)
    attributes: Annotated[tuple[Attribute, ...], Field("Rolled with")] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        legal_skill(self.values, field="values")


class Approach(NamedTuple):
    """An attribute to roll, alone or with a skill. `more` are any further skills that add to it."""

    attribute: Attribute
    score: int
    skill: Skill | None = None
    more: tuple[Skill, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.attribute.id}+{self.skill.name}" if self.skill else self.attribute.id

    @property
    def name(self) -> str:
        return f"{self.attribute} + {self.skill.name}" if self.skill else self.attribute.label

    def check(self, modifiers: tuple[Modifier, ...] = ()) -> Attempt:
        skills = [each.values for each in (self.skill, *self.more) if each]
        return Attempt(self.score, tuple(map(sum, zip(*skills, strict=True))), modifiers)
