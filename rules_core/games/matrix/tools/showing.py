"""Blocks for tests, dice and condition monitors, shared by the calculators and the tracker."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from rules_core import Bars, Block, Dice, Face, Headline, Note, Panel, Step, Steps, Track, percent, signed

from ..data import TRACK_BOXES, Damage
from ..rules.dice import D6, Roll, SuccessTest, Term

_SLIVER = Fraction(1, 200)


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def successes_of(count: int) -> str:
    return plural(count, "success", "successes")


def boxes_of(count: int) -> str:
    return plural(count, "box", "boxes")


def dice_of(count: int) -> str:
    return plural(count, "die", "dice")


def summary(test: SuccessTest) -> str:
    return f"{dice_of(test.dice)}, target {test.target}"


def _sum(terms: tuple[Term, ...], label: str, total: int, note: str = "") -> list[Step]:
    first, *others = terms
    if not others and not note:
        return [Step(label, total, "" if first.label == label else first.label, rule=first.rule, total=True)]
    return [
        Step(first.label, first.value, rule=first.rule),
        *(Step(term.label, signed(term.value), rule=term.rule) for term in others),
        Step(label, total, note, rule="success-tests", total=True),
    ]


def working(test: SuccessTest, title: str) -> Steps:
    floor = "Never below 2" if test.target != test.modified_target else ""
    return Steps(
        *_sum(test.dice_terms, "Dice", test.dice),
        *_sum(test.target_terms, "Target number", test.target, floor),
        title=title,
    )


def dice_shown(roll: Roll | None, title: str) -> list[Block]:
    if not (roll and roll.faces):
        return []
    # A six is only worth rolling again when the target is above it.
    shown = roll.faces if roll.target > D6.sides else [min(face, D6.sides) for face in roll.faces]
    faces = [Face(D6.sides, face, tone="good" if face >= roll.target else "muted") for face in shown]
    mishap = [Note("All ones: the game master adds a mishap.", tone="bad")] if roll.all_ones else []
    return [Dice(faces, title=f"{title}, target {roll.target}"), *mishap]


def folded(blocks: Iterable[Block]) -> list[Block]:
    """The same blocks with their working tucked away, so that a roll does not push the map off a phone."""
    every = list(blocks)
    steps = [block for block in every if isinstance(block, Steps)]
    return [*(block for block in every if block not in steps), Panel("Working", *steps, folded=True)]


def monitor(title: str, boxes: int) -> Track:
    letters = {level.boxes: level.label[0] for level in Damage}
    return Track([letters.get(box, "") for box in range(1, TRACK_BOXES + 1)], title=title, filled=boxes)


class Reading(NamedTuple):
    """What one number of successes comes to."""

    text: str
    good: bool
    steps: tuple[Step, ...] = ()


class _Bar(NamedTuple):
    text: str
    good: bool
    chance: Fraction


class Stakes(NamedTuple):
    """A test, what it aims at ("to run"), and how to read its successes."""

    title: str
    test: SuccessTest
    aim: str
    read: Callable[[int], Reading]

    @property
    def chance(self) -> Fraction:
        return self.test.odds().chance(lambda successes: self.read(successes).good)

    def forecast(self) -> list[Block]:
        """The odds in one line, their chart, and the working."""
        headline = Headline(percent(self.chance), f"{self.aim}: {summary(self.test)}")
        return [headline, self._chart(), working(self.test, self.title)]

    def blocks(self, roll: Roll | None, picture: Block | None = None) -> list[Block]:
        """The forecast until there is a roll. Then its result, with any `picture` of it above the working."""
        if not roll:
            return self.forecast()
        reading, scored = self.read(roll.successes), successes_of(roll.successes)
        detail = summary(self.test) if reading.text == scored else f"{scored} on {summary(self.test)}"
        return [
            Headline(reading.text, detail, tone="good" if reading.good else "bad"),
            *dice_shown(roll, self.title),
            *([picture] if picture else []),
            *([Steps(*reading.steps, title="Result")] if reading.steps else []),
            working(self.test, self.title),
        ]

    def _chart(self) -> Bars:
        odds = self.test.odds()
        bars = [
            _Bar(text, good, sum((odds[successes] for successes in run), Fraction(0)))
            for (text, good), run in groupby(sorted(odds), key=lambda successes: self.read(successes)[:2])
        ]
        bars = _tail_joined(_tail_joined(bars, "or less")[::-1], "or more")[::-1]
        return Bars({bar.text: bar.chance for bar in bars}, mark=[bar.text for bar in bars if bar.good])


def _tail_joined(bars: list[_Bar], words: str) -> list[_Bar]:
    """Gather the slivers at the start of a chart into one bar."""
    totals = [total for total in accumulate(bar.chance for bar in bars) if total < _SLIVER]
    tail, rest = bars[: len(totals)], bars[len(totals) :]
    if len(tail) < 2:
        return bars
    return [_Bar(f"{tail[-1].text} {words}", all(bar.good for bar in tail), totals[-1]), *rest]


def listed(names: Iterable[object]) -> str:
    return ", ".join(map(str, names))
