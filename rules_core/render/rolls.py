"""Dice in text, as buttons that a page can roll with no Python."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..api.language import on_change
from ..dice.names import as_read
from ..dice.plans import chart_of, compact, plan_of
from ..dice.prose.finding import find_dice
from ..dice.prose.meanings import Meanings
from ..dice.prose.tokens import SIGNS_IN_WORDS
from .html import Html, join, tag


def dice_button(
    written: str,
    notation: str,
    *,
    ways: Mapping[str, str] = {},
    with_odds: bool = True,
    kind: str = "rb-roll",
    more: Mapping[str, str | None] = {},
) -> Html:
    """Other `ways` to throw the dice go with the odds, which one button may carry for all that have its plan."""
    attributes = {
        "type": "button",
        "class": kind,
        "data-dice": written,
        "data-means": as_read(notation) if _spelling(as_read(notation)) != _spelling(written) else None,
        "data-plan": compact(plan_of(notation)),
        "data-odds": compact(_odds(notation, ways)) if with_odds else None,
        **more,
    }
    return tag("button", attributes, written)


def _spelling(text: str) -> str:
    return re.sub(r"\w+", lambda word: SIGNS_IN_WORDS.get(word[0], word[0]), text.lower()).replace("w", "d")


def _odds(notation: str, ways: Mapping[str, str]) -> dict[str, object]:
    others = [
        {"label": label, "means": as_read(way), "plan": plan_of(way), **chart_of(way)} for label, way in ways.items()
    ]
    return {**chart_of(notation), "ways": others} if others else chart_of(notation)


# A fight draws the same stat blocks after every tap.
@lru_cache(maxsize=512)
def with_dice(text: str, meanings: Meanings | None) -> Html:
    """Text in which dice can be tapped, unless there are no `meanings` because the page has opted out."""
    if meanings is None:
        return join([text])
    pieces, start = [], 0
    for found in find_dice(text, meanings):
        if not found.problem:
            button = dice_button(text[found.start : found.end], found.notation, ways=meanings.ways(found.notation))
            pieces += [text[start : found.start], button]
            start = found.end
    return join([*pieces, text[start:]])


on_change.append(with_dice.cache_clear)
