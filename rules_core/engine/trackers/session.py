"""Runs a tracker or a sheet: its view, its forms and its presses."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import is_
from typing import Any, Self, cast
from zlib import crc32

from ...api.blocks.kinds import Button, Form, Note
from ...api.books import Contents
from ...api.choices import ruled
from ...api.errors import RuleError, quoted
from ...api.language import Later, tr
from ...api.results import Outcome, Result, present
from ...api.tools import Tracker
from ...api.words import listed
from ...play.roster import Member
from ...play.seats import Known
from ...play.tallies import difference, tallies_of, with_counts_of
from ..forms.actions import Move
from ..forms.buttons import keyed_buttons
from ..forms.editables import Editable
from ..forms.editing import Edit, edited
from ..forms.filling import SEARCH
from ..saves.gm_notes import GmNotes
from ..saves.packing import dump
from ..saves.records import read_record
from ..saves.save import Save
from ..saves.storage import Storage, picked
from ..seats.knowledge import known_by
from ..seats.log import said_aloud
from ..seats.reveals import reveals_panel
from ..sheets.gains import settled
from ..sheets.leavers import after_a_session, with_leavers
from ..sheets.member_sheets import MemberSheets, save_gains, update_from_sheet
from ..widgets.memory import TrackerMemory
from ..widgets.open_action import OpenAction
from ..widgets.session import Event
from .end_of_session import ENDED, end_session, ending_blocks, is_ending
from .notes import notes_panel, with_scene_note
from .open_save import OpenSave
from .pens import kept_pen, only_pen_moved, with_pen
from .views import View, view_of

GONE = Later("That is no longer on offer, so nothing was done.")
# With more sheets than this, there is no telling which are in play.
PARTY = 8


class TrackerSession(OpenSave):
    def __init__(
        self, book: Contents, tool: Tracker, storage: Storage, memory: TrackerMemory, rulings: Mapping[str, str]
    ) -> None:
        super().__init__(book, tool, storage, memory, rulings)
        self.refusal: RuleError | None = None
        self.pressed: Button | None = None
        self._viewed: tuple[tuple[object, ...], int, View] | None = None
        if self.state is self.save.state:
            # A pen that had to be put down stays down, whatever another tab brings back.
            self.memory.pen = None
        if self.memory.action.key:
            self.memory.action = self.memory.action.at(self._revision)

    @classmethod
    def on_example(cls, book: Contents, tool: Tracker, rulings: Mapping[str, str] = {}) -> Self:
        """For a reader who has no saves."""
        return cls(book, tool, Storage(book), TrackerMemory(), rulings)

    @property
    def _revision(self) -> str:
        return f"{crc32(self.storage.snapshots.get(self.key or '', '').encode(errors='replace'))} {len(self.storage)}"

    @property
    def state(self) -> Any:
        return with_pen(self.save.state, self.memory.pen)

    @property
    def _member_sheets(self) -> MemberSheets:
        return MemberSheets(self.storage, self.save, self.key, self._keep)

    def view(self) -> View:
        """All that can be seen and pressed, the game master's `aids` included."""
        sources = (self.save, self.save.state, self.save.gm_notes, self.memory, self.memory.pen)
        if not (self._viewed and all(map(is_, sources, self._viewed[0])) and self._viewed[1] == self.storage.revision):
            view = self.own_view()
            self._viewed = (
                sources,
                self.storage.revision,
                self._with_aids(view) if self.tool.kind == "tracker" else view,
            )
        return self._viewed[2]

    def _with_aids(self, view: View) -> View:
        state, gm_notes = self.save.state, self.save.gm_notes
        known = self.known(None).scene if self.save.watched else None
        panels = (notes_panel(state, gm_notes), reveals_panel(self.tool, state, gm_notes, known))
        aids = present([*panels, *ending_blocks(self.save, self._member_sheets, lambda: self.known(None).scene)])
        # A book may have an action of the same name as one of these.
        keyed = {f"{key} (aid)": button for key, button in keyed_buttons(aids).items()}
        return view._replace(aids=aids, buttons={**view.buttons, **keyed})

    def own_view(self) -> View:
        """The tool's own view, followed by how its members stand with their sheets."""
        view, ties = (
            view_of(self.save.state, self.tool, dump(self.memory.pen), tuple(self.readings)),
            self._member_sheets,
        )
        if not (holders := ties.holders(self.save.state)):
            return view
        self.memory.tied = list(filter(None, map(ties.key_of, holders)))
        # In mid-fight there is always something unsaved, and End session will see to it.
        blocks = ties.blocks(self.save.state, urgent=bool(self.save.redo) or any(map(is_ending, self.save.log[-1:])))
        result = Result(*view.result.blocks, *blocks, **view.result.values)
        return view._replace(result=result, buttons={**view.buttons, **keyed_buttons(blocks)})

    def known(self, who: int | None, state: Any = None) -> Known:
        return known_by(state or self.save.state, self.tool, self.save.gm_notes, who, tuple(self.readings))

    def move(self, button: Button, form: OpenAction) -> Move:
        with ruled(self.readings):
            return Move(button, self.state, form.inputs, self.storage.sheet_options, form.held)

    def on_show(self, part: Editable) -> bool:
        """A sheet shows its own fields and those of the records that it holds directly."""
        return self.tool.kind == "sheet" and all(isinstance(step, str) for step in part.path)

    def edits(self, *, on_show: bool) -> list[Edit]:
        """The sheet's own forms, or else the one that the overrule panel has open."""
        parts = [part for part in self.view().parts if self.on_show(part) == on_show]
        if not on_show:
            parts = [part for part in parts if part.id == self.memory.part] or parts[:1]
        with ruled(self.readings):
            edits = [Edit(part, self.memory.typed.get(part.id, {}), self.storage.sheet_options) for part in parts]
        for edit in edits:
            name = None if edit.part.path else edit.changes.get("name")
            if name and self.storage.key_named(self.tool, name) not in (None, self.key):
                edit.form.refuse(RuleError(tr("You already have one named {name}.", name=quoted(name)), "name"))
                del edit.changes["name"]
        return edits

    def handle(self, event: Event, seed: int) -> None:
        self.confirming = False
        subject = event.get("scope") or event.get("name")
        if subject in ("save", "new", "delete", "confirm_delete"):
            self._manage(subject, event)
        elif self.unreadable:
            return
        elif event["type"] == "press":
            self._press(event["key"], seed)
        elif event["type"] == "meet":
            self._meet(event["foes"], seed)
        elif event["type"] == "edit":
            self._type(event["scope"], event["values"])
        else:
            self._do(event["name"], seed)

    def _meet(self, foes: str, seed: int) -> None:
        """A reader's first fight has their own sheets for its party, or the example if they have none."""
        if not self.tool.meeting:
            raise RuleError(GONE)
        joining, meeting = self.tool.meeting
        if self.memory.shared or not self.key:
            self.move(meeting, OpenAction(inputs={"foes": foes})).play(self.readings, seed)
            *own, example = self.storage.sheet_options(joining.action.signature.inputs[0].types)
            sheets = [each for each in own[:PARTY] if picked(each.value)] if own else [example]
            self._start(Save(self.tool_id, self.tool, self.tool.blank))
            for place, sheet in enumerate(sheets if len(own) <= PARTY else (), 1):
                self._play(joining, OpenAction(inputs={"sheet": sheet.id}), seed + place)
        self._play(meeting, OpenAction(inputs={"foes": foes}), seed)

    def _type(self, scope: str, values: Mapping[str, str]) -> None:
        if scope == "part":
            self._forget(self.edits(on_show=False))
            self.memory.part = values["part"]
        elif scope == self.memory.action.key:
            self.memory.action = self.memory.action.typing(values)
            self.refusal = None
        elif part := next((part for part in self.view().parts if part.id == scope), None):
            self.memory.typed.setdefault(scope, {}).update(values)
            if self.on_show(part):
                self._save_sheet()

    def _save_sheet(self) -> None:
        """Store what can be stored. Text that cannot stays in its box, beside its message."""
        edits = self.edits(on_show=True)
        state = edited(self.save.state, edits)
        if state is None:
            return
        if state != self.save.state:
            labels = [c.entry.field.label for e in edits for name, c in e.form.controls.items() if name in e.changes]
            self._record(state, tr("Edited {fields}.", fields=listed(labels)), merge=True)
        for edit in edits:
            typed = self.memory.typed.get(edit.part.id, {}).items()
            kept = {name: text for name, text in typed if name in edit.form.errors or name.endswith(SEARCH)}
            self.memory.typed[edit.part.id] = kept

    def _overrule(self, seed: int) -> None:
        for edit in self.edits(on_show=False):
            if self.memory.part not in ("", edit.part.id):
                raise RuleError(tr("What you were changing is no longer here, so nothing was done."))
            if not edit.form.errors and (state := edited(self.save.state, [edit])):
                if state != self.save.state:
                    line = tr("Changed {what}: {how}.") if self.tool.kind == "sheet" else tr("Overruled {what}: {how}.")
                    self._record(
                        settled(self.save.state, state, seed, by_hand=True),
                        line.format(what=edit.part.label, how=edit.described()),
                    )
                    # An entry that is not a member goes by its name, which may just have changed.
                    self.memory.part = next((each.id for each in self.view().parts if each.path == edit.part.path), "")
                self._forget([edit])

    def _forget(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            self.memory.typed.pop(edit.part.id, None)

    def _do(self, name: str, seed: int) -> None:
        if name in ("submit", "submit_secretly") and self.memory.action.key:
            button = self.view().buttons.get(self.memory.action.key)
            if button is None or button.disabled:
                self._open_form("")
                raise RuleError(GONE)
            try:
                self._play(button, self.memory.action, seed, secretly=name != "submit")
            except RuleError as error:
                self.refusal = error
        elif name == "cancel":
            self._open_form("")
        elif name == "overrule":
            self._overrule(seed)
        else:
            self._step(name)

    def _open_form(self, key: str) -> None:
        suggested = self.memory.suggested if key == self.memory.practice else {}
        self.memory.action = OpenAction(key, suggested, revision=self._revision)
        self.refusal, self.rolled = None, ()

    def _press(self, key: str, seed: int) -> None:
        button = self.view().buttons.get(key)
        if button is None:
            raise RuleError(GONE)
        if button.disabled:
            return
        if isinstance(button, Form):
            self._open_form("" if key == self.memory.action.key else key)
        elif button.sheet is not None:
            self._store(button)
        else:
            self._play(button, OpenAction(), seed)

    def _store(self, button: Button) -> None:
        """A sheet that a member carries is theirs, and any other of that name is not."""
        ties, sheet = self._member_sheets, cast(Any, button.sheet)
        carriers = (each for each in ties.carriers(self.save.state) if type(each.sheet) is type(sheet))
        owner = next((each for each in carriers if each.sheet.name == sheet.name and ties.key_of(each)), None)
        if owner and not button.merge:
            # Its tallies go by the ledger, as they would at the end of a session.
            gained = difference(tallies_of(sheet), tallies_of(owner.sheet))
            button = Button(button.label, sheet=sheet, merge=partial(with_counts_of, sheet, gained))
        own = self.key if self.tool.kind == "sheet" and self.save.state.name == sheet.name else None
        self.store_sheet(button, as_new=self.memory.shared, key=ties.key_of(owner) if owner else own)

    def _play(self, button: Button, form: OpenAction, seed: int, *, secretly: bool = False) -> None:
        before, move = self.state, self.move(button, form)
        outcome = move.play(self.readings, seed)
        if button.action is save_gains:
            self._keep()
            self.notice = Note(outcome.log, tone="good")
        elif move.action.begins_save:
            self._start(Save(self.tool_id, self.tool, outcome.state))
            self.notice = Note(outcome.log, tone="good")
        elif isinstance(outcome.state, GmNotes):
            self._record(self.save.state, outcome.log, gm_notes=outcome.state, recap=False)
        elif button.action is end_session:
            self._end_session(outcome.state)
        elif only_pen_moved(before, outcome.state):
            self.notice = Note(outcome.log)
        else:
            self._forget(self.edits(on_show=False))
            self.commit(move, outcome, seed, secretly=secretly)
        self.memory.pen = kept_pen(before if isinstance(outcome.state, GmNotes) else outcome.state)
        self._open_form("")
        self.pressed, self.rolled = button, outcome.blocks

    def commit(
        self,
        move: Move,
        outcome: Outcome[Any],
        seed: int,
        *,
        secretly: bool = False,
        player: Member | None = None,
        gm_notes: GmNotes | None = None,
    ) -> None:
        """Store what an action did, whether the game master pressed it or a `player` did."""
        before, ties, line, aloud = move.state, self._member_sheets, outcome.log, ""
        state = outcome.state if move.action is update_from_sheet else settled(before, outcome.state, seed)
        ties.tie_newcomers(before, state, [each.text for each in move.form.controls.values()])
        gm_notes = with_leavers(gm_notes or self.save.gm_notes, self.book, self.save.ties, before, state, seed)
        if outcome.note:
            gm_notes = with_scene_note(state, gm_notes, outcome.note)
        if state.name != before.name:
            state = self.storage.with_free_name(self.tool, state, self.key)
        if self.save.watched:
            state = read_record(self.tool.state_type, state)
            after = known_by(state, self.tool, gm_notes, None, tuple(self.readings))
            aloud = said_aloud(move, outcome, (self.known(None), after), player, secretly=secretly)
        line = f"{line} {tr('(In secret.)')}" if secretly else line
        self._record(state, line, aloud=aloud, gm_notes=gm_notes, recap=outcome.recap)

    def _end_session(self, state: Any) -> None:
        ties = self._member_sheets
        written = [
            tr("Written on {name}'s sheet: {changes}.", name=each.name, changes=changes)
            for each in ties.holders(state)
            if ties.key_of(each) and (changes := ties.described(each))
        ]
        line = " ".join([str(ENDED), *getattr(state, "news", ()), *written])
        gm_notes = after_a_session(self.save.gm_notes, self.save.ties)
        self._record(state, line, aloud=str(ENDED) * self.save.watched, gm_notes=gm_notes)
        self._member_sheets.save_all()
