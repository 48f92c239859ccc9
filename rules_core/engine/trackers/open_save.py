"""The save that a tracker or a sheet has open: choosing it, storing it, and stepping through its history."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from ...api.blocks.kinds import Note
from ...api.books import Contents
from ...api.choices import Ruling, default_reading, question
from ...api.errors import RuleError
from ...api.language import Later, tr
from ...api.results import Block
from ...api.tools import Tracker
from ...play.roster import Roster
from ..rulings import read_rulings, spell_rulings
from ..saves.gm_notes import GmNotes
from ..saves.links import ADVENTURE, AFRESH, Link
from ..saves.save import Save
from ..saves.storage import Storage
from ..widgets.memory import TrackerMemory
from ..widgets.session import Event, Session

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


class OpenSave(Session[TrackerMemory]):
    """The example and a shared link are shown unsaved. The first change makes them a new save of the reader's own."""

    def __init__(
        self, book: Contents, tool: Tracker, storage: Storage, memory: TrackerMemory, rulings: Mapping[str, str]
    ) -> None:
        super().__init__(book, book.id_of(tool), storage, memory, rulings)
        self.tool = tool
        self.confirming = self.listing_all = False
        self.rolled: Sequence[Block] = ()
        self._load()

    def _load(self) -> None:
        if not self.memory.save and self.storage.holds(self.tool, self._draft or ""):
            self.memory.save = self._draft or ""
        wanted = self.memory.save
        self.key = wanted if self.storage.holds(self.tool, wanted) else None
        self.save = Save(self.tool_id, self.tool, titled(self.tool.example))
        missing = str(_OUT_OF_REACH) if self.storage.out_of_reach else tr("This save has been deleted.")
        self.unreadable = missing if wanted and not self.key else ""
        try:
            if self.key:
                self.save = self.storage.open(self.tool, self.key)
            elif self.memory.snapshot:
                self._borrow(self.memory.snapshot, self.memory.rulings or {})
        except RuleError as error:
            self.unreadable = tr("This save cannot be opened, and has been left as it is. {error}", error=error)
        if self.save.history_damaged:
            self.notice = Note(
                tr("This save is whole, but its history is damaged, so earlier steps cannot be undone."), tone="warn"
            )

    @property
    def _draft(self) -> str | None:
        """The page names the save that early edits will start, since it may send them again after a reload."""
        return f"{self.tool_id}/{self.memory.draft}" if self.memory.draft.isalnum() else None

    def _borrow(self, snapshot: str, rulings: Mapping[str, str]) -> None:
        self.save = Save.read(self.tool_id, self.tool, snapshot)
        self.save.rulings = dict(rulings) if self.tool.kind == "tracker" else None

    @property
    def deleted(self) -> str:
        """The key of the save that was open until it was deleted, here or elsewhere."""
        return "" if self.key or self.storage.out_of_reach else self.memory.save or self.memory.deleted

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
        shared = Save(self.tool_id, self.tool, self.save.state, gm_notes=self.save.gm_notes.without_secret_notes())
        typed = {TYPED + name: text for name, text in self.memory.suggested.items()}
        practice = {PRACTICE: self.memory.practice, **typed} if self.memory.practice else {}
        return Link(practice, spell_rulings(self.readings), {"": shared.snapshot()})

    def opened(self, link: Link) -> TrackerMemory:
        self._borrow(link.saves.get("", ""), spell_rulings(read_rulings(self.book, link.rulings, strict=True)))
        self.key, self.unreadable = None, ""
        typed = {name.removeprefix(TYPED): text for name, text in link.inputs.items() if name.startswith(TYPED)}
        return TrackerMemory(snapshot=link.saves[""], practice=link.inputs.get(PRACTICE, ""), suggested=typed)

    def begin_adventure(self, link: Link) -> None:
        """It becomes a save of the reader's own at once, since a reload would lose a shared scene's secret notes."""
        stem = f"{self.tool_id}/adventure{crc32(link.inputs[ADVENTURE].encode(errors='replace')):08x}"
        begun = sorted(key for key in self.storage.names(self.tool) if key.startswith(stem))
        resumed = bool(begun) and AFRESH not in link.inputs
        if resumed:
            key = self.memory.save if self.memory.save in begun else begun[-1]
        else:
            model = Save.read(self.tool_id, self.tool, link.saves.get("", ""))
            state, rulings = self.storage.with_free_name(self.tool, model.state), spell_rulings(self.readers_readings)
            save = Save(self.tool_id, self.tool, state, rulings=rulings, gm_notes=model.gm_notes)
            key = self.storage.put(save, self.storage.free_key(f"{stem}{len(begun):03}"))
        self.memory = TrackerMemory(save=key)
        self.notice = Note(tr("This adventure is as you left it.")) if resumed else None
        self._load()

    def _manage(self, subject: str, event: Event) -> None:
        if subject == "save" and event["values"]["save"] == ALL_SAVES:
            self.listing_all = True
        elif subject == "save":
            self.memory = TrackerMemory(save=event["values"]["save"])
        elif subject == "new":
            self._start(Save(self.tool_id, self.tool, titled(self.tool.blank)))
        elif subject == "delete":
            self.confirming = bool(self.key)
        elif self.key:
            self.storage.delete(self.key)
            self.memory = TrackerMemory(deleted=self.key)
        self._load()

    def _start(self, model: Save) -> None:
        state = self.storage.with_free_name(self.tool, model.state)
        self.save = Save(
            self.tool_id, self.tool, state, rulings=model.rulings, gm_notes=model.gm_notes, ledger=model.ledger
        )
        self.save.ties, self.save.renames = dict(model.ties), dict(model.renames)
        draft = None if self.storage.holds(self.tool, self._draft or "") else self._draft
        self.key = self.storage.put(self.save, draft)
        self.memory = TrackerMemory(save=self.key)

    def _record(
        self,
        state: Any,
        line: str,
        *,
        merge: bool = False,
        aloud: str = "",
        gm_notes: GmNotes | None = None,
        recap: bool = True,
    ) -> None:
        if self.key is None and self.memory.practice:
            state = self._onto_practice_scene(state)
        elif self.key is None:
            state = self.storage.with_free_name(self.tool, state)
            self.save.state = self.storage.with_free_name(self.tool, self.save.state)
        if not recap:
            self.save.leave_out_of_recap(line)
        if gm_notes is None or gm_notes == self.save.gm_notes:
            self.save.record(state, line, merge=merge, aloud=aloud)
        else:
            self.save.mark(state, gm_notes, line, aloud)
        self._keep()

    def _onto_practice_scene(self, state: Any) -> Any:
        """Every step of a quick start is played in one save. Undo brings back whatever that held before."""
        key, step = f"{self.tool_id}/{PRACTICE}", self.save
        if self.storage.holds(self.tool, key) and self.storage.state(self.tool, key):
            self.save = self.storage.open(self.tool, key)
            step.state = replace(step.state, name=self.save.state.name)
            if (step.state, step.gm_notes) != (self.save.state, self.save.gm_notes):
                self.save.mark(step.state, step.gm_notes, tr("Set up for a step of the quick start."))
            self.save.rulings, self.key = step.rulings, key
        else:
            step.state = self.storage.with_free_name(self.tool, step.state)
            self.key = None if self.storage.holds(self.tool, key) else key
        return replace(state, name=step.state.name)

    def _keep(self) -> str:
        """Store the save as the reader's own, and return its key."""
        if self.key is None:
            self.save.state = self.storage.with_free_name(self.tool, self.save.state)
        if self.tool.kind == "tracker" and self.save.rulings is None:
            self.save.rulings = spell_rulings(self.readings)
        self.key, was = self.storage.put(self.save, self.key or self._draft), self.memory
        self.memory = TrackerMemory(save=self.key, action=was.action, part=was.part, typed=was.typed, pen=was.pen)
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
        if self.key and self.save.state.name != self.storage.names(self.tool)[self.key]:
            self.save.state = self.storage.with_free_name(self.tool, self.save.state, self.key)
        key = self.storage.put(self.save, self.key)
        self.memory = TrackerMemory(save=key, part=self.memory.part, pen=self.memory.pen)
        self.rolled = ()
