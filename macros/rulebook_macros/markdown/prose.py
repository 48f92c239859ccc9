"""Livens up a page's own text: glossary terms preview their meaning, and dice roll."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from rules_core.api.words import DICE

from .pages import Term, term_id

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_LEFT_ALONE = {"a", "abbr", "button", "code", "dt", "kbd", "pre", "script", "style", "summary", *_HEADINGS}


class Prose:
    def __init__(self, terms: Sequence[Term], root: str) -> None:
        self._root, self._seen = root, set[str]()
        self._terms = {
            written: term
            for term in reversed(terms)
            for spelling in term.spellings
            for written in (spelling[0].upper() + spelling[1:], spelling)
        }
        longest_first = "|".join(map(re.escape, sorted(self._terms, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?P<dice>{DICE.pattern})|(?<![\w-])(?:{longest_first})(?![\w-])")

    def mark(self, element: Element) -> None:
        children = list(element)
        element.text, element[:] = self._split(element.text)
        for child in children:
            if child.tag in _HEADINGS:
                self._seen.clear()
            elif child.tag not in _LEFT_ALONE and child.get("class") != "admonition-title":
                self.mark(child)
            child.tail, buttons = self._split(child.tail)
            element.extend([child, *buttons])

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text up to its first button, and the buttons, each followed by the text after it."""
        if not text or isinstance(text, AtomicString):
            return text, []
        found = [
            (match, button) for match in self._pattern.finditer(text) if (button := self._button(match)) is not None
        ]
        ends = [match.start() for match, _ in found] + [len(text)]
        for (match, button), end in zip(found, ends[1:], strict=True):
            button.text, button.tail = AtomicString(match[0]), text[match.end() : end]
        return text[: ends[0]], [button for _, button in found]

    def _button(self, match: re.Match[str]) -> Element | None:
        if match["dice"]:
            return Element("button", {"type": "button", "class": "rb-roll", "data-dice": match[0]})
        term = self._terms[match[0]]
        if term.address in self._seen:
            return None
        self._seen.add(term.address)
        meaning = {"data-term": term.spellings[0], "data-meaning": term.definition}
        return Element(
            "button", {"type": "button", "class": "rb-term", **meaning, "data-to": self._root + term.address}
        )


def label_glossary(page: Element) -> None:
    """Give each term an id, and show only its first spelling."""
    for term in page.iter("dt"):
        first = "".join(term.itertext()).split(",")[0].strip()
        term[:], term.text = [], first
        term.set("id", term_id(first))
