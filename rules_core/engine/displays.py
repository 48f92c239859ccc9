"""Everything that a widget shows, worked out in full, so that drawing it runs no rule."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..api.blocks.kinds import Button, Form, Lineup, Note
from ..api.choices import Ruling
from ..api.entries import missing_in
from ..api.errors import quoted
from ..api.forms.fields import Option
from ..api.language import tr
from ..api.results import Block
from ..api.tools import Action, Calculator, Tracker
from ..api.words import listed
from ..play.controls import lineup
from ..play.turns import Scene
from .calculators import Calculation, CalculatorSession, no_answer
from .forms.buttons import keyed_buttons, same_deed
from .forms.editing import Edit, edited
from .forms.filling import FilledForm
from .trackers.open_save import ALL_SAVES, titled
from .trackers.session import TrackerSession

# A list of hundreds is slow to pick from, and slows every redraw.
SAVES_LISTED = 30


class SheetPicker(NamedTuple):
    label: str
    options: Sequence[Option]
    picked: str


class CalculatorDisplay(NamedTuple):
    tool: Calculator
    calculation: Calculation
    buttons: Mapping[str, Button]
    pickers: Sequence[SheetPicker]
    notice: Note | None
    shared: bool
    rolled: bool
    handed_by: Calculator | None = None


def calculator_display(session: CalculatorSession) -> CalculatorDisplay:
    if successor := session.successor():
        display = calculator_display(successor)
        return display._replace(handed_by=session.tool, notice=display.notice or session.notice)
    calculation, picked = session.calculation(), session.memory.picked
    fills = session.tool.fill_types.items()
    return CalculatorDisplay(
        tool=session.tool,
        calculation=calculation,
        buttons=keyed_buttons(calculation.blocks),
        pickers=[SheetPicker(label, session.sheet_options(types), picked.get(label, "")) for label, types in fills],
        notice=session.notice,
        shared=session.memory.shared,
        rolled=session.memory.seed is not None,
    )


class SaveMenu(NamedTuple):
    """A tool's saves by key, and the one that is chosen. Only one that is `kept` belongs to the reader yet."""

    tool: Tracker
    names: Mapping[str, str | None]
    rest: Sequence[Option]
    chosen: str
    name: str
    example: str
    kept: bool
    shared: bool
    confirming: bool
    deleted: str
    unreadable: str


class OpenForm(NamedTuple):
    key: str
    button: Button
    action: Action
    form: FilledForm
    rolls: bool
    preview: Sequence[Block]
    mattered: Sequence[Ruling]


class Overruling(NamedTuple):
    parts: Sequence[Option]
    edit: Edit


class TrackerDisplay(NamedTuple):
    """`rolled` is what the last action threw, and belongs under `rolled_by` if that button is still on offer."""

    saves: SaveMenu
    blocks: Sequence[Block]
    buttons: Mapping[str, Button]
    mattered: Sequence[Ruling]
    differing: Sequence[tuple[Ruling, Ruling]]
    sheet: Sequence[Edit]
    opened: OpenForm | None
    rolled: Sequence[Block]
    rolled_by: Button | None
    overruling: Overruling | None
    log: Sequence[str]
    notice: Note | None
    refusal: str
    can_undo: bool
    can_redo: bool
    aids: Sequence[Block]
    watched: bool
    lineup: Sequence[Lineup]


def tracker_display(session: TrackerSession, *, playing: bool) -> TrackerDisplay | SaveMenu:
    """A save that cannot be opened leaves only the menu."""
    if session.unreadable:
        return _save_menu(session)
    view, sheet = session.view(), _tried(session, on_show=True)
    unfinished = next((edit.form for edit in sheet if edit.form.errors), None)
    overruled = _tried(session, on_show=False)
    if overruled and session.memory.part:
        session.memory.part = overruled[0].part.id
    parts = [Option(part.id, part.label, None) for part in view.parts if not session.on_show(part)]
    return TrackerDisplay(
        saves=_save_menu(session),
        blocks=[no_answer(unfinished)] if unfinished else [*_gone(session.save.state), *view.result.blocks],
        buttons=view.buttons,
        mattered=view.mattered,
        differing=session.differing_readings(),
        sheet=sheet,
        opened=_open_form(session, view.buttons),
        rolled=session.rolled,
        rolled_by=_successor(session.pressed, view.buttons) if session.pressed and session.rolled else None,
        overruling=Overruling(parts, overruled[0]) if overruled else None,
        log=session.save.log,
        notice=session.notice,
        refusal=str(session.refusal or ""),
        can_undo=bool(session.save.undo),
        can_redo=bool(session.save.redo),
        aids=view.aids,
        watched=session.save.watched,
        lineup=usual_lineup(session.save.state, view.result.blocks) if playing else (),
    )


def usual_lineup(state: object, blocks: Sequence[Block]) -> list[Lineup]:
    """Play mode shows the order of play even if the view does not."""
    if isinstance(state, Scene) and state.acting and not any(isinstance(each, Lineup) for each in blocks):
        return [lineup(state)]
    return []


def _gone(state: object) -> list[Note]:
    if not (names := listed(map(quoted, dict.fromkeys(missing_in(state))))):
        return []
    return [
        Note(
            tr("The book no longer has {names}. Its numbers are blank here, so choose another.", names=names),
            tone="bad",
        )
    ]


def _save_menu(session: TrackerSession) -> SaveMenu:
    # The storage has the open save first, and then the latest.
    names = list(session.storage.names(session.tool).items())
    listed = names if session.listing_all else names[:SAVES_LISTED]
    return SaveMenu(
        tool=session.tool,
        names=dict(listed),
        rest=[Option(ALL_SAVES, tr("List all {count} saves…", count=len(names)), None)] * (len(listed) < len(names)),
        chosen=session.memory.save,
        name=session.save.state.name,
        example=titled(session.tool.example).name,
        kept=bool(session.key),
        shared=session.memory.shared,
        confirming=session.confirming,
        deleted=session.deleted,
        unreadable=session.unreadable,
    )


def _tried(session: TrackerSession, *, on_show: bool) -> list[Edit]:
    """Trying the edits on the state puts its refusals in their forms."""
    edits = session.edits(on_show=on_show)
    edited(session.save.state, edits)
    return edits


def _open_form(session: TrackerSession, buttons: Mapping[str, Button]) -> OpenForm | None:
    key = session.memory.action.key
    button = buttons.get(key)
    if not isinstance(button, Form) or button.disabled:
        return None
    move = session.move(button, session.memory.action)
    session.memory.action = session.memory.action.showing(move.form)
    preview, mattered = move.preview(session.readings)
    if session.refusal:
        move.form.refuse(session.refusal)
    return OpenForm(key, button, move.action, move.form, move.rolls, preview, mattered)


def _successor(pressed: Button, buttons: Mapping[str, Button]) -> Button | None:
    return next((each for each in buttons.values() if same_deed(each, pressed)), None)
