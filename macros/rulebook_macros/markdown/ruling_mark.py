"""`::ruling::` in a sentence becomes a small mark, which says on a tap that the reading is the editors'."""

import re

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from .templates import render


class RulingMark(InlineProcessor):
    # After code, and before emphasis.
    PRIORITY = 76

    def __init__(self, md: Markdown) -> None:
        super().__init__(r"\s?::ruling::", md)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self.md.htmlStash.store(render("ruling-mark").strip()), m.start(), m.end()
