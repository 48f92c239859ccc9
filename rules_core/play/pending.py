"""A roll that waits for someone to spend or answer it."""

from dataclasses import dataclass
from typing import Any

from ..api.language import tr


@dataclass(frozen=True)
class Pending:
    """`who` is the id of the actor whose turn it belongs to. It lapses with that turn, and the log says so."""

    who: int

    @property
    def people(self) -> tuple[int, ...]:
        """The ids of everyone whom it concerns. It lapses too if one of them leaves."""
        return (self.who,)

    def loss(self, scene: Any) -> str:
        """What the log says if it lapses."""
        return tr("{name}'s roll goes unanswered.", name=scene.who(self.who).name)
