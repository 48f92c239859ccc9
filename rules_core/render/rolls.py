"""Dice in text, as buttons that a page can roll with no Python."""

from ..dice.plans import chart_of, compact, plan_of
from ..dice.prose.finding import find_dice
from ..dice.prose.meanings import Meanings
from .html import Html, join, tag


def dice_button(written: str, notation: str, *, with_odds: bool = True, kind: str = "rb-roll") -> Html:
    attributes = {
        "type": "button",
        "class": kind,
        "data-dice": written,
        "data-means": notation
        if notation.lower() != written.lower().replace("w", "d") and notation != written
        else None,
        "data-plan": compact(plan_of(notation)),
        "data-odds": compact(chart_of(notation)) if with_odds else None,
    }
    return tag("button", attributes, written)


def with_dice(text: str, meanings: Meanings | None) -> Html:
    """Text in which dice can be tapped, unless there are no `meanings` because the page has opted out."""
    pieces, start = [], 0
    for found in find_dice(text, meanings) if meanings else ():
        if not found.problem:
            pieces += [text[start : found.start], dice_button(text[found.start : found.end], found.notation)]
            start = found.end
    return join([*pieces, text[start:]])
