"""A book is a package. Its tools and rulings are those declared in its own modules."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from .choices import Ruling, importing, ruling_name
from .errors import AuthorError, did_you_mean, quoted
from .forms.fields import source_of
from .tools import Action, Calculator, Tool, Tracker

T = TypeVar("T")


class Book:
    """Declared as `book = Book("Title")` in a package's `__init__.py`. The package's name is the book's id."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._contents: Contents | None = None


class Contents:
    """What one book holds."""

    def __init__(self, package: ModuleType, title: str) -> None:
        self.id, self.title = package.__name__.rpartition(".")[2], title
        self.tools: dict[str, Tool] = {}
        self.rulings: dict[str, type[Ruling]] = {}
        self.actions: list[Action] = []
        for module in _modules(package):
            for value in vars(module).values():
                if isinstance(value, Calculator | Tracker) and value.function.__module__ == module.__name__:
                    _add(self.tools, value.name, value, "tools")
                elif isinstance(value, type) and issubclass(value, Ruling) and value.__module__ == module.__name__:
                    _add(self.rulings, ruling_name(value), value, "rulings")
                elif isinstance(value, Action):
                    self.actions.append(value)
        self.sheets = {
            tool.state_type: tool for tool in self.tools.values() if isinstance(tool, Tracker) and tool.kind == "sheet"
        }

    def id_of(self, tool: Tool) -> str:
        return f"{self.id}.{tool.name}"

    def tool(self, tool_id: str) -> Tool:
        ids = {self.id_of(tool): tool for tool in self.tools.values()}
        if tool_id not in ids:
            raise AuthorError(f"There is no tool {quoted(tool_id)}. {did_you_mean(tool_id, ids)}")
        return ids[tool_id]


def _add(listed: dict[str, T], name: str, value: T, noun: str) -> None:
    if listed.setdefault(name, value) is not value:
        first, second = (source_of(getattr(each, "function", each)) for each in (listed[name], value))
        raise AuthorError(f"Two {noun} are named “{name}”; the other is at {first}.", second)


def _modules(package: ModuleType) -> Iterator[ModuleType]:
    yield package
    paths = (path for folder in package.__path__ for path in Path(folder).iterdir())
    for path in sorted(paths):
        if path.stem.isidentifier() and not path.stem.startswith("__"):
            if path.is_dir():
                yield from _modules(importlib.import_module(f"{package.__name__}.{path.name}"))
            elif path.suffix in (".py", ".pyc"):
                yield importlib.import_module(f"{package.__name__}.{path.stem}")


def open_book(package_name: str) -> Contents:
    """Import a book. Its contents live as long as its modules do, so dropping those picks up an edit."""
    token = importing.set(True)
    try:
        package = importlib.import_module(package_name)
        book = getattr(package, "book", None)
        if not isinstance(book, Book):
            raise AuthorError('A book needs the line: book = Book("Its title")', str(package.__file__))
        if book._contents is None:
            book._contents = Contents(package, book.title)
    finally:
        importing.reset(token)
    return book._contents
