"""What is on each page, found before any is rendered: headings to link to, each tool's home, terms and rows."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from rules_core.api.errors import RuleError
from rules_core.api.language import tr
from rules_core.api.words import distinct_slugs, slug
from rules_core.render.rich_text import ROOT

from ..project import Project
from ..sources.directives import START, Directive, parse_directive, split_block, without_code
from .page_sources import PageSources, Published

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


class Pages(PageSources):
    def __init__(self, project: Project, published: Mapping[str, Published]) -> None:
        super().__init__(project, published)
        on_disk = sorted(file.relative_to(project.docs_folder).as_posix() for file in project.docs_folder.rglob("*.md"))
        self.links: dict[str, dict[str, str]] = defaultdict(dict)
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.rows: dict[str, list[Term]] = defaultdict(list)
        self._named: dict[str, dict[tuple[object, str], Term]] = {}
        self.lists: dict[str, str] = {}
        self.homes: dict[str, str] = {}
        self.tables: dict[str, str] = {}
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
                ([each.strip() for each in plain_text(term).split(",") if each.strip()], meaning)
                for term, meaning in _DEFINITION.findall(text)
            ]
            listed = [(spellings, meaning) for spellings, meaning in listed if spellings]
            for (spellings, meaning), dom in zip(listed, term_ids([each[0] for each, _ in listed]), strict=True):
                self.terms[book_id].append(Term(spellings, plain_text(meaning), f"{address}#{dom}"))

    def _place(self, kind: str, name: str, address: str, *, is_private: bool) -> None:
        """A tool or a switch in its own chapter wins over one on a page that lists them all."""
        book_id, _, own_name = name.partition(".")
        if kind in ("calculator", "tracker", "sheet"):
            self.homes.setdefault(name, address)
            if kind == "sheet":
                self.links[book_id].setdefault(name, f"{address}#{name}")
        elif kind == "table":
            self.tables.setdefault(name, address)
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


def term_ids(terms: list[str]) -> list[str]:
    return [f"term-{each}" for each in distinct_slugs(terms)]


def plain_text(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]|::ruling::", "", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)).split())
