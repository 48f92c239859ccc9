"""One saved scene or sheet: a versioned snapshot on the first line, and its log and undo history on the second."""

from __future__ import annotations

import dataclasses
from typing import Any, NamedTuple
from zlib import crc32

from ...api.errors import RuleError
from ...api.language import tr
from ...api.tools import Tracker
from ...api.words import shown
from ...play.tallies import renamed_tallies, tallies_of
from .gm_notes import GmNotes, members_of
from .history import LARGEST_HISTORY, History, history_text, read_history, salvaged_log
from .packing import LARGEST_STATE, dump, pack, parse, unpack
from .records import plain, read_record, saved_members, text_of
from .sheet_numbers import numbers_of

FORMAT = 1
UNDO_STEPS = 50
LOG_LINES = 2_000
LEDGER_LINES = 2_000
PLAYERS_REMEMBERED = 50
RENAMES_REMEMBERED = 200
# In a step of the history that changed a scene's rulings or notes, or a sheet's ledger, those follow the state.
_AND = "~"


class Credit(NamedTuple):
    """A gain that a scene has written on a sheet, and how much it changed the tally by."""

    gain: int
    scene: str
    member: int
    name: str
    amount: int


@dataclasses.dataclass(frozen=True)
class _Head:
    ties: tuple[tuple[int, str], ...] = ()
    ledger: tuple[Credit, ...] = ()
    marks: GmNotes = GmNotes()  # Saves know them by this name.
    watched: bool = False
    presses: tuple[tuple[str, int], ...] = ()
    unjoined: tuple[tuple[int, str], ...] = ()
    renames: tuple[tuple[str, str], ...] = ()


@dataclasses.dataclass
class Save:
    tool_id: str
    tool: Tracker
    state: Any
    log: list[str] = dataclasses.field(default_factory=list)
    # Earlier and undone states wait compressed, so that a long history costs little time or storage.
    undo: list[str] = dataclasses.field(default_factory=list)
    redo: list[list[str]] = dataclasses.field(default_factory=list)
    # The switched rulings that a scene is played under. Until it has its own, it follows the reader's.
    rulings: dict[str, str] | None = None
    # The key of the sheet that each member of a scene came from. Undo leaves these alone.
    ties: dict[int, str] = dataclasses.field(default_factory=dict)
    # The name of each tied member whose arrival was undone.
    unjoined: dict[int, str] = dataclasses.field(default_factory=dict)
    ledger: tuple[Credit, ...] = ()
    # The new name of each of a sheet's tallies that has been renamed, for scenes that still use the old one.
    renames: dict[str, str] = dataclasses.field(default_factory=dict)
    # A checksum of each line of the log that is set-up, and not play.
    asides: set[int] = dataclasses.field(default_factory=set)
    gm_notes: GmNotes = GmNotes()
    # Once players have been shown a scene, it keeps their line for each line of the log. Most are empty.
    watched: bool = False
    aloud: list[str] = dataclasses.field(default_factory=list)
    # The number of each player's last press. It is stored with what the press did, and undo leaves it alone.
    presses: dict[str, int] = dataclasses.field(default_factory=dict)
    history_damaged: bool = False

    @classmethod
    def read(cls, tool_id: str, tool: Tracker, snapshot: str, history: str = "") -> Save:
        """Open a save of any earlier version. A RuleError says why it cannot be opened."""
        state, version, rulings, head = _remember(
            tool, snapshot, _opened.get((tool, snapshot)) or _read_snapshot(tool_id, tool, snapshot)
        )
        save = cls(tool_id, tool, state, rulings=rulings, ties=dict(head.ties), ledger=head.ledger)
        save.gm_notes, save.watched, save.presses = head.marks, head.watched, dict(head.presses)
        save.unjoined, save.renames = dict(head.unjoined), dict(head.renames)
        if history:
            try:
                save._read_history(read_history(history), version)
            except RuleError:
                save.log, save.history_damaged = salvaged_log(history)[-LOG_LINES:], True
                save.undo, save.redo, save.aloud = [], [], []
        return save

    def _read_history(self, history: History, version: int) -> None:
        def migrated(step: str) -> str:
            state, *rest = step.split(_AND)
            return _AND.join([_packed(_migrated(self.tool, _unpacked(state), version)), *rest])

        self.log, self.undo, self.redo = list(history.log), list(history.undo), list(history.redo)
        self.aloud, self.asides = list(history.aloud), set(history.asides)
        if version != self.tool.version:
            self.undo = list(map(migrated, self.undo))
            self.redo = [[migrated(step), *lines] for step, *lines in self.redo]

    @property
    def _head(self) -> _Head:
        presses = tuple(self.presses.items())[-PLAYERS_REMEMBERED:]
        unjoined, renames = tuple(self.unjoined.items()), tuple(self.renames.items())[-RENAMES_REMEMBERED:]
        return _Head(tuple(self.ties.items()), self.ledger, self.gm_notes, self.watched, presses, unjoined, renames)

    def snapshot(self) -> str:
        rest = {name: plain(kept) for name, kept in vars(self._head).items() if kept != getattr(_Head, name)}
        rest |= {} if self.rulings is None else {"rulings": self.rulings}
        head = dump({"format": FORMAT, "tool": self.tool_id, "version": self.tool.version, "state": None, **rest})
        return head.replace('"state":null', f'"state":{text_of(self.state)}', 1)

    def reworded(self, snapshot: str) -> str:
        """A stored snapshot with this name, rulings and ties, still at the version that its history is in."""
        head = parse(snapshot)
        head["state"]["name"] = self.state.name
        head |= {name: plain(getattr(self._head, name)) for name in ("ties", "ledger") if name in head}
        return dump(head if self.rulings is None else {**head, "rulings": self.rulings})

    def text(self) -> str:
        snapshot = self.snapshot()
        if self.tool.kind == "sheet":
            numbered = f'{snapshot[:-1]},"numbers":{dump(numbers_of(self.tool, self.state))}}}'
            snapshot = numbered if len(numbered) <= LARGEST_STATE else snapshot
        state = read_record(self.tool.state_type, self.state)
        _remember(self.tool, snapshot, (state, self.tool.version, self.rulings, read_record(_Head, self._head)))
        history = History(
            tuple(self.log), tuple(self.undo), tuple(self.redo), tuple(self.aloud), frozenset(self.asides)
        )
        return f"{snapshot}\n{history_text(history)}"

    def leave_out_of_recap(self, line: str) -> None:
        if len(self.asides) >= 2 * LOG_LINES:
            self.asides &= set(map(_checksum, self.log))
        self.asides.add(_checksum(line))

    def is_play(self, line: str) -> bool:
        return _checksum(line) not in self.asides

    def record(self, state: Any, line: str, *, merge: bool = False, aloud: str = "") -> None:
        """Move to a new state. With `merge`, a run of steps with the same log line is undone as one."""
        # Whatever is stored must open again, so it is read back first.
        state = read_record(self.tool.state_type, state)
        if len(text_of(state)) + len(text_of(self._head)) > LARGEST_STATE - 1_000:
            raise RuleError(
                tr("That would take this save past its limit of {limit} characters.", limit=shown(LARGEST_STATE))
            )
        if not (merge and self.undo and not self.redo and self.log[-1:] == [line]):
            self.undo = [*self.undo, pack(text_of(self.state))][-UNDO_STEPS:]
            self.log = [*self.log, line][-LOG_LINES:]
            self._say(aloud)
            while sum(map(len, self.undo)) > LARGEST_HISTORY // 3:
                del self.undo[0]
        self._follow_renames(state)
        self.state, self.redo = state, []

    def _follow_renames(self, state: Any) -> None:
        if self.tool.kind == "sheet":
            self.renames |= renamed_tallies(tallies_of(self.state), tallies_of(state))

    def _say(self, aloud: str) -> None:
        """The players' lines run level with the end of the log."""
        if aloud or self.aloud:
            self.aloud = [*self.aloud, aloud][-LOG_LINES:]

    def mark(self, state: Any, gm_notes: GmNotes, line: str, aloud: str = "") -> None:
        before, old_notes, self.gm_notes = self._beside_state(), self.gm_notes, gm_notes
        try:
            self.record(state, line, aloud=aloud)
        except RuleError:
            self.gm_notes = old_notes
            raise
        self.undo[-1] += _AND + before

    def change_rulings(self, rulings: dict[str, str], line: str) -> None:
        self.record(self.state, line)
        self.undo[-1] += _AND + self._beside_state()
        self.rulings = rulings

    def credit(self, state: Any, ledger: tuple[Credit, ...], line: str) -> None:
        if state != self.state:
            # One tally that a scene has used up and another that it has begun are no renaming.
            renames = dict(self.renames)
            self.record(state, line)
            self.undo[-1] += _AND + self._beside_state()
            self.renames = renames
        # Each member's latest line stays, to vouch for their earlier ones.
        latest = {credit[1:3]: credit for credit in ledger}
        older = (credit for credit in ledger[:-LEDGER_LINES] if latest[credit[1:3]] is credit)
        self.ledger = (*older, *ledger[-LEDGER_LINES:])

    def _beside_state(self) -> str:
        if self.tool.kind == "sheet":
            return _packed(self.ledger)
        return _packed(self.rulings) + _AND + pack(text_of(self.gm_notes))

    def step_back(self) -> str:
        """Undo the last step, and return its log line."""
        present, step = members_of(self.state), self._go_to(self.undo[-1])
        self.unjoined |= {
            id: present[id].name for id in self.ties if id in present and id not in members_of(self.state)
        }
        line = self.log.pop() if self.log else ""
        self.undo.pop()
        self.redo.append([step, line, *filter(None, self.aloud[-1:])])
        self.aloud = self.aloud[:-1]
        return line

    def step_forward(self) -> None:
        self.undo.append(self._go_to(self.redo[-1][0]))
        _, line, *aloud = self.redo.pop()
        self.log.append(line)
        self._say("".join(aloud))

    def _go_to(self, step: str) -> str:
        """Returns the step that leads back here."""
        (packed_state, *beside), rulings, ledger = step.split(_AND), self.rulings, self.ledger
        try:
            state = read_record(self.tool.state_type, _unpacked(packed_state))
            if beside and self.tool.kind == "sheet":
                ledger = read_record(_Head, {"ledger": _unpacked(beside[0])}).ledger
            elif beside:
                rulings = _rulings(_unpacked(beside[0]))
            gm_notes = read_record(GmNotes, _unpacked(beside[1])) if beside[1:] else self.gm_notes
        except RuleError as error:
            raise RuleError(
                tr("That step of the history cannot be read, so nothing has changed. {error}", error=error)
            ) from None
        back = pack(text_of(self.state)) + (_AND + self._beside_state() if beside else "")
        if not beside:
            self._follow_renames(state)
        self.state, self.rulings, self.ledger, self.gm_notes = state, rulings, ledger, gm_notes
        return back


def _checksum(line: str) -> int:
    return crc32(line.encode(errors="replace"))


def _rulings(data: object) -> dict[str, str] | None:
    if data is not None and not (isinstance(data, dict) and all(isinstance(each, str) for each in data.values())):
        raise RuleError(tr("Its rulings are damaged."))
    return data


_Opened = tuple[Any, int, dict[str, str] | None, _Head]
# Each request brings back the save that the last one wrote.
_opened: dict[tuple[Tracker, str], _Opened] = {}


def _remember(tool: Tracker, snapshot: str, opened: _Opened) -> _Opened:
    _opened.pop((tool, snapshot), None)
    _opened[tool, snapshot] = opened
    if len(_opened) > 32:
        del _opened[next(iter(_opened))]
    return opened


def _read_snapshot(tool_id: str, tool: Tracker, snapshot: str) -> _Opened:
    head = parse(snapshot)
    if not isinstance(head, dict) or not all(type(head.get(key)) is int for key in ("format", "version")):
        raise RuleError(tr("It is damaged, or is not a Live Rulebook save."))
    if head.get("tool") != tool_id:
        raise RuleError(tr("It belongs to another tool."))
    if head["format"] > FORMAT or head["version"] > tool.version:
        raise RuleError(tr("It was made by a newer edition of this book. Reload the page to get that edition."))
    if head["format"] < 1 or head["version"] < 1:
        raise RuleError(tr("It is damaged: its version is not a real one."))
    state = read_record(tool.state_type, _migrated(tool, head.get("state"), head["version"]))
    beside = read_record(_Head, {name: head[name] for name in saved_members(_Head) if name in head})
    return state, head["version"], _rulings(head.get("rulings")), beside


def _packed(data: object) -> str:
    return pack(dump(data))


def _unpacked(packed: str) -> Any:
    return parse(unpack(packed))


def _migrated(tool: Tracker, data: Any, version: int) -> Any:
    try:
        for migration in tool.migrations[version - 1 :]:
            data = migration(data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise RuleError(tr("It does not hold what a version {version} save should.", version=version)) from None
    return data
