"""The counts on a sheet that a scene can change: those that it lists as its `tallies`, or else all of its numbers."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from math import inf
from operator import attrgetter
from typing import Any

from ..api.forms.fields import Field, hints_of, is_record, record_inputs, split_hint

Tallies = dict[str, int]


@cache
def _numbers(record_type: type) -> dict[str, Field]:
    """By their paths, such as `deck.speed`."""
    inputs = record_inputs(record_type)
    found = {each.name: each.field for each in inputs if each.kind == "number" and not (each.many or each.optional)}
    hints = hints_of(record_type)
    for member in dataclasses.fields(record_type):
        if is_record(held := split_hint(hints[member.name])[0]):
            found |= {f"{member.name}.{path}": field for path, field in _numbers(held).items()}
    return found


def _own_numbers(sheet: Any) -> dict[str, Field]:
    return _numbers(sheet.__class__) if is_record(sheet.__class__) and not hasattr(sheet.__class__, "tallies") else {}


def tallies_of(sheet: Any) -> Tallies:
    numbers = _own_numbers(sheet)
    return {path: attrgetter(path)(sheet) for path in numbers} if numbers else dict(getattr(sheet, "tallies", {}))


def with_tallies(sheet: Any, tallies: Mapping[str, int]) -> Any:
    if tallies == tallies_of(sheet):
        return sheet
    if hasattr(sheet.__class__, "tallies"):
        return sheet.with_tallies(tallies)
    return with_numbers(sheet, {path: count for path, count in tallies.items() if path in _own_numbers(sheet)})


def with_counts_of(sheet: Any, more: Mapping[str, int], other: Any) -> Any:
    """A sheet with another's tallies in place of its own, and some more."""
    counts = {**dict.fromkeys(tallies_of(sheet), 0), **tallies_of(other)}
    return with_tallies(sheet, {name: count + more.get(name, 0) for name, count in counts.items()})


def with_numbers(record: Any, numbers: Mapping[str, int]) -> Any:
    """All at once, because a record may refuse one change without the others."""
    changes: dict[str, Any] = {path: number for path, number in numbers.items() if "." not in path}
    for name in {path.partition(".")[0] for path in numbers.keys() - changes.keys()}:
        inner = {path.partition(".")[2]: number for path, number in numbers.items() if path.startswith(f"{name}.")}
        changes[name] = with_numbers(getattr(record, name), inner)
    return dataclasses.replace(record, **changes)


def bounds_of(sheet: Any, name: str) -> tuple[float, float]:
    if hasattr(sheet, "_tally_bounds"):
        return sheet._tally_bounds(name)  # type: ignore[no-any-return]
    field = _own_numbers(sheet).get(name)
    return (field.min or 0, field.max or 0) if field else (0, inf)


def label_of(sheet: Any, name: str) -> str:
    if field := _own_numbers(sheet).get(name):
        return str(field.label)
    return str(sheet.tally_label(name)) if hasattr(sheet, "tally_label") else name


def difference(after: Mapping[str, int], before: Mapping[str, int]) -> Tallies:
    return {name: amount for name in {**before, **after} if (amount := after.get(name, 0) - before.get(name, 0))}


def renamed_tallies(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, str]:
    """The new name of each tally, if one edit took some names away and brought as many others."""
    gone, new = ([name for name in some if name not in others] for some, others in ((before, after), (after, before)))
    return dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
