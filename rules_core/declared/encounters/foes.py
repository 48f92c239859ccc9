"""What a foe has in place of a sheet: just those of its names that the encounter's formulas use."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from ...api.errors import RuleError, did_you_mean, quoted
from ...api.words import slug
from ...formulas.checking import Scope
from ...formulas.evaluating import Evaluator
from ...formulas.formula import Formula, refusal
from ...formulas.shapes import Derived, Shape
from ...formulas.values import Fault, Row, Table
from ..places import Place
from ..sheets.layouts import Layout, SheetSlot, Subject
from ..slots import WIDEST
from ..steps import Steps

ENTRY = "#entry"


class FoeLayout(Layout):
    """A name comes from the encounter's `foe`, or else from the entry, or else from the party's sheet.

    One that is a field of that sheet is kept in the scene, where it can change.
    """

    def __init__(self, place: Place, sheet: Layout) -> None:
        super().__init__(place.saying(None), sheet.lookups, place.saying(None), in_item=True)
        self._sheet, self._place = sheet, place["foe"] or place
        lists = [*map(slug, sheet.lookups.every_collection), *sheet.lookups.tables]
        if place["foes"] and not lists:
            raise place["foes"].mistake("Foes come from a collection. Name one in mkdocs.yml, beneath collections:")
        name = place["foes"].one_of(lists)
        self._entry = sheet.lookups.shapes[name] if name else Shape()
        self.entries: Table = self._entry.given() if self._entry.given else Table("", ())
        self._written = place["foe"].named()
        self._sources: dict[str, Formula] = {}
        steps = {name: each for name, each in sheet.steps.places.items() if name not in sheet.slots}
        self.steps = Steps(steps, lambda: self.scope)
        for name in self._written:
            self.field(name)

    @property
    def names(self) -> Iterable[str]:
        return dict.fromkeys([*self._written, *self._sheet.names, *self._entry.names])

    @property
    def used(self) -> list[str]:
        return list({**self._sources, **self.slots})

    def field(self, name: str) -> Shape:
        if name in self.slots or name == "name":
            return super().field(name)
        slot = self._sheet.slots.get(name)
        if name not in self._sources and (name in self._written or name in self._entry.names):
            written = self._written.get(name) or self._place.saying(name)
            self._sources[name] = written.formula(Scope(self.lookups, subject=self._entry, key=ENTRY))
        if slot and not slot.item and (not self.entries or (name in self._sources and slot.kind != "choice")):
            self.slots[name] = _widened(slot)
            return slot.shape
        if name in self._sources:
            return Derived(self._sources[name].without_dice("Only a field of the sheet can be rolled for a foe.").shape)
        if name in self.steps.places:
            return Derived(self.steps[name].formula.shape)
        if slot and slot.item:
            # A foe carries nothing, unless the file says what.
            return slot.shape
        offer = did_you_mean(name, self._entry.names)
        raise RuleError(f"Foes have no {quoted(name)}. {offer} Say what it is beneath foe:, as in {name}: 0")

    def derived(self, holder: Subject, name: str) -> Any:
        if name in self._sources:
            return self._sources[name].value({ENTRY: getattr(holder, "row", None)})
        return super().derived(holder, name)

    def numbers(self, row: Row, evaluator: Evaluator) -> Any:
        """Those of a foe who has just arrived."""
        record = self.type(name=row.name[:200])
        for name, slot in self.slots.items():
            source = self._sources[name]
            value = source.run(
                evaluator.value if slot.is_words or slot.kind == "switch" else evaluator.number, {ENTRY: row}
            )
            try:
                record = self.filled(record, {name: value})
            except Fault as fault:
                raise refusal(fault, f"{row.name}: {source.text}", source.where) from None
        return record


def _widened(slot: SheetSlot) -> SheetSlot:
    """A foe is not held to a character's bounds. Its number for a gauge or a track is the size of that."""
    foes = copy(slot)
    foes.low, foes.high, foes.group, foes.size = -WIDEST, WIDEST, "", None
    if slot.marked:
        foes.low, foes.limit = 0, WIDEST
        foes.most = slot.attribute if slot.kind == "gauge" else f"{slot.name}_max"
        foes.default = slot.default if slot.most else min(slot.limit, 10)
    return foes
