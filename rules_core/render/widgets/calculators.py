"""A calculator's widget: the answer, the form, then the working."""

from collections.abc import Sequence
from typing import NamedTuple

from ...api.blocks.kinds import headline_of
from ...api.blocks.plain_text import blocks_text
from ...api.choices import Ruling, question
from ...api.forms.fields import Option
from ...api.language import tr
from ...api.results import Block
from ...api.words import shown
from ...engine.calculators import Calculation
from ...engine.displays import CalculatorDisplay, SheetPicker
from ..blocks import Renderer, headline_html, note_html
from ..forms import command, fields_html, form_html, select_html
from ..html import Html, join, tag
from ..rich_text import Page


class Rendered(NamedTuple):
    """A widget's body, the line that a screen reader announces, and the result as text for chat."""

    html: Html
    announce: str
    text: str


def calculator_html(display: CalculatorDisplay, page: Page) -> Rendered:
    tool, calculation = display.tool, display.calculation
    form, blocks = calculation.form, calculation.blocks
    renderer = Renderer(page, display.buttons)
    rulings = renderer.rulings(calculation.mattered)
    text = chat_text(tool.title, blocks, calculation.mattered)
    if tool.kind == "table":
        return Rendered(join([renderer.blocks(blocks), rulings]), "", text)

    headline = headline_of(blocks)
    announce = blocks_text([each for each in (display.notice, headline) if each])
    html = join(
        [
            shared_banner() if display.shared else None,
            _handed_banner(display),
            tag(
                "div",
                {"class": "rb-answer", "data-key": "answer"},
                headline_html(headline, page, main=True) if headline else None,
                note_html(display.notice, page) if display.notice else None,
            ),
            tag(
                "div",
                {"class": "rb-inputs", "data-key": "inputs"},
                form_html(
                    "handed" if display.handed_by else "inputs", fields_html(form, page.dom), _roll_buttons(display)
                ),
                _sheet_pickers(display.pickers, page.dom),
                tag("p", "rb-printed", _inputs_text(calculation)),
            ),
            tag(
                "div",
                {"class": "rb-result", "data-key": "result"},
                rulings,
                renderer.blocks([block for block in blocks if block is not headline]),
            ),
        ]
    )
    return Rendered(html, announce, text)


def chat_text(title: str, blocks: Sequence[Block], rulings: Sequence[Ruling], *, everything: bool = False) -> str:
    named = (f"{tr('Ruling')}: {question(type(reading))} {reading.label}" for reading in rulings)
    return "\n".join([title, blocks_text(blocks, everything=everything), *named])


def shared_banner(*extra: Html) -> Html:
    message = tag("span", "", tr("Opened from a link, with its rulings. Yours are untouched."))
    return tag(
        "div", {"class": "rb-banner", "data-key": "shared"}, message, *extra, command(tr("Back to mine"), "leave")
    )


def _handed_banner(display: CalculatorDisplay) -> Html | None:
    if not display.handed_by:
        return None
    title, back = (
        tag("b", "", display.tool.title),
        command(tr("Back to {title}", title=display.handed_by.title), "back"),
    )
    return tag("div", {"class": "rb-banner", "data-key": "handed"}, tag("span", "", title), back)


def _sheet_pickers(sheets: Sequence[SheetPicker], dom: str) -> Html | None:
    pickers = [
        select_html(
            f"{dom}-sheet{index}",
            f"sheet.{label}",
            label,
            [Option("", tr("Fill in from a sheet…"), None), *options],
            picked,
        )
        for index, (label, options, picked) in enumerate(sheets)
    ]
    fields = tag("div", "rb-fields", *pickers)
    if len(pickers) > 1:
        fields = tag("details", "rb-fold", tag("summary", "", tr("Fill in from sheets")), fields)
    return form_html("sheets", fields) if pickers else None


def _roll_buttons(display: CalculatorDisplay) -> Html | None:
    signature, controls = display.tool.signature, display.calculation.form.controls.values()
    if not (any(each.entry.field.rolled for each in controls) if signature.is_check else signature.rolls):
        return None
    roll = command(tr("Roll again") if display.rolled else tr("Roll"), "roll", data_primary=True)
    return tag("div", {"class": "rb-buttons", "data-key": "roll"}, roll, command(tr("Clear dice"), "clear"))


def _inputs_text(calculation: Calculation) -> str:
    """Stands in for the controls on paper."""
    described = []
    for name, control in calculation.form.controls.items():
        value = calculation.form.values.get(name)
        if value and not control.entry.field.hidden:
            labels = [option.label for option in control.options if option.id in control.text.split(",")]
            described.append(
                f"{control.entry.field.label}: {', '.join(labels) or (shown(value) if value is True else control.text)}"
            )
    return " · ".join(described)
