"""The reader's saves for one book, as a request brought them, and the changes to send back."""

import dataclasses
from collections.abc import Mapping
from itertools import count
from typing import Any

from ..api.blocks import Button
from ..api.books import Contents
from ..api.errors import AuthorError, RuleError
from ..api.fields import Option
from ..api.tools import Tracker
from .saves import Save

EXAMPLE = "example"


class HistoryNeeded(Exception):
    """Requests carry snapshots only, until one is to be changed."""


class Shelf:
    """Saves by key. A key is a tool's id, a slash and a random name."""

    def __init__(self, book: Contents, snapshots: Mapping[str, str], histories: Mapping[str, str], seed: int) -> None:
        self.book, self._seed = book, seed
        self.snapshots, self._histories = dict(snapshots), dict(histories)
        self.writes: dict[str, str | None] = {}
        self._states: dict[str, Any] = {}

    def keys(self, tool: Tracker) -> list[str]:
        return sorted(key for key in self.snapshots if key.startswith(f"{self.book.id_of(tool)}/"))

    def state(self, tool: Tracker, key: str) -> Any:
        """A save's state, or None if it cannot be opened."""
        if key not in self._states:
            try:
                self._states[key] = Save.read(self.book.id_of(tool), tool, self.snapshots[key]).state
            except RuleError:
                self._states[key] = None
        return self._states[key]

    def states(self, tool: Tracker) -> dict[str, Any]:
        """The saves that can be opened, in order of name."""
        readable = [(key, state) for key in self.keys(tool) if (state := self.state(tool, key))]
        return dict(sorted(readable, key=lambda pair: pair[1].name.casefold()))

    def open(self, tool: Tracker, key: str) -> Save:
        if key not in self._histories:
            raise HistoryNeeded(key)
        save = Save.read(self.book.id_of(tool), tool, self.snapshots[key], self._histories[key])
        self._states[key] = save.state
        return save

    def put(self, save: Save, key: str | None) -> str:
        """Store a save, under a new key if it has none yet."""
        if key is None:
            keys = (f"{save.tool_id}/{(self._seed + extra) % 16**10:010x}" for extra in count())
            key = next(key for key in keys if key not in self.snapshots)
        self.writes[key] = text = save.text()
        self.snapshots[key], self._histories[key] = text.split("\n")
        self._states[key] = save.state
        return key

    def delete(self, key: str) -> None:
        del self.snapshots[key]
        self.writes[key] = None

    def key_named(self, tool: Tracker, name: str) -> str | None:
        return next((key for key, state in self.states(tool).items() if state.name.casefold() == name.casefold()), None)

    def with_free_name(self, tool: Tracker, state: Any) -> Any:
        """The state, numbered if another save has its name."""
        names = (state.name if number == 1 else _numbered(state.name, number) for number in count(1))
        return dataclasses.replace(state, name=next(name for name in names if not self.key_named(tool, name)))

    def sheet_options(self, types: tuple[type, ...]) -> list[Option]:
        """The reader's sheets of these kinds, then each kind's example."""
        tools = [self._sheet_tool(sheet_type) for sheet_type in types]
        saved = [Option(key, state.name, state) for tool in tools for key, state in self.states(tool).items()]
        for tool in tools:
            label = tool.example.name + (" (example)" if self.key_named(tool, tool.example.name) else "")
            saved.append(Option(f"{self.book.id_of(tool)}/{EXAMPLE}", label, tool.example))
        return saved

    def store_sheet(self, button: Button, *, from_link: bool) -> Any:
        """Replace or merge into the sheet of this name, or start one. What came in a link is always a new sheet."""
        tool = self._sheet_tool(type(button.sheet))
        state: Any = self.with_free_name(tool, button.sheet) if from_link else button.sheet
        key = self.key_named(tool, state.name)
        save = self.open(tool, key) if key else Save(self.book.id_of(tool), tool, state)
        save.record(button.merge(save.state) if key and button.merge else state, "Saved from another tool.")
        self.put(save, key)
        return save.state

    def _sheet_tool(self, sheet_type: type) -> Tracker:
        if sheet_type not in self.book.sheets:
            raise AuthorError(f"{sheet_type.__name__} is not the state of any @sheet in this book.")
        return self.book.sheets[sheet_type]


def _numbered(name: str, number: int) -> str:
    # A long name gives up its end, so that the number cannot take it past its field's limit.
    suffix = f" {number}"
    return (name if len(name) <= 25 else name[: -len(suffix)].rstrip()) + suffix
