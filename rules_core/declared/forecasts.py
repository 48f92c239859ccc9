"""What a reader is shown of a roll before it is made: a headline, and a chart of its odds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..api.blocks.kinds import Bars, Headline
from ..api.language import tr
from ..api.results import Block
from ..api.words import percent, shown
from ..dice.odds import Odds
from ..formulas.values import as_text

MOST_BARS = 21
_SLIVER = Fraction(1, 200)


def forecast_outcomes(odds: Odds[int], labels: Sequence[str], hoped_for: Sequence[int], aim: str) -> list[Block | None]:
    """Outcomes go by their places among the labels. Those with the same words share a bar."""
    chart = _bars(odds.map(labels.__getitem__), labels)
    chart.mark = tuple(labels[place] for place in hoped_for)
    if len(set(chart.mark)) == 1:
        return [Headline(f"{chart.percents[chart.mark[0]]}: {chart.mark[0]}"), chart]
    return [Headline(f"{percent(odds.chance(hoped_for.__contains__))} {aim}"), chart]


def forecast_answer(odds: Odds[Any], label: str) -> list[Block | None]:
    if all(isinstance(each, bool) for each in odds):
        return [Headline(f"{percent(odds[True])}: {label}")]
    if all(isinstance(each, int | Fraction) for each in odds):
        mean = shown(Fraction(round(odds.mean() * 100), 100))
        return [Headline(tr("{mean} on average", mean=mean), label), _spread(odds)]
    headline, texts = Headline(tr("Ready to roll"), label), odds.map(as_text)
    return [headline, _bars(texts, texts)] if len([*texts]) <= MOST_BARS else [headline]


def _bars(odds: Odds[str], labels: Iterable[str]) -> Bars:
    return Bars({label: odds[label] for label in labels})


def _spread(odds: Odds[Any]) -> Bars:
    """A long run of totals is charted in bands, with its rare ends gathered up."""
    totals = sorted(odds)
    likely, passed = [], Fraction(0)
    for total in totals:
        passed += odds[total]
        likely += [total] * (len(totals) <= MOST_BARS or (passed - odds[total] < 1 - _SLIVER and passed > _SLIVER))
    size = -(-len(likely) // MOST_BARS)
    bands = [likely[start : start + size] for start in range(0, len(likely), size)]
    chances = {}
    for band in bands:
        low, high = totals[0] if band is bands[0] else band[0], totals[-1] if band is bands[-1] else band[-1]
        label = shown(low) if low == high else tr("{low} to {high}", low=shown(low), high=shown(high))
        label = tr("{total} or more", total=shown(band[0])) if high > band[-1] and len(bands) > 1 else label
        chances[label] = odds.chance(lambda total: low <= total <= high)  # noqa: B023
    return Bars(chances)
