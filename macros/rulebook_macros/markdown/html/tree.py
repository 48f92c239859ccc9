"""A page's finished HTML as a tree. Whatever is not changed is written back exactly as it came."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from html.parser import HTMLParser
from itertools import chain

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# HTML lets an author leave these open until the next one starts.
_ENDED_BY = {"td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr"), "li": ("li",), "p": ("p",)}


class Node:
    """An element, or with no tag a piece of text. Markup that is neither, such as a comment, has the tag "!"."""

    def __init__(self, tag: str = "", attributes: Mapping[str, str] | None = None, text: str = "") -> None:
        self.tag, self.attributes, self.own_text = tag, dict(attributes or {}), text
        self.children: list[Node] = []
        self.parent: Node | None = None
        self.opening: str | None = None
        self.closing = f"</{tag}>" if tag else ""

    @classmethod
    def raw(cls, html: str, text: str = "") -> Node:
        """Finished HTML, which reads as `text` and is not looked into again."""
        node = cls("!", text=text)
        node.opening, node.closing = html, ""
        return node

    @property
    def text(self) -> str:
        """What a reader sees, with its spaces tidied."""
        return " ".join(self._text().split())

    def _text(self) -> str:
        if self.tag in ("script", "style") or self.has_class("headerlink") or self.has_class("footnote-ref"):
            return ""
        own = {"br": " ", "img": self.attributes.get("alt", "")}.get(self.tag, self.own_text)
        return own + "".join(child._text() for child in self.children)

    def has_class(self, name: str) -> bool:
        return name in self.attributes.get("class", "").split()

    def set(self, name: str, value: str | None) -> None:
        if value != self.attributes.get(name):
            self.attributes.pop(name, None)
            self.attributes.update({} if value is None else {name: value})
            self.opening = None

    def append(self, *children: Node) -> Node:
        for child in children:
            child.parent = self
        self.children += children
        return self

    def replace_with(self, *nodes: Node) -> None:
        replace_all({self: nodes})

    def beside(self, step: int) -> Node | None:
        """The nearest element before or after this one."""
        siblings = self.parent.children[::step] if self.parent else [self]
        return next((node for node in siblings[siblings.index(self) + 1 :] if node.tag not in ("", "!")), None)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def html(self) -> str:
        opening = self.opening
        if opening is None and self.tag:
            opening = f"<{self.tag}{''.join(f' {name}={_quoted(value)}' for name, value in self.attributes.items())}>"
        elif opening is None:
            opening = escape(self.own_text, quote=False)
        return "".join([opening, *(child.html() for child in self.children), self.closing])


def replace_all(replacements: Mapping[Node, Iterable[Node]]) -> None:
    """Each parent's children are listed again only once, however many of them go."""
    for parent in {node.parent for node in replacements}:
        assert parent
        children, parent.children = parent.children, []
        parent.append(*(new for child in children for new in replacements.get(child, [child])))


def _quoted(value: str) -> str:
    return f'"{escape(value)}"'


def parse_html(html: str, unread: Iterable[tuple[int, int]] = ()) -> Node:
    """Each `unread` span of whole elements is kept as one piece, like a comment, which spares the slow parser."""
    masked, done = [], 0
    for start, end in unread:
        masked += [html[done:start], "<!--".ljust(end - start - 3) + "-->"]
        done = end
    return _Parser(html, "".join(masked) + html[done:]).root


class _Parser(HTMLParser):
    """Reads `masked`, and takes each piece's source from the same place in `html`."""

    def __init__(self, html: str, masked: str) -> None:
        super().__init__()
        self.root = self._open = Node.raw("")
        self.root.tag = "main"
        self._html, self._lines = html, [0, *(match.end() for match in re.finditer("\n", masked))]
        # The source of each piece runs up to where the next begins.
        self._last: tuple[Node, str, int] = self.root, "opening", 0
        self.feed(masked)
        self.close()
        self._begin(self.root, "closing", len(html))

    def _begin(self, node: Node, part: str, offset: int | None = None) -> None:
        line, column = self.getpos()
        offset = self._lines[line - 1] + column if offset is None else offset
        setattr(self._last[0], self._last[1], self._html[self._last[2] : offset])
        self._last = node, part, offset

    def _add(self, node: Node) -> Node:
        self._open.append(node)
        node.closing = ""
        self._begin(node, "opening")
        return node

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(Node(tag, {name: value or "" for name, value in attrs}))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open.tag in _ENDED_BY.get(tag, ()) and self._open.parent:
            self._open = self._open.parent
        self.handle_startendtag(tag, attrs)
        if tag not in _VOID:
            self._open = self._open.children[-1]

    def handle_endtag(self, tag: str) -> None:
        opened = next((node for node in chain([self._open], self._open.ancestors()) if node.tag == tag), self.root)
        if opened.parent:
            self._begin(opened, "closing")
            self._open = opened.parent
        else:
            self._add(Node("!"))

    def handle_data(self, data: str) -> None:
        self._add(Node(text=data))

    def handle_comment(self, data: str) -> None:
        self._add(Node("!"))

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]
