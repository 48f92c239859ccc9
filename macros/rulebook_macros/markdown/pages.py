"""What is on each page, found before any is rendered: headings to link to, each tool's home, terms and rows."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote

from rules_core.api.errors import RuleError, quoted
from rules_core.api.language import tr
from rules_core.api.words import distinct_slugs, slug
from rules_core.dice.prose.advantage import advantage_in
from rules_core.dice.prose.meanings import Meanings
from rules_core.render.rich_text import ROOT

from ..errors import BuildError
from ..project import Project
from ..sources.addresses import usual_address
from ..sources.directives import START, Directive, parse_directive, split_block, without_code
from ..sources.front_matter import FRONT_MATTER, FrontMatter
from ..sources.privacy import is_locked, is_unsearchable, without_comments

_HEADING_ID = re.compile(r"^#+ .*\{:? *#([\w-]+)[^}]*\}\s*$", re.MULTILINE)
_DEFINITION = re.compile(r"^(\S[^\n]*)\n+:[ \t]+(.+(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_SPELLINGS: tuple[Callable[[str], str], ...] = (str, str.casefold, slug)


class Term(NamedTuple):
    """Something that the text can preview: a glossary's term, or a catalogue's row."""

    spellings: list[str]
    definition: str
    address: str
    kind: str = "Term"
    # A row's short cells, such as its cost. They find it in a search as its name does.
    facts: tuple[str, ...] = ()


class Published(NamedTuple):
    """A page as the site's builder has it. A generated page has its `text`, and any other its `file`."""

    address: str
    file: Path | None = None
    text: str = ""


class Pages:
    """Addresses are relative to the site's root."""

    def __init__(self, project: Project, published: Mapping[str, Published]) -> None:
        self.project = project
        on_disk = sorted(file.relative_to(project.docs_folder).as_posix() for file in project.docs_folder.rglob("*.md"))
        self._front_matter = FrontMatter(project.docs_folder)
        self._settings: dict[str, dict[str, Any]] = {}
        self._published, self.paths = published, sorted(published)
        self._sources: dict[str, str] = {}
        self._book_meanings: dict[str, Meanings] = {}
        self.links: dict[str, dict[str, str]] = defaultdict(dict)
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.rows: dict[str, list[Term]] = defaultdict(list)
        self._named: dict[str, dict[tuple[object, str], Term]] = {}
        self.lists: dict[str, str] = {}
        self.homes: dict[str, str] = {}
        # A page that anyone may find wins over a private one, and a chapter over a card that repeats its table.
        for path in sorted(
            self.paths, key=lambda path: (self.keeps_its_words(path), self.setting(path, "layout") == "cards")
        ):
            if path not in project.library.by_path:
                self._scan(path)
        # Any book may link to a page that is in none, so a second book does not break the first.
        for book_id in project.books:
            self.links[book_id] = {**self.links[""], **self.links[book_id], ROOT: ""}
        self._unpublished = [path for path in on_disk if path not in published]

    def _scan(self, path: str) -> None:
        text, address, book_id = without_code(self.source(path)), self.address(path), self.book_id(path)
        seen: Counter[str] = Counter()
        for directive in _directives(text):
            self._place(directive.kind, directive.subject, address, is_private=self.keeps_its_words(path))
            if directive.kind == "table" and not self.keeps_its_words(path):
                seen[directive.subject] += 1
                self._list_rows(directive, numbered(directive.subject, seen[directive.subject]), address)
        for heading in _HEADING_ID.findall(text):
            self.links[book_id].setdefault(heading, f"{address}#{heading}")
        if is_glossary(path) and not self.is_locked(path):
            listed = [
                ([each.strip() for each in _plain(term).split(",") if each.strip()], meaning)
                for term, meaning in _DEFINITION.findall(text)
            ]
            listed = [(spellings, meaning) for spellings, meaning in listed if spellings]
            for (spellings, meaning), dom in zip(listed, term_ids([each[0] for each, _ in listed]), strict=True):
                self.terms[book_id].append(Term(spellings, _plain(meaning), f"{address}#{dom}"))

    def _place(self, kind: str, name: str, address: str, *, is_private: bool) -> None:
        """A tool or a switch in its own chapter wins over one on a page that lists them all."""
        book_id, _, own_name = name.partition(".")
        if kind in ("calculator", "tracker", "sheet"):
            self.homes.setdefault(name, address)
            if kind == "sheet":
                self.links[book_id].setdefault(name, f"{address}#{name}")
        elif kind == "collection":
            self.lists.setdefault(name, address)
        elif kind == "tools":
            self.homes.setdefault(book_id, address)
        elif kind == "ruling" and not (is_private and f"ruling-{own_name}" in self.links[book_id]):
            self.links[book_id][f"ruling-{own_name}"] = f"{address}#ruling-{own_name}"
        elif kind == "rulings" and book_id in self.project.books:
            for ruling in self.project.book(book_id).rulings:
                self.links[book_id].setdefault(f"ruling-{ruling}", f"{address}#ruling-{ruling}")

    def _list_rows(self, directive: Directive, dom: str, address: str) -> None:
        # A mistake in the directive is reported with its line when its page is written.
        with contextlib.suppress(Exception):
            answer = self.project.ask("rows", tool=directive.subject, preset=directive.values, dom=dom)
            rows = self.rows[directive.subject.partition(".")[0]]
            known = {(row.spellings[0], row.definition) for row in rows}
            for row in answer["rows"]:
                cells = [(label, text) for label, text in row["cells"] if text not in ("", "—")]
                definition = " · ".join(f"{label}: {text}" if label else text for label, text in cells)
                definition += f" {tr('(Under the default rulings.)')}" if row["ruled"] else ""
                facts = tuple(text for _, text in cells if len(text) < 45 and not text.endswith("."))
                if (row["name"], definition) not in known:
                    rows.append(Term([row["name"]], definition, f"{address}#{quote(row['id'])}", row["kind"], facts))

    def previews(self, book_id: str) -> list[Term]:
        """What a book's text can name. Where two share a spelling, the first wins."""
        return [
            *self.terms[book_id],
            *(row for row in self.rows[book_id] if re.search(r"[^\W\d]{3}", row.spellings[0])),
        ]

    def term_named(self, name: str, book_id: str) -> Term | None:
        """An exact spelling wins over one that differs in its letter case, and that over any other."""
        if book_id not in self._named:
            terms = self.previews(book_id)[::-1]
            self._named[book_id] = {
                (way, way(spelling)): term for way in _SPELLINGS for term in terms for spelling in term.spellings
            }
        return next(filter(None, (self._named[book_id].get((way, way(name))) for way in _SPELLINGS)), None)

    def is_unpublished(self, pattern: str) -> bool:
        """Whether something is on a page that the site leaves out. A link to it is dropped, and is no mistake."""
        return any(re.search(pattern, self.source(path)) for path in self._unpublished)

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

    def settings(self, path: str) -> dict[str, Any]:
        if path not in self._settings:
            is_entry = path in self.project.library.by_path
            self._settings[path] = {} if is_entry else self._front_matter.of(path, self._as_written(path))
        return self._settings[path]

    def where(self, path: str, line: int | None) -> str:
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


def _directives(text: str) -> Iterator[Directive]:
    for indented in re.finditer(r"^[ \t>]*(::.*(?:\n[ \t]+(?!::)\S.*)*)", text, re.MULTILINE):
        if START.match(indented[1]):
            _, lines, _ = split_block(indented[1])
            try:
                yield parse_directive(lines)
            except RuleError:
                yield parse_directive(lines[:1])


def is_glossary(path: str) -> bool:
    """A translation, such as glossary.de.md, is one too."""
    return PurePosixPath(path).name.partition(".")[0] == "glossary"


def numbered(name: str, count: int) -> str:
    """The id of a page's first, second or later use of a name."""
    return name if count == 1 else f"{name}-{count}"


def read_page(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BuildError(f"{file}: This page is not UTF-8. Save it with that encoding.") from None


def term_ids(terms: list[str]) -> list[str]:
    return [f"term-{each}" for each in distinct_slugs(terms)]


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]|::ruling::", "", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)).split())
