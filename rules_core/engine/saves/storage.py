"""The reader's saves for one book, as a request brought them, and the changes to send back."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, cast

from ...api.blocks.kinds import Button
from ...api.books import Contents
from ...api.errors import AuthorError, RuleError
from ...api.forms.fields import Option
from ...api.language import tr
from ...api.tools import Tracker
from ...play.roster import longest_name, numbered, stem_of, unused_name
from .fingerprints import REMEMBERED, fingerprint_of
from .save import Save

EXAMPLE = "example"


class SaveNeeded(Exception):
    """A request names every save, but carries only those that it has turned out to need. `args` are their keys."""


class Unread(NamedTuple):
    """Stands for a sheet that is on offer, until someone picks it."""

    key: str


def picked(value: Any) -> Any:
    if isinstance(value, Unread):
        raise SaveNeeded(value.key)
    return value


class Storage:
    """Saves by key. A key is a tool's id, a slash and a random name.

    `names` has every save's name, or None for one that is too damaged to have any. Without it, the snapshots are all.
    When storage is `out_of_reach`, there may be saves that it does not name.
    """

    def __init__(
        self,
        book: Contents,
        snapshots: Mapping[str, str] = {},
        histories: Mapping[str, str] = {},
        seed: int = 0,
        names: Mapping[str, str | None] | None = None,
        *,
        out_of_reach: bool = False,
    ) -> None:
        self.book, self._seed, self.out_of_reach = book, seed, out_of_reach
        self.snapshots, self._histories = dict(snapshots), dict(histories)
        # Rises with each write, so that whatever was worked out from the saves can tell that it is stale.
        self.revision = 0
        self._names = {**dict.fromkeys(snapshots), **(names or {})}
        self.writes: dict[str, str | None] = {}
        self._states: dict[str, Any] = {}

    @property
    def fingerprints(self) -> dict[str, int]:
        """What the page can send next time in place of each save, so long as that stays as it is now."""
        keys = [key for key in self.snapshots if key in self._histories][:REMEMBERED]
        return {key: fingerprint_of((self.snapshots[key], self._histories[key])) for key in keys}

    def holds(self, tool: Tracker, key: str) -> bool:
        return key in self._names and key.startswith(f"{self.book.id_of(tool)}/")

    def names(self, tool: Tracker) -> dict[str, str | None]:
        """By key. A save that is known not to open has no name."""
        start = f"{self.book.id_of(tool)}/"
        names = {key: name for key, name in self._names.items() if key.startswith(start)}
        for key in names.keys() & self.snapshots.keys():
            names[key] = getattr(self.state(tool, key), "name", None)
        return names

    def state(self, tool: Tracker, key: str) -> Any:
        """A save's state, or None if it cannot be opened."""
        if key not in self.snapshots:
            raise SaveNeeded(key)
        if key not in self._states:
            try:
                self._states[key] = Save.read(self.book.id_of(tool), tool, self.snapshots[key]).state
            except RuleError:
                self._states[key] = None
        return self._states[key]

    def __len__(self) -> int:
        return len(self._names)

    def open(self, tool: Tracker, key: str) -> Save:
        if key not in self._histories:
            raise SaveNeeded(key)
        save = Save.read(self.book.id_of(tool), tool, self.snapshots[key], self._histories[key])
        self._states[key] = save.state
        return save

    def free_key(self, start: str) -> str:
        keys = (f"{start}{(self._seed + extra) % 16**10:010x}" for extra in count())
        return next(key for key in keys if key not in self._names)

    def put(self, save: Save, key: str | None) -> str:
        """Store a save, under a new key if it has none yet."""
        key = key or self.free_key(f"{save.tool_id}/")
        self.writes[key] = text = save.text()
        self.revision += 1
        self.snapshots[key], self._histories[key] = text.split("\n", 1)
        self._states[key], self._names[key] = save.state, save.state.name
        return key

    def delete(self, key: str) -> None:
        del self._names[key]
        self.snapshots.pop(key, None)
        self.writes[key] = None
        self.revision += 1

    def key_named(self, tool: Tracker, name: str) -> str | None:
        wanted = name.casefold()
        return min(
            (key for key, held in self.names(tool).items() if held is not None and held.casefold() == wanted),
            default=None,
        )

    def with_free_name(self, tool: Tracker, state: Any, own_key: str | None = None) -> Any:
        """The state, numbered if another save has its name."""
        taken = (name for key, name in self.names(tool).items() if name is not None and key != own_key)
        return replace(state, name=unused_name(state.name, taken, longest_name(tool.state_type)))

    def is_numbered(self, tool: Tracker, name: str, original: str) -> bool:
        number = name.rpartition(" ")[2]
        return (
            number.isdecimal()
            and len(number) < 9
            and name
            in (numbered(each, int(number), longest_name(tool.state_type)) for each in (original, stem_of(original)))
        )

    def sheet_options(self, types: tuple[type, ...]) -> list[Option]:
        """The reader's sheets of these kinds, then each kind's example. Pass the one that is used through `picked`."""
        tools = [self.sheet_tool(sheet_type) for sheet_type in types]
        saved = [
            Option(key, name, self.state(tool, key) if key in self.snapshots else Unread(key))
            for tool in tools
            for key, name in in_order(self.names(tool))
        ]
        for tool in tools:
            label = tr("{name} (example)", name=name) if self.key_named(tool, name := tool.example.name) else name
            saved.append(Option(f"{self.book.id_of(tool)}/{EXAMPLE}", label, tool.example))
        return saved

    def store_sheet(self, button: Button, *, as_new: bool, key: str | None = None) -> tuple[str, str]:
        """Change the sheet under `key`, which the button was made from, or start one. Returns its key and name.

        A name alone picks out a sheet only for a merge, or when that sheet is the same already.
        """
        tool, state = self.sheet_tool(type(button.sheet)), cast(Any, button.sheet)
        if as_new or not (key and self.holds(tool, key)):
            key = None if as_new else self._namesake(tool, button)
        if key:
            save = self.open(tool, key)
            state = button.merge(save.state) if button.merge else replace(state, name=save.state.name)
        else:
            save = Save(self.book.id_of(tool), tool, state := self.with_free_name(tool, state))
        save.record(state, tr("Saved from another tool."))
        return self.put(save, key), save.state.name

    def _namesake(self, tool: Tracker, button: Button) -> str | None:
        sheet = cast(Any, button.sheet)
        if button.merge:
            return self.key_named(tool, sheet.name)
        names = in_order(self.names(tool))
        alike = ((key, name) for key, name in names if name == sheet.name or self.is_numbered(tool, name, sheet.name))
        return next((key for key, name in alike if self.state(tool, key) == replace(sheet, name=name)), None)

    def sheet_tool(self, sheet_type: type) -> Tracker:
        if sheet_type not in self.book.sheets:
            raise AuthorError(f"{sheet_type.__name__} is not the state of any @sheet in this book.")
        return self.book.sheets[sheet_type]


def in_order(names: Mapping[str, str | None]) -> list[tuple[str, str]]:
    """The saves that have names, in order of those."""
    return [(key, name) for _, key, name in sorted((n.casefold(), k, n) for k, n in names.items() if n is not None)]
