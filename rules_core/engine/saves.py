"""One saved scene or sheet: a versioned snapshot on the first line, and its log and undo history on the second."""

from __future__ import annotations

import dataclasses
from functools import lru_cache
from typing import Any

from ..api.errors import RuleError
from ..api.tools import Tracker
from .packing import LARGEST_STATE, dump, pack, parse, unpack
from .records import plain, read_record

FORMAT = 1
UNDO_STEPS = 50
LOG_LINES = 2_000
LARGEST_HISTORY = 5_000_000


@dataclasses.dataclass
class Save:
    tool_id: str
    tool: Tracker
    state: Any
    log: list[str] = dataclasses.field(default_factory=list)
    # Earlier and undone states wait compressed, so that a long history costs little time or storage.
    undo: list[str] = dataclasses.field(default_factory=list)
    redo: list[list[str]] = dataclasses.field(default_factory=list)

    @classmethod
    def read(cls, tool_id: str, tool: Tracker, snapshot: str, history: str = "") -> Save:
        """Open a save of any earlier version. A RuleError says why it cannot be opened."""
        state, version = _read_snapshot(tool_id, tool, snapshot)
        save = cls(tool_id, tool, state)
        if history:
            save._read_history(parse(history, LARGEST_HISTORY), version)
        return save

    def _read_history(self, history: Any, version: int) -> None:
        def texts(value: object) -> bool:
            return isinstance(value, list) and all(isinstance(item, str) for item in value)

        if not (
            isinstance(history, dict)
            and texts(history.get("log"))
            and texts(history.get("undo"))
            and isinstance(history.get("redo"), list)
            and all(texts(step) and len(step) == 2 for step in history["redo"])
        ):
            raise RuleError("Its history is damaged.")
        self.log, self.undo, self.redo = history["log"], history["undo"], history["redo"]
        if version != self.tool.version:
            self.undo = [_packed(_migrated(self.tool, _unpacked(state), version)) for state in self.undo]
            self.redo = [[_packed(_migrated(self.tool, _unpacked(state), version)), line] for state, line in self.redo]

    def snapshot(self) -> str:
        return dump({"format": FORMAT, "tool": self.tool_id, "version": self.tool.version, "state": plain(self.state)})

    def text(self) -> str:
        return self.snapshot() + "\n" + dump({"log": self.log, "undo": self.undo, "redo": self.redo})

    def record(self, state: Any, line: str, *, merge: bool = False) -> None:
        """Move to a new state. With `merge`, a run of steps with the same log line is undone as one."""
        # Whatever is stored must open again, so it is read back first.
        data = plain(state)
        if len(dump(data)) > LARGEST_STATE - 1_000:
            raise RuleError(f"That would take this save past its limit of {LARGEST_STATE:,} characters.")
        state = read_record(self.tool.state_type, data)
        if not (merge and self.undo and not self.redo and self.log[-1:] == [line]):
            self.undo = [*self.undo, _packed(plain(self.state))][-UNDO_STEPS:]
            self.log = [*self.log, line][-LOG_LINES:]
            while sum(map(len, self.undo)) > LARGEST_HISTORY // 3:
                del self.undo[0]
        self.state, self.redo = state, []

    def step_back(self) -> str:
        """Undo the last step, and return its log line."""
        state = read_record(self.tool.state_type, _unpacked(self.undo[-1]))
        line = self.log.pop() if self.log else ""
        self.undo.pop()
        self.redo.append([_packed(plain(self.state)), line])
        self.state = state
        return line

    def step_forward(self) -> None:
        state = read_record(self.tool.state_type, _unpacked(self.redo[-1][0]))
        self.log.append(self.redo.pop()[1])
        self.undo.append(_packed(plain(self.state)))
        self.state = state


# Every request brings the same snapshots again.
@lru_cache(maxsize=64)
def _read_snapshot(tool_id: str, tool: Tracker, snapshot: str) -> tuple[Any, int]:
    head = parse(snapshot)
    if not isinstance(head, dict) or not all(type(head.get(key)) is int for key in ("format", "version")):
        raise RuleError("It is damaged, or is not a Live Rulebook save.")
    if head.get("tool") != tool_id:
        raise RuleError("It belongs to another tool.")
    if head["format"] > FORMAT or head["version"] > tool.version:
        raise RuleError("It was made by a newer edition of this book. Reload the page to get that edition.")
    if head["format"] < 1 or head["version"] < 1:
        raise RuleError("It is damaged: its version is not a real one.")
    return read_record(tool.state_type, _migrated(tool, head.get("state"), head["version"])), head["version"]


def _packed(data: object) -> str:
    return pack(dump(data))


def _unpacked(packed: str) -> Any:
    return parse(unpack(packed))


def _migrated(tool: Tracker, data: Any, version: int) -> Any:
    try:
        for migration in tool.migrations[version - 1 :]:
            data = migration(data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise RuleError(f"It does not hold what a version {version} save should.") from None
    return data
