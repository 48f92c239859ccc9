"""Cuts a page's paragraphs, lists, boxes and tables into pieces."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import NamedTuple

from ..markdown.html.tree import HEADINGS, Node
from . import drawings
from .paper import Paper
from .pieces import GAP, Frame, Piece, anchor, joined, string
from .stills import having, remove
from .tables import Table
from .text import BLOCKS, BREAK, Text, trimmed

# The share of a page that must be left for what is better on a page of its own.
FRESH_NEEDS = 0.7
_CAPTIONS = ("rb-title", "rb-caption", "rb-panel-title", "rb-entry-heading")
_LOOKS = {
    "example": "example",
    "ruling": "ours",
    "erratum": "ours",
    "gap": "ours",
    "quote": "quote",
    "read-aloud": "quote",
}
# What a box or a list takes from the width of what is in it.
_INDENT = 13
# A paragraph is cut, at the end of a sentence, once it has this much code.
_LONGEST_PARAGRAPH = 1800
# A line as short as this stays with the table that follows it.
_SHORT_LEAD, _SHORT_FACT = 240, 26
# A task's box is among its first few nodes.
_TICK_WITHIN = 5
_SQUARE, _SMALLEST_SQUARE = 22, 12


class Heading(NamedTuple):
    """`level` is 1 for a chapter, and 0 for a section of the menu."""

    level: int
    title: str
    key: str


def _is_block(node: Node) -> bool:
    return node.tag in BLOCKS or (node.tag != "svg" and any(each.tag in BLOCKS for each in node.children))


class Blocks:
    def __init__(self, text: Text, paper: Paper) -> None:
        self.text, self._paper = text, paper
        self.pieces: list[Piece] = []
        self.headings: list[Heading] = []
        # How many levels of bookmarks are above a chapter's.
        self.depth = 0
        # A page of cards is set tightly, to be held in the hand.
        self.is_cards = False
        self._frames: tuple[Frame, ...] = ()
        self._gap: float | None = None
        self._needs = 0.0

    def add(self, code: str, *, gap: float = GAP, sticky: bool = False, wide: bool = False) -> Piece:
        gap = min(gap, 3.5) if self._frames else gap
        piece = Piece(code, self._frames, gap if self._gap is None else self._gap, wide, sticky, self._needs)
        piece.anchors, self.text.anchors, self._gap, self._needs = self.text.anchors, [], None, 0
        self.pieces.append(piece)
        return piece

    @contextmanager
    def _within(self, frame: Frame, gap: float = GAP + 2) -> Iterator[None]:
        self._gap = gap if self._gap is None else self._gap
        self._frames += (frame,)
        yield
        self._frames, self._gap = self._frames[:-1], None

    @property
    def _room(self) -> float:
        return max(self._paper.column - _INDENT * len(self._frames), self._paper.column / 3)

    def read(self, nodes: Iterable[Node]) -> None:
        for is_block, run in groupby(nodes, _is_block):
            if is_block:
                for node in run:
                    self._block(node)
            else:
                self._paragraph(list(run))

    def _block(self, node: Node) -> None:
        self.text.meet(node)
        classes = node.attributes.get("class", "").split()
        if node.tag in HEADINGS:
            self._heading(node)
        elif node.tag in ("caption", "summary") or node.has_class("admonition-title"):
            self.add(f"box-title({self.text.of(node.children)})", sticky=True)
            self._gap = 1.5
        elif any(name in _CAPTIONS for name in classes):
            self._caption(self.text.of(node.children))
        elif "rb-entry" in classes:
            self._entry(node)
        elif node.tag == "paper-card":
            self._card(node)
        elif node.tag in ("details", "blockquote", "aside") or {"admonition", "rb-aside", "rb-panel"} & {*classes}:
            self._box(node, next((_LOOKS[name] for name in (*classes, node.tag[5:]) if name in _LOOKS), "note"))
        elif node.tag == "table" and "highlighttable" not in classes:
            self._table(node)
        elif node.tag in ("ul", "ol"):
            self._list(node)
        elif node.tag == "dl":
            self._definitions(node)
        elif node.tag == "pre":
            self._code(node)
        elif node.tag == "hr":
            self._divider()
        elif "rb-board" in classes:
            self._board(node)
        elif "rb-track" in classes:
            self._track(node)
        elif "tabbed-set" in classes:
            self._tabs(node)
        elif {"paper-whole", "paper-readings"} & {*classes}:
            with self._within(Frame("plain", whole=0.9)):
                self.read(node.children)
        elif node.tag in ("rule-generator", "figure"):
            with self._within(Frame('boxed.with("plain")', whole=0.7)):
                self.read(node.children)
        elif style := next((_PARAGRAPHS[name] for name in (*classes, node.tag) if name in _PARAGRAPHS), None):
            self._paragraph(node.children, style)
        else:
            self.read(node.children)

    def _paragraph(self, nodes: list[Node], style: str = "prose") -> None:
        shown = [node for node in nodes if node.tag or node.own_text.strip()]
        parts, size = list[str](), 0
        for part in self.text.parts(nodes):
            parts.append(part)
            size += len(part)
            if size > _LONGEST_PARAGRAPH and (part == BREAK or part.endswith(('."', '。"')) or size > 9000):
                self.add(f"{style}({joined(trimmed(parts))})")
                parts, size = [], 0
        if parts := trimmed(parts):
            picture = self.text.picture(shown[0]) if len(shown) == 1 and shown[0].tag == "img" else None
            is_map = bool(picture and picture.width > max(1.25 * picture.height, 2 * self._paper.across))
            leads_on = parts[-1].endswith(':"') or (len(shown) == 1 and shown[0].tag == "strong")
            self.add(f"{style}({joined(parts)})", sticky=leads_on, wide=is_map and not self._frames)

    def _heading(self, node: Node) -> None:
        level, words = max(int(node.tag[1]), 2), self.text.of(node.children)
        if self._frames:
            self._caption(words)
        elif node.text:
            self.headings.append(Heading(level, node.text, self.text.mark()))
            depth = self.depth + level if level <= 3 else 0
            self.add(f"section({level},{depth},{string(node.text)},{words})", gap=18 - 2 * level, sticky=True)
            self._gap = 4

    def _divider(self) -> None:
        """Among cards, it starts a new sheet. A heading needs none beneath it."""
        if self.is_cards:
            self._needs = FRESH_NEEDS
        elif not (self.pieces and self.pieces[-1].sticky):
            self.add("divider")

    def _caption(self, words: str) -> None:
        self.add(f"caption({words})", gap=GAP + 3, sticky=True)
        self._gap = 2.5

    def _box(self, node: Node, look: str) -> None:
        held = [each.text for each in node.children if each.tag != "summary" and each.text]
        cards = having(node, "paper-card")
        # A fold that holds only a tool needs no box of its own.
        if node.tag == "details" and cards and held == [card.text for card in cards if card.text]:
            self.read(cards)
            return
        with self._within(Frame(f'boxed.with("{look}")', whole=1)):
            self.read(node.children)

    def _entry(self, node: Node) -> None:
        titles = [each for each in node.children if each.tag == "h1" or each.has_class("rb-entry-name")][:1]
        with self._within(Frame("stat-block", whole=1), gap=GAP + 4):
            for title in titles:
                self.text.meet(title)
                words, depth = (string(title.text), self.depth + 2) if title.tag == "h1" else (self.text.of([title]), 0)
                self.add(f"entry-name({depth},{string(title.text)},{words})", sticky=True)
            self.read(each for each in node.children if each not in titles)

    def _card(self, node: Node) -> None:
        url = self.text.online(f"#{node.attributes['id']}")
        if not (url or node.text):
            return
        code = f"bytes({string(drawings.qr_code(url))})" if url else "none"
        summary = [each for each in node.children if each.has_class("rb-summary")]
        words = ",".join(map(string, (node.attributes["label"], node.attributes["title"], url)))
        if self.pieces and len(summary) == len(node.children):
            # All that it has to add is a way to the example above.
            self.pieces[-1].sticky = self.pieces[-1].sticky or bool(self.pieces[-1].frames)
        with self._within(Frame('boxed.with("plain")', whole=0.8)):
            self.add(f"card({words},{code},{self.text.of(summary)})")
            self.read(each for each in node.children if each not in summary)

    def _table(self, node: Node) -> None:
        for caption in (each for each in node.children if each.tag == "caption"):
            self._caption(self.text.of(caption.children))
        if not (table := Table(node)).body:
            return
        wide = not self._frames and self._paper.columns > 1 and table.needs_the_page(self._paper)
        lead = next((each for each in reversed(self.pieces) if not each.sticky), None)
        if lead and len(lead.code) < _SHORT_LEAD and lead.code.startswith("prose(") and lead.frames == self._frames:
            lead.sticky = lead is self.pieces[-1] or self.pieces[-1].code.startswith("caption(")
        frame = table.frame(self.text, self._paper.across if wide else self._room, is_tight=self.is_cards)
        with self._within(frame):
            for number, (row, cells) in enumerate(table.body):
                self.text.meet(row)
                # No row is left alone at the top or the bottom of a column.
                is_near_end = number in (0, 1, len(table.body) - 2) and number < len(table.body) - 1
                self.add(table.row(cells, self.text), gap=0, sticky=is_near_end, wide=wide)

    def _list(self, node: Node) -> None:
        start = node.attributes.get("start", "1")
        items = [each for each in node.children if each.tag == "li"]
        with self._within(Frame("plain", whole=0.15), gap=3.5):
            for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
                self.text.meet(item)
                ticks = [each for each in islice(item.walk(), _TICK_WITHIN) if each.tag == "input"][:1]
                marker = self.text.of(ticks) if ticks else string(f"{number}." if node.tag == "ol" else "•")
                remove(ticks)
                indent = _INDENT + 4 * (node.tag == "ol") * (len(str(len(items))) - 1)
                with self._within(Frame(f"item.with({indent}pt,{marker})", f"item.with({indent}pt,none)"), gap=2):
                    self.read(item.children)

    def _definitions(self, node: Node) -> None:
        terms = having(node, "dt")
        if node.has_class("rb-entry-scores"):
            cells = (self.text.of(each.children) for each in (*terms, *having(node, "dd")))
            self.add(f"scores({len(terms)},{','.join(cells)})")
        elif node.has_class("rb-bars") or node.has_class("rb-facts"):
            pairs = (f"({self.text.of(dt.children)},{self.text.of(dd.children)})" for dt, dd in _pairs(node))
            self.add(f"facts({string(':' * node.has_class('rb-bars'))},{','.join(pairs)})")
        elif node.has_class("rb-entry-facts"):
            self._facts(node)
        elif node.has_class("rb-steps"):
            for number, (term, value) in enumerate(_pairs(node)):
                is_total = bool(term.parent and "data-total" in term.parent.attributes)
                call = f"step.with({str(is_total).lower()})"
                self.add(
                    f"{call}({self.text.of(term.children)},{self.text.of(value.children)})", gap=1 if number else 3
                )
        else:
            self._glossary(node)

    def _facts(self, node: Node) -> None:
        """Short ones go two to a line."""
        for is_short, run in groupby(_pairs(node), lambda pair: len(pair[0].text + pair[1].text) < _SHORT_FACT):
            facts = [f"fact({self.text.of(term.children)},{self.text.of(value.children)})" for term, value in run]
            for code in [f"in-pairs({','.join(facts)})"] if is_short else facts:
                self.add(code, gap=1.8)

    def _glossary(self, node: Node) -> None:
        """A term runs into its meaning."""
        waiting: list[Node] = []
        for each in (each for each in node.walk() if each.tag in ("dt", "dd") and node in list(each.ancestors())[:2]):
            self.text.meet(each)
            if each.tag == "dt":
                waiting += [Node("strong").append(*each.children), Node(text="\u2002")]
                continue
            inner = [child for child in each.children if child.tag or child.own_text.strip()]
            if any(map(_is_block, inner)):
                self._paragraph([*waiting, *(inner.pop(0).children if inner[0].tag == "p" else ())], "defined")
                with self._within(Frame(f"item.with({_INDENT}pt,none)"), gap=2):
                    self.read(inner)
            else:
                self._gap = self._gap or 2.5
                self._paragraph([*waiting, *each.children], "defined")
            waiting = []
        self._paragraph(waiting)

    def _code(self, node: Node) -> None:
        lines = "".join(each.own_text for each in node.walk()).expandtabs(4).strip("\n").split("\n")
        with self._within(Frame('boxed.with("note")', whole=0.3)):
            for line in lines:
                self.add(f"code-line({string(line)})", gap=0)

    def _board(self, node: Node) -> None:
        svg, squares = drawings.board(node)
        wide = not self._frames and squares * _SMALLEST_SQUARE > self._room
        if picture := self.text.typesetter.picture(svg.encode()):
            width, label = (squares + 1) * _SQUARE, string(node.attributes["aria-label"])
            self.add(
                f"picture({picture.code},{label},{width}pt,{width * picture.height / picture.width:.1f}pt)", wide=wide
            )

    def _track(self, node: Node) -> None:
        marked = {"data-filled", "data-mark"}
        boxes = (f"({string(box.text)},{str(bool(marked & {*box.attributes})).lower()})" for box in node.children)
        self.add(f"track({','.join(boxes)})")

    def _tabs(self, node: Node) -> None:
        for label, tab in zip(
            having(node, "label"), having(node, "tabbed-block") or having(node, "tabbed-content"), strict=False
        ):
            self._caption(self.text.of(label.children))
            self.read(tab.children)


_PARAGRAPHS = {
    "rb-example": "answer",
    "rb-headline": "answer",
    "rb-exit": "way-out",
    "rb-entry-kind": "emph",
    "rb-note": "note",
    "rb-printed": "small-print",
    "rb-dice": "dice",
    "figcaption": "small-print",
}


def _pairs(listing: Node) -> Iterator[tuple[Node, Node]]:
    return zip(having(listing, "dt"), having(listing, "dd"), strict=False)


def anchors_in(address: str, page: Node) -> Iterator[str]:
    yield anchor(address)
    for node in page.walk():
        if name := node.attributes.get("id") or (node.tag == "a" and node.attributes.get("name")):
            yield anchor(address, name)
