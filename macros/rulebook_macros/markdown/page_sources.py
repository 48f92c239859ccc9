"""The pages that a site publishes: their text, their settings and their addresses."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_core.api.errors import quoted
from rules_core.dice.prose.advantage import advantage_in
from rules_core.dice.prose.meanings import Meanings

from ..errors import BuildError
from ..project import Project
from ..sources.addresses import usual_address
from ..sources.directives import without_code
from ..sources.front_matter import FRONT_MATTER, FrontMatter
from ..sources.privacy import is_locked, is_unsearchable, is_withheld, without_comments

if TYPE_CHECKING:
    from ..notes.note import Note


class Published(NamedTuple):
    """A page as the site's builder has it. A generated page has its `text`, and any other its `file`."""

    address: str
    file: Path | None = None
    text: str = ""


def on_disk(project: Project) -> dict[str, Published]:
    if project.notebook:
        return {
            path: Published(usual_address(path, directory_urls=project.directory_urls), None, note.text or "\n")
            for path, note in project.notebook.pages.items()
        }
    files = {file.relative_to(project.docs_folder).as_posix(): file for file in project.docs_folder.rglob("*.md")}
    paths = filter(project.publishes, sorted(files))
    return {path: Published(usual_address(path, directory_urls=project.directory_urls), files[path]) for path in paths}


def published_on_disk(project: Project) -> dict[str, Published]:
    pages = PageSources(project, found := on_disk(project))
    return {path: each for path, each in found.items() if not is_withheld(pages.settings(path))}


class PageSources:
    """Addresses are relative to the site's root."""

    def __init__(self, project: Project, published: Mapping[str, Published]) -> None:
        self.project = project
        self._front_matter = FrontMatter(project.docs_folder)
        self._settings: dict[str, dict[str, Any]] = {}
        self._published, self.paths = published, sorted(published)
        self._sources: dict[str, str] = {}
        self._book_meanings: dict[str, Meanings] = {}

    def _as_written(self, path: str) -> str:
        if path not in self._sources:
            _, file, text = self._published.get(path, Published(""))
            self._sources[path] = text or read_page(file or self.project.docs_folder / path)
        return self._sources[path]

    def source(self, path: str) -> str:
        """A page without its comments, and with every line at its own number."""
        return without_comments(self._as_written(path), keep_lines=True)

    def body(self, path: str) -> str:
        """What Markdown is to read of a page."""
        return without_comments(FRONT_MATTER.sub("", self._as_written(path)))

    def is_published(self, path: str) -> bool:
        return path in self._published

    def is_locked(self, path: str) -> bool:
        """Whether a password stands between a reader and the page."""
        settings, plugin = self.settings(path), self.project.encryption
        if plugin is None:
            return is_locked(settings)
        for_all = (
            plugin.get("global_password")
            or plugin.get("password_file")
            or "_global" in (plugin.get("password_inventory") or ())
        )
        return bool(is_locked(settings) or settings.get("level") or for_all)

    def keeps_its_words(self, path: str) -> bool:
        """Whether nothing of a page may be copied to another, or to the search index."""
        return self.is_locked(path) or is_unsearchable(self.settings(path))

    def settings(self, path: str) -> Mapping[str, Any]:
        if note := self.note(path):
            return note.fields
        if path not in self._settings:
            is_entry = path in self.project.library.by_path
            self._settings[path] = {} if is_entry else self._front_matter.of(path, self._as_written(path))
        return self._settings[path]

    def note(self, path: str) -> "Note | None":
        return self.project.notebook.pages.get(path) if self.project.notebook else None

    def where(self, path: str, line: int | None) -> str:
        path = (note.file or path) if (note := self.note(path)) else path
        if found := self.project.library.by_path.get(path):
            return f"{found.collection.file.name}, in {quoted(found.entry.name)}"
        return f"{self.project.docs_folder.name}/{path}{f':{line}' if line else ''}"

    def setting(self, path: str, name: str) -> str:
        """A one-word setting from a page's front matter, in lower case."""
        setting = self.settings(path).get(name)
        return str(setting).lower() if isinstance(setting, str | bool) else ""

    def _switch(self, path: str, name: str, default: bool) -> bool:
        setting = self.setting(path, name)
        return setting in ("true", "yes", "on") or (default and setting not in ("false", "no", "off"))

    def meanings(self, path: str) -> Meanings | None:
        """What dice mean on a page, or None if they are not to roll there."""
        return self._meanings(self.book_id(path)) if self._switch(path, "dice", self.project.dice) else None

    def _meanings(self, book_id: str) -> Meanings:
        """The author's meanings, and whatever the book's own words say of advantage."""
        if book_id not in self._book_meanings:
            paths = (path for path in self.paths if self.book_id(path) == book_id and not self.is_locked(path))
            self._book_meanings[book_id] = self.project.meanings.with_ways(advantage_in(map(self._words, paths)))
        return self._book_meanings[book_id]

    def _words(self, path: str) -> str:
        found = self.project.library.by_path.get(path)
        return str(found.entry.shown).replace("\\n", "\n") if found else without_code(self.source(path))

    def guesses_tables(self, path: str) -> bool:
        return self._switch(path, "roll_tables", self.project.roll_tables)

    def address(self, path: str) -> str:
        return self._published[path].address if path in self._published else self._usual_address(path)

    def _usual_address(self, path: str) -> str:
        return usual_address(path, directory_urls=self.project.directory_urls)

    def book_id(self, path: str) -> str:
        """The book that a page belongs to, or "" for none."""
        books = self.project.books
        named = [folder for folder in PurePosixPath(path).parent.parts if folder in books]
        return named[-1] if named else next(iter(books)) if len(books) == 1 else ""


def read_page(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BuildError(f"{file}: This page is not UTF-8. Save it with that encoding.") from None
