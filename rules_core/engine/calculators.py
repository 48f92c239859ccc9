"""Runs a calculator."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..api.blocks import Block, Headline, Note, Result
from ..api.books import Contents
from ..api.choices import Ruling, ruled
from ..api.decoding import spell
from ..api.errors import AuthorError, RuleError, did_you_mean, quoted
from ..api.fields import Option, source_of
from ..api.tools import Calculator
from ..render.text import blocks_text
from .buttons import keyed_buttons
from .forms import FilledForm
from .links import Link
from .rulings import Ruled, spell_rulings
from .session import Event, Session
from .shelf import Shelf


class Calculation(NamedTuple):
    """A filled form and its answer. There is no result while the form has errors."""

    form: FilledForm
    blocks: Sequence[Block]
    result: Result | None = None
    mattered: Sequence[Ruling] = ()
    consulted: Sequence[type[Ruling]] = ()


def check_names(tool: Calculator, typed: Mapping[str, object]) -> None:
    names = [entry.name for entry in tool.signature.inputs]
    for name in typed:
        if name not in names:
            raise RuleError(f"There is no input {quoted(name)}. {did_you_mean(name, names)}", name)


def calculate(tool: Calculator, form: FilledForm, readings: Sequence[Ruling], seed: int | None) -> Calculation:
    if form.errors:
        return Calculation(form, [_no_answer(form)])
    run = Ruled(lambda: checked(tool.signature.call(form.values, seed), tool.function), readings, gist)
    if isinstance(run.answer, RuleError):
        form.refuse(run.answer)
        return Calculation(form, [_no_answer(form), *run.answer.blocks], None, run.mattered, list(run.consulted))
    return Calculation(form, run.answer.blocks, run.answer, run.mattered, list(run.consulted))


def _no_answer(form: FilledForm) -> Headline:
    return Headline("No answer yet", form.problem(), tone="bad")


def checked(result: object, function: object) -> Result:
    if not isinstance(result, Result):
        raise AuthorError(f"This must return a Result, not {type(result).__name__}.", source_of(function))
    return result


def gist(result: Result) -> object:
    return blocks_text(result.blocks, everything=True), result.values


class CalculatorSession(Session):
    """`ui` holds what was typed, the seed of any roll, and the sheets picked. `preset` comes from the directive."""

    def __init__(
        self,
        book: Contents,
        tool: Calculator,
        shelf: Shelf,
        ui: Mapping[str, Any],
        rulings: Mapping[str, str],
        preset: Mapping[str, str],
    ) -> None:
        super().__init__(book, book.id_of(tool), shelf, ui, rulings)
        self.tool, self.preset = tool, preset
        self._consulted: dict[type[Ruling], None] = {}

    @property
    def seed(self) -> int | None:
        seed = self.ui.get("seed")
        return seed if isinstance(seed, int) else None

    def sheet_options(self, types: tuple[type, ...]) -> list[Option]:
        """A link lends the sheets that it was made with."""
        lent = self.texts("lent")
        borrowed = [each for each in Shelf(self.book, lent, {}, 0).sheet_options(types) if each.id in lent]
        return borrowed + [each for each in self.shelf.sheet_options(types) if each.id not in lent]

    def form(self) -> FilledForm:
        typed = self.texts("inputs") if self.ui.get("shared") else {**self.preset, **self.texts("inputs")}
        with ruled(self.readings) as in_force:
            form = FilledForm(self.tool.signature.inputs, typed, self.sheet_options)
        self._consulted.update(in_force.consulted)
        return form

    def calculation(self) -> Calculation:
        calculation = calculate(self.tool, self.form(), self.readings, self.seed)
        return calculation._replace(consulted=list({**self._consulted, **dict.fromkeys(calculation.consulted)}))

    def link(self) -> Link:
        inputs = {name: control.text for name, control in self.form().controls.items()}
        sheets = {**self.shelf.snapshots, **self.texts("lent")}
        lent = {key: sheets[key] for key in inputs.values() if key in sheets}
        return Link(inputs, spell_rulings(self.readings), lent, self.seed)

    def opened(self, link: Link) -> dict[str, Any]:
        check_names(self.tool, link.inputs)
        ui = {"inputs": dict(link.inputs), "seed": link.seed, "lent": dict(link.saves)}
        # A page would quietly swap an unknown choice for another, and so answer a different question.
        form = FilledForm(self.tool.signature.inputs, link.inputs, self.sheet_options, strict=True)
        for name, message in form.errors.items():
            if form.controls[name].entry.kind == "choice" and form.controls[name].text:
                raise RuleError(message)
        return ui

    def handle(self, event: Event, seed: int) -> None:
        rolled = [entry.name for entry in self.tool.signature.inputs if entry.field.rolled]
        match event["type"], event.get("scope") or event.get("name"):
            case "edit", "sheets":
                self._fill_from_sheets(event["values"])
            case "edit", _:
                self._type(event["values"])
                if any(name in rolled for name in event["values"]):
                    self.ui["seed"] = None
            case "press", _:
                self._press(event["key"])
            case "do", "roll" | "clear" as name:
                self._set({entry.name: entry.default for entry in self.tool.signature.inputs if entry.name in rolled})
                self.ui["seed"] = seed if name == "roll" else None
            case "do", "reset":
                # In a link's view, this must not reach the reader's own inputs.
                self.ui = {name: self.ui[name] for name in ("shared", "rulings") if name in self.ui}

    def _type(self, typed: Mapping[str, str]) -> None:
        self.ui["inputs"] = {**self.texts("inputs"), **typed}

    def _set(self, values: Mapping[str, object]) -> None:
        try:
            check_names(self.tool, values)
        except RuleError as error:
            raise AuthorError(str(error), source_of(self.tool.function)) from None
        for entry in self.tool.signature.inputs:
            if entry.name in values:
                control = self.form().controls.get(entry.name) if entry.kind in ("choice", "sheet") else None
                self._type({entry.name: spell(entry, values[entry.name], control.options if control else ())})

    def _fill_from_sheets(self, picks: Mapping[str, str]) -> None:
        for label, types in self.tool.fill_types.items():
            if (key := picks.get(f"sheet.{label}")) is not None:
                self.ui["picked"] = {**self.texts("picked"), label: key}
                if sheet := next((option.value for option in self.sheet_options(types) if option.id == key), None):
                    self._set(self.tool.fills[label](sheet))

    def _press(self, key: str) -> None:
        button = keyed_buttons(self.calculation().blocks).get(key)
        if button and not button.disabled:
            if button.sheet is not None:
                picked = self.form().values
                self.notice = Note(self.shelf.store_sheet(button), tone="good")
                # The example and a lent sheet become the reader's own when stored, and pickers follow them by name.
                self.ui.pop("lent", None)
                sheets = (entry.name for entry in self.tool.signature.inputs if entry.kind == "sheet")
                self._type({name: picked[name].name for name in sheets if picked.get(name)})
            self._set(button.inputs)
