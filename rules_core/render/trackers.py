"""A tracker's or a sheet's widget: the saves, the view with its open form, the overrule panel and the log."""

from collections.abc import Mapping
from functools import lru_cache

from ..api.blocks import Button, Facts, Form, Headline, Note, headline_of
from ..api.choices import question
from ..api.fields import Option
from ..engine.calculators import no_answer
from ..engine.editing import Edit, edited
from ..engine.shelf import in_order
from ..engine.trackers import TrackerSession
from .blocks import Page, Renderer, headline_html, note_html
from .calculators import Rendered, chat_text, shared_banner
from .forms import command, fields_html, form_html, select_html
from .html import Html, join, tag

LOG_LINES_SHOWN = 100


def tracker_html(session: TrackerSession, page: Page) -> Rendered:
    dom = page.dom
    if session.unreadable:
        problem = _bring_back(session) or note_html(Note(session.unreadable, tone="bad"))
        return Rendered(join([_saves(session, dom), problem]), session.unreadable, session.unreadable)

    view = session.view()
    blocks, buttons = view.result.blocks, view.buttons
    sheet = session.edits(on_show=True)
    edited(session.save.state, sheet)
    if unfinished := next((edit.form for edit in sheet if edit.form.errors), None):
        blocks = [no_answer(unfinished)]
    renderer = Renderer(page, buttons)
    rolled = _place_outcome(session, renderer, buttons)
    if isinstance(opened := buttons.get(session.text("open")), Form) and not opened.disabled:
        renderer.open = opened
        renderer.beneath[opened] = _action_form(session, renderer, opened)

    headline = headline_of(blocks)
    log = session.save.log
    latest = session.notice or Note(log[-1] if log else "Nothing has happened yet.", tone="plain" if log else "muted")
    html = join(
        [
            shared_banner(command("Keep a copy", "copy")) if session.ui.get("shared") else None,
            _bring_back(session),
            _saves(session, dom),
            _own_rulings(session),
            tag("p", {"class": "rb-printed rb-name", "data-key": "name"}, session.save.state.name),
            tag("div", {"class": "rb-answer", "data-key": "answer"}, headline_html(headline, main=True))
            if headline
            else None,
            _sheet_forms(session, sheet, renderer) if sheet else None,
            tag(
                "div",
                {"class": "rb-result", "data-key": "result"},
                renderer.rulings(view.mattered),
                rolled,
                renderer.blocks([block for block in blocks if block is not headline]),
            ),
            _overrule(session, dom),
            _log(log),
            tag(
                "div",
                {"class": "rb-latest", "data-key": "latest"},
                note_html(latest),
                command("Undo", "undo", aria_disabled=None if session.save.undo else "true"),
                command("Redo", "redo", aria_disabled=None if session.save.redo else "true"),
            ),
        ]
    )
    text = chat_text(session.save.state.name, [*map(_facts, sheet), *blocks, *map(Note, log[-1:])], view.mattered)
    return Rendered(html, str(session.refusal or latest.text), text)


def _place_outcome(session: TrackerSession, renderer: Renderer, buttons: Mapping[str, Button]) -> Html | None:
    """Put what was just rolled under the button that rolled it. If that has gone, return it for the top."""
    pressed = session.pressed
    if not (pressed and session.rolled):
        return None
    html = tag("div", {"class": "rb-outcome", "data-key": "outcome"}, renderer.blocks(session.rolled))
    for button in buttons.values():
        if button.action is pressed.action and button.args == pressed.args:
            renderer.beneath[button] = html
            return None
    return html


def _action_form(session: TrackerSession, renderer: Renderer, button: Button) -> Html:
    move = session.move(button, session.texts("inputs"))
    preview, mattered = move.preview(session.readings)
    if session.refusal:
        move.form.refuse(session.refusal)
    title = move.action.title
    # Someone with real dice needs the odds and the pool before the boxes that the roll goes in.
    lead = 1 if preview and isinstance(preview[0], Headline) else 0
    return form_html(
        session.text("open"),
        tag("p", "rb-panel-title", button.label if title in button.label else f"{title}: {button.label}"),
        tag("p", "rb-help", move.action.summary) if move.action.summary else None,
        renderer.blocks(preview[:lead]),
        fields_html(move.form, f"{renderer.dom}-action"),
        _form_error(move.form.errors),
        tag(
            "div",
            {"class": "rb-buttons", "data-key": "submit"},
            command("Roll for me" if move.rolls else title, "submit", type="submit", data_primary=True),
            command("Cancel", "cancel"),
        ),
        tag(
            "div",
            {"class": "rb-preview", "data-key": "preview"},
            renderer.rulings(mattered),
            renderer.blocks(preview[lead:]),
        ),
        kind="rb-action",
    )


def _form_error(errors: Mapping[str, str]) -> Html | None:
    return tag("p", {"class": "rb-error", "data-key": "error"}, errors[""]) if "" in errors else None


def _saves(session: TrackerSession, dom: str) -> Html:
    shelf, tool = session.shelf, session.tool
    unsaved = (
        f"{session.save.state.name} (from a link)" if session.ui.get("shared") else f"{tool.example.name} (example)"
    )
    if session.confirming:
        buttons = [command("Keep it", "cancel"), command("Yes, delete it", "confirm_delete", data_tone="bad")]
    else:
        buttons = [
            command("New", "new"),
            command("Duplicate", "copy", aria_disabled="true" if session.unreadable else None),
            command("Delete", "delete", aria_disabled=None if session.key else "true"),
        ]
    label = "Sheet" if tool.kind == "sheet" else "Scene"
    gone = (Option(session.deleted, "A deleted save", None),) if session.text("save") == session.deleted != "" else ()
    picker = _picker(
        f"{dom}-save", label, tuple(shelf.names(tool).items()), (*gone, Option("", unsaved, None)), session.text("save")
    )
    return form_html("save", picker, tag("div", "rb-buttons", *buttons), kind="rb-saves")


# A reader may have hundreds of saves, and the list of them is the same from one action to the next.
@lru_cache(maxsize=4)
def _picker(
    dom: str, label: str, names: tuple[tuple[str, str | None], ...], last: tuple[Option, ...], chosen: str
) -> Html:
    readable = (Option(key, name, None) for key, name in in_order(dict(names)))
    damaged = (Option(key, "A save that cannot be opened", None) for key, name in sorted(names) if name is None)
    return select_html(dom, "save", label, [*readable, *damaged, *last], chosen)


def _bring_back(session: TrackerSession) -> Html | None:
    if not session.deleted:
        return None
    button = tag("button", {"type": "button", "class": "rb-button", "data-restore": session.deleted}, "Bring it back")
    message = session.unreadable or "The save was deleted, and this is the example."
    return tag("div", {"class": "rb-banner", "data-key": "deleted"}, tag("span", "", message), button)


def _own_rulings(session: TrackerSession) -> Html | None:
    differing = session.differing_readings()
    if not differing:
        return None
    lines = (f" {question(type(own))} {own.label}, where yours is {mine.label}." for own, mine in differing)
    message = tag("span", "", tag("b", "", "This scene keeps its own rulings."), *lines)
    return tag(
        "div",
        {"class": "rb-banner", "data-key": "rulings"},
        message,
        command("Use mine", "adopt") if session.key else None,
    )


def _sheet_forms(session: TrackerSession, edits: list[Edit], renderer: Renderer) -> Html:
    forms = (
        form_html(
            edit.part.id,
            tag("p", "rb-panel-title", edit.part.label) if edit.part.path else None,
            fields_html(edit.form, f"{renderer.dom}-part{index}"),
            _form_error(edit.form.errors),
        )
        for index, edit in enumerate(edits)
    )
    printed = tag("div", {"class": "rb-printed", "data-key": "printed"}, renderer.blocks(list(map(_facts, edits))))
    return tag("div", {"class": "rb-inputs", "data-key": "inputs"}, *forms, printed)


def _facts(edit: Edit) -> Facts:
    """A sheet's fields without their controls, for paper and for chat."""
    facts: dict[str, object] = {}
    for name, control in edit.form.controls.items():
        labels = [option.label for option in control.options if option.id in control.text.split(",")]
        if not control.entry.field.hidden and (edit.part.path or name != "name"):
            value = getattr(edit.part.record, name)
            field = control.entry.field
            label = f"{field.group}: {field.label}" if field.label in facts else field.label
            facts[label] = ", ".join(labels) or (control.text if control.entry.many else value)
    return Facts(facts, title=edit.part.label if edit.part.path else "")


def _overrule(session: TrackerSession, dom: str) -> Html | None:
    edits = session.edits(on_show=False)
    if not edits:
        return None
    edited(session.save.state, edits)
    edit = edits[0]
    parts = [Option(part.id, part.label, None) for part in session.view().parts if not session.on_show(part)]
    return tag(
        "details",
        {"class": "rb-panel rb-overrule", "data-key": "overrule"},
        tag("summary", "", "Edit an entry" if session.tool.kind == "sheet" else "Overrule or rename"),
        form_html("part", select_html(f"{dom}-part", "part", "What to change", parts, edit.part.id)),
        form_html(
            edit.part.id,
            fields_html(edit.form, f"{dom}-overrule"),
            _form_error(edit.form.errors),
            tag("div", "rb-buttons", command("Apply", "overrule", type="submit", data_primary=True)),
        ),
    )


def _log(log: list[str]) -> Html:
    lines = (tag("li", "", line) for line in reversed(log[-LOG_LINES_SHOWN:]))
    return tag(
        "details",
        {"class": "rb-panel rb-log", "data-key": "log"},
        tag("summary", "", f"Log ({len(log)})"),
        tag("ol", {"reversed": True, "start": len(log)}, *lines),
    )
