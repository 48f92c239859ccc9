"""What a scene can change on a declared sheet, as counts: its numbers, its switches and its items."""

import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any, ClassVar, Self

from ...api.forms.fields import LONGEST_LIST, Input, record_inputs
from .fitting import fitted, former_names

# Between the parts of an item's tally: its list, what it is, and for one of its numbers, which of its kind and which.
_THEN = "\t"


def _counted(layout: Any, *, in_item: bool = False) -> dict[str, Input]:
    """An item is told from others by whatever never changes in play, so only the rest is counted."""
    changing = {slot.marked or slot.attribute for slot in layout.slots.values() if slot.changes}
    inputs = (each for each in record_inputs(layout.type) if each.kind in ("number", "flag"))
    return {each.name: each for each in inputs if each.name in changing or not in_item}


def _kind_of(item: Any, counted: Mapping[str, Input]) -> str:
    inputs = (each for each in record_inputs(type(item)) if each.name not in counted)
    own = {each.name: value for each in inputs if (value := getattr(item, each.name)) != each.default}
    return json.dumps({"name": item.name, **own}, sort_keys=True)


def _within(entry: Input, count: int) -> int:
    return count > 0 if entry.kind == "flag" else min(max(count, entry.field.min or 0), entry.field.max or 0)


def field_tallied(name: str) -> str:
    return name.partition(_THEN)[0]


def named_now(layout: Any, name: str) -> str:
    """The name of a tally, once any field in it that has been renamed is given today's name."""
    field, *rest = name.split(_THEN)
    field = _attribute_now(layout, field)
    item = next((each.item for each in layout.slots.values() if each.attribute == field), None)
    if item and rest:
        with suppress(ValueError, AttributeError):
            kind = {_attribute_now(item, key): value for key, value in json.loads(rest[0]).items()}
            rest = [json.dumps(kind, sort_keys=True), *rest[1:2], *(_attribute_now(item, each) for each in rest[2:])]
    return _THEN.join((field, *rest))


def _attribute_now(layout: Any, name: str) -> str:
    return name if name in layout.type.__dataclass_fields__ else former_names(layout).get(name, name)


class Tallied:
    _layout: ClassVar[Any]

    @cached_property
    def tallies(self) -> dict[str, int]:
        counts = {name: int(getattr(self, name)) for name in _counted(self._layout)}
        for slot in (each for each in self._layout.slots.values() if each.item):
            counted = _counted(slot.item, in_item=True)
            for item in getattr(self, slot.attribute):
                kind = slot.attribute + _THEN + _kind_of(item, counted)
                counts[kind] = number = counts.get(kind, 0) + 1
                for name, entry in counted.items():
                    counts[_THEN.join((kind, str(number), name))] = getattr(item, name) - entry.default
        return counts

    def with_tallies(self, counts: Mapping[str, int]) -> Self:
        counted = _counted(self._layout)
        changes: dict[str, Any] = {name: _within(counted[name], counts[name]) for name in counted if name in counts}
        for slot in (each for each in self._layout.slots.values() if each.item):
            changes[slot.attribute] = self._items(slot, counts)
        return replace(self, **changes)  # type: ignore[type-var]

    def _items(self, slot: Any, counts: Mapping[str, int]) -> tuple[Any, ...]:
        start, counted = slot.attribute + _THEN, _counted(slot.item, in_item=True)
        held = [(start + _kind_of(item, counted), item) for item in getattr(self, slot.attribute)]
        owned = Counter(kind for kind, _ in held)
        for kind, count in counts.items():
            if kind.startswith(start) and kind.count(_THEN) == 1 and count > owned[kind]:
                item = slot.item.type(**{**fitted(slot.item, json.loads(kind[len(start) :])), "_aside": ()})
                held += [(kind, item)] * min(count - owned[kind], LONGEST_LIST)
        items, seen = [], Counter[str]()
        for kind, item in held:
            seen[kind] += 1
            if seen[kind] <= counts.get(kind, 0):
                names = {name: _THEN.join((kind, str(seen[kind]), name)) for name in counted}
                numbers = {name: counted[name].default + counts.get(names[name], 0) for name in counted}  # type: ignore[operator]
                items.append(replace(item, **{name: _within(counted[name], numbers[name]) for name in counted}))
        return tuple(items[:LONGEST_LIST])

    def tally_label(self, name: str) -> str:
        field, *rest = self._tally_now(name).split(_THEN)
        if not rest:
            return str(entry.field.label) if (entry := _counted(self._layout).get(field)) else field
        return ": ".join([json.loads(rest[0])["name"], *(each.replace("_", " ") for each in rest[2:])])

    def _tally_bounds(self, name: str) -> tuple[float, float]:
        if entry := _counted(self._layout).get(name):
            return (0, 1) if entry.kind == "flag" else (entry.field.min or 0, entry.field.max or 0)
        return 0 if name.count(_THEN) == 1 else -inf, inf

    def _tally_now(self, name: str) -> str:
        return named_now(self._layout, name)
