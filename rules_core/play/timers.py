"""Effects that end by themselves."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Self

from ..api.forms.fields import Field
from ..api.language import Later


@dataclass(frozen=True)
class Timer:
    """An effect on an actor. It ends after some `rounds`, at the next turn of the actor `until`, or `once` it is used.

    The round in which it starts is the first of its `rounds`. With none of the three, it lasts until it is removed.
    """

    name: str
    _: KW_ONLY
    rounds: Annotated[int | None, Field(Later("Rounds left"), min=0, max=99_999)] = None
    starts_in: Annotated[int, Field(Later("Rounds until it starts"), min=0, max=999)] = 0
    until: int | None = None
    once: bool = False

    @property
    def over(self) -> bool:
        return self.rounds == 0

    @property
    def in_force(self) -> bool:
        return not self.starts_in and not self.over

    def a_round_later(self) -> Self:
        if self.starts_in:
            return replace(self, starts_in=self.starts_in - 1)
        return replace(self, rounds=self.rounds - 1) if self.rounds else self
