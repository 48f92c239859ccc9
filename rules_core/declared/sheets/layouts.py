"""The fields and derived values of a sheet, of an item or of a foe, and the record that holds them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, make_dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any, Self

from ...api.blocks.kinds import MOST_SEGMENTS
from ...api.errors import RuleError, quoted
from ...api.forms.fields import LONGEST_TEXT, Field
from ...api.language import Later
from ...api.words import slug
from ...formulas.checking import Scope
from ...formulas.formula import Formula
from ...formulas.shapes import Derived, Shape
from ...formulas.values import Fault, Measure, Row, as_number, as_text, as_truth, by_id, is_same, whole
from .. import keys
from ..lookups import Lookups
from ..places import Place, titled
from ..slots import Slot
from ..steps import Steps
from .fitting import Aside, fitted
from .tallies import Tallied

SELF = "#self"
MOST_BOXES = 40
_EDIT = Later("Edit the sheet")


class _About(Later):
    """A phrase about a field, which is declared before the language is known."""

    _phrase: Later
    _label: str

    def __new__(cls, phrase: Later, label: str) -> Self:
        about = super().__new__(cls, str.format(phrase, label=label))
        about._phrase, about._label = phrase, label
        return about

    def __str__(self) -> str:
        return str(self._phrase).format(label=self._label)


class SheetSlot(Slot):
    """A gauge, a track or a clock keeps what is `marked` off it. Its maximum is kept too, or else is a formula."""

    def __init__(self, place: Place, lookups: Lookups, *, is_health: bool = False, in_item: bool = False) -> None:
        super().__init__(place, keys.FIELD, lookups, lookups)
        self.kind = "gauge" if is_health and self.kind == "number" else self.kind
        self.former = [slug(each.text()) for each in place["was"].listed()]
        self.size_place = place["maximum"] or place["track"] or place["clock"]
        self.size: Formula | None = None
        self.marked = {"gauge": f"{self.name}_lost", "track": self.attribute, "clock": self.attribute}.get(self.kind)
        self.most = self.attribute if self.kind == "gauge" and not self.size_place else None
        self.limit = {"track": MOST_BOXES, "clock": MOST_SEGMENTS}.get(self.kind, 10**9)
        self.low = max(self.low, 0) if self.marked else self.low
        # Whether anything but the reader's own edit can change it.
        self.changes = bool(self.marked) or self.kind == "switch"
        self.item: Layout | None = None
        self.stock: dict[str, Row] = {}
        if self.marked:
            self.shape = Shape({"max": Shape()})
            self.shape.field("max").slot = self if self.most else None
            self._check_size()
        if self.kind == "items":
            if in_item:
                raise place.mistake("An item cannot have items of its own. Make that a second list.")
            self._read_items(lookups)
        self.shape.slot = self

    def _check_size(self) -> None:
        if self.kind != "gauge":
            self.size_place.required("4")
        if isinstance(size := self.size_place.literal(), int):
            if not 1 <= size <= self.limit:
                raise self.size_place.mistake(f"Its size must be from 1 to {self.limit}. For more, use current: true")
            self.limit = size

    def _read_items(self, lookups: Lookups) -> None:
        self.shape = self.item = Layout(self.place, lookups, self.place["items"], in_item=True)
        if self.place["from"]:
            formula = self.place["from"].formula(lookups, listing=True).without_dice("Name a table.")
            self.stock = by_id(formula.value({}))
            for name in self.item.slots.keys() & set(formula.shape.names):
                formula.shape.field(name)
            for id, row in self.stock.items():
                try:
                    self.stocked(id)
                except Fault as fault:
                    advice = "For a field that holds fractions or words, write {type: text}."
                    raise self.place["from"].mistake(
                        f"{quoted(row.name)} cannot be an item. {fault} {advice}"
                    ) from None
        self.default = self.literal(self.place["default"])

    def literal(self, place: Place) -> Any:
        if self.kind != "items":
            return super().literal(place)
        assert self.item
        items = []
        for each in place.listed():
            item = self.stocked((each["name"].required("Rope") if each.is_mapping else each).text())
            items.append(self.item.literal(each, item) if each.is_mapping else item)
        return tuple(items)

    def stocked(self, name: str, values: Mapping[str, Any] = {}) -> Any:
        """An item, with the fields of any row of that name, and then these values."""
        assert self.item
        row = self.stock.get(name) or next((each for each in self.stock.values() if is_same(each, name)), Row(name))
        own = {each: row.fields[each] for each in self.item.slots if row.fields.get(each) not in (None, "")}
        return self.item.filled(self.item.type(name=row.name[:LONGEST_TEXT]), {**own, **values})

    def members(self, fold: str) -> Iterator[tuple[str, Any, Any]]:
        """Each attribute that a record keeps for it, with its annotation and its default."""
        if self.item:
            yield self.attribute, Annotated[tuple[self.item.type, ...], Field(self.label)], self.default  # type: ignore[name-defined]
            return
        if self.most or not self.marked:
            entry = self.input(fold=fold)
            if self.most:
                entry.field.label = _About(Later("{label}, at most"), self.label)
            yield self.most or self.attribute, Annotated[entry.types[0], entry.field], self.default
        if self.marked:
            label = _About(Later("{label} lost"), self.label) if self.kind == "gauge" else self.label
            start = 0 if self.kind == "gauge" or self.most else self.default
            yield self.marked, Annotated[int, Field(label, min=0, max=self.limit, fold=fold)], start

    def read(self, holder: Subject) -> Any:
        if self.item:
            items = enumerate(getattr(holder.record, self.attribute))
            return tuple(Subject(self.item, each, holder.owner, (self, place)) for place, each in items)
        if not self.marked:
            return self.value(getattr(holder.record, self.attribute))
        most = self.size.whole({SELF: holder}) if self.size else getattr(holder.record, self.most or "")
        most = min(max(most, self.kind == "clock"), self.limit)
        marked = min(getattr(holder.record, self.marked), most)
        return Measure(most - marked if self.kind == "gauge" else marked, most)

    def held(self, value: Any) -> Any:
        """What a record can hold of a formula's value. A Fault says why it cannot."""
        if self.kind == "switch":
            return as_truth(value)
        if self.is_words:
            return as_text(value)[: self.input().field.max]
        if self.kind != "choice":
            return whole(as_number(value))
        try:
            return value.id if getattr(value, "id", None) in self.options else self.option_named(as_text(value))
        except RuleError as error:
            raise Fault(str(error), "Add it to the choices.") from None

    def setting(self, holder: Subject, value: Any, *, most: bool = False) -> dict[str, Any]:
        """The attributes to change, so that it reads as this value or as near as its bounds allow."""
        held = self.held(value)
        if self.marked and not most:
            size = self.read(holder).most
            return {self.marked: min(max(size - held if self.kind == "gauge" else held, 0), size)}
        is_number = self.marked or self.kind == "number"
        return {self.most or self.attribute: min(max(held, self.low), self.high) if is_number else held}


class Layout(Shape):
    """The `health` fields have a current value, whether or not they say so."""

    def __init__(
        self, place: Place, lookups: Lookups, fields: Place, health: Sequence[str] = (), *, in_item: bool = False
    ) -> None:
        super().__init__()
        self.place, self.lookups, self.health, self._in_item = place, lookups, health, in_item
        self._kind = place.name.capitalize() if place and place.name.isidentifier() else "Numbers"
        places = fields.named()
        self._name = places.pop("name", fields["name"])
        self.slots = {
            name: SheetSlot(each, lookups, is_health=name in health, in_item=in_item) for name, each in places.items()
        }
        self.scope = Scope(lookups, subject=self, key=SELF)
        self.steps = Steps(place["steps"].named(self.slots, ["name"]), lambda: self.scope)
        # A maximum is a step like any other, so that a circle through one is found.
        sizes = {name: each.size_place for name, each in self.slots.items() if each.size_place}
        self.steps.places = {**self.steps.places, **sizes}
        for step in self.steps.read_all():
            step.formula.without_dice("Make it an action, which gives it a button.")
        for name in sizes:
            self.slots[name].size = self.steps[name].formula

    @property
    def names(self) -> Iterable[str]:
        return [*self.slots, *self.steps.places]

    def field(self, name: str) -> Shape:
        # Reading the step of a gauge's maximum here is what finds a circle through it.
        step = self.steps[name] if name in self.steps.places else None
        if name in self.slots:
            return self.slots[name].shape
        return Derived(step.formula.shape) if step else super().field(name)

    def label_of(self, name: str) -> str:
        declared = self.slots.get(name) or self.steps.in_order.get(name)
        return declared.label if declared else titled(name)

    def derived(self, holder: Subject, name: str) -> Any:
        return self.steps[name].formula.value({SELF: holder}) if name in self.steps.places else None

    @cached_property
    def type(self) -> Any:
        fold = "" if self._in_item else _EDIT
        start = (self._name["default"] if self._name.is_mapping else self._name).text(self.place.title)
        members = [("name", Annotated[str, Field(Later("Name"), min=1, fold=fold)], start)]
        members += [member for slot in self.slots.values() for member in slot.members(fold)]
        names = [name for name, _, _ in members]
        for slot in (each for each in self.slots.values() if names.count(each.attribute) > 1):
            raise slot.place.mistake(f"The name {quoted(slot.place.key)} is kept for what is lost. Choose another.")
        fields: list[Any] = [(name, hint, field(default=default)) for name, hint, default in members]
        fields.append(("_aside", tuple[Aside, ...], field(default=())))
        own = {"_layout": self, "_fitted": staticmethod(partial(fitted, self)), "_standing": _standing}
        return make_dataclass(self._kind, fields, bases=(Tallied,), namespace=own, frozen=True)

    def literal(self, place: Place, record: Any) -> Any:
        """A record, with the values that are written at this place."""
        changes = {}
        for each in place.entries():
            if not (slot := self.slots.get(each.name)) and each.name != "name":
                raise each.mistake(str(self.lacking(each.key)))
            if slot and slot.kind == "gauge" and not slot.most:
                raise each.mistake(f"{quoted(each.key)} starts at its maximum, so leave it out here.")
            changes[slot.attribute if slot else "name"] = slot.literal(each) if slot else each.text()
        return replace(record, **changes)

    def filled(self, record: Any, values: Mapping[str, Any]) -> Any:
        """A new record with some formulas' values. A number for a gauge is its maximum."""
        for name, value in values.items():
            slot = self.slots[name]
            record = replace(record, **slot.setting(Subject(self, record), value, most=bool(slot.most)))
        return record


class Subject(Row):
    """A record as formulas see it. Its `owner` is a fighter's id, and an item has its list and its place there."""

    def __init__(
        self, layout: Layout, record: Any, owner: int | None = None, within: tuple[SheetSlot, int] | None = None
    ) -> None:
        self.layout, self.record, self.owner, self.within = layout, record, owner, within
        self.name, self.value = record.name, None
        self.fields: dict[str, Any] = {"name": self.name}

    @cached_property
    def id(self) -> str:  # type: ignore[override]
        return slug(self.name)

    def field(self, name: str) -> Any:
        if name not in self.fields:
            slot = self.layout.slots.get(name)
            self.fields[name] = slot.read(self) if slot else self.layout.derived(self, name)
        return self.fields[name]

    def holds(self, name: str) -> bool:
        lists = (self.field(slot.name) for slot in self.layout.slots.values() if slot.item)
        return any(is_same(item, name) for items in lists for item in items)


def _standing(record: Any) -> Iterator[tuple[str, str, int, Field]]:
    """Each number of a sheet as dice in the text take it, which for a gauge is what is left."""
    for name, slot in record._layout.slots.items():
        with suppress(RuleError):
            if slot.marked or slot.kind == "number":
                yield name, slot.label, int(Subject(record._layout, record).field(name)), slot.input().field
