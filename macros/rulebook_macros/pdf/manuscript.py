"""What a site hands over to be printed, and which of its pages make up each book."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rules_core.api.errors import RuleError, did_you_mean, quoted

from ..markdown.pages import Pages


class Converted(NamedTuple):
    """A converted page. Its `trail` has the sections of the menu that it is in, or is None if it is in no menu."""

    path: str
    title: str
    html: str
    trail: tuple[str, ...] | None


class Manuscript(NamedTuple):
    """`chapters` are in the menu's order. `files` has every other published file, by its address."""

    pages: Pages
    chapters: Sequence[Converted]
    files: Mapping[str, Path]
    url: str
    description: str
    author: str
    copyright: str

    def printed(self, book: str) -> list[Converted]:
        """A book's chapters, or with no book the site's. Entries follow the page that lists them."""
        pages, library, notebook = self.pages, self.pages.project.library, self.pages.project.notebook
        listed, entries = [], defaultdict(list)
        by_path = {chapter.path: chapter for chapter in self.chapters}
        for path, found in library.by_path.items():
            if path in by_path:
                entries[pages.lists.get(found.collection.name)].append(by_path[path])
        for chapter in self.chapters:
            # Nobody has put the list of a collection that has no page of its own in the menu.
            is_a_list = chapter.path.removesuffix("/index.md") in library.collections
            is_in_menu = chapter.path not in library.by_path and (chapter.trail is not None or is_a_list)
            # A folder of notes is given lists of its pages and tags, and a book has its own contents.
            note = notebook and notebook.pages.get(chapter.path)
            is_in_menu = is_in_menu and not (note and not note.file)
            if is_in_menu and is_for_paper(pages, chapter.path) and book in self._books_of(chapter.path):
                listed += [chapter, *entries[pages.address(chapter.path)]]
        known = {name for chapter in self.chapters for name in self._books_of(chapter.path)}
        if book not in known:
            raise RuleError(f"There is no book or folder {quoted(book)}. {did_you_mean(book, sorted(known - {''}))}")
        return [chapter for chapter in listed if not pages.is_locked(chapter.path)]

    def _books_of(self, path: str) -> tuple[str, ...]:
        return "", self.pages.book_id(path), *PurePosixPath(path).parent.parts


def is_for_paper(pages: Pages, path: str) -> bool:
    """A PDF has no password, and can be searched."""
    return not pages.keeps_its_words(path) and pages.setting(path, "pdf") not in ("false", "no", "off")
