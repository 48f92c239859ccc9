"""A book's pieces in their order: contents, credits, chapters and index."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from statistics import median

from rules_core.api.language import tr

from ..markdown.html.tree import HEADINGS, Node, parse_html
from .blocks import FRESH_NEEDS, Blocks, Heading
from .manuscript import Converted, Manuscript
from .pieces import Piece, anchor, place, string
from .stills import having, remove, section
from .text import short_address

_CREDITS = re.compile(r"(?i)credits?|acknowledge?ments?|colophon")
_NOTICES = re.compile(rf"{_CREDITS.pattern}|licen[cs]e|copyright|legal|terms of use")
# The share of a page that must be left for a chapter to start on it.
_CHAPTER_NEEDS = 0.3
# In a book of many short pages, such as a vault, the short ones stay within a column.
_MANY_CHAPTERS, _SHORT_CHAPTER = 12, 2000
_MOST_CONTENTS, _LONGEST_TERM = 240, 4


class Chapters:
    def __init__(
        self, manuscript: Manuscript, blocks: Blocks, title: str, pages: Sequence[tuple[Converted, Node]]
    ) -> None:
        self._manuscript, self._blocks, self._text, self._title = manuscript, blocks, blocks.text, title
        self._pages = pages
        self._entries = manuscript.pages.project.library.by_path
        self._trails = [chapter.trail or () for chapter, _ in pages if chapter.path not in self._entries]
        self._shared = _in_common(*self._trails)
        lengths = [len(page.text) for chapter, page in pages if chapter.path not in self._entries]
        self._is_compact = len(lengths) > _MANY_CHAPTERS and median(lengths) < _SHORT_CHAPTER
        self._has_books = len({manuscript.pages.book_id(chapter.path) for chapter, _ in pages} - {""}) > 1
        self._indexed: dict[str, str] = {}

    def pieces(self, edition: str) -> list[Piece]:
        """All but the index, which needs to know their pages."""
        credits = self._take_credits()
        before: tuple[str, ...] = ()
        for chapter, page in self._pages:
            self._text.begin(chapter.path)
            if chapter.path in self._entries:
                self._indexed[anchor(self._text.address)] = having(page, "h1")[0].text
                self._blocks.read(page.children)
            else:
                trail = (chapter.trail or ())[self._shared :]
                self._chapter(chapter, page, trail, opens=trail[_in_common(before, trail) :])
                before = trail
        self._list_terms()
        body, self._blocks.pieces, self._blocks.depth = self._blocks.pieces, [], 0
        body[0].needs = FRESH_NEEDS
        self._contents()
        self._credits(credits, edition)
        return [*self._blocks.pieces, *body]

    def _take_credits(self) -> list[Node]:
        _, page = self._pages[0]
        for node in page.children:
            if node.tag in HEADINGS[1:] and (node.has_class("credits") or _CREDITS.fullmatch(node.text)):
                remove(taken := section(node))
                return taken
        return []

    def _open(self, title: str, *, marks: str = "", part: str = "", wide: bool = True) -> Piece:
        call = f"{'chapter' if wide else 'short-chapter'}({self._blocks.depth + 1},{string(title)})"
        piece = self._blocks.add(f"{{{marks}{call}}}", gap=24 if wide else 16, sticky=True, wide=wide)
        piece.heads, piece.needs = (part or self._title, title), _CHAPTER_NEEDS * wide
        return piece

    def _chapter(self, chapter: Converted, page: Node, trail: tuple[str, ...], opens: tuple[str, ...]) -> None:
        heading = next(iter(having(page, "h1")), None)
        title = (heading and heading.text) or parse_html(chapter.title).text
        if heading:
            self._text.meet(heading)
            remove([heading])
        key, parts = self._text.mark(), [parse_html(each).text for each in trail]
        opened = list(enumerate(parts, 1))[len(trail) - len(opens) :]
        self._blocks.headings += [
            *(Heading(0, name, key) for depth, name in opened if depth == 1),
            Heading(1, title, key),
        ]
        self._blocks.depth = len(trail)
        piece = self._open(
            title,
            marks="".join(f"bookmark({depth},{string(name)});" for depth, name in opened),
            part=parts[0] if parts and self._has_books else "",
            wide=not self._is_compact or len(page.text) > _SHORT_CHAPTER,
        )
        self._blocks.is_cards = self._manuscript.pages.setting(chapter.path, "layout") == "cards"
        # Players should not come upon an adventure while they read a rule.
        stands_apart = self._blocks.is_cards or bool(having(page, "rb-brief"))
        if stands_apart or (self._has_books and opens and opens == trail):
            piece.needs = FRESH_NEEDS
        first = len(self._blocks.headings) - 1
        self._blocks.read(page.children)
        # The index leads to the rules, and not to pages that only point to them or use them.
        if not stands_apart and (chapter is not self._pages[0][0] or len(self._trails) == 1):
            for each in self._blocks.headings[first:]:
                if each.level <= 3 and len(each.title.split()) <= _LONGEST_TERM:
                    self._indexed[each.key] = re.sub(r"^\d+[.)] ", "", each.title)

    def _list_terms(self) -> None:
        """Those of the glossary, and the catalogues' rows."""
        pages = self._manuscript.pages
        printed = {key for piece in self._blocks.pieces for key in piece.anchors}
        for term in (term for book in sorted({*pages.terms, *pages.rows}) for term in pages.previews(book)):
            if term.address in printed:
                self._indexed[term.address] = term.spellings[0]

    def _contents(self) -> None:
        self._open(tr("Contents"))
        for deepest in (2, 1):
            lines = [heading for heading in self._blocks.headings if heading.level <= deepest]
            if len(lines) <= _MOST_CONTENTS:
                break
        lines.append(Heading(1, tr("Index"), "index"))
        for line, after in zip(lines, [*lines[1:], lines[-1]], strict=True):
            code = f"contents-line({line.level},{place(line.key)},{string(line.title)})"
            gap = {0: 10, 1: 4.9 if deepest > 1 else 1, 2: 0.5}[line.level]
            self._blocks.add(code, gap=gap, sticky=after.level > line.level)

    def _credits(self, own: list[Node], edition: str) -> None:
        site = self._manuscript
        self._text.begin(self._pages[0][0].path)
        self._text.anchors.clear()
        if own:
            self._text.meet(own[0])
        self._open(tr("Credits")).needs = 0.1
        self._blocks.read(own[1:])
        lines = [site.author, parse_html(site.copyright).text, edition]
        for line in filter(None, lines):
            self._blocks.add(f"prose({string(line)})")
        for heading in self._blocks.headings:
            if heading.level == 1 and _NOTICES.search(heading.title):
                self._blocks.add(f"prose(xref({place(heading.key)},{string(heading.title)}))")
        if url := self._text.online("./" if self._text.address.endswith("/") else ""):
            words = tr("The live book, which rolls its own dice, is at")
            self._blocks.add(f'prose({{{string(words + " ")};web({string(url)},{string(short_address(url))},"")}})')
        self._blocks.add(f"small-print({string(tr('Typeset with Live Rulebook and Typst.'))})")

    def index(self, page_of: Mapping[str, int]) -> list[Piece]:
        self._blocks.pieces, self._blocks.depth, self._text.anchors = [], 0, ["index"]
        self._open(tr("Index"))
        for letter, lines in groupby(self._index_lines(page_of), lambda line: line[0]):
            self._blocks.add(f"caption({string(letter)})", gap=7, sticky=True)
            for _, code in lines:
                self._blocks.add(code, gap=0.5)
        return self._blocks.pieces

    def _index_lines(self, page_of: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        """The pages that explain a term are in bold, among those that use it."""
        named = sorted(self._indexed.items(), key=lambda each: (_sorting(each[1]), each[1].casefold()))
        for _, run in groupby(named, lambda each: each[1].casefold()):
            keys, names = zip(*run, strict=True)
            uses = {page_of[use]: (use, False) for key in keys for use in reversed(self._text.uses.get(key, ()))}
            uses |= {page_of[key]: (key, True) for key in keys}
            numbers = ",".join(f"({place(key)},{str(is_main).lower()})" for _, (key, is_main) in sorted(uses.items()))
            first = _sorting(names[0])[:1].upper()
            yield first if first.isupper() else "#", f"index-line({string(names[0])},{numbers})"


def _in_common(*trails: tuple[str, ...]) -> int:
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*trails, strict=False))))


def _sorting(name: str) -> str:
    """Without accents, an article, or anything before the first letter or digit."""
    bare = "".join(each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return re.sub(r"^[\W_]*(?:(?:The|An?) )?", "", bare).casefold()
