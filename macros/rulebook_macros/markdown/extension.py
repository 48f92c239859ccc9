"""Our steps in Python-Markdown's conversion of one page."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from rules_core.api.errors import RuleError, did_you_mean, quoted

from ..errors import BuildError
from ..project import NEEDED_EXTENSIONS
from ..sources.directives import START, Directive, line_of, parse_directive, split_block
from ..sources.privacy import without_comments
from ..sources.times_sign import TimesSign
from .directives.writer import PageWriter
from .html.findings import Finding, Lines, PageMistake
from .html.runs import NO_DICE
from .pages import is_glossary
from .ruling_mark import RulingMark
from .terms import label_glossary

if TYPE_CHECKING:
    from .note_pages import NotePage

_HELD = re.compile("\x02rulebook:([0-9]+)\x03")


class PageExtension(Extension):
    """`writer_for` says which page is being read. `fail` makes an error that its caller prints without a traceback."""

    def __init__(
        self,
        writer_for: Callable[[Markdown], PageWriter],
        fail: Callable[[str], BaseException] = BuildError,
        **settings: Any,
    ) -> None:
        self.writer_for, self.fail = writer_for, fail
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        md.registerExtensions(NEEDED_EXTENSIONS, {})
        page = _Page(self, md)
        # After snippets have been included, and before anything is set aside as HTML.
        md.preprocessors.register(_StartPage(page), "rulebook", 28)
        md.parser.blockprocessors.register(_Directives(page), "rulebook", 75)
        md.inlinePatterns.register(TimesSign(), "rulebook", TimesSign.PRIORITY)
        md.inlinePatterns.register(RulingMark(md), "rulebook-ruling", RulingMark.PRIORITY)
        md.treeprocessors.register(_MarkPage(page), "rulebook", 6)
        md.treeprocessors.register(_TreeIsDone(page), "rulebook-done", -100)
        md.postprocessors.register(_Enliven(page), "rulebook", 1)


class _Page:
    """The page that one Markdown instance is converting."""

    writer: PageWriter

    def __init__(self, extension: PageExtension, md: Markdown) -> None:
        self.extension, self.md = extension, md
        self.whole = self.begun = False
        # Tools are finished HTML, and long, so they stay out of the page until its text has been read.
        self.held: list[str] = []
        self.note: NotePage | None = None


class _StartPage(Preprocessor):
    def __init__(self, page: _Page) -> None:
        super().__init__(page.md)
        self._page = page

    def run(self, lines: list[str]) -> list[str]:
        page = self._page
        # This runs again for each chapter that the page includes.
        if not page.begun:
            page.writer, page.begun = page.extension.writer_for(page.md), True
        page.note, notebook = None, page.writer.project.notebook
        if notebook and page.writer.path in notebook.pages:
            from .note_pages import NotePage  # A book that was written for MkDocs never pays for this import.

            # A note has a parser of its own, and passes through this one as finished HTML.
            page.note = NotePage(notebook, page.writer, self._directed)
            return [self.md.htmlStash.store(page.note.html)]
        return without_comments("\n".join(lines), kept=page.writer.project.kept_comments).split("\n")

    def _directed(self, lines: str) -> str:
        self.md.parser.parseBlocks(holder := Element("div"), [lines])
        return "".join(map(self.md.serializer, holder))


class _Directives(BlockProcessor):
    def __init__(self, page: _Page) -> None:
        super().__init__(page.md.parser)
        self.page = page
        self._including: str | None = None

    def test(self, parent: Element, block: str) -> bool:
        return bool(START.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, lines, after = split_block(blocks.pop(0))
        if before.strip():
            self.parser.parseBlocks(parent, [before])
        if after.strip():
            blocks.insert(0, after)
        with self._located(lines):
            directive = parse_directive(lines)
            # They would be shown as a code sample, and the tool would quietly open on its defaults.
            if not after.strip() and blocks and re.match(r" {4}[a-z_.]+: ", blocks[0]):
                raise RuleError("Remove the blank line between this directive and its indented lines.")
            chapters = self._chapters(directive) if directive.kind == "chapters" else []
            pieces = [] if directive.kind == "chapters" else list(self.page.writer.write(directive))
        for path in chapters:
            self._include(parent, path)
        for title, html in pieces:
            holder = SubElement(parent, "details", {"class": "rb-folded"}) if title else parent
            if title:
                # On a page of nothing but tools, each is a heading too, for the contents and for search.
                label = SubElement(SubElement(holder, "summary"), "h2" if directive.kind == "tools" else "span")
                label.text = AtomicString(title)
            if directive.kind not in ("flow", "generator", "entry"):
                self.page.held.append(html)
                html = f"\x02rulebook:{len(self.page.held) - 1}\x03"
            # These hold prose, which must keep the theme's look.
            wrapper = {} if directive.kind in ("screen", "entry") else {"class": "rb"}
            SubElement(holder, "div", wrapper).text = self.page.md.htmlStash.store(html)

    @contextmanager
    def _located(self, lines: list[str]) -> Iterator[None]:
        """Put the page and the line in front of any mistake."""
        writer = self.page.writer
        try:
            with writer.project.explained():
                yield
        except BuildError as error:
            path = self._including or writer.path
            line = line_of(writer.pages.source(path), lines, error.field)
            raise self.page.extension.fail(f"{writer.pages.where(path, line)}: {error}") from None

    def _chapters(self, directive: Directive) -> list[str]:
        writer = self.page.writer
        names = [name.strip() for name in directive.values.get("pages", "").split(",") if name.strip()]
        if self._including:
            raise RuleError("A chapter cannot have chapters of its own.")
        if not names or len(directive.values) > 1:
            raise RuleError("List the chapters on one line beneath it, as pages: one.md, two.md")
        folder = PurePosixPath(writer.path).parent
        beside = [file.name for file in (writer.project.docs_folder / folder).glob("*.md")]
        for name in names:
            if name not in beside:
                raise RuleError(
                    f"There is no page {quoted(name)} in this folder. {did_you_mean(name, beside)}", "pages"
                )
        paths = [path for name in names if writer.pages.is_published(path := str(folder / name))]
        if locked := [
            path for path in paths if writer.pages.is_locked(path) and not writer.pages.is_locked(writer.path)
        ]:
            raise RuleError(f"{quoted(locked[0])} has a password, and this page has none.", "pages")
        return [
            path
            for path in paths
            if writer.pages.keeps_its_words(writer.path) or not writer.pages.keeps_its_words(path)
        ]

    def _include(self, parent: Element, path: str) -> None:
        lines = self.page.writer.pages.body(path).split("\n")
        for preprocessor in self.page.md.preprocessors:
            lines = preprocessor.run(lines)
        pages = self.page.writer.pages
        chapter = SubElement(
            parent, "section", {"class": "rb-chapter" + ("" if pages.meanings(path) else f" {NO_DICE}")}
        )
        chapter.set("data-page", pages.address(path))
        if pages.setting(path, "roll_tables") and not pages.guesses_tables(path):
            chapter.set("data-roll", "no")
        self._including, self.page.writer.joins_pages = path, True
        self.parser.parseChunk(chapter, "\n".join(lines))
        self._including = None
        if is_glossary(path):
            label_glossary(chapter)
        for element in chapter.iter():
            if re.fullmatch("h[1-5]", element.tag):
                element.tag = f"h{int(element.tag[1]) + 1}"


class _MarkPage(Treeprocessor):
    def __init__(self, page: _Page) -> None:
        super().__init__(page.md)
        self.page = page

    def run(self, root: Element) -> None:
        writer = self.page.writer
        if is_glossary(writer.path):
            label_glossary(root)
        # Stylesheets find a page's book and layout here, since instant navigation keeps the old <body>.
        marks = {
            "data-book": writer.pages.book_id(writer.path),
            "data-layout": writer.pages.setting(writer.path, "layout"),
        }
        if marks["data-layout"] == "cards":
            book = marks["data-book"]
            marks["data-game"] = writer.project.book(book).title if book else writer.project.name
        if any(marks.values()):
            SubElement(root, "div", {"class": "rb-page", "hidden": "hidden", **marks})


class _TreeIsDone(Treeprocessor):
    """Other extensions run the postprocessors on scraps, such as a heading. After this, they run on the page."""

    def __init__(self, page: _Page) -> None:
        super().__init__(page.md)
        self.page = page

    def run(self, root: Element) -> None:
        self.page.whole = True
        if self.page.note:
            self.md.toc_tokens = self.page.note.contents


class _Enliven(Postprocessor):
    """Works on the finished HTML, where entities, escapes and the author's own tags are all in view."""

    def __init__(self, page: _Page) -> None:
        super().__init__(page.md)
        self.page = page

    def run(self, text: str) -> str:
        if not self.page.whole:
            return text
        self.page.whole, self.page.begun, writer = False, False, self.page.writer
        try:
            text = writer.text.enliven(text)
        except PageMistake as mistake:
            path = mistake.path or writer.path
            where = writer.pages.where(path, Lines(writer.pages.source(path)).of(mistake.place))
            if not self.page.note:
                raise self.page.extension.fail(f"{where}: {mistake}") from None
            # Nobody wrote this note for us, so it must not stop the others.
            writer.text.findings = [Finding("note", where, mistake.place, f"Nothing on it rolls. {mistake}")]
        except BuildError as error:
            raise self.page.extension.fail(str(error)) from None
        if self.page.note:
            writer.text.findings += self.page.note.findings
            text += self.page.note.foot
        text = _HELD.sub(lambda match: self.page.held[int(match[1])], text)
        # A blog's excerpt stops at a comment, and needs these too.
        end = min((text.index(each) for each in writer.project.kept_comments if each in text), default=len(text))
        return text[:end] + writer.text.plans() + writer.book_details() + text[end:]
