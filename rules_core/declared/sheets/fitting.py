"""Fits a saved record to today's rules file. Whatever no longer fits is set aside, and comes back if it fits again."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from ...api.errors import RuleError
from ...api.forms.decoding import flag, whole_number
from ...api.forms.fields import LONGEST_LIST, Input, record_inputs

_PIECE = 4_000


class Aside(NamedTuple):
    """The JSON of a saved value in `pieces`, and that of what stands in for it, if anything does."""

    name: str
    stand_in: str
    pieces: tuple[str, ...]

    @property
    def value(self) -> Any:
        return json.loads("".join(self.pieces))


def former_names(layout: Any) -> dict[str, str]:
    """Each attribute's name now, by each name that it has had."""
    names: dict[str, str] = {}
    for slot in layout.slots.values():
        for old in slot.former:
            names |= {old: slot.attribute, f"{old}_": slot.attribute, f"{old}_lost": f"{slot.name}_lost"}
    return names


def fitted(layout: Any, saved: dict[str, Any]) -> dict[str, Any]:
    data, restored = dict(saved), set[str]()
    try:
        for each in map(Aside._make, data.pop("_aside", ())):
            # A stand-in that the reader has since changed is their own choice, and stands.
            if each.name not in data or json.dumps(data[each.name], default=str) == each.stand_in:
                data[each.name] = each.value
                restored.add(each.name)
    except (TypeError, ValueError, RecursionError):
        # The save is damaged, which reading it will say.
        return saved
    for old, new in former_names(layout).items():
        if old in data and new not in data:
            data[new] = data.pop(old)
    inputs = {entry.name: entry for entry in record_inputs(layout.type)}
    slots = {slot.attribute: slot for slot in layout.slots.values()}
    kept: dict[str, Any] = {"_aside": []}
    for name, value in data.items():
        fits = False
        was_gauge = f"{name}_lost" in (data if name in restored else saved)
        if was_gauge and name in slots and slots[name].kind in ("track", "clock"):
            # A maximum is no count of ticked boxes.
            kept[name] = inputs[name].default
        elif name in inputs:
            kept[name], fits = _nearest(inputs[name], slots.get(name), value)
        elif name in slots and slots[name].item and (fits := _is_list_of_items(value)):
            kept[name] = value
        if not fits:
            text = json.dumps(value, default=str)
            pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
            kept["_aside"].append([name, json.dumps(kept[name]) if name in kept else "[]" * (name in slots), pieces])
    return kept | {name: [] for name, stand_in, _ in kept["_aside"] if name in slots and slots[name].item}


def _is_list_of_items(value: Any) -> bool:
    is_item = (isinstance(each, dict) or hasattr(each, "_layout") for each in value) if type(value) is list else [False]
    return all(is_item) and len(value) <= LONGEST_LIST


def _nearest(entry: Input, slot: Any, value: Any) -> tuple[Any, bool]:
    """The nearest that a field can hold to a value, and whether that is the same thing."""
    if isinstance(value, int | str):
        with suppress(RuleError):
            if entry.kind == "number":
                number = whole_number(value) if isinstance(value, str) else int(value)
                nearest = min(max(number, entry.field.min or 0), entry.field.max or 0)
                return nearest, nearest == number
            if entry.kind == "flag":
                return flag(str(value)), True
            if entry.kind == "choice":
                return value if value in slot.options else slot.option_named(str(value)), True
            return str(value)[: entry.field.max], len(str(value)) <= (entry.field.max or len(str(value)))
    return entry.default, False
