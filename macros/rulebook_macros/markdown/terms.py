"""Glossary terms and catalogue rows preview their meaning where the text uses them."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from rules_core.api.words import capitalised

from .html.runs import Run, is_left_alone
from .html.tree import HEADINGS, Node
from .pages import Term, term_ids

# A term stands apart from these. Chinese, Japanese and Thai have no spaces, so there it can stand anywhere.
_LETTER = r"(?![\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])[\w\u0300-\u036f\u0900-\u0963-]"


class Terms:
    """Marks the first use of each term under each heading."""

    def __init__(self, terms: Sequence[Term], root: str) -> None:
        self._root, self._seen = root, set[str]()
        self._terms = {
            written: term
            for term in reversed(terms)
            for spelling in term.spellings
            for written in (capitalised(spelling), spelling)
        }
        longest_first = "|".join(map(re.escape, sorted(self._terms, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<!{_LETTER})(?<!\[\[)(?:{longest_first})(?!{_LETTER})")

    def mark(self, element: Node) -> None:
        for node in list(element.children):
            if node.tag in HEADINGS:
                self._seen.clear()
            elif not node.tag:
                uses = (match for match in self._pattern.finditer(node.own_text) if self._is_first(match[0]))
                Run([node]).replace([(*match.span(), self._button(match[0])) for match in uses])
            elif not (is_left_alone(node) or node.tag in ("abbr", "dt") or node.has_class("rb")):
                self.mark(node)

    def _is_first(self, written: str) -> bool:
        address = self._terms[written].address
        first = address not in self._seen
        self._seen.add(address)
        return first

    def _button(self, written: str) -> Node:
        term = self._terms[written]
        meaning = {"data-term": term.spellings[0], "data-meaning": term.definition}
        attributes = {"type": "button", "class": "rb-term", **meaning, "data-to": self._root + term.address}
        return Node("button", attributes).append(Node(text=written))


def label_glossary(page: Element) -> None:
    """Give each term an id, and show only its first spelling. Search has an entry for each, and not the whole list."""
    terms = list(page.iter("dt"))
    firsts = ["".join(term.itertext()).split(",")[0].strip() for term in terms]
    for term, first, dom in zip(terms, firsts, term_ids(firsts), strict=True):
        term[:], term.text = [], first
        term.set("id", dom)
    for listing in page.iter("dl"):
        listing.set("data-search-exclude", "")
