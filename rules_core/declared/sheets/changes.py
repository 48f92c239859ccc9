"""Changes a field or an item. The state is a sheet by itself, or a fight with several records in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...api.errors import RuleError
from ...api.forms.fields import LONGEST_LIST
from ...api.language import tr
from ...api.words import signed
from ...formulas.values import as_number, as_text
from .layouts import SheetSlot, Subject


def record_in(state: Any, owner: int | None) -> Subject:
    """A sheet itself, or one of a scene's fighters, as they are now."""
    return Subject(state._layout, state) if owner is None else state.who(owner).subject


def with_changes(state: Any, holder: Subject, changes: Mapping[str, Any]) -> Any:
    record = record_in(state, holder.owner).record
    if holder.within:
        slot, place = holder.within
        items = getattr(record, slot.attribute)
        changes = {slot.attribute: (*items[:place], replace(items[place], **changes), *items[place + 1 :])}
    for each in (value for value in changes.values() if isinstance(value, tuple) and len(value) > LONGEST_LIST):
        raise RuleError(tr("{label}: there is room for {count} at most.", label=holder.name, count=len(each) - 1))
    record = replace(record, **changes)
    return record if holder.owner is None else state.with_members(state.who(holder.owner).holding(record))


def refreshed(state: Any, holder: Subject) -> Subject:
    owner = record_in(state, holder.owner)
    return owner.field(holder.within[0].name)[holder.within[1]] if holder.within else owner


def changed(state: Any, holder: Subject, name: str, amount: Any, *, by: bool, most: bool = False) -> tuple[Any, str]:
    """A field is set to an amount, or changed `by` it. Only the second is told, since the first may be a secret."""
    holder = refreshed(state, holder)
    slot, before = holder.layout.slots[name], holder.field(name)
    before = before.most if most else before
    state = with_changes(state, holder, slot.setting(holder, as_number(before) + amount if by else amount, most=most))
    after = refreshed(state, holder).field(name)
    label = f"{holder.name}: {slot.label}" if holder.within else slot.label
    line = f"{label} {as_text(before)} → {as_text(after.most if most else after)}"
    if holder.owner is None:
        return state, line
    return state.told(f"{state.who(holder.owner).name}: {line}."), f"{label} {signed(int(amount))}" if by else ""


def with_item(state: Any, holder: Subject, slot: SheetSlot, item: Any) -> tuple[Any, str]:
    items = getattr(refreshed(state, holder).record, slot.attribute)
    return _said(
        with_changes(state, holder, {slot.attribute: (*items, item)}), holder, tr("Added {name}", name=item.name)
    )


def without_item(state: Any, item: Subject) -> tuple[Any, str]:
    assert item.within
    (slot, place), holder = item.within, Subject(item.layout, item.record, item.owner)
    items = getattr(refreshed(state, holder).record, slot.attribute)
    if place >= len(items) or items[place].name != item.name:
        place = next((place for place, each in enumerate(items) if each.name == item.name), len(items))
    state = with_changes(state, holder, {slot.attribute: (*items[:place], *items[place + 1 :])})
    return _said(state, holder, tr("Removed {name}.", name=item.name).rstrip("."))


def _said(state: Any, holder: Subject, line: str) -> tuple[Any, str]:
    return state if holder.owner is None else state.told(f"{state.who(holder.owner).name}: {line}."), line
