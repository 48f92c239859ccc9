"""A procedure as a Check, so that the engine gives it boxes for real dice, a Roll button and its odds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..api.blocks.kinds import Headline, Note, Panel, Step, Steps
from ..api.blocks.rich_text import Text
from ..api.errors import RuleError
from ..api.forms.fields import Field
from ..api.language import tr
from ..api.results import Block, Result
from ..api.words import capitalised, listed
from ..dice.odds import Odds
from ..dice.rolling import Roller
from ..formulas.evaluating import Known, dice_written
from ..formulas.formula import Unanswered
from ..formulas.values import UNKNOWN, Row, as_text
from ..play.checks import Check, Verdict, _pictures
from ..play.rolls import Roll, Rolled
from .forecasts import forecast_answer, forecast_outcomes
from .procedures import Played, Procedure
from .throws import Survey, Throws


class ProcedureRoll(Roll):
    """All the dice of a procedure. Its score is what was played, with the throws that played it."""

    def __init__(
        self, procedure: Procedure, known: Known, *, whose: tuple[str, str] = ("", ""), fold: str = ""
    ) -> None:
        """`whose` is a name and a label for its boxes, where several people roll the same thing."""
        super().__init__("roll", procedure.place.title, fold=fold)
        self.procedure, self.known = procedure, known
        survey = Survey([slot.name for slot in procedure.slots], whose)
        self.unrolled, self.boxes = procedure.play(known, survey), survey.boxes

    def fields(self) -> dict[str, Field]:
        return {box.name: box.field(self.fold) for box in self.boxes.values()}

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        played, throws = self.played(typed, roller)
        if throws.missing or any(each is UNKNOWN for each in played.known.values()):
            return None
        return Rolled((played, throws), throws.pictures, tr(", then ").join(throws.words))

    def played(self, typed: Mapping[str, Any], roller: Roller | None) -> tuple[Played, Throws]:
        throws = Throws(self.boxes, typed, roller)
        return self.procedure.play(self.known, throws) if self.boxes else self.unrolled, throws


class ProcedureCheck(Check):
    # Whether the working has a line for a step that is waiting on dice.
    _shows_what_is_to_come = True

    def __init__(self, roll: ProcedureRoll) -> None:
        super().__init__(roll, read=lambda score: self.verdict(*score))
        self._roll, self._procedure = roll, roll.procedure

    def verdict(self, played: Played, throws: Throws) -> Verdict:
        procedure, known, branch = self._procedure, played.known, played.branch
        last, good = procedure.last, branch.good if branch else None
        total = as_text(known[last.name]) if last and not last.readings else ""
        figure = f"{last.label} {total}" if last and total and [total] != throws.words else ""
        answer = procedure.answer.text(known) if procedure.answer else ""
        if branch or answer:
            text: object = Text.dice(branch.text.text(known) if branch else answer)
            detail = (answer or figure) if branch else ""
        else:
            text, detail = (_shown(known[last.name]), last.label) if last else ("", "")
        good = False if good is None and any(each.good for each in procedure.branches) else good
        return Verdict(text, good, detail, self._working(known, throws))  # type: ignore[arg-type]

    def _headline(self, verdict: Verdict) -> Headline:
        tone = "plain" if verdict.good is None else "good" if verdict.good else "bad"
        return Headline(verdict.text, capitalised(verdict.detail), tone=tone)  # type: ignore[arg-type]

    def _working(self, known: Known, throws: Throws) -> Block | None:
        lines = []
        for step in (each for each in self._procedure.steps if not each.is_hidden):
            value, worked = known[step.name], step.formula.worked(known)
            if value is not UNKNOWN:
                value = (listed(throws.faces.get(step.name, ())) or 0) if step.readings else value
                figure, note = _shown(value), "" if worked == as_text(value) else worked
            elif dice_written(worked):
                figure, note = worked, ""
            elif self._shows_what_is_to_come:
                figure, note = as_text(UNKNOWN), worked
            else:
                continue
            rule = step.place["rule"].text()
            lines.append(Step(step.label, figure, note, rule=rule, total=step is self._procedure.last))
        return Steps(*lines) if lines else None

    def _odds_given(self, typed: Mapping[str, Any]) -> Odds[Any] | str:
        """Or why there are none."""
        try:
            return self._procedure.odds(self._roll.known, Throws(self._roll.boxes, typed, None, odds=True))
        except RuleError as error:
            if isinstance(error, Unanswered):
                raise
            return str(error)

    @cached_property
    def _overall(self) -> Odds[Any] | str:
        return self._odds_given({})

    def _result(self, typed: Mapping[str, Any], roller: Roller | None) -> Result:
        played, throws = self._roll.played(typed, roller)
        values, pictures = self._values_of(played, throws), _pictures([Rolled(0, throws.pictures)])
        if throws.missing:
            partly = tr("These odds count the dice typed so far. Still to roll: {missing}.")
            headline, *rest = self._forecast_of(self._odds_given(typed) if throws.words else self._overall)
            waiting = Note(partly.format(missing=listed(throws.missing))) if throws.words else None
            return Result(headline, waiting, *pictures, *rest, self._working(played.known, throws), **values)
        verdict = self.verdict(played, throws)
        before, *chart = self._forecast_of(self._overall) if self._roll.boxes else [None]
        title = tr("The odds: {text}", text=before.text) if isinstance(before, Headline) else ""
        odds = Panel(title, *chart, folded=True) if chart else None
        return Result(self._headline(verdict), *pictures, *verdict.blocks, odds, **values)

    def _values_of(self, played: Played, throws: Throws) -> dict[str, object]:
        """A worked example is held to the first, so that is the answer."""
        procedure, values = self._procedure, dict[str, object]()
        if procedure.branches:
            values["outcome"] = played.branch.text.text(played.known) if played.branch else None
            if isinstance(odds := self._overall, Odds):
                values["chance"] = odds.chance(self._hoped_for.__contains__)
                values["chances"] = [odds[place] for place in range(len(procedure.branches))]
        for step in filter(None, (procedure.last, *procedure.steps)):
            values[step.place.key] = _reported(played.known[step.name])
        return values

    @property
    def _hoped_for(self) -> list[int]:
        return [place for place, each in enumerate(self._procedure.branches) if each.good] or [0]

    def _forecast_of(self, odds: Odds[Any] | str) -> list[Block | None]:
        """A headline, and then any chart."""
        branches, last = self._procedure.branches, self._procedure.last
        if isinstance(odds, str):
            return [Headline(tr("Ready to roll"), odds)]
        if branches:
            labels = [each.text.text(self._roll.unrolled.known) for each in branches]
            return forecast_outcomes(odds, labels, self._hoped_for, self.aim)
        return forecast_answer(odds, last.label) if last else [Headline(tr("Ready to roll"))]


def _shown(value: Any) -> Any:
    if isinstance(value, Row) and value.entry:
        return Text(value.entry)
    return value if isinstance(value, int | Fraction) else Text.dice(as_text(value))


def _reported(value: Any) -> object:
    if isinstance(value, tuple):
        return list(map(_reported, value))
    if isinstance(value, bool | Fraction) or value is None:
        return value
    return None if value is UNKNOWN else int(value) if isinstance(value, int) else str(as_text(value))
