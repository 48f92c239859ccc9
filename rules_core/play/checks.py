"""A check: some rolls and a reading of them. Calculators and trackers both take all that they show from it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple, Self

from ..api.blocks.kinds import Bars, Dice, Headline, Note, Panel, Steps, headline_of
from ..api.errors import AuthorError
from ..api.language import Later, tr
from ..api.results import Block, Outcome, Result, Rolling, present
from ..api.words import capitalised, listed, percent, shown
from ..dice.odds import Odds, gathered
from ..dice.rolling import Roller
from .rolls import Roll, Rolled

_SLIVER = Fraction(1, 200)


class Verdict:
    """What the scores of a check come to, whether that is what the roller hoped for, and how it was reached."""

    def __init__(self, text: object, good: bool, detail: str = "", *blocks: Block | None) -> None:
        self.text, self.good, self.detail, self.blocks = text, good, detail, present(blocks)


class Checked(Outcome[Any]):
    """The outcome of a check, with the parts of it that players may be told."""

    deed: str
    verdict: Verdict
    throws: Sequence[tuple[Roll, Rolled | None]]

    def thrown_by(self, ids: Collection[int | None], *, unmarked: bool) -> list[Rolled]:
        """The rolls of these members. Those that are `unmarked` belong to whoever pressed the button."""
        return [
            rolled
            for roll, rolled in self.throws
            if rolled and (unmarked if roll._thrower is None else roll._thrower in ids)
        ]


class Check(Rolling):
    """`read` turns a score for each roll into a Verdict. `aim` follows the chance, as in "62.5% to hit".

    The odds come from reading every score that the rolls could give. Where that is too slow, or says too little,
    `forecast` returns them instead, as a Result. It is given each score, or None for a roll that is still to be made.
    """

    def __init__(
        self,
        *rolls: Roll,
        read: Callable[..., Verdict] | None = None,
        aim: str = Later("to succeed"),
        summary: str = "",
        forecast: Callable[..., Result] | None = None,
    ) -> None:
        self.rolls, self.read, self.aim, self.summary, self._forecast = rolls, read, aim, summary, forecast
        self._blocks: tuple[Any, ...] = ()
        self._values: dict[str, Any] = {}
        self._deed = ""
        self._aloud: str | Callable[..., str] | None = None
        self._consequence: Callable[..., object] | None = None

    def adding(self, /, *blocks: Block | Callable[..., Block | None] | None, **values: object) -> Self:
        """More to show and to report. Any that is a function is given the scores, and is None until they are known."""
        check = copy(self)
        check._blocks, check._values = (*self._blocks, *blocks), {**self._values, **values}
        return check

    def then(
        self, deed: str, consequence: Callable[..., object], *, aloud: str | Callable[..., str] | None = None
    ) -> Self:
        """For an action: what is being tried, for the log, and a function from the scores to the new state.

        Players hear the deed and the verdict's text, unless `aloud` gives their line, or a function of the scores does.
        """
        check = copy(self)
        check._deed, check._consequence, check._aloud = deed, consequence, aloud
        return check

    def _settled(self, typed: Mapping[str, Any], roller: Roller | None) -> list[Rolled | None]:
        rolled: list[Rolled | None] = []
        for roll in self.rolls:
            idle = roll.when and None not in rolled and not roll.when(*_scores(rolled))
            # Dice that turn out not to matter must still be ones that could have been rolled.
            settled = roll.settle(typed, None if idle else roller)
            rolled.append(Rolled(0) if idle else settled)
        return rolled

    def _result(self, typed: Mapping[str, Any], roller: Roller | None) -> Result:
        """The verdict once every roll is known, and until then the odds, given those that are."""
        rolled = self._settled(typed, roller)
        scores, known = _scores(rolled), None not in rolled

        def now(extra: Any) -> Any:
            return extra if not callable(extra) else extra(*scores) if known else None

        odds = self._forecast(*scores) if self._forecast else self._odds([None] * len(scores) if known else scores)
        added = {name: now(value) for name, value in self._values.items()}
        values = {**added, **{name: value for name, value in odds.values.items() if added.get(name) is None}}
        extras, working = list(map(now, self._blocks)), [roll.working() for roll in self.rolls]
        if not (known and self.read):
            missing = listed(roll.label for roll, each in zip(self.rolls, rolled, strict=True) if each is None)
            partly = self.read and any(
                typed.get(name) not in (None, ()) for roll in self.rolls for name in roll.fields()
            )
            waiting = (
                Note(tr("These odds count the dice typed so far. Still to roll: {missing}.", missing=missing))
                if partly
                else None
            )
            return Result(*odds.blocks[:1], waiting, *_pictures(rolled), *odds.blocks[1:], *extras, *working, **values)
        verdict, before = self.read(*scores), headline_of(odds.blocks)
        uncertain = odds.blocks[1:] and odds.values.get("chance") not in (0, 1)
        return Result(
            self._headline(verdict),
            *_pictures(rolled),
            *extras,
            *verdict.blocks,
            *working,
            Panel(tr("The odds: {text}", text=before.text), *odds.blocks[1:], folded=True)
            if before and uncertain
            else None,
            **values,
        )

    def _outcome(self, typed: Mapping[str, Any], roller: Roller) -> Outcome[Any]:
        """The page throws whatever was left blank. The working is folded, so as not to push a scene off a phone."""
        if self._consequence is None:
            raise AuthorError("An action's Check needs .then(deed, consequence), to say what comes of it.")
        rolled = self._settled(typed, roller)
        scores = _scores(rolled)
        state, extras = self._consequence(*scores), [each(*scores) for each in self._blocks if callable(each)]
        aloud = self._aloud(*scores) if callable(self._aloud) else self._aloud
        if not self.read:
            return Outcome(state, self._deed, *_pictures(rolled), *extras, aloud=aloud)
        verdict = self.read(*scores)
        blocks = [*_pictures(rolled), *extras, *verdict.blocks, *(roll.working() for roll in self.rolls)]
        working = [block for block in blocks if isinstance(block, Steps)]
        dice = tr(", then ").join(each.words for each in rolled if each and each.words)
        how = "; ".join(filter(None, (dice and tr("rolled {dice}", dice=dice), verdict.detail)))
        outcome = Checked(
            state,
            f"{self._deed}{_bracketed(self.summary)}: {shown(verdict.text)}{_bracketed(how)}.",
            self._headline(verdict),
            *(block for block in blocks if block not in working),
            Panel(tr("Working"), *working, folded=True) if working else None,
            aloud=aloud,
        )
        outcome.deed, outcome.verdict, outcome.throws = self._deed, verdict, list(zip(self.rolls, rolled, strict=True))
        return outcome

    def _headline(self, verdict: Verdict) -> Headline:
        detail = "; ".join(filter(None, (verdict.detail, self.summary)))
        return Headline(verdict.text, capitalised(detail), tone="good" if verdict.good else "bad")

    def _odds(self, known: Sequence[Any]) -> Result:
        if not self.read:
            return Result()
        chance, bars = self._chances(known)
        overall = chance if all(score is None for score in known) else self._chances([None] * len(known))[0]
        # Where one bar is the whole of the chance, the two must round alike.
        text = bars.percents[bars.mark[0]] if len(bars.mark) == 1 else percent(chance)
        return Result(Headline(f"{text} {self.aim}", capitalised(self.summary)), bars, chance=overall)

    def _chances(self, known: Sequence[Any]) -> tuple[Fraction, Bars]:
        assert self.read
        joint: Odds[tuple[Any, ...]] = Odds({(): 1})
        for roll, score in zip(self.rolls, known, strict=True):
            joint = joint.against(
                roll.odds() if score is None else Odds({score: 1}),
                lambda earlier, new, when=roll.when: (*earlier, new if not when or when(*earlier) else 0),  # type: ignore[misc]
            )
        verdicts = ((self.read(*scores), weight) for scores, weight in sorted(joint._weights.items()))
        odds = gathered(((shown(verdict.text), verdict.good), weight) for verdict, weight in verdicts)
        bars = [_Bar(text, good, odds[text, good]) for text, good in odds]
        if len(self.rolls) == 1:
            bars = _tail_joined(_tail_joined(bars, tr("{total} or less"))[::-1], tr("{total} or more"))[::-1]
        chart = Bars({bar.text: bar.chance for bar in bars}, mark=[bar.text for bar in bars if bar.good])
        return odds.chance(lambda verdict: verdict[1]), chart


class _Bar(NamedTuple):
    text: str
    good: bool
    chance: Fraction


def _tail_joined(bars: list[_Bar], words: str) -> list[_Bar]:
    """Gather the slivers at the start of a chart into one bar."""
    totals = [total for total in accumulate(bar.chance for bar in bars) if total < _SLIVER]
    tail, rest = bars[: len(totals)], bars[len(totals) :]
    if len(tail) < 2:
        return bars
    return [_Bar(words.format(total=tail[-1].text), all(bar.good for bar in tail), totals[-1]), *rest]


def _scores(rolled: Iterable[Rolled | None]) -> list[Any]:
    return [each.score if each else None for each in rolled]


def _pictures(rolled: Iterable[Rolled | None]) -> list[Block]:
    """Dice that have no caption share one row."""
    blocks: list[Block] = []
    for block in (block for each in rolled if each for block in present(each.blocks)):
        last = blocks[-1] if blocks else None
        if isinstance(block, Dice) and isinstance(last, Dice) and not (block.title or last.title):
            blocks[-1] = Dice([*last.faces, *block.faces])
        else:
            blocks.append(block)
    return blocks


def _bracketed(text: str) -> str:
    return f" ({text})" if text else ""
