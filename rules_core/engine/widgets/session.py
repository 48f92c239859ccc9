"""What calculators and trackers have in common: a widget's remembered state, and the events that change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from ...api.blocks.kinds import Button, Note
from ...api.blocks.rich_text import Span, Text
from ...api.books import Contents
from ...api.choices import Ruling
from ...api.errors import RuleError, quoted
from ...api.language import tr
from ..rulings import read_rulings, spell_rulings
from ..saves.links import ADVENTURE, MEET, OPEN, Link, read_link
from ..saves.storage import Storage
from .memory import Memory

Event = Mapping[str, Any]


M = TypeVar("M", bound=Memory)


class Session(Generic[M]):
    """One widget for the length of one request."""

    def __init__(self, book: Contents, tool_id: str, storage: Storage, memory: M, rulings: Mapping[str, str]) -> None:
        self.book, self.tool_id, self.storage, self.memory = book, tool_id, storage, memory
        self._own_rulings = rulings
        self.notice: Note | None = None

    @property
    def readings(self) -> list[Ruling]:
        from_link = self.memory.rulings
        return self.readers_readings if from_link is None else read_rulings(self.book, from_link, strict=False)

    @cached_property
    def readers_readings(self) -> list[Ruling]:
        return read_rulings(self.book, self._own_rulings, strict=False)

    def apply(self, events: Sequence[Event], seed: int) -> None:
        for index, event in enumerate(events):
            try:
                if event["type"] == "link":
                    self._follow(event["fragment"], seed + index)
                else:
                    self.handle(event, seed + index)
            except RuleError as error:
                self.notice = Note(str(error), tone="bad")

    def _follow(self, fragment: str, seed: int) -> None:
        try:
            link = read_link(fragment)
            if list(link.inputs) == [OPEN] and link.inputs[OPEN].startswith(f"{self.tool_id}/"):
                return self.handle({"type": "edit", "scope": "save", "values": {"save": link.inputs[OPEN]}}, 0)
            if list(link.inputs) == [MEET]:
                return self.handle({"type": "meet", "foes": link.inputs[MEET]}, seed)
            if ADVENTURE in link.inputs:
                return self.begin_adventure(link)
            rulings = spell_rulings(read_rulings(self.book, link.rulings, strict=True))
            self.memory = replace(self.opened(link), shared=True, rulings=rulings)
        except RuleError as error:
            raise RuleError(tr("This link cannot be opened. {error}", error=error)) from None

    def store_sheet(self, button: Button, *, as_new: bool, key: str | None = None) -> str:
        """Returns the key that it was stored under."""
        key, name = self.storage.store_sheet(button, as_new=as_new, key=key)
        link = Span("link", tr("Open it"), key.partition("/")[0], f"?{OPEN}={key}")
        self.notice = Note(Text(tr("Saved to the sheet {name}.", name=quoted(name)), " ", Text(link)), tone="good")
        return key

    def begin_adventure(self, link: Link) -> None:
        raise RuleError(tr("This tool has no adventures."))

    def opened(self, link: Link) -> M:
        """The memory of a widget that shows a link."""
        raise NotImplementedError

    def handle(self, event: Event, seed: int) -> None:
        raise NotImplementedError
