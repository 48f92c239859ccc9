"""Runs a tracker or a sheet: its view, its forms and its presses."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, cast
from zlib import crc32

from ..api.blocks import Button, Form, Note
from ..api.books import Contents
from ..api.choices import ruled
from ..api.errors import RuleError, quoted
from ..api.language import Later, tr
from ..api.results import Outcome, Result, present
from ..api.tools import Tracker
from ..api.words import listed
from ..play.roster import Member
from ..play.seats import Known
from ..play.tallies import difference, tallies_of, with_counts_of
from .actions import Move
from .aloud import said_aloud
from .buttons import keyed_buttons
from .editing import Edit, edited
from .endings import ENDED, end_session, ending_blocks, is_ending
from .forms import SEARCH
from .gains import settled
from .leavers import after_a_session, with_leavers
from .marks import Marks
from .notes import notes_panel
from .open_forms import OpenAction
from .open_saves import OpenSave
from .packing import dump
from .parts import Part
from .pens import kept_pen, only_pen_moved, with_pen
from .records import read_record
from .reveals import reveals_panel
from .seats import known_by
from .session import Event
from .shelf import Shelf
from .ties import Ties, save_gains, update_from_sheet
from .views import View, view_of

GONE = Later("That is no longer on offer, so nothing was done.")


class TrackerSession(OpenSave):
    """`ui` also names the open form, and holds whatever is typed but not yet applied."""

    def __init__(
        self, book: Contents, tool: Tracker, shelf: Shelf, ui: Mapping[str, Any], rulings: Mapping[str, str]
    ) -> None:
        super().__init__(book, tool, shelf, ui, rulings)
        self.refusal: RuleError | None = None
        self.pressed: Button | None = None
        if self.state is self.save.state:
            # A pen that had to be put down stays down, whatever another tab brings back.
            self.ui.pop("pen", None)
        if self.text("open"):
            self.ui.update(self.action.at(self._revision).as_ui())

    @property
    def _revision(self) -> str:
        return f"{crc32(self.shelf.snapshots.get(self.key or '', '').encode(errors='replace'))} {len(self.shelf)}"

    @property
    def action(self) -> OpenAction:
        return OpenAction.kept_in(self.ui)

    @property
    def state(self) -> Any:
        return with_pen(self.save.state, self.ui.get("pen"))

    @property
    def _ties(self) -> Ties:
        return Ties(self.shelf, self.save, self.key, self._keep)

    def view(self) -> View:
        """All that can be seen and pressed, the game master's `aids` included."""
        view = self.own_view()
        if self.tool.kind != "tracker":
            return view
        state, marks = self.save.state, self.save.marks
        known = self.known(None).scene if self.save.watched else None
        panels = (notes_panel(state, marks), reveals_panel(self.tool, state, marks, known))
        aids = present([*panels, *ending_blocks(self.save, self._ties, lambda: self.known(None).scene)])
        # A book may have an action of the same name as one of these.
        keyed = {f"{key} (aid)": button for key, button in keyed_buttons(aids).items()}
        return view._replace(aids=aids, buttons={**view.buttons, **keyed})

    def own_view(self) -> View:
        """The tool's own view, followed by how its members stand with their sheets."""
        view, ties = view_of(self.save.state, self.tool, dump(self.ui.get("pen")), tuple(self.readings)), self._ties
        if not (holders := ties.holders(self.save.state)):
            return view
        # The page sends along any save that is named here.
        self.ui["tied"] = list(filter(None, map(ties.key_of, holders)))
        # In mid-fight there is always something unsaved, and End session will see to it.
        blocks = ties.blocks(self.save.state, urgent=bool(self.save.redo) or any(map(is_ending, self.save.log[-1:])))
        result = Result(*view.result.blocks, *blocks, **view.result.values)
        return view._replace(result=result, buttons={**view.buttons, **keyed_buttons(blocks)})

    def known(self, who: int | None, state: Any = None) -> Known:
        return known_by(state or self.save.state, self.tool, self.save.marks, who, tuple(self.readings))

    def move(self, button: Button, form: OpenAction) -> Move:
        with ruled(self.readings):
            return Move(button, self.state, form.inputs, self.shelf.sheet_options, form.held)

    def on_show(self, part: Part) -> bool:
        """A sheet shows its own fields and those of the records that it holds directly."""
        return self.tool.kind == "sheet" and all(isinstance(step, str) for step in part.path)

    def edits(self, *, on_show: bool) -> list[Edit]:
        """The sheet's own forms, or else the one that the overrule panel has open."""
        parts = [part for part in self.view().parts if self.on_show(part) == on_show]
        if not on_show:
            parts = [part for part in parts if part.id == self.text("part")] or parts[:1]
        with ruled(self.readings):
            edits = [Edit(part, self.texts(f"typed {part.id}"), self.shelf.sheet_options) for part in parts]
        for edit in edits:
            name = None if edit.part.path else edit.changes.get("name")
            if name and self.shelf.key_named(self.tool, name) not in (None, self.key):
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
        elif event["type"] == "edit":
            self._type(event["scope"], event["values"])
        else:
            self._do(event["name"], seed)

    def _type(self, scope: str, values: Mapping[str, str]) -> None:
        if scope == "part":
            self._forget(self.edits(on_show=False))
            self.ui["part"] = values["part"]
        elif scope == self.text("open"):
            self.ui.update(self.action.typing(values).as_ui())
            self.refusal = None
        elif part := next((part for part in self.view().parts if part.id == scope), None):
            self.ui[f"typed {scope}"] = {**self.texts(f"typed {scope}"), **values}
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
            key = f"typed {edit.part.id}"
            kept = self.texts(key).items()
            self.ui[key] = {name: text for name, text in kept if name in edit.form.errors or name.endswith(SEARCH)}

    def _overrule(self, seed: int) -> None:
        for edit in self.edits(on_show=False):
            if self.text("part") not in ("", edit.part.id):
                raise RuleError(tr("What you were changing is no longer here, so nothing was done."))
            if not edit.form.errors and (state := edited(self.save.state, [edit])):
                if state != self.save.state:
                    line = tr("Changed {what}: {how}.") if self.tool.kind == "sheet" else tr("Overruled {what}: {how}.")
                    self._record(
                        settled(self.save.state, state, seed, by_hand=True),
                        line.format(what=edit.part.label, how=edit.described()),
                    )
                    # An entry that is not a member goes by its name, which may just have changed.
                    self.ui["part"] = next((each.id for each in self.view().parts if each.path == edit.part.path), "")
                self._forget([edit])

    def _forget(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            self.ui.pop(f"typed {edit.part.id}", None)

    def _do(self, name: str, seed: int) -> None:
        if name in ("submit", "submit_secretly") and self.text("open"):
            button = self.view().buttons.get(self.text("open"))
            if button is None or button.disabled:
                self._open_form("")
                raise RuleError(GONE)
            try:
                self._play(button, self.action, seed, secretly=name != "submit")
            except RuleError as error:
                self.refusal = error
        elif name == "cancel":
            self._open_form("")
        elif name == "overrule":
            self._overrule(seed)
        else:
            self._step(name)

    def _open_form(self, key: str) -> None:
        suggested = self.texts("suggested") if key == self.text("practice") else {}
        self.ui.update(OpenAction(key, suggested, revision=self._revision).as_ui())
        self.refusal, self.rolled = None, ()

    def _press(self, key: str, seed: int) -> None:
        button = self.view().buttons.get(key)
        if button is None:
            raise RuleError(GONE)
        if button.disabled:
            return
        if isinstance(button, Form):
            self._open_form("" if key == self.text("open") else key)
        elif button.sheet is not None:
            self._store(button)
        else:
            self._play(button, OpenAction(), seed)

    def _store(self, button: Button) -> None:
        """A sheet that a member carries is theirs, and any other of that name is not."""
        ties, sheet = self._ties, cast(Any, button.sheet)
        carriers = (each for each in ties.carriers(self.save.state) if type(each.sheet) is type(sheet))
        owner = next((each for each in carriers if each.sheet.name == sheet.name and ties.key_of(each)), None)
        if owner and not button.merge:
            # Its tallies go by the ledger, as they would at the end of a session.
            gained = difference(tallies_of(sheet), tallies_of(owner.sheet))
            button = Button(button.label, sheet=sheet, merge=partial(with_counts_of, sheet, gained))
        own = self.key if self.tool.kind == "sheet" and self.save.state.name == sheet.name else None
        self.store_sheet(button, as_new=bool(self.ui.get("shared")), key=ties.key_of(owner) if owner else own)

    def _play(self, button: Button, form: OpenAction, seed: int, *, secretly: bool = False) -> None:
        before, move = self.state, self.move(button, form)
        outcome = move.play(self.readings, seed)
        if button.action is save_gains:
            self._keep()
            self.notice = Note(outcome.log, tone="good")
        elif isinstance(outcome.state, Marks):
            self._record(self.save.state, outcome.log, marks=outcome.state, recap=False)
        elif button.action is end_session:
            self._end_session(outcome.state)
        elif only_pen_moved(before, outcome.state):
            self.notice = Note(outcome.log)
        else:
            self._forget(self.edits(on_show=False))
            self.commit(move, outcome, seed, secretly=secretly)
        self.ui["pen"] = kept_pen(before if isinstance(outcome.state, Marks) else outcome.state)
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
        marks: Marks | None = None,
    ) -> None:
        """Store what an action did, whether the game master pressed it or a `player` did."""
        before, ties, line, aloud = move.state, self._ties, outcome.log, ""
        state = outcome.state if move.action is update_from_sheet else settled(before, outcome.state, seed)
        ties.tie_newcomers(before, state, [each.text for each in move.form.controls.values()])
        marks = with_leavers(marks or self.save.marks, self.book, self.save.ties, before, state, seed)
        if self.save.watched:
            state = read_record(self.tool.state_type, state)
            after = known_by(state, self.tool, marks, None, tuple(self.readings))
            aloud = said_aloud(move, outcome, (self.known(None), after), player, secretly=secretly)
        line = f"{line} {tr('(In secret.)')}" if secretly else line
        self._record(state, line, aloud=aloud, marks=marks, recap=outcome.recap)

    def _end_session(self, state: Any) -> None:
        ties = self._ties
        written = [
            tr("Written on {name}'s sheet: {changes}.", name=each.name, changes=changes)
            for each in ties.holders(state)
            if ties.key_of(each) and (changes := ties.described(each))
        ]
        line = " ".join([str(ENDED), *getattr(state, "news", ()), *written])
        marks = after_a_session(self.save.marks, self.save.ties)
        self._record(state, line, aloud=str(ENDED) * self.save.watched, marks=marks)
        self._ties.save_all()
