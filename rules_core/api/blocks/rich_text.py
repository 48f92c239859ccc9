"""Text with emphasis, links, entries and dice in it. It is built from parts, so a reader's words are never markup."""

from typing import NamedTuple, Self

from ..words import shown


class Span(NamedTuple):
    """`kind` is "strong", "em", "link" or "dice". A link's `rule` is the id of a heading, which `query` follows."""

    kind: str
    content: object
    rule: str = ""
    query: str = ""


class Text(str):
    """Its parts, one after another: words, numbers, entries and other Texts. Used as a string, it is just its words."""

    parts: tuple[object, ...]

    def __new__(cls, *parts: object) -> Self:
        kept = tuple(part for part in parts if part is not None)
        text = super().__new__(cls, "".join(shown(each.content if isinstance(each, Span) else each) for each in kept))
        text.parts = kept
        return text

    @classmethod
    def strong(cls, *parts: object) -> Self:
        return cls(Span("strong", cls(*parts)))

    @classmethod
    def emphasis(cls, *parts: object) -> Self:
        return cls(Span("em", cls(*parts)))

    @classmethod
    def link(cls, words: str, *, rule: str) -> Self:
        return cls(Span("link", words, rule))

    @classmethod
    def dice(cls, notation: str) -> Self:
        """Any dice in these words become buttons that roll."""
        return cls(Span("dice", notation))
