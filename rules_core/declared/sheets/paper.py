"""A rules file's sheet on paper, where every field has its place, filled in or not."""

from collections.abc import Iterator
from typing import Any

from ...api.blocks.paper import Inventory, Space, Spaces, boxes
from ...api.language import tr
from ...api.results import Block
from ...engine.printing.spaces import MOST_OPTIONS, fact, flag
from ...formulas.values import as_text
from ..slots import labels_of
from .layouts import Layout, SheetSlot, Subject
from .views import worked


def paper_blocks(layout: Layout, record: Any) -> Iterator[Block]:
    holder, slots = Subject(layout, record), layout.slots.values()
    groups: dict[str, list[Space]] = {"": []}
    for slot in (each for each in slots if not each.item and each.kind != "notes"):
        groups.setdefault(slot.group, []).append(_space(holder, slot))
    for step in (layout.steps[name] for name in layout.steps.places if name not in layout.slots):
        if not step.is_hidden:
            groups.setdefault(step.place["group"].text(), []).append(fact(step.label, worked(holder, step.name)))
    yield from (Spaces(spaces, title) for title, spaces in groups.items() if spaces)
    yield from (_inventory(holder, slot, slot.item) for slot in slots if slot.item)
    yield from (Spaces([_space(holder, slot)]) for slot in slots if slot.kind == "notes")


def _space(holder: Subject, slot: SheetSlot) -> Space:
    value = holder.field(slot.name)
    if slot.kind == "switch":
        return flag(slot.label, value)
    if slot.kind == "gauge":
        return Space(slot.label, "gauge", int(value), most=value.most)
    if slot.kind in ("track", "clock"):
        return boxes(slot.label, value.most, int(value))._replace(look="clock" if slot.kind == "clock" else "boxes")
    if 1 < len(slot.options) <= MOST_OPTIONS:
        picked = [place for place, row in enumerate(slot.options.values()) if row is value]
        return Space(slot.label, "options", boxes=list(labels_of(slot.options).values()), ticked=picked)
    if slot.kind == "number":
        return Space(slot.label, "number", value)
    return Space(slot.label, "lines" if slot.kind == "notes" else "line", as_text(value) if value else None)


def _inventory(holder: Subject, slot: SheetSlot, item: Layout) -> Inventory:
    def cell(subject: Subject, field: SheetSlot) -> Space:
        """A column has its label above it, and no room for a row of options."""
        space, value = _space(subject, field), subject.field(field.name)
        if field.kind == "switch":
            return boxes(field.label, 1, value)
        return Space(field.label, "line", as_text(value)) if field.kind == "choice" else space

    fields, new = item.slots.values(), Subject(item, item.type())
    columns = [Space(tr("Name"), "line"), *(cell(new, each).erased for each in fields)]
    rows = ([each.name, *(cell(each, field) for field in fields)] for each in holder.field(slot.name))
    return Inventory(columns, rows, slot.label)
