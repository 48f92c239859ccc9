"""A star between numbers multiplies them."""

import re

from markdown.inlinepatterns import InlineProcessor


class TimesSign(InlineProcessor):
    """Keeps the stars of "3d6*10 or 2d6*5" from being read as emphasis."""

    # After code, links and raw HTML, and before emphasis.
    PRIORITY = 75

    def __init__(self) -> None:
        super().__init__(r"(?i)(?<![*\w])(\(?\d*[dw]\d+[\w!+-]{0,99}\)?\*(?=\(?\d|d\d)|\d+\*(?=\(?\d*[dw]\d))")

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return "*", m.end() - 1, m.end()
