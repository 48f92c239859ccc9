"""A rules file's calculators, and its tables as they are printed."""

from collections.abc import Mapping
from typing import Any

from ..api.blocks.kinds import Table as Printed
from ..api.blocks.rich_text import Text
from ..api.errors import quoted
from ..api.results import Result
from ..api.tools import Calculator, Fill
from ..formulas.checking import Scope
from ..formulas.values import Row, Table, as_number, as_text, as_truth
from . import keys
from .checks import ProcedureCheck, ProcedureRoll
from .lookups import Lookups
from .places import Place, titled
from .procedures import Procedure
from .sheets.layouts import SELF, Layout, Subject
from .slots import Slot
from .tools import Listed, Rule


def calculation_at(place: Place, lookups: Lookups) -> Procedure:
    return Procedure(place.only(keys.CALCULATOR), lookups, lookups, _no_effects)


def declared_calculator(procedure: Procedure, layouts: Mapping[str, Layout]) -> Calculator:
    place = procedure.place
    if not (procedure.steps or procedure.branches):
        raise place.mistake(f"{quoted(place.key)} works nothing out. Give it steps, or a line such as roll: 2d6")

    def check(**typed: Any) -> ProcedureCheck:
        return ProcedureCheck(ProcedureRoll(procedure, procedure.knowing(typed, {})))

    layout = layouts.get(place["sheet"].one_of(layouts))
    for each in (slot.place["from"] for slot in procedure.slots if slot.place["from"] and not layout):
        raise each.mistake("Say which sheet this comes from, with a line such as sheet: hero")
    fills = {layout.place.title: _fill(procedure, layout)} if layout else {}
    rule = Rule(place.name, place, check, place["summary"].text())
    tool = Calculator(rule, place.title, "calculator", fills)
    tool.signature = Listed(rule, procedure.inputs(), is_check=True)
    tool.fill_types = {label: (layout.type,) for label in fills if layout}
    return tool


def _no_effects(place: Place, _: Scope) -> list[Any]:
    if place:
        raise place.mistake("A calculator changes nothing. For effects, make this an action of a sheet.")
    return []


def _fill(procedure: Procedure, layout: Layout) -> Fill:
    sources = [
        (slot, slot.place["from"] or slot.place.saying(slot.name))
        for slot in procedure.slots
        if slot.place["from"] or slot.name in layout.names
    ]
    if not sources:
        raise procedure.place["sheet"].mistake("No input has a name from that sheet. Rename one, or give it from: …")
    formulas = [(slot, place.fixed(layout.scope)) for slot, place in sources]

    def fill(sheet: Any) -> dict[str, object]:
        values = ((slot, formula.value({SELF: Subject(layout, sheet)})) for slot, formula in formulas)
        return {slot.name: _typed(slot, value) for slot, value in values}

    return fill


def _typed(slot: Slot, value: Any) -> object:
    if slot.kind in ("number", "switch"):
        return as_number(value) if slot.kind == "number" else as_truth(value)
    return value.id if isinstance(value, Row) and slot.options else as_text(value)


def printed_table(place: Place, table: Table) -> Calculator:
    records = [row for row in place.entries() if row.is_mapping] if place.is_mapping else []
    columns = {each.name: titled(each.key) for row in records for each in row.entries()}
    columns = columns or ({"": ""} if place.is_mapping else {})
    rows = [[row.name, *(Text.dice(as_text(row.fields.get(name, row.value))) for name in columns)] for row in table]
    printed = Printed([titled(place.key), *columns.values()], rows, catalogue=bool(records))
    rule = Rule(place.name, place, lambda: Result(printed))
    tool = Calculator(rule, titled(place.key), "table", {})
    tool.signature = Listed(rule, (), is_check=False)
    return tool
