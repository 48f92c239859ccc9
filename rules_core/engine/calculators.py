"""Runs a calculator."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from ..api.blocks.kinds import Button, Headline, Note
from ..api.blocks.plain_text import blocks_text
from ..api.books import Contents
from ..api.choices import Ruling, ruled
from ..api.errors import AuthorError, RuleError, did_you_mean, quoted
from ..api.forms.decoding import spell
from ..api.forms.fields import Input, Option, source_of
from ..api.language import tr
from ..api.results import Block, Result
from ..api.tools import Calculator
from ..dice.rolling import Roller
from ..play.checks import Check
from .forms.buttons import keyed_buttons
from .forms.dice import check_of, dice_inputs, inputs_of, usual_dice
from .forms.filling import FilledForm, SheetOptions
from .rulings import Ruled, read_rulings, spell_rulings
from .saves.links import Link
from .saves.packing import dump
from .saves.records import plain
from .saves.storage import EXAMPLE, Storage, picked
from .widgets.memory import CalculatorMemory
from .widgets.session import Event, Session


class Calculation(NamedTuple):
    """A filled form and its answer. There is no result while the form has errors.

    `thrown` stands for the dice that the page threw, and what they were thrown for.
    """

    form: FilledForm
    blocks: Sequence[Block]
    result: Result | None = None
    mattered: Sequence[Ruling] = ()
    consulted: Sequence[type[Ruling]] = ()
    thrown: int | None = None


def check_names(tool: Calculator, typed: Mapping[str, object], form: FilledForm | None = None) -> None:
    names = [*(entry.name for entry in inputs_of(tool)), *(form.controls if form else ())]
    for name in typed:
        if name not in names:
            raise RuleError(
                tr(
                    "There is no input {name}. {offer}",
                    name=quoted(name),
                    offer=did_you_mean(name, dict.fromkeys(names)),
                ),
                name,
            )


def filled_form(
    tool: Calculator, typed: Mapping[str, str], sheets: SheetOptions, *, strict: bool = False
) -> FilledForm:
    form = FilledForm(tool.signature.inputs, typed, sheets, strict=strict)
    if tool.signature.is_check:
        dice = dice_inputs(tool.signature, form)
        form.add(usual_dice(tool) if dice is None else dice)
    return form


def calculate(tool: Calculator, form: FilledForm, readings: Sequence[Ruling], seed: int | None) -> Calculation:
    if form.errors:
        return Calculation(form, [no_answer(form)])
    throws: list[int] = []

    def answer() -> Result:
        roller = None if seed is None else Roller(seed)
        check = check_of(tool.signature, form.values) if tool.signature.is_check else None
        result = check._result(form.values, roller) if check else tool.signature.call(form.values, roller)
        throws.append(crc32(repr((roller and roller._thrown, check and check.summary)).encode()))
        return checked(result, tool.function)

    run = Ruled(answer, readings, gist)
    if isinstance(run.answer, RuleError):
        form.refuse(run.answer)
        return Calculation(form, [no_answer(form), *run.answer.blocks], None, run.mattered, list(run.consulted))
    return Calculation(form, run.answer.blocks, run.answer, run.mattered, list(run.consulted), throws[0])


def no_answer(form: FilledForm) -> Headline:
    return Headline(tr("No answer yet"), form.problem(), tone="bad")


def checked(result: object, function: object) -> Result:
    if isinstance(result, Check):
        raise AuthorError("A rule that returns a Check must be annotated with -> Check.", source_of(function))
    if not isinstance(result, Result):
        raise AuthorError(f"This must return a Result, not {type(result).__name__}.", source_of(function))
    return result


def gist(result: Result) -> object:
    return blocks_text(result.blocks, everything=True), result.values


class CalculatorSession(Session[CalculatorMemory]):
    """The `preset` comes from the directive."""

    def __init__(
        self,
        book: Contents,
        tool: Calculator,
        storage: Storage,
        memory: CalculatorMemory,
        rulings: Mapping[str, str],
        preset: Mapping[str, str],
    ) -> None:
        super().__init__(book, book.id_of(tool), storage, memory, rulings)
        self.tool, self.preset = tool, preset
        self._consulted: dict[type[Ruling], None] = {}

    def sheet_options(self, types: tuple[type, ...], lent: Mapping[str, str] | None = None) -> list[Option]:
        """A link lends the sheets that it was made with."""
        lent = self.memory.lent if lent is None else lent
        borrowed = [each for each in Storage(self.book, lent).sheet_options(types) if each.id in lent]
        return borrowed + [each for each in self.storage.sheet_options(types) if each.id not in lent]

    def form(self) -> FilledForm:
        typed = self.memory.inputs if self.memory.shared else {**self.preset, **self.memory.inputs}
        with ruled(self.readings) as in_force:
            form = filled_form(self.tool, typed, self.sheet_options)
        self._consulted.update(in_force.consulted)
        return form

    def calculation(self) -> Calculation:
        calculation = calculate(self.tool, self.form(), self.readings, self.memory.seed)
        thrown = calculation.thrown
        if self.memory.seed is not None and self.memory.thrown is None:
            self.memory.thrown = thrown
        elif self.memory.seed is not None and thrown not in (None, self.memory.thrown):
            self._roll(None)
            self.notice = Note(tr("That changes the roll, so the dice have been cleared."))
            return self.calculation()
        return calculation._replace(consulted=list({**self._consulted, **dict.fromkeys(calculation.consulted)}))

    def link(self) -> Link:
        inputs = {name: control.text for name, control in self.form().controls.items()}
        sheets = {**self.storage.snapshots, **self.memory.lent}
        lent = {key: sheets[key] for key in inputs.values() if key in sheets}
        return Link(inputs, spell_rulings(self.readings), lent, self.memory.seed)

    def opened(self, link: Link) -> CalculatorMemory:
        # A page would quietly swap an unknown choice for another, and so answer a different question.
        sheets = partial(self.sheet_options, lent=link.saves)
        with ruled(read_rulings(self.book, link.rulings, strict=True)):
            form = filled_form(self.tool, link.inputs, sheets, strict=True)
        check_names(self.tool, link.inputs, form)
        for name, message in form.errors.items():
            if form.controls[name].options and form.controls[name].text:
                raise RuleError(message)
        return CalculatorMemory(inputs=dict(link.inputs), seed=link.seed, lent=dict(link.saves))

    def successor(self) -> CalculatorSession | None:
        """The calculator that this one has handed its result to. It keeps its own inputs, inside this one's."""
        handed = self.memory.handed
        if not (handed and isinstance(tool := self.book.tools.get(handed.tool), Calculator)):
            return None
        return CalculatorSession(self.book, tool, self.storage, handed, spell_rulings(self.readings), {})

    def _with_successor(self, change: Callable[[CalculatorSession], None]) -> None:
        if successor := self.successor():
            change(successor)
            self.memory.handed, self.notice = replace(successor.memory, tool=successor.tool.name), successor.notice

    def handle(self, event: Event, seed: int) -> None:
        if event.get("name") in ("back", "reset"):
            self.memory.handed = None
        elif self.successor():
            self._with_successor(lambda successor: successor.handle(event, seed))
            return
        match event["type"], event.get("scope") or event.get("name"):
            case "edit", "sheets":
                self._pick_sheets(event["values"])
            case "edit", _:
                self._type(event["values"])
                # Whatever was bought with one roll does not carry over to the next.
                if any(entry.name in event["values"] for entry in self._rolled()):
                    self._clear(
                        entry for entry in self._rolled() if entry.field.hidden and entry.name not in event["values"]
                    )
                    self._roll(None)
            case "press", _:
                self._press(event["key"])
            case "do", "roll" | "clear" as name:
                self._clear(self._rolled())
                self._roll(seed if name == "roll" else None)
            case "do", "reset":
                # In a link's view, this must not reach the reader's own inputs.
                self.memory = CalculatorMemory(self.memory.shared, self.memory.rulings)

    def _rolled(self) -> list[Input]:
        """The inputs for the reader's own dice, those that only other inputs call for among them."""
        usual = inputs_of(self.tool)
        known = {entry.name for entry in usual} | set(self.memory.inputs)
        unusual = len(known) > len(usual) and self.tool.signature.is_check
        others = [control.entry for control in self.form().controls.values()] if unusual else []
        return [entry for entry in (*usual, *others) if entry.field.rolled]

    def _clear(self, inputs: Iterable[Input]) -> None:
        self._type({entry.name: spell(entry, entry.default) for entry in inputs})

    def _roll(self, seed: int | None) -> None:
        self.memory.seed, self.memory.thrown = seed, None

    def _type(self, typed: Mapping[str, str]) -> None:
        self.memory.inputs |= typed

    def _set(self, values: Mapping[str, object]) -> None:
        try:
            check_names(self.tool, values)
        except RuleError as error:
            raise AuthorError(str(error), source_of(self.tool.function)) from None
        for entry in inputs_of(self.tool):
            if entry.name in values:
                control = self.form().controls.get(entry.name) if entry.kind in ("choice", "sheet") else None
                self._type({entry.name: spell(entry, values[entry.name], control.options if control else ())})

    def apply(self, events: Sequence[Event], seed: int) -> None:
        self._fill_from_sheets()
        super().apply(events, seed)

    def _pick_sheets(self, picks: Mapping[str, str]) -> None:
        for name, key in picks.items():
            label = name.removeprefix("sheet.")
            self.memory.picked[label], self.memory.filled[label] = key, ""
        self._fill_from_sheets()

    def _fill_from_sheets(self) -> None:
        """Copy in each picked sheet, and again whenever it has changed. Between times, the reader's edits stand."""
        for label, key in self.memory.picked.items():
            options = self.sheet_options(self.tool.fill_types.get(label, ()))
            if sheet := picked(next((option.value for option in options if option.id == key), None)):
                values = self.tool.fills[label](sheet)
                if (filled := dump(plain(dict(values)))) != self.memory.filled.get(label):
                    self._set(values)
                    self.memory.filled[label] = filled

    def _press(self, key: str) -> None:
        button = keyed_buttons(self.calculation().blocks).get(key)
        if button and button.to and not button.disabled:
            self.memory.handed = CalculatorMemory(tool=button.to.name)
            if not self.successor():
                raise AuthorError(f"The button “{button.label}” must lead to a calculator of the same book.")
            self._with_successor(lambda successor: successor._set(button.inputs))
        elif button and not button.disabled:
            if button.sheet is not None:
                self._store(button, button.sheet)
            self._set(button.inputs)

    def _store(self, button: Button, sheet: Any) -> None:
        """The example or a lent sheet becomes a new one of the reader's own, and the inputs that held it follow it."""
        form = self.form()
        held = {
            name: control.text
            for name, control in form.controls.items()
            if control.entry.kind == "sheet" and getattr(form.values.get(name), "name", None) == sheet.name
        }
        lent, names = self.memory.lent, self.storage.names(self.storage.sheet_tool(type(sheet)))
        borrowed = any(key in lent or key.endswith(f"/{EXAMPLE}") for key in held.values())
        filled_from = (key for key in self.memory.picked.values() if names.get(key) == sheet.name)
        stored = self.store_sheet(button, as_new=borrowed, key=next(iter([*held.values(), *filled_from]), None))
        self.memory.lent = {key: snapshot for key, snapshot in lent.items() if key not in held.values()}
        self._type(dict.fromkeys(held, stored))
