"""Any value that a block holds, as HTML."""

from collections.abc import Mapping
from typing import NamedTuple

from ..api.blocks.rich_text import Span, Text
from ..api.entries import Entry
from ..api.words import shown
from ..dice.prose.meanings import Meanings
from .html import Html, join, tag
from .rolls import with_dice

# Among a page's links, the way to the site's root.
ROOT = "/"


class Page(NamedTuple):
    """Where a widget stands. `dom` prefixes its ids, and `links` gives the address of each heading.

    With no `meanings`, dice in its text do not roll.
    """

    dom: str
    links: Mapping[str, str]
    meanings: Meanings | None


def rich_html(value: object, page: Page) -> Html:
    if isinstance(value, Text):
        return join(rich_html(part, page) for part in value.parts)
    if isinstance(value, Entry) and value._address and ROOT in page.links:
        preview = {"data-term": value.name, "data-meaning": value._summary}
        return tag("a", {"class": "rb-reference", "href": page.links[ROOT] + value._address, **preview}, value.name)
    if not isinstance(value, Span):
        return join([shown(value)])
    if value.kind == "dice":
        return with_dice(shown(value.content), page.meanings)
    content = rich_html(value.content, page)
    if value.kind != "link":
        return tag(value.kind, "", content)
    return tag("a", {"href": page.links[value.rule] + value.query}, content) if value.rule in page.links else content
