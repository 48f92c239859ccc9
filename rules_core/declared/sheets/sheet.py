"""A rules file's sheet, as a tool."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from ...api.blocks.kinds import Button, Buttons, Form, Headline
from ...api.blocks.plain_text import part_of
from ...api.errors import RuleError
from ...api.language import Later, tr
from ...api.results import Outcome, Result
from ...api.tools import Action, Tracker
from ...api.words import listed
from ...dice.rolling import Roller
from ...formulas.evaluating import Known
from ...play.checks import Check
from .. import keys
from ..tools import STATE, Rule, listed_action
from .deeds import SCORE, Deed
from .effects import SHEET_KINDS, read_effects
from .layouts import Layout, Subject
from .making import Maker
from .paper import paper_blocks
from .views import SheetView


class DeclaredSheet:
    def __init__(self, layout: Layout) -> None:
        self.layout, place = layout, layout.place
        effects = partial(read_effects, kinds=SHEET_KINDS, keys=keys.SHEET_EFFECTS)
        actions = place["actions"].named().values()
        self.deeds = [Deed(each.only(keys.SHEET_ACTION), layout.lookups, layout, effects) for each in actions]
        self._actions = {deed: self._action(deed) for deed in self.deeds}
        self._view = SheetView(layout, self.deeds)
        self.maker = Maker(place["new"], layout) if place["new"] else None
        self._making = self._making_action(self.maker) if self.maker else None
        blank = layout.type()
        rule = Rule(place.name, place, self._result, place["summary"].text())
        self.tool = Tracker(rule, place.title, "sheet", layout.literal(place["example"], blank), blank, ())
        self.tool.paper, self.tool.prints_fields = partial(paper_blocks, layout), False

    def _action(self, deed: Deed) -> Action:
        def knowing(given: Mapping[str, Any]) -> Known:
            return deed.knowing(Subject(self.layout, given[STATE]), given[SCORE])

        def check(**given: Any) -> Check:
            known = knowing(given)
            return deed.check(given[STATE], known, given, deed.titled(known["actor"], given[SCORE]), lambda it: it)

        rule = Rule(f"own {deed.name}", deed.place, check, deed.place["summary"].text())
        return listed_action(rule, deed.title, deed.inputs(knowing, STATE, SCORE), SCORE, is_check=True)

    def _making_action(self, maker: Maker) -> Action:
        def make(_state: Any, roller: Roller) -> Outcome[Any]:
            record = maker.rolled(roller)
            return Outcome(record, tr("Rolled up {name}.", name=record.name))

        action = listed_action(Rule("make", self.layout.place["new"], make), Later("Roll a new one"), (), "roller")
        action.begins_save = True
        return action

    def _result(self, record: Any) -> Result:
        holder = Subject(self.layout, record)

        def press(deed: Deed, score: str) -> Button:
            kind, is_off = Form if deed.needs_form else Button, not deed.allows(deed.knowing(holder, score))
            return kind(deed.titled(holder, score), self._actions[deed], {SCORE: score}, disabled=is_off)

        slots = self.layout.slots
        gauges = [name for name in (*self.layout.health, *slots) if name in slots and slots[name].kind == "gauge"]
        detail = listed(f"{slots[name].label} {part_of(it := holder.field(name), it.most)}" for name in gauges[:1])
        making = Buttons(Button(tr("Roll a new one"), self._making)) if self._making else None
        blocks = self._view.blocks(holder, None, press)
        return Result(Headline(record.name, detail), making, *blocks, **numbers_of(holder))


def numbers_of(holder: Subject) -> dict[str, int]:
    """Those that dice in the text can name, each as it stands now."""
    numbers, layout = {}, holder.layout
    for name, place in {**layout.steps.places, **{name: each.place for name, each in layout.slots.items()}}.items():
        with suppress(RuleError):
            if isinstance(value := holder.field(name), int) and not isinstance(value, bool):
                numbers[place.key] = int(value)
    return numbers
