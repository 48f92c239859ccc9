"""A book is a package. Its tools and rulings are those declared in its own modules."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Iterator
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

    def __init__(self, id: str, title: str) -> None:
        self.id, self.title = id, title
        self.tools: dict[str, Tool] = {}
        self.rulings: dict[str, type[Ruling]] = {}
        self.actions: list[Action] = []
        self.sheets: dict[type, Tracker] = {}

    def add(self, tools: Iterable[Tool], rulings: Iterable[type[Ruling]], actions: Iterable[Action] = ()) -> None:
        for tool in tools:
            _add(self.tools, tool.name, tool, "tools")
            if isinstance(tool, Tracker) and tool.kind == "sheet":
                self.sheets[tool.state_type] = tool
        for ruling in rulings:
            _add(self.rulings, ruling_name(ruling), ruling, "rulings")
        self.actions += actions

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


def _contents(package: ModuleType, title: str) -> Contents:
    contents = Contents(package.__name__.rpartition(".")[2], title)
    for module in _modules(package):
        values, here = vars(module).values(), module.__name__
        classes = (each for each in values if isinstance(each, type) and each.__module__ == here)
        contents.add(
            (each for each in values if isinstance(each, Calculator | Tracker) and each.function.__module__ == here),
            (each for each in classes if issubclass(each, Ruling)),
            (each for each in values if isinstance(each, Action)),
        )
    return contents


def open_package(package_name: str) -> Contents:
    """Import a book. Its contents live as long as its modules do, so dropping those picks up an edit."""
    token = importing.set(True)
    try:
        package = importlib.import_module(package_name)
        book = getattr(package, "book", None)
        if not isinstance(book, Book):
            raise AuthorError('A book needs the line: book = Book("Its title")', str(package.__file__))
        if book._contents is None:
            book._contents = _contents(package, book.title)
    finally:
        importing.reset(token)
    return book._contents
