"""What calculators and trackers have in common: a widget's remembered state, and the events that change it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ..api.blocks import Button, Note
from ..api.books import Contents
from ..api.choices import Ruling
from ..api.errors import RuleError, quoted
from ..api.language import tr
from ..api.rich import Span, Text
from .links import OPEN, Link, read_link
from .rulings import read_rulings, spell_rulings
from .shelf import Shelf

Event = Mapping[str, Any]


def texts_in(ui: Mapping[str, Any], name: str) -> dict[str, str]:
    """Part of `ui` that maps names to text. It was stored on the reader's device, so it may hold anything."""
    stored = ui.get(name)
    return {k: v for k, v in stored.items() if isinstance(v, str)} if isinstance(stored, dict) else {}


def text_in(ui: Mapping[str, Any], name: str) -> str:
    stored = ui.get(name)
    return stored if isinstance(stored, str) else ""


class Session:
    """One widget for the length of one request. `ui` goes back to the page, which returns it with the next."""

    def __init__(
        self, book: Contents, tool_id: str, shelf: Shelf, ui: Mapping[str, Any], rulings: Mapping[str, str]
    ) -> None:
        self.book, self.tool_id, self.shelf, self.ui = book, tool_id, shelf, dict(ui)
        self._own_rulings = rulings
        self.notice: Note | None = None

    @property
    def readings(self) -> list[Ruling]:
        """A link brings its own rulings, and leaves the reader's alone."""
        from_link = isinstance(self.ui.get("rulings"), dict)
        return read_rulings(self.book, self.texts("rulings"), strict=False) if from_link else self.readers_readings

    @cached_property
    def readers_readings(self) -> list[Ruling]:
        return read_rulings(self.book, self._own_rulings, strict=False)

    def texts(self, name: str) -> dict[str, str]:
        return texts_in(self.ui, name)

    def text(self, name: str) -> str:
        return text_in(self.ui, name)

    def apply(self, events: Sequence[Event], seed: int) -> None:
        for index, event in enumerate(events):
            try:
                if event["type"] == "link":
                    self._follow(event["fragment"])
                else:
                    self.handle(event, seed + index)
            except RuleError as error:
                self.notice = Note(str(error), tone="bad")

    def _follow(self, fragment: str) -> None:
        try:
            link = read_link(fragment)
            if list(link.inputs) == [OPEN] and link.inputs[OPEN].startswith(f"{self.tool_id}/"):
                return self.handle({"type": "edit", "scope": "save", "values": {"save": link.inputs[OPEN]}}, 0)
            rulings = spell_rulings(read_rulings(self.book, link.rulings, strict=True))
            self.ui = {**self.opened(link), "shared": True, "rulings": rulings}
        except RuleError as error:
            raise RuleError(tr("This link cannot be opened. {error}", error=error)) from None

    def store_sheet(self, button: Button, *, as_new: bool, key: str | None = None) -> str:
        """Returns the key that it was stored under."""
        key, name = self.shelf.store_sheet(button, as_new=as_new, key=key)
        link = Span("link", tr("Open it"), key.partition("/")[0], f"?{OPEN}={key}")
        self.notice = Note(Text(tr("Saved to the sheet {name}.", name=quoted(name)), " ", Text(link)), tone="good")
        return key

    def opened(self, link: Link) -> dict[str, Any]:
        """The `ui` that shows a link."""
        raise NotImplementedError

    def handle(self, event: Event, seed: int) -> None:
        raise NotImplementedError
