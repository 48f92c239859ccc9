"""Rolls up a new sheet from formulas and the book's tables."""

from dataclasses import replace
from typing import Any

from ...api.errors import quoted
from ...api.forms.fields import LONGEST_TEXT
from ...api.language import tr
from ...api.words import shown
from ...dice.rolling import Roller
from ...formulas.evaluating import Evaluator, Known
from ...formulas.formula import Template, refusal
from ...formulas.values import Fault, as_text
from ..places import Place
from ..steps import StepScope
from ..throws import Throws
from .effects import ItemMaker
from .layouts import Layout

_DEEPEST = 20


class Maker:
    """A key that is not a field is a step for the others to use."""

    def __init__(self, place: Place, layout: Layout) -> None:
        self._place, self._layout, places = place, layout, place.named()
        slots = {name: layout.slots[name] for name in places if name in layout.slots}
        lists = [name for name, slot in slots.items() if slot.item]
        texts = [name for name in places if name == "name" or (name in slots and slots[name].is_words)]
        scope = StepScope(layout.lookups, {name: each for name, each in places.items() if name not in lists + texts})
        self._steps = scope.steps.read_all()
        self._texts = {name: places[name].template(scope) for name in texts}
        self._items = [
            (slots[name], each["if"].formula(scope) if each["if"] else None, self._item(name, each, scope))
            for name in lists
            for each in places[name].listed()
        ]
        scope.check_counting()
        for step in (each for each in self._steps if each.name not in slots and each.name not in scope.used):
            raise step.place.mistake(f"{quoted(step.place.key)} is not used. {layout.lacking(step.name)}")

    def _item(self, name: str, place: Place, scope: StepScope) -> ItemMaker:
        entries = place.entries() if place.is_mapping else []
        fields = {each.key: each for each in entries if each.key not in ("name", "if")}
        own = place["name"].required("Rope") if place.is_mapping else place
        return ItemMaker(self._layout.slots[name], own, fields, scope)

    def rolled(self, roller: Roller) -> Any:
        layout, evaluator, known = self._layout, Evaluator(Throws({}, {}, roller)), Known()
        for step in self._steps:
            known |= dict(zip((*step.readings, step.name), step.taken(evaluator, known), strict=True))

        def words(template: Template, depth: int = 0) -> str:
            texts = map(as_text, template.values(evaluator, known))
            live = layout.lookups.live_cells if depth < _DEEPEST else {}
            return "".join(
                words(Template(live[text], self._place.where, layout.lookups), depth + 1) if text in live else text
                for text in texts
            )

        texts = {name: words(template) for name, template in self._texts.items()}
        record = layout.type(name=texts.pop("name", "").strip()[:LONGEST_TEXT] or layout.type().name)
        for step in (each for each in self._steps if each.name in layout.slots):
            try:
                slot, value = layout.slots[step.name], known[step.name]
                if type(held := slot.held(value)) is int and not slot.low <= held <= slot.high:
                    bounds = {"number": shown(held), "low": shown(slot.low), "high": shown(slot.high)}
                    raise Fault(tr("{number} is out of range: use {low} to {high}.", **bounds), "Widen the field.")
                record = layout.filled(record, {step.name: value})
            except Fault as fault:
                raise refusal(fault, step.formula.text, step.place.where) from None
        record = layout.filled(record, texts)
        for slot, condition, maker in self._items:
            if not condition or condition.run(evaluator.truth, known):
                name, values = maker.parts(evaluator, known, words)
                items = (*getattr(record, slot.attribute), *([slot.stocked(name, values)] if name else ()))
                record = replace(record, **{slot.attribute: items})
        return record
