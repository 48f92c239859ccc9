"""Cards that are drawn and not put back."""

from __future__ import annotations

from dataclasses import dataclass

from ..api.errors import RuleError
from ..api.language import tr
from .rolling import Roller


@dataclass(frozen=True)
class Deck:
    """The cards that are left, and those drawn so far. A tracker's state can hold one.

    Each draw picks at random from what is left, so a save or a link never gives the next card away.
    """

    cards: tuple[str, ...]
    drawn: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(self.cards))
        if not all(isinstance(card, str) for card in self.cards):
            raise TypeError("A deck's cards are text, so that a tracker can save them.")

    def draw(self, roller: Roller, count: int = 1) -> tuple[tuple[str, ...], Deck]:
        """The cards drawn, and the deck without them."""
        if not 0 <= count <= len(self.cards):
            raise RuleError(
                tr("You cannot draw {count}: the deck has {other} left.", count=count, other=len(self.cards))
            )
        left = list(self.cards)
        hand = roller.shuffle(left)[:count]
        for card in hand:
            left.remove(card)
        return hand, Deck(tuple(left), (*self.drawn, *hand))

    def reshuffle(self) -> Deck:
        """The deck with every drawn card back in it."""
        return Deck((*self.cards, *self.drawn))
