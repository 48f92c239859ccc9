"""The save that a tracker or a sheet has open: choosing it, storing it, and stepping through its history."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..api.blocks import Note
from ..api.books import Contents
from ..api.choices import Ruling, default_reading, question
from ..api.errors import RuleError
from ..api.language import Later, tr
from ..api.results import Block
from ..api.tools import Tracker
from ..play.roster import Roster
from .links import Link
from .marks import Marks
from .rulings import read_rulings, spell_rulings
from .saves import Save
from .session import Event, Session
from .shelf import Shelf

# Picked in place of a save, to see the older ones too.
ALL_SAVES = "all"
# In a link, the button that a step of a quick start presses, and what it types. It also names the steps' one save.
PRACTICE, TYPED = "practice", "typed."
_OUT_OF_REACH = Later(
    "This browser's storage cannot be read just now, so your saves are not shown. Reload the page to try again."
)


def titled(state: Any) -> Any:
    """A scene that its author has not named is named in the site's language."""
    name = tr("New scene")
    return replace(state, name=name) if state.name == Roster.name != name else state


class OpenSave(Session):
    """`ui` names the save.

    The example and a shared link are shown unsaved. The first change makes them a new save of the reader's own.
    """

    def __init__(
        self, book: Contents, tool: Tracker, shelf: Shelf, ui: Mapping[str, Any], rulings: Mapping[str, str]
    ) -> None:
        super().__init__(book, book.id_of(tool), shelf, ui, rulings)
        self.tool = tool
        self.confirming = self.listing_all = False
        self.rolled: Sequence[Block] = ()
        self._load()

    def _load(self) -> None:
        if not self.text("save") and self.shelf.holds(self.tool, self._draft or ""):
            self.ui["save"] = self._draft
        wanted = self.text("save")
        self.key = wanted if self.shelf.holds(self.tool, wanted) else None
        self.save = Save(self.tool_id, self.tool, titled(self.tool.example))
        missing = str(_OUT_OF_REACH) if self.shelf.out_of_reach else tr("This save has been deleted.")
        self.unreadable = missing if wanted and not self.key else ""
        try:
            if self.key:
                self.save = self.shelf.open(self.tool, self.key)
            elif self.text("snapshot"):
                self._borrow(self.text("snapshot"), self.texts("rulings"))
        except RuleError as error:
            self.unreadable = tr("This save cannot be opened, and has been left as it is. {error}", error=error)
        if self.save.history_damaged:
            self.notice = Note(
                tr("This save is whole, but its history is damaged, so earlier steps cannot be undone."), tone="warn"
            )

    @property
    def _draft(self) -> str | None:
        """The page names the save that early edits will start, since it may send them again after a reload."""
        return f"{self.tool_id}/{self.text('draft')}" if self.text("draft").isalnum() else None

    def _borrow(self, snapshot: str, rulings: Mapping[str, str]) -> None:
        self.save = Save.read(self.tool_id, self.tool, snapshot)
        self.save.rulings = dict(rulings) if self.tool.kind == "tracker" else None

    @property
    def deleted(self) -> str:
        """The key of the save that was open until it was deleted, here or elsewhere."""
        return "" if self.key or self.shelf.out_of_reach else self.text("save") or self.text("deleted")

    @property
    def readings(self) -> list[Ruling]:
        own = self.save.rulings
        return super().readings if own is None else read_rulings(self.book, own, strict=False)

    def differing_readings(self) -> list[tuple[Ruling, Ruling]]:
        """Each reading that a scene is played under, with the reader's own, where the two differ."""
        if self.save.rulings is None:
            return []
        scenes, readers = ({type(each): each for each in some} for some in (self.readings, self.readers_readings))
        pairs = (
            (scenes.get(ruling, default_reading(ruling)), readers.get(ruling, default_reading(ruling)))
            for ruling in self.book.rulings.values()
        )
        return [pair for pair in pairs if pair[0] is not pair[1]]

    def link(self) -> Link:
        shared = Save(self.tool_id, self.tool, self.save.state, marks=self.save.marks.without_secret_notes())
        typed = {TYPED + name: text for name, text in self.texts("suggested").items()}
        practice = {PRACTICE: self.text("practice"), **typed} if self.text("practice") else {}
        return Link(practice, spell_rulings(self.readings), {"": shared.snapshot()})

    def opened(self, link: Link) -> dict[str, Any]:
        self._borrow(link.saves.get("", ""), spell_rulings(read_rulings(self.book, link.rulings, strict=True)))
        self.key, self.unreadable = None, ""
        typed = {name.removeprefix(TYPED): text for name, text in link.inputs.items() if name.startswith(TYPED)}
        step = {"practice": link.inputs[PRACTICE], "suggested": typed} if PRACTICE in link.inputs else {}
        return {"snapshot": link.saves[""], **step}

    def _manage(self, subject: str, event: Event) -> None:
        if subject == "save" and event["values"]["save"] == ALL_SAVES:
            self.listing_all = True
        elif subject == "save":
            self.ui = {"save": event["values"]["save"]}
        elif subject == "new":
            self._start(Save(self.tool_id, self.tool, titled(self.tool.blank)))
        elif subject == "delete":
            self.confirming = bool(self.key)
        elif self.key:
            self.shelf.delete(self.key)
            self.ui = {"deleted": self.key}
        self._load()

    def _start(self, model: Save) -> None:
        state = self.shelf.with_free_name(self.tool, model.state)
        self.save = Save(self.tool_id, self.tool, state, rulings=model.rulings, marks=model.marks, ledger=model.ledger)
        self.save.ties, self.save.renames = dict(model.ties), dict(model.renames)
        draft = None if self.shelf.holds(self.tool, self._draft or "") else self._draft
        self.key = self.shelf.put(self.save, draft)
        self.ui = {"save": self.key}

    def _record(
        self,
        state: Any,
        line: str,
        *,
        merge: bool = False,
        aloud: str = "",
        marks: Marks | None = None,
        recap: bool = True,
    ) -> None:
        if self.key is None and self.text("practice"):
            state = self._onto_practice_scene(state)
        elif self.key is None:
            state = self.shelf.with_free_name(self.tool, state)
            self.save.state = self.shelf.with_free_name(self.tool, self.save.state)
        if not recap:
            self.save.leave_out_of_recap(line)
        if marks is None or marks == self.save.marks:
            self.save.record(state, line, merge=merge, aloud=aloud)
        else:
            self.save.mark(state, marks, line, aloud)
        self._keep()

    def _onto_practice_scene(self, state: Any) -> Any:
        """Every step of a quick start is played in one save. Undo brings back whatever that held before."""
        key, step = f"{self.tool_id}/{PRACTICE}", self.save
        if self.shelf.holds(self.tool, key) and self.shelf.state(self.tool, key):
            self.save = self.shelf.open(self.tool, key)
            step.state = replace(step.state, name=self.save.state.name)
            if (step.state, step.marks) != (self.save.state, self.save.marks):
                self.save.mark(step.state, step.marks, tr("Set up for a step of the quick start."))
            self.save.rulings, self.key = step.rulings, key
        else:
            step.state = self.shelf.with_free_name(self.tool, step.state)
            self.key = None if self.shelf.holds(self.tool, key) else key
        return replace(state, name=step.state.name)

    def _keep(self) -> str:
        """Store the save as the reader's own, and return its key."""
        if self.key is None:
            self.save.state = self.shelf.with_free_name(self.tool, self.save.state)
        if self.tool.kind == "tracker" and self.save.rulings is None:
            self.save.rulings = spell_rulings(self.readings)
        self.ui["save"] = self.key = self.shelf.put(self.save, self.key or self._draft)
        for borrowed in ("shared", "rulings", "snapshot", "deleted", "practice", "suggested", "draft"):
            self.ui.pop(borrowed, None)
        self.notice = None
        return self.key

    def _step(self, name: str) -> None:
        """The toolbar's commands that concern the save as a whole."""
        if name == "watch" and not (self.key and self.save.watched):
            self.save.watched = True
            self._keep()
        elif name == "copy":
            self._start(self.save)
        elif name == "adopt" and self.key and self.differing_readings():
            changes = " ".join(f"{question(type(mine))} {mine.label}." for _, mine in self.differing_readings())
            self.save.change_rulings(
                spell_rulings(self.readers_readings), tr("Rulings changed. {changes}", changes=changes)
            )
            self.notice = None
            self._stepped()
        elif name == "undo" and self.save.undo:
            self.notice = Note(tr("Undone: {line}", line=self.save.step_back()))
            self._stepped()
        elif name == "redo" and self.save.redo:
            self.save.step_forward()
            self.notice = None
            self._stepped()

    def _stepped(self) -> None:
        # The history may hold a name that another save has taken since.
        if self.key and self.save.state.name != self.shelf.names(self.tool)[self.key]:
            self.save.state = self.shelf.with_free_name(self.tool, self.save.state, self.key)
        self.ui = {"save": self.shelf.put(self.save, self.key), "part": self.text("part"), "pen": self.ui.get("pen")}
        self.rolled = ()
