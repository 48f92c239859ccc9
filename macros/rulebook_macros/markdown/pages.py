"""What is on each page, found before any is rendered: headings to link to, each tool's home, and the glossaries."""

import posixpath
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from rules_core.api.words import slug
from rules_core.dice.meanings import Meanings

from ..errors import BuildError
from ..project import Project

GLOSSARY = "glossary.md"
FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_FENCED = re.compile(r"^[ \t]*(`{3,}|~{3,}).*?^[ \t]*\1[ \t]*$", re.MULTILINE | re.DOTALL)
_HEADING_ID = re.compile(r"^#+ .*\{:? *#([\w-]+)[^}]*\}\s*$", re.MULTILINE)
_DIRECTIVE = re.compile(r"^[ \t]*:: *(calculator|ruling|rulings|tools) +([\w.]+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(\S[^\n]*)\n+:[ \t]+(.+(?:\n[ \t]+\S.*)*)", re.MULTILINE)


class Term(NamedTuple):
    spellings: list[str]
    definition: str
    address: str


class Pages:
    """Addresses are relative to the site's root."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.links: dict[str, dict[str, str]] = defaultdict(dict)
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.homes: dict[str, str] = {}
        self._front_matter: dict[str, str] = {}
        self.paths = sorted(
            file.relative_to(project.docs_folder).as_posix() for file in project.docs_folder.rglob("*.md")
        )
        for path in self.paths:
            self._scan(path)
        # Any book may link to a page that is in none, so a second book does not break the first.
        for book_id in project.books:
            self.links[book_id] = {**self.links[""], **self.links[book_id]}

    def _scan(self, path: str) -> None:
        text, address, book_id = without_code(self.source(path)), self.address(path), self.book_id(path)
        for kind, name in _DIRECTIVE.findall(text):
            self._place(kind, name, address)
        for heading in _HEADING_ID.findall(text):
            self.links[book_id].setdefault(heading, f"{address}#{heading}")
        if PurePosixPath(path).name == GLOSSARY:
            for term, meaning in _DEFINITION.findall(text):
                if spellings := [each.strip() for each in _plain(term).split(",") if each.strip()]:
                    self.terms[book_id].append(Term(spellings, _plain(meaning), f"{address}#{term_id(spellings[0])}"))

    def _place(self, kind: str, name: str, address: str) -> None:
        """A tool or a switch in its own chapter wins over one on a page that lists them all."""
        book_id, _, own_name = name.partition(".")
        if kind == "calculator":
            self.homes.setdefault(name, address)
        elif kind == "tools":
            self.homes.setdefault(book_id, address)
        elif kind == "ruling":
            self.links[book_id][f"ruling-{own_name}"] = f"{address}#ruling-{own_name}"
        elif book_id in self.project.books:
            for ruling in self.project.book(book_id).rulings:
                self.links[book_id].setdefault(f"ruling-{ruling}", f"{address}#ruling-{ruling}")

    def source(self, path: str) -> str:
        return read_page(self.project.docs_folder / path)

    def where(self, path: str, line: int | None) -> str:
        return f"{self.project.docs_folder.name}/{path}{f':{line}' if line else ''}"

    def setting(self, path: str, name: str) -> str:
        """A one-word setting from a page's front matter, in lower case."""
        if path not in self._front_matter:
            self._front_matter[path] = match[1] if (match := FRONT_MATTER.match(self.source(path))) else ""
        setting = re.search(rf"^{name}: *[\"']?(\w+)", self._front_matter[path], re.MULTILINE)
        return setting[1].lower() if setting else ""

    def _switch(self, path: str, name: str, default: bool) -> bool:
        setting = self.setting(path, name)
        return setting in ("true", "yes", "on") or (default and setting not in ("false", "no", "off"))

    def meanings(self, path: str) -> Meanings | None:
        """What dice mean on a page, or None if they are not to roll there."""
        return self.project.meanings if self._switch(path, "dice", self.project.dice) else None

    def guesses_tables(self, path: str) -> bool:
        return self._switch(path, "roll_tables", self.project.roll_tables)

    def address(self, path: str) -> str:
        page = PurePosixPath(path).with_suffix("")
        if page.name == "README":
            page = page.with_name("index")
        if not self.project.directory_urls:
            return quote(f"{page}.html")
        folder = page.parent if page.name == "index" else page
        return "" if folder == PurePosixPath() else quote(f"{folder}/")

    def book_id(self, path: str) -> str:
        """The book that a page belongs to, or "" for none."""
        books = self.project.books
        named = [folder for folder in PurePosixPath(path).parent.parts if folder in books]
        return named[-1] if named else next(iter(books)) if len(books) == 1 else ""

    def root_from(self, path: str) -> str:
        """The way from a page back to the site's root."""
        folder = posixpath.dirname(self.address(path))
        return "../" * len(PurePosixPath(folder).parts) or "./"


def read_page(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BuildError(f"{file}: This page is not UTF-8. Save it with that encoding.") from None


def without_code(text: str) -> str:
    """The text with its fenced code blanked, and every line still in its place."""
    return _FENCED.sub(lambda match: "\n" * match[0].count("\n"), text)


def term_id(term: str) -> str:
    return f"term-{slug(term)}"


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]", "", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)).split())
