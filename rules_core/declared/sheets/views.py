"""A sheet as it is played from: tiles to tap, tracks to tick, and lists. A scene shows a character in the same way."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...api.blocks.kinds import Button, Buttons, Facts, Form, Note, Panel, Tile, Tiles
from ...api.blocks.rich_text import Text
from ...api.errors import RuleError
from ...api.forms.fields import Field, Input
from ...api.language import Later, tr
from ...api.results import Block, Outcome
from ...api.tools import Action
from ...api.words import listed
from ...formulas.values import as_text
from ..places import titled
from ..slots import WIDEST, labels_of
from ..tools import Rule, listed_action
from .deeds import Deed
from .effects import changed, with_item, without_item
from .layouts import Layout, SheetSlot, Subject, record_in

# Gives the button of a deed, or of one of its scores.
Pressing = Callable[[Deed, str], Button]
_AMOUNTS = [
    Input(name, Field(label, min=0, max=WIDEST), "number", (int,), False, False, 0)
    for name, label in (("less", Later("Take away")), ("more", Later("Add")))
]


class SheetView:
    def __init__(self, layout: Layout, deeds: list[Deed]) -> None:
        self._layout, self._deeds = layout, deeds
        place, whose = layout.place, ("who", "item", "field")
        self._set = listed_action(Rule("set", place, self._setting), Later("Change"), (), *whose, "to")
        self._step = listed_action(Rule("step", place, self._stepping), Later("Change"), (), *whose, "less", "more")
        self._adjust = listed_action(Rule("adjust", place, self._stepping), Later("Change"), _AMOUNTS, *whose)
        self._drop = listed_action(Rule("drop", place, self._dropping), Later("Remove"), (), "who", "item")
        self._adding = {name: self._adding_to(slot) for name, slot in layout.slots.items() if slot.item}

    def _holder(self, state: Any, who: Any, item: Any) -> Subject:
        holder = record_in(state, who.id if who else None)
        return holder.field(item[0])[item[1]] if item else holder

    def _setting(self, _state: Any, who: Any, item: Any, field: str, to: Any) -> Outcome[Any]:
        return _outcome(who, *changed(_state, self._holder(_state, who, item), field, to, by=False))

    def _stepping(self, _state: Any, who: Any, item: Any, field: str, less: int, more: int) -> Outcome[Any]:
        return _outcome(who, *changed(_state, self._holder(_state, who, item), field, more - less, by=True))

    def _dropping(self, _state: Any, who: Any, item: Any) -> Outcome[Any]:
        return _outcome(who, *without_item(_state, self._holder(_state, who, item)))

    def _adding_to(self, slot: SheetSlot) -> list[tuple[str, Action]]:
        assert slot.item
        asked = [each for each in slot.item.slots.values() if each.most or not each.marked]

        def own(_state: Any, who: Any, name: str, **typed: Any) -> Outcome[Any]:
            item = slot.stocked(name, {each.name: each.value(typed[each.name]) for each in asked})
            return _outcome(who, *with_item(_state, self._holder(_state, who, None), slot, item))

        def stocked(_state: Any, who: Any, item: str) -> Outcome[Any]:
            return _outcome(who, *with_item(_state, self._holder(_state, who, None), slot, slot.stocked(item)))

        name = Input("name", Field(Later("Name"), min=1), "text", (str,), False, False, "")
        pick = Input("item", Field(slot.label, choices=labels_of(slot.stock)), "choice", (str,), False, False, None)
        inputs = [name, *(each.input() for each in asked)]
        by_hand = listed_action(Rule(f"add {slot.name}", slot.place, own), Later("Add"), inputs, "who")
        picking = listed_action(Rule(f"pick {slot.name}", slot.place, stocked), Later("Add"), [pick], "who")
        return [(Later("Add"), picking), (Later("Add your own"), by_hand)] if slot.stock else [(Later("Add"), by_hand)]

    def blocks(self, holder: Subject, who: Any, press: Pressing) -> Iterator[Block]:
        """`who` is the fighter whose sheet it is, if it is in a scene."""
        layout, rolls = self._layout, dict[str, Deed]()
        for deed in self._deeds:
            rolls |= dict.fromkeys(deed.scores, deed) if rolls.keys().isdisjoint(deed.scores) else {}
        groups: dict[str, list[Tile]] = {"": []}
        for name, slot in layout.slots.items():
            if not (slot.item or slot.is_words or slot.kind == "choice"):
                button = press(rolls[name], name) if name in rolls else None
                groups.setdefault(slot.group, []).append(self._tile(holder, slot, {"who": who, "item": None}, button))
        for name, step in ((name, layout.steps[name]) for name in layout.steps.places if name not in layout.slots):
            if not step.is_hidden:
                tile = Tile(
                    step.label, _worked(holder, name), button=press(rolls[name], name) if name in rolls else None
                )
                groups.setdefault(step.place["group"].text(), []).append(tile)
        words = {slot: holder.field(name) for name, slot in layout.slots.items() if slot.is_words or slot.options}
        if facts := {s.label: Text.dice(as_text(value)) for s, value in words.items() if value and s.kind != "notes"}:
            yield Facts(facts)
        yield from (Tiles(tiles, title=title) for title, tiles in groups.items() if tiles)
        if plain := [press(deed, "") for deed in self._deeds if not deed.scores]:
            yield Buttons(*plain)
        for deed in self._deeds:
            if spare := [name for name in deed.scores if rolls.get(name) is not deed or _is_words(layout, name)]:
                yield Buttons(*(press(deed, name) for name in spare))
        for slot in (each for each in layout.slots.values() if each.item):
            items = [self._item(each, slot, place, who) for place, each in enumerate(holder.field(slot.name))]
            adding = (Form(str(label), action, {"who": who}) for label, action in self._adding[slot.name])
            yield from (Tiles(items, title=slot.label, is_list=True), Buttons(*adding))
        for slot, value in words.items():
            if value and slot.kind == "notes":
                yield Panel(slot.label, *(Note(Text.dice(line)) for line in value.splitlines() if line))
        yield from _set_aside(holder.record)

    def _tile(self, holder: Subject, slot: SheetSlot, args: Mapping[str, object], button: Button | None) -> Tile:
        value, args = holder.field(slot.name), {**args, "field": slot.name}
        if slot.kind == "switch":
            return Tile(slot.label, value, button=Button(slot.label, self._set, {**args, "to": not value}, on=value))
        if slot.kind in ("track", "clock"):
            # A tap on the last box that is filled clears it.
            boxes = [
                Button(f"{slot.label} {box}", self._set, {**args, "to": box - (box == value)}, on=box <= value)
                for box in range(1, value.most + 1)
            ]
            return Tile(slot.label, int(value), value.most, look=slot.kind, button=button, boxes=boxes)
        button = button or Form(slot.label, self._adjust, args)
        if not slot.marked:
            return Tile(slot.label, value, button=button)
        less, more = tr("Decrease {label}", label=slot.label), tr("Increase {label}", label=slot.label)
        steps = [
            Button(less, self._step, {**args, "less": 1, "more": 0}, disabled=value == 0),
            Button(more, self._step, {**args, "less": 0, "more": 1}, disabled=value == value.most),
        ]
        return Tile(slot.label, int(value), value.most, look="gauge", button=button, boxes=steps)

    def _item(self, item: Subject, slot: SheetSlot, place: int, who: Any) -> Tile:
        # With its name in them, its buttons cannot come to mean another item.
        args, slots = {"who": who, "item": (slot.name, place, item.name)}, item.layout.slots.values()
        tapped = [each for each in slots if each.changes and not (each.is_words or each.options)]
        sizes = {name for each in tapped if each.size for name in each.size.text.lower().split()}
        told = ((each, item.field(each.name)) for each in slots if each not in tapped and each.name not in sizes)
        about = listed(f"{each.label} {as_text(value)}" for each, value in told if value)
        parts = [self._tile(item, each, args, None) for each in tapped]
        drop = Button(tr("Remove {name}", name=item.name), self._drop, args)
        return Tile(item.name, Text.dice(about), look="item", boxes=[drop], parts=parts)


def _outcome(who: Any, state: Any, line: str) -> Outcome[Any]:
    """In a scene, the line is among its news already."""
    return Outcome(state, "" if who else f"{line}.")


def _is_words(layout: Layout, name: str) -> bool:
    return name in layout.slots and bool(layout.slots[name].is_words or layout.slots[name].options)


def _worked(holder: Subject, name: str) -> object:
    """One value that cannot be worked out must not take the whole sheet away."""
    try:
        return as_text(holder.field(name))
    except RuleError:
        return None


def _set_aside(record: Any) -> Iterator[Block]:
    if facts := {titled(each.name.rstrip("_")): _spelled(each.value) for each in record._aside if each.value}:
        why = Note(tr("The rules have changed since these were saved. They come back if the rules allow them again."))
        yield Panel(tr("Set aside"), why, Facts(facts), tone="warn", folded=True)


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return _spelled(value.get("name"))
    return listed(map(_spelled, value)) if isinstance(value, list) else as_text(value)
