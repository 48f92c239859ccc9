"""Opens a book, which may be a package, a rules file or both. Only one with a rules file pays for reading it."""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from .api.books import Contents, open_package
from .api.errors import AuthorError, did_you_mean, quoted

FOLDER = "declared"


@lru_cache(maxsize=32)
def _bundled(book_id: str) -> str:
    file = Path(__file__).parents[1] / FOLDER / f"{book_id}.json"
    return file.read_text("utf-8") if file.is_file() else ""


# Gives the JSON of a book's rules file, or nothing if it has none. The build puts a function of its own here.
source: list[Callable[[str], str]] = [_bundled]


@lru_cache(maxsize=16)
def declared_in(text: str) -> tuple[Any, bool]:
    """What a rules file declares, and whether its book has Python too."""
    from .declared.book import DeclaredBook

    data = json.loads(text)
    return DeclaredBook(data), data["python"]


def open_book(package_name: str) -> Contents:
    book_id = package_name.rpartition(".")[2]
    if not (text := source[-1](book_id)):
        return open_package(package_name)
    declared, has_python = declared_in(text)
    return _joined(book_id, declared, open_package(package_name) if has_python else None)


@lru_cache(maxsize=16)
def _joined(book_id: str, declared: Any, package: Contents | None) -> Contents:
    contents = Contents(book_id, declared.title or (package.title if package else book_id.capitalize()))
    contents.add(declared.tools.values(), declared.lookups.rulings.values())
    if package:
        contents.add(package.tools.values(), package.rulings.values(), package.actions)
    return contents


def read_declared(name: str) -> Any:
    """For a book's Python: the dataclass of a sheet, or a ruling, that its rules file declares. Give its whole id."""
    book_id, _, own = name.partition(".")
    if not (text := source[-1](book_id)):
        raise AuthorError(f"There is no rules file {book_id}.yaml.")
    declared = declared_in(text)[0]
    known = {name: each.layout.type for name, each in declared.sheets.items()} | declared.lookups.rulings
    if own not in known:
        raise AuthorError(f"{book_id}.yaml has no sheet or ruling {quoted(own)}. {did_you_mean(own, known)}")
    return known[own]
