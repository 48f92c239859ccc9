"""An action of a sheet or of an encounter: a procedure, a guard, and effects."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...api.errors import RuleError, quoted
from ...api.forms.fields import Input
from ...api.language import tr
from ...api.results import Block
from ...api.words import listed
from ...dice.odds import Odds
from ...formulas.checking import Scope
from ...formulas.evaluating import Known
from ...formulas.shapes import Either, Shape
from ...formulas.values import Row, as_text, by_id
from ...play.checks import Check, Verdict
from ..checks import ProcedureCheck, ProcedureRoll
from ..lookups import Lookups
from ..places import Place
from ..procedures import Played, Procedure
from ..slots import Needing, Slot, labels_of
from ..throws import Throws
from .effects import Conditional
from .layouts import SELF, Subject

# The name under which an action is told which of its `buttons` was pressed.
SCORE = "_score"
# Stands for the item of a button, if the actor has no such item.
_GONE = Row("")


def item_scores(name: str, items: Any) -> list[str]:
    return [f"{name} {id}" for id in by_id(items)]


def is_of_item(score: str) -> bool:
    return " " in score


def _scored(actor: Subject, score: str) -> Any:
    name, _, item = score.partition(" ")
    return by_id(actor.field(name)).get(item, _GONE) if item else actor.field(name)


class Deed:
    """`others` are the shapes of any names that its formulas have besides the actor's."""

    def __init__(
        self,
        place: Place,
        lookups: Lookups,
        actor: Shape,
        effects: Callable[[Place, Scope], Sequence[Conditional]],
        others: Mapping[str, Shape] = {},
    ) -> None:
        self.place, self.name, self.title = place, place.name, place.title
        scope = Scope(lookups, {"actor": actor, **others}, actor, SELF)
        self.scores = [each.one_of(list(actor.names)) for each in place["buttons"].listed()]
        if self.scores:
            with place["buttons"].blamed():
                scope.shapes["score"] = Either(*map(actor.field, self.scores))
        self._guard = place["when"].fixed(scope) if place["when"] else None
        self.effects: list[Conditional] = []

        def read(place: Place, scope: Scope) -> Sequence[Conditional]:
            self.effects += (found := effects(place, scope))
            return found

        reserved = ["actor", "who", *["score"] * bool(self.scores), *others.keys() & {"target"}]
        self.procedure = Procedure(place, lookups, scope, read, reserved)
        if not (self.procedure.steps or self.procedure.branches or self.effects or self.procedure.answer):
            raise place.mistake(f"{quoted(place.key)} does nothing. Give it a roll, or some effects.")

    @property
    def guards_target(self) -> bool:
        return bool(self._guard and "target" in self._guard.needs)

    @property
    def needs_form(self) -> bool:
        return bool(self.procedure.slots) or self.procedure.throws

    def scores_of(self, actor: Subject) -> list[str]:
        """One for each button that they have for it. A list gives each of its items a button."""
        values = ((name, actor.field(name)) for name in self.scores)
        some = (item_scores(name, each) if isinstance(each, tuple) else [name] for name, each in values)
        return [score for scores in some for score in scores] if self.scores else [""]

    def knowing(self, actor: Subject, score: str = "", **others: Any) -> Known:
        return {SELF: actor, "actor": actor, "score": _scored(actor, score) if score else None, **others}

    def allows(self, known: Known) -> bool:
        if self.scores and known["score"] is _GONE:
            return False
        offers = (slot.offered(known) for slot in self.procedure.slots if slot.offer)
        return (not self._guard or self._guard.holds(known)) and all(offers)

    def inputs(self, knowing: Callable[[Mapping[str, Any]], Known], *needs: str) -> list[Input]:
        def choices(slot: Slot) -> Needing:
            return Needing(lambda given: labels_of(slot.offered(knowing(given))), *needs)

        return self.procedure.inputs(choices)

    def titled(self, actor: Subject, score: str) -> str:
        label = as_text(_scored(actor, score)) if is_of_item(score) else actor.layout.label_of(score)
        return f"{self.title} ({label})" if score else self.title

    def check(
        self, state: Any, known: Known, typed: Mapping[str, Any], deed: str, then: Callable[[Any], Any], by: Any = None
    ) -> Check:
        """`then` is done to the state after the effects."""
        if not self.allows(known):
            raise RuleError(tr("That cannot be done just now."))
        roll = ProcedureRoll(self.procedure, self.procedure.knowing(typed, known))
        check = DeedCheck(roll.by(by) if by else roll, state)
        return check.then(deed, lambda score: then(applied(state, score)[0]))


def applied(state: Any, score: tuple[Played, Throws] | None) -> tuple[Any, str]:
    """The state after some effects, and what anyone may be told of them."""
    if score is None or getattr(score[0].known.get("target"), "is_secret", False):
        raise RuleError(tr("That cannot be done just now."))
    lines = []
    for effect, amounts in sorted(score[0].effects, key=lambda each: getattr(each[0], "comes_last", False)):
        state, line = effect.apply(state, *amounts)
        lines.append(line)
    return state, listed(lines)


class DeedCheck(ProcedureCheck):
    _shows_what_is_to_come = False

    def __init__(self, roll: ProcedureRoll, state: Any) -> None:
        super().__init__(roll)
        self._state = state

    def _forecast_of(self, odds: Odds[Any] | str) -> list[Block | None]:
        """An action that has only effects has nothing to foretell, and its form is shorter without a headline."""
        return super()._forecast_of(odds) if self._procedure.branches or self._procedure.last else [None]

    def verdict(self, played: Played, throws: Throws) -> Verdict:
        """An action with no words of its own is told by its effects. A scene tells them in its own log line."""
        verdict, effects = super().verdict(played, throws), applied(self._state, (played, throws))[1]
        if not (played.branch or self._procedure.answer) and effects:
            verdict.text, verdict.detail = effects, ""
        elif effects and hasattr(self._state, "_layout"):
            verdict.detail = "; ".join(filter(None, (verdict.detail, effects)))
        verdict.text = tr("Done") if verdict.text == "" else verdict.text
        return verdict
