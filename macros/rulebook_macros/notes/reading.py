"""Reads the notes that are to be published, and finds what their links mean."""

import posixpath
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from rules_core.api.errors import AuthorError

from ..sources.addresses import usual_address
from ..sources.front_matter import FRONT_MATTER, FrontMatter
from ..sources.privacy import without_comments
from .dice_roller import with_averages
from .folder import BREW, NOTES, Folder
from .names import Names
from .note import Note, listed
from .syntax.homebrewery import is_brew
from .syntax.obsidian import WIKILINK, link_parts, with_plain_comments
from .syntax.parser import Dialect
from .syntax.templating import without_helpers, without_liquid

SUMMARY = "SUMMARY.md"
_EVERY = 250
_OTHER_NAMES = ("aliases", "alias", "permalink", "slug", "redirect_from")
# These hold notes of their own, which nobody has marked as public.
_NEVER_ATTACHED = (".canvas", ".base", ".excalidraw", *NOTES)


class Source(NamedTuple):
    text: str
    fields: Mapping[str, Any]


class Reading:
    """`notes` are by their files. `unreadable` has the reason for each that is not among them for that cause."""

    def __init__(self, folder: Folder, publishes: Callable[[str], bool], report: Callable[[str], None]) -> None:
        self.folder, self._publishes = folder, publishes
        self.names = Names(folder.files)
        self.unreadable: dict[str, str] = {}
        self.unrun: dict[str, list[str]] = {}
        self._front_matter, self._addresses = FrontMatter(folder.path), set[str]()
        files = [each for each in folder.files if each.lower().endswith((*NOTES, BREW)) and self._is_allowed(each)]
        sources = {file: source for file in files if (source := self._source(file))}
        self._is_chosen = any(each.fields.get("dg-publish") is True for each in sources.values())
        sources = {file: each for file, each in sources.items() if self._is_page(file, each)}
        self.is_vault = folder.has_obsidian or any(self._has_wikilink(*each) for each in sources.items())
        self.notes: dict[str, Note] = {}
        # An index keeps its address before any note that would share it.
        for read, file in enumerate(sorted(sources, key=lambda file: PurePosixPath(file).name != "index.md"), 1):
            self.notes[file] = self._note(file, sources[file])
            self.names.also(file, (name for key in _OTHER_NAMES for name in listed(sources[file].fields.get(key))))
            if not read % _EVERY:
                report(f"Read {read:,} of {len(sources):,} notes.")
        self.notes = dict(sorted(self.notes.items()))

    def _is_allowed(self, file: str) -> bool:
        return self._publishes(file) and not self.folder.keeps_back(file)

    def may_attach(self, file: str) -> bool:
        return self._is_allowed(file) and not file.lower().endswith(_NEVER_ATTACHED)

    def _source(self, file: str) -> Source | None:
        try:
            text = self.folder.read(file)
        except AuthorError as error:
            self.unreadable[file] = str(error)
            return None
        # Front matter still counts after a blank line, or with nothing after it, so that no mark of privacy is missed.
        return Source(text, self._front_matter.of(file, text.lstrip() + "\n"))

    def _is_page(self, file: str, source: Source) -> bool:
        """Where some notes are marked for a digital garden, the others are not meant for it."""
        if file.lower().endswith(BREW) and not is_brew(source.text):
            return False
        return self.folder.is_page(file, *source) and (not self._is_chosen or source.fields.get("dg-publish") is True)

    def _has_wikilink(self, file: str, source: Source) -> bool:
        names = (link_parts(match[2])["note"] for match in WIKILINK.finditer(source.text))
        return any(self.names.find(name, file, is_address=False) not in (None, file) for name in names)

    def _note(self, file: str, source: Source) -> Note:
        def include(name: str) -> str | None:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file), name)).lstrip("/")
            other = self._source(path) if path in self.folder.files and self._is_allowed(path) else None
            return _body(other.text) if other and self.folder.is_page("", *other) else None

        text = with_plain_comments(source.text) if self.is_vault else source.text
        body, unrun, fields = _body(text), list[str](), source.fields
        if self.folder.is_mdbook:
            body = without_helpers(body, include, unrun)
        elif not self.folder.has_obsidian and (self.folder.jekyll or fields.keys() & {"layout", "permalink", "parent"}):
            values = {f"page.{name}": each for name, each in fields.items()}
            values["site.title"] = self.folder.jekyll.get("title", "")
            body = without_liquid(body, values, include, unrun)
        self.unrun[file] = unrun
        body = with_averages(body) if self.is_vault else body
        breaks = self.is_vault and not self.folder.obsidian("app.json").get("strictLineBreaks")
        dialect = Dialect(self.is_vault, breaks, is_brew(body))
        return Note(self.free_path(file), file, text, without_comments(body), fields, dialect)

    def free_path(self, file: str) -> str:
        """Two notes can come to one address, as Town.md and Town/index.md do. The second gains a number."""
        stem = str(PurePosixPath(file).with_suffix(""))
        paths = (f"{stem}.md" if number == 1 else f"{stem}-{number}.md" for number in count(1))
        path = next(each for each in paths if usual_address(each, directory_urls=True).lower() not in self._addresses)
        self._addresses.add(usual_address(path, directory_urls=True).lower())
        return path


def _body(text: str) -> str:
    stripped = FRONT_MATTER.sub("", text.lstrip("\n ") + "\n")
    return stripped.removeprefix("---\n---\n") if text.lstrip().startswith("---") else text
