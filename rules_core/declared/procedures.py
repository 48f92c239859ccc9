"""The inputs, steps and outcomes that a calculator or an action is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

from ..api.errors import RuleError
from ..api.forms.fields import Input
from ..api.language import tr
from ..dice.odds import Odds
from ..formulas.checking import Scope
from ..formulas.evaluating import Evaluator, Known
from ..formulas.formula import Formula, refusal
from ..formulas.reading import Node
from ..formulas.values import UNKNOWN, Fault, as_number, as_text, is_within
from . import keys
from .lookups import Lookups
from .outcomes import IN_A_STEP, Branch, Effect, EffectReader, read_outcomes
from .places import Place
from .slots import Needing, Slot
from .steps import Step, StepScope
from .throws import Stepwise, Throws


class Played(NamedTuple):
    known: Known
    branch: Branch | None
    effects: list[tuple[Effect, tuple[Any, ...]]]


class Procedure:
    """Its inputs may not take the `reserved` names."""

    def __init__(
        self,
        place: Place,
        lookups: Lookups,
        outer: Scope,
        effects: EffectReader,
        reserved: Sequence[str] = (),
    ) -> None:
        self.place = place
        asked = Scope(outer)
        self.slots: list[Slot] = []
        self._conditions: dict[str, Formula] = {}
        for name, each in place["inputs"].named(reserved).items():
            self.slots.append(slot := Slot(each, keys.INPUT, lookups, outer))
            self._conditions |= {name: each["when"].fixed(Scope(lookups, asked.shapes))} if each["when"] else {}
            asked.shapes[name] = slot.shape
        refusals = place["refuse"].entries()
        self._refusals = [(each.saying(each.key).fixed(asked), each.template(asked)) for each in refusals]
        steps = place["steps"].named(asked.shapes, reserved, ["roll"] * bool(place["roll"]))
        if place["roll"] and "roll" in asked.shapes:
            raise place["inputs"]["roll"].mistake("The name “roll” is already in use here. Choose another.")
        scope = StepScope(asked, steps | ({"roll": place["roll"]} if place["roll"] else {}))
        self.steps = scope.steps.read_all()
        # Bands are read against the roll. With no outcomes, steps that build on the roll lead to the answer.
        by_roll = place["roll"] and (place["outcomes"] or self.steps[-1].name == "roll")
        self.last = scope.steps["roll" if by_roll else list(steps)[-1]] if self.steps else None
        total = self.last.name if self.last else ""
        self.branches = read_outcomes(place["outcomes"], scope, lookups.bands, total, effects)
        self.answer = place["answer"].template(scope).without_dice(IN_A_STEP) if place["answer"] else None
        self._effects = effects(place["effects"], scope)
        scope.check_counting()
        formulas = [*(each.formula for each in self.steps), *(each.condition for each in self.branches)]
        limits = (end for each in self.branches for span in each.spans for end in span if end)
        self._far = 1 + sum(abs(n) for each in formulas if each for n in _numbers_in(each.tree))
        self._far += max(map(abs, limits), default=0)

    @property
    def throws(self) -> bool:
        effects = (*self._effects, *(each for branch in self.branches for each in branch.effects))
        return any(each.shape.is_total for each in self.steps) or any(e.throws for e in effects)

    @property
    def formulas(self) -> list[Formula]:
        """All that decide the outcome."""
        return [each.formula for each in self.steps] + [each.condition for each in self.branches if each.condition]

    def inputs(self, choices: Callable[[Slot], object] | None = None) -> list[Input]:
        """`choices` gives those of an input that depends on who is choosing."""
        slots = {slot.name: slot for slot in self.slots}

        def value(name: str, held: Any) -> Any:
            return UNKNOWN if slots[name].offer else slots[name].value(held)

        def when(rule: Formula) -> Needing:
            return Needing(lambda typed: rule.holds({name: value(name, typed[name]) for name in typed}), *rule.needs)

        return [
            slot.input(
                when=when(self._conditions[name]) if name in self._conditions else None,
                **({"choices": choices(slot)} if choices and slot.offer else {}),
            )
            for name, slot in slots.items()
        ]

    def knowing(self, typed: Mapping[str, Any], known: Known) -> Known:
        """What is known once the inputs are read. A RuleError refuses them."""
        known = known | {slot.name: slot.value(typed[slot.name], known) for slot in self.slots}
        for condition, message in self._refusals:
            if condition.run(Evaluator().truth, known) is True:
                raise RuleError(message.text(known))
        return known

    def _evaluator(self, known: Known, thrower: Stepwise) -> Evaluator:
        return Evaluator(thrower, self._far + sum(abs(each) for each in known.values() if isinstance(each, int)))

    def play(self, known: Known, thrower: Stepwise) -> Played:
        known, evaluator = dict(known), self._evaluator(known, thrower)
        for step in self.steps:
            thrower.step = step.name, "" if step.place.key == "roll" and not step.place.is_mapping else step.label
            taken = step.taken(evaluator, known)
            names = (*step.readings, step.name)
            known |= dict.fromkeys(names, UNKNOWN) if taken is UNKNOWN else dict(zip(names, taken, strict=True))
        place = self._outcome(evaluator, known)

        def happening(effects: Sequence[Effect]) -> list[tuple[Effect, tuple[Any, ...]]]:
            found = []
            for effect in effects:
                thrower.step = effect.box
                found += [(effect, amounts)] if (amounts := effect.amounts(evaluator, known)) is not None else []
            return found

        if place is UNKNOWN:
            thrower.either(partial(happening, [*each.effects, *self._effects]) for each in self.branches)
            return Played(known, None, [])
        branch = None if place is None else self.branches[place]
        return Played(known, branch, happening([*(branch.effects if branch else ()), *self._effects]))

    def _outcome(self, evaluator: Evaluator, known: Known) -> Any:
        """The place of the first outcome that fits."""
        total = known.get(self.last.name) if self.last else None
        try:
            for place, branch in enumerate(self.branches):
                if branch.condition:
                    fits = branch.condition.run(evaluator.truth, known)
                else:
                    fits = not branch.spans or (
                        total if total is UNKNOWN else is_within(as_number(total), branch.spans)
                    )
                if fits:
                    return fits if fits is UNKNOWN else place
            if not self.branches:
                return None
            advice = "The outcomes leave a gap there. Widen a band, or end them with otherwise: …"
            what = as_text(total) if total is not None else tr("these dice")
            raise Fault(tr("No outcome fits {what}.", what=what), advice)
        except Fault as fault:
            raise refusal(fault, self.place.title, self.place["outcomes"].where) from None

    def odds(self, known: Known, throws: Throws) -> Odds[Any]:
        """Of each outcome's place, or with no outcomes, of each answer.

        Ways for the dice to fall are merged as soon as no later step could tell them apart.
        """
        known, evaluator = dict(known), self._evaluator(known, throws)
        throws.far = evaluator.far
        wanted = {key for branch in self.branches if branch.condition for key in branch.condition.needs}
        if self.last and not (self.branches and not any(each.spans for each in self.branches)):
            wanted.add(self.last.name)
        plan = []
        for step in reversed(self.steps):
            if not wanted.isdisjoint((step.name, *step.readings)):
                plan.append((step, set(wanted)))
                wanted |= set(step.needs)
        names: list[Any] = []
        states: Any = ()
        for step, later in reversed(plan):
            names, states = self._advanced(evaluator, known, step, names, states, later)

        def ending(state: tuple[Any, ...]) -> Any:
            known.update(zip(names, state, strict=True))
            return self._outcome(evaluator, known) if self.branches else known[self.last.name] if self.last else None

        odds = evaluator.following(states, ending)
        return odds if isinstance(odds, Odds) else Odds({odds: 1})

    def _advanced(
        self, evaluator: Evaluator, known: Known, step: Step, names: list[Any], states: Any, later: set[Any]
    ) -> tuple[list[Any], Any]:
        every, needs = [*names, *step.readings, step.name], step.needs
        is_kept = [name in later for name in every]
        results: dict[tuple[Any, ...], Any] = {}

        def onward(state: tuple[Any, ...]) -> Any:
            known.update(zip(names, state, strict=True))
            if (given := tuple([known[key] for key in needs])) not in results:
                results[given] = step.taken(evaluator, known, total=step.name in later)
            return evaluator.following(results[given], lambda new: tuple(compress(state + new, is_kept)))

        return list(compress(every, is_kept)), evaluator.following(states, onward)


def _numbers_in(node: Node) -> Iterator[int]:
    if node.kind == "value" and isinstance(node.value, int | Fraction):
        yield int(node.value)
    for part in node.parts:
        yield from _numbers_in(part)
