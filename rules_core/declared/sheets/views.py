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
from .changes import changed, record_in, with_item, without_item
from .deeds import Deed, is_of_item, item_scores
from .layouts import Layout, SheetSlot, Subject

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
        rolls, others = self._buttons(holder, press)
        slots = self._layout.slots.values()
        words = {each: holder.field(each.name) for each in slots if _is_words(each) and each.name not in rolls}
        if facts := {s.label: Text.dice(as_text(value)) for s, value in words.items() if value and s.kind != "notes"}:
            yield Facts(facts)
        yield from self._groups(holder, who, rolls)
        yield from (Buttons(*each) for each in others if each)
        for slot in (each for each in slots if each.item):
            items = holder.field(slot.name)
            scores = zip(items, item_scores(slot.name, items), strict=True)
            adding = (Form(str(label), action, {"who": who}) for label, action in self._adding[slot.name])
            yield Tiles(
                (self._item(each, who, rolls.get(score)) for each, score in scores), title=slot.label, is_list=True
            )
            yield Buttons(*adding)
        for slot, value in words.items():
            if value and slot.kind == "notes":
                yield Panel(slot.label, *(Note(Text.dice(line)) for line in value.splitlines() if line))
        yield from _set_aside(holder.record)

    def _buttons(self, holder: Subject, press: Pressing) -> tuple[dict[str, Button], list[list[Button]]]:
        """A tile or an item is itself the button of the first action that names it. Any others go in rows."""
        rolls: dict[str, Button] = {}
        rows = [[press(deed, "") for deed in self._deeds if not deed.scores]]
        for deed in (each for each in self._deeds if each.scores):
            pressed = ((score, press(deed, score)) for score in deed.scores_of(holder))
            buttons = {score: each for score, each in pressed if not (is_of_item(score) and each.disabled)}
            own = {score: each for score, each in buttons.items() if self._has_tile(score)}
            own = own if rolls.keys().isdisjoint(own) else {}
            rolls |= own
            rows.append([each for score, each in buttons.items() if score not in own])
        return rolls, rows

    def _has_tile(self, score: str) -> bool:
        slot = self._layout.slots.get(score.partition(" ")[0])
        if slot:
            return slot.kind not in ("switch", "notes")
        return not is_of_item(score) and not self._layout.steps[score].is_hidden

    def _groups(self, holder: Subject, who: Any, rolls: Mapping[str, Button]) -> Iterator[Block]:
        layout = self._layout
        groups: dict[str, list[Tile]] = {"": []}
        for name, slot in layout.slots.items():
            if not slot.item and (name in rolls or not _is_words(slot)):
                tile = self._tile(holder, slot, {"who": who, "item": None}, rolls.get(name))
                groups.setdefault(slot.group, []).append(tile)
        for step in (layout.steps[name] for name in layout.steps.places if name not in layout.slots):
            if not step.is_hidden:
                tile = Tile(step.label, worked(holder, step.name), button=rolls.get(step.name))
                groups.setdefault(step.place["group"].text(), []).append(tile)
        return (Tiles(tiles, title=title) for title, tiles in groups.items() if tiles)

    def _tile(self, holder: Subject, slot: SheetSlot, args: Mapping[str, object], button: Button | None) -> Tile:
        value, args = holder.field(slot.name), {**args, "field": slot.name}
        if _is_words(slot):
            return Tile(slot.label, as_text(value), button=button)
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

    def _item(self, item: Subject, who: Any, button: Button | None) -> Tile:
        assert item.within
        slot, place = item.within
        # With its name in them, its buttons cannot come to mean another item.
        args, slots = {"who": who, "item": (slot.name, place, item.name)}, item.layout.slots.values()
        tapped = [each for each in slots if each.changes and not _is_words(each)]
        sizes = {name for each in tapped if each.size for name in each.size.text.lower().split()}
        told = ((each, item.field(each.name)) for each in slots if each not in tapped and each.name not in sizes)
        about = listed(f"{each.label} {as_text(value)}" for each, value in told if value)
        parts = [self._tile(item, each, args, None) for each in tapped]
        drop = Button(tr("Remove {name}", name=item.name), self._drop, args)
        return Tile(item.name, Text.dice(about), look="item", button=button, boxes=[drop], parts=parts)


def _outcome(who: Any, state: Any, line: str) -> Outcome[Any]:
    """In a scene, the line is among its news already."""
    return Outcome(state, "" if who else f"{line}.")


def _is_words(slot: SheetSlot) -> bool:
    return slot.is_words or slot.kind == "choice"


def worked(holder: Subject, name: str) -> object:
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
