"""A tracker's or a sheet's widget: the saves, the view with its open form, the overrule panel and the log."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...api.blocks.kinds import Dice, Facts, Headline, Note, headline_of
from ...api.choices import question
from ...api.forms.fields import Option
from ...api.language import tr
from ...engine.displays import OpenForm, Overruling, SaveMenu, TrackerDisplay
from ...engine.forms.editing import Edit
from ...engine.forms.filling import Control
from ...engine.saves.storage import in_order
from ..blocks import Renderer, headline_html, note_html
from ..forms import command, fields_html, form_html, select_html
from ..html import Html, join, tag
from ..play_mode import outcome_html, stage_html
from ..rich_text import Page
from .calculators import Rendered, chat_text, shared_banner

LOG_LINES_SHOWN = 100


def tracker_html(display: TrackerDisplay | SaveMenu, page: Page, *, playing: bool = False) -> Rendered:
    dom = page.dom
    if isinstance(display, SaveMenu):
        problem = _bring_back(display) or note_html(Note(display.unreadable, tone="bad"), page)
        return Rendered(join([_saves(display, dom), problem]), display.unreadable, display.unreadable)

    saves, sheet, log = display.saves, display.sheet, display.log
    renderer, headline = Renderer(page, display.buttons), headline_of(display.blocks)
    blocks = [block for block in display.blocks if block is not headline]
    rolled = None if playing else outcome_html(display.rolled, renderer)
    if rolled and display.rolled_by:
        renderer.beneath[display.rolled_by], rolled = rolled, None
    if display.opened:
        form = action_form(display.opened, renderer, watched=display.watched)
        renderer.show_form(display.opened.button, display.opened.form, form, in_place=not playing)

    banners = join([shared_banner(command(tr("Keep a copy"), "copy")) if saves.shared else None, _bring_back(saves)])
    above = renderer.rulings(display.mattered)
    aids = renderer.blocks(display.aids)
    folds = join([_overrule(display.overruling, saves.tool.kind, dom) if display.overruling else None, log_html(log)])
    latest = display.notice or Note(
        log[-1] if log else tr("Nothing has happened yet."), tone="plain" if log else "muted"
    )
    if playing:
        above, below = join([banners, _own_rulings(display), above]), join([aids, folds, _saves(saves, dom)])
        stage = stage_html([*display.lineup, *blocks], renderer, log, rolled=display.rolled, above=above, below=below)
        parts = [answer_html(headline, page), stage]
    else:
        parts = [
            banners,
            _saves(saves, dom),
            _own_rulings(display),
            tag("p", {"class": "rb-printed rb-name", "data-key": "name"}, saves.name),
            answer_html(headline, page),
            _sheet_forms(sheet, renderer) if sheet else None,
            tag("div", {"class": "rb-result", "data-key": "result"}, above, rolled, renderer.blocks(blocks), aids),
            folds,
        ]
    bar = tag(
        "div",
        {"class": "rb-latest", "data-key": "latest"},
        note_html(latest, page),
        command(tr("Undo"), "undo", aria_disabled=None if display.can_undo else "true"),
        command(tr("Redo"), "redo", aria_disabled=None if display.can_redo else "true"),
    )
    text = chat_text(saves.name, [*map(_facts, sheet), *display.blocks, *map(Note, log[-1:])], display.mattered)
    return Rendered(join([*parts, bar]), display.refusal or latest.text, text)


def answer_html(headline: Headline | None, page: Page) -> Html | None:
    if headline is None:
        return None
    return tag("div", {"class": "rb-answer", "data-key": "answer"}, headline_html(headline, page, main=True))


def action_form(move: OpenForm, renderer: Renderer, *, watched: bool = False) -> Html:
    button, preview, title = move.button, move.preview, str(move.action.title)
    # Someone with real dice needs the odds and the pool before the boxes that the roll goes in.
    lead = next((place for place, block in enumerate(preview) if not isinstance(block, Headline | Dice)), len(preview))
    dom = f"{renderer.dom}-action"
    dice = fields_html(move.form, dom, _takes_dice)
    commands = (
        command(tr("Roll for me") if move.rolls else title, "submit", type="submit", data_primary=True),
        command(tr("In secret"), "submit_secretly") if watched and move.action.signature.rolls else None,
        command(tr("Cancel"), "cancel"),
    )
    return form_html(
        move.key,
        tag("p", "rb-panel-title", button.label if title in button.label else f"{title}: {button.label}"),
        tag("p", "rb-help", move.action.summary) if move.action.summary else None,
        renderer.blocks(preview[:lead]),
        fields_html(move.form, dom, lambda control: not _takes_dice(control)),
        # Play mode keeps this part in view.
        tag(
            "div",
            {"class": "rb-throw", "data-key": "throw"},
            tag("div", {"class": "rb-own-dice", "data-key": "dice"}, dice) if dice else None,
            _form_error(move.form.errors),
            tag("div", {"class": "rb-buttons", "data-key": "submit"}, *commands),
        ),
        tag(
            "div",
            {"class": "rb-preview", "data-key": "preview"},
            renderer.rulings(move.mattered),
            renderer.blocks(preview[lead:]),
        ),
        kind="rb-action",
    )


def _takes_dice(control: Control) -> bool:
    return control.entry.field.rolled and not control.entry.field.fold


def _form_error(errors: Mapping[str, str]) -> Html | None:
    return tag("p", {"class": "rb-error", "data-key": "error"}, errors[""]) if "" in errors else None


def _saves(saves: SaveMenu, dom: str) -> Html:
    unsaved = (
        tr("{name} (from a link)", name=saves.name) if saves.shared else tr("{name} (example)", name=saves.example)
    )
    if saves.confirming:
        buttons = [command(tr("Keep it"), "cancel"), command(tr("Yes, delete it"), "confirm_delete", data_tone="bad")]
    else:
        buttons = [
            command(tr("New"), "new"),
            command(tr("Duplicate"), "copy", aria_disabled="true" if saves.unreadable else None),
            command(tr("Delete"), "delete", aria_disabled=None if saves.kept else "true"),
        ]
    label = tr("Sheet") if saves.tool.kind == "sheet" else tr("Scene")
    gone = (Option(saves.deleted, tr("A deleted save"), None),) if saves.chosen == saves.deleted != "" else ()
    readable = (Option(key, name, None) for key, name in in_order(saves.names))
    damaged = (
        Option(key, tr("A save that cannot be opened"), None) for key in sorted(saves.names) if saves.names[key] is None
    )
    options = [*readable, *damaged, *gone, Option("", unsaved, None), *saves.rest]
    picker = select_html(f"{dom}-save", "save", label, options, saves.chosen)
    return form_html("save", picker, tag("div", "rb-buttons", *buttons), kind="rb-saves")


def _bring_back(saves: SaveMenu) -> Html | None:
    if not saves.deleted:
        return None
    button = tag("button", {"type": "button", "class": "rb-button", "data-restore": saves.deleted}, tr("Bring it back"))
    message = saves.unreadable or tr("The save was deleted, and this is the example.")
    return tag("div", {"class": "rb-banner", "data-key": "deleted"}, tag("span", "", message), button)


def _own_rulings(display: TrackerDisplay) -> Html | None:
    if not display.differing:
        return None
    lines = (
        f" {question(type(own))} " + tr("{own}, where yours is {mine}.", own=own.label, mine=mine.label)
        for own, mine in display.differing
    )
    message = tag("span", "", tag("b", "", tr("This scene keeps its own rulings.")), *lines)
    return tag(
        "div",
        {"class": "rb-banner", "data-key": "rulings"},
        message,
        command(tr("Use mine"), "adopt") if display.saves.kept else None,
    )


def _sheet_forms(edits: Sequence[Edit], renderer: Renderer) -> Html:
    forms = (
        form_html(
            edit.part.id,
            tag("p", "rb-panel-title", edit.part.label) if edit.part.path else None,
            fields_html(edit.form, f"{renderer.dom}-part{index}", is_record=True),
            _form_error(edit.form.errors),
        )
        for index, edit in enumerate(edits)
    )
    return tag("div", {"class": "rb-inputs", "data-key": "inputs"}, *forms)


def _facts(edit: Edit) -> Facts:
    """A sheet's fields without their controls, for chat."""
    facts: dict[str, object] = {}
    for name, control in edit.form.controls.items():
        labels = [option.label for option in control.options if option.id in control.chosen]
        if not control.entry.field.hidden and (edit.part.path or name != "name"):
            value = getattr(edit.part.record, name)
            field = control.entry.field
            label = f"{field.group}: {field.label}" if field.label in facts else field.label
            facts[label] = ", ".join(labels) or (control.text if control.entry.many else value)
    return Facts(facts, title=edit.part.label if edit.part.path else "")


def _overrule(overruling: Overruling, kind: str, dom: str) -> Html:
    parts, edit = overruling
    return tag(
        "details",
        {"class": "rb-panel rb-overrule", "data-key": "overrule"},
        tag("summary", "", tr("Edit an entry") if kind == "sheet" else tr("Overrule or rename")),
        form_html("part", select_html(f"{dom}-part", "part", tr("What to change"), parts, edit.part.id)),
        form_html(
            edit.part.id,
            fields_html(edit.form, f"{dom}-overrule"),
            _form_error(edit.form.errors),
            tag("div", "rb-buttons", command(tr("Apply"), "overrule", type="submit", data_primary=True)),
        ),
    )


@lru_cache(maxsize=4 * LOG_LINES_SHOWN)
def _log_line(number: int, line: str) -> Html:
    """With its number for a key, a new line does not make the page rewrite all those below it."""
    return tag("li", {"data-key": number}, line)


def log_html(log: Sequence[str]) -> Html:
    lines = map(_log_line, range(len(log), 0, -1), reversed(log[-LOG_LINES_SHOWN:]))
    return tag(
        "details",
        {"class": "rb-panel rb-log", "data-key": "log"},
        tag("summary", "", tr("Log ({count})", count=len(log))),
        tag("ol", {"reversed": True, "start": len(log)}, *lines),
    )
