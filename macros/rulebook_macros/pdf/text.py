"""The words within a paragraph or a cell: their emphasis, links, page references and small pictures."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import urlopen

from rules_core.api.errors import quoted
from rules_core.api.language import tr

from ..markdown.html.tree import HEADINGS, Node
from .drawings import standalone
from .manuscript import Manuscript
from .pieces import anchor, joined, place, string
from .typesetter import Picture, Typesetter

BLOCKS = {
    *HEADINGS,
    *("article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt", "fieldset", "figcaption"),
    *("figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "pre", "section", "summary"),
    *(
        "table",
        "tr",
        "ul",
        "paper-card",
        "rule-catalogue",
        "rule-example",
        "rule-frame",
        "rule-generator",
        "rule-table",
    ),
}
_STYLES = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "var"), "emph"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "mono"),
    "mark": "highlight",
    "small": "aside",
    "sub": "sub",
    "sup": "super",
}
BREAK = "linebreak()"
_SPACE = '" "'
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=[。！？])")
# Such as an address, which must be able to break somewhere.
_LONG_WORD = re.compile("[!-~]{32}(?=[!-~])")
_ICON_HEIGHT, _LONGEST_ADDRESS = 40, 70


def short_address(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.removeprefix("www.")
    whole = unquote(f"{host}{parts.path}{parts.query and '?'}{parts.query}").rstrip("/")
    return whole if len(whole) <= _LONGEST_ADDRESS else host


def trimmed(parts: Iterable[str]) -> list[str]:
    """As in a browser, a run of spaces is one, and there is none at either end of a line."""
    kept: list[str] = []
    for part in parts:
        if part == BREAK and kept[-1:] == [_SPACE]:
            kept.pop()
        if part not in (_SPACE, BREAK) or (kept and kept[-1] not in (_SPACE, BREAK)):
            kept.append(part)
    return kept[:-1] if kept and kept[-1] in (_SPACE, BREAK) else kept


class Text:
    """`known` has every anchor in the book. Those that are met wait in `anchors`, for the piece that they are in."""

    def __init__(self, manuscript: Manuscript, typesetter: Typesetter, known: Container[str]) -> None:
        self._manuscript, self.typesetter, self._known = manuscript, typesetter, known
        self.path = self.address = ""
        self.anchors: list[str] = []
        # Where each term is used, by the anchor of its definition.
        self.uses: dict[str, list[str]] = defaultdict(list)
        # What could not be printed, with the anchor of the place that it would have had.
        self.faults: list[tuple[str, str]] = []
        self._marks = 0

    def begin(self, path: str) -> None:
        self.path, self.address = path, self._manuscript.pages.address(path)
        self.anchors.append(anchor(self.address))

    def meet(self, node: Node) -> None:
        if name := node.attributes.get("id") or (node.tag == "a" and node.attributes.get("name")):
            self.anchors.append(anchor(self.address, name))

    def mark(self) -> str:
        """A new anchor, here."""
        self._marks += 1
        self.anchors.append(str(self._marks))
        return self.anchors[-1]

    def of(self, nodes: Iterable[Node]) -> str:
        return joined(trimmed(self.parts(nodes)))

    def parts(self, nodes: Iterable[Node]) -> Iterator[str]:
        for node in nodes:
            if node.tag:
                yield from self._element(node)
                continue
            for sentence in _SENTENCE_END.split(re.sub(r"[ \t\r\n]+", " ", node.own_text)):
                yield from [_SPACE] * sentence.startswith(" ")
                yield from [string(_LONG_WORD.sub("\\g<0>\u200b", sentence.strip(" ")))] * bool(sentence.strip(" "))
                yield from [_SPACE] * sentence.endswith(" ")

    def _element(self, node: Node) -> Iterator[str]:
        self.meet(node)
        if node.has_class("rb-ruling-mark"):
            yield from (_SPACE, f"ours({string(tr('Our ruling'))})")
        elif node.tag == "br":
            yield BREAK
        elif node.tag in ("img", "svg"):
            yield self._picture(node)
        elif node.tag in ("audio", "video", "iframe"):
            yield f"aside({string(tr('(online)'))})"
        elif node.tag == "input":
            is_box = node.attributes.get("type") == "checkbox"
            yield from [f"tick({str('checked' in node.attributes).lower()})"] * is_box
        elif node.tag in ("msup", "msub", "mfrac") and len(node.children) == 2:
            yield f"{node.tag}({self.of(node.children[:1])},{self.of(node.children[1:])})"
        elif node.tag == "msqrt":
            yield from ('"√("', self.of(node.children), '")"')
        elif node.tag in _STYLES or (node.tag == "a" and "href" in node.attributes):
            parts = list(self.parts(node.children))
            yield from [_SPACE] * (parts[:1] == [_SPACE] or node.tag == "small")
            if inner := trimmed(parts):
                yield self._link(node, joined(inner)) if node.tag == "a" else f"{_STYLES[node.tag]}({joined(inner)})"
            yield from [_SPACE] * (parts[-1:] == [_SPACE])
        else:
            if node.has_class("rb-term") and (term := self._target(node.attributes.get("data-to", "#"))):
                self.uses[term].append(self.mark())
            edge = [BREAK] if node.tag in BLOCKS else [_SPACE] if node.tag in ("td", "th") else []
            yield from (*edge, *['"• "'] * (node.tag == "li"), *self.parts(node.children), *edge)

    def _resolved(self, href: str) -> tuple[str, str] | None:
        """An address within the site, and its fragment. None for one that leaves the site."""
        home = self._manuscript.url
        href = f"/{href.removeprefix(home)}" if home and href.startswith(home) else href
        if re.match(r"[a-zA-Z][\w+.-]*:|//", href):
            return None
        parts = urlsplit(urljoin(f"/{self.address}", href))
        return parts.path.lstrip("/"), unquote(parts.fragment)

    def _target(self, href: str) -> str | None:
        if not (found := self._resolved(href)):
            return None
        address, fragment = found
        keys = (anchor(address, fragment.partition("?")[0]), anchor(address), anchor(f"{address}/"))
        return next((key for key in keys if key in self._known), None)

    def online(self, href: str) -> str:
        """The whole address, if the site has one."""
        home = self._manuscript.url
        return home and urljoin(home + self.address, href)

    def _link(self, node: Node, words: str) -> str:
        href = node.attributes["href"]
        if target := self._target(href):
            is_bare = node.has_class("footnote-ref") or any(each.has_class("rb-steps") for each in node.ancestors())
            return f"{'go' if is_bare else 'xref'}({place(target)},{words})"
        if self._resolved(href):
            url, note = self.online(href), tr("(online)")
        elif re.match(r"https?://[^\[\]]+$|mailto:.", href):
            url, note = href, "" if short_address(href) in node.text else f"({short_address(href)})"
        else:
            url = note = ""
        return f"web({string(url)},{words},{string(note)})" if url else words

    def picture(self, node: Node) -> Picture | None:
        data = standalone(node).encode() if node.tag == "svg" else self.read(node.attributes.get("src", ""))
        return self.typesetter.picture(data) if data else None

    def read(self, src: str) -> bytes | None:
        """Only what the site publishes is read, and nothing is fetched."""
        try:
            if src.startswith("data:"):
                return bytes(urlopen(src).read())
            file = (found := self._resolved(src)) and self._manuscript.files.get(unquote(found[0]))
            return file.read_bytes() if file else None
        except (OSError, ValueError):
            return None

    def _picture(self, node: Node) -> str:
        label = node.attributes.get("alt") or node.attributes.get("aria-label", "")
        if picture := self.picture(node):
            asked = re.fullmatch(r"(\d+)(px)?", node.attributes.get("width", ""))
            width = max(int(asked[1]), 1) * 0.75 if asked else picture.width * 0.75
            height = picture.height * width / picture.width
            is_icon = height <= _ICON_HEIGHT and width <= 3 * height
            if is_icon or node.has_class("twemoji") or (node.parent and node.parent.has_class("twemoji")):
                return f"icon({picture.code},{string(label)})"
            return f"picture({picture.code},{string(label)},{width:.1f}pt,{height:.1f}pt)"
        src = node.attributes.get("src", "")
        if node.tag == "svg" or self.read(src):
            why = "cannot be read as a PNG, JPEG, GIF, WebP or SVG"
        else:
            why = "is missing" if self._resolved(src) else "is on another site, so it is left out"
        self.fault(f"The picture {quoted(unquote(src) or label)} {why}.")
        return f"absent({string(label or unquote(src).rpartition('/')[2][:_LONGEST_ADDRESS])})"

    def fault(self, message: str) -> None:
        self.faults.append((self.mark(), f"{self._manuscript.pages.where(self.path, None)}: {message}"))
