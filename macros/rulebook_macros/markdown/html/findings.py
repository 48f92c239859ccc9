"""What a page's text was found to hold, and where that stands in the author's file."""

import re
from bisect import bisect_right
from html import unescape
from itertools import accumulate
from typing import Literal, NamedTuple

from ...sources.directives import without_code
from ...sources.front_matter import FRONT_MATTER

# What the author wrote that the reader does not see: a link's address, a tag, attributes, and a list's numbers.
_UNSEEN = re.compile(r"(?<=\])\([^)\n]*\)|</?[a-zA-Z][^>\n]*>|\{:?\s*[#.\w][^}\n]*\}|\[\^\w+\]|^\s*\d+\.\s")


class Place(NamedTuple):
    """Some words of a page, with those on either side."""

    words: str
    before: str = ""
    after: str = ""


class Finding(NamedTuple):
    """With a `cause`, it nearly came alive. An error is only put into words if it is reported, since that is slow."""

    kind: Literal["dice", "table", "generator", "name", "phrase", "link", "block", "note"]
    what: str
    place: Place
    cause: str | Exception = ""
    # Its line in the page's file, where that is known and need not be sought.
    line: int | None = None


class PageMistake(Exception):
    """Stops the build. `path` is the page at fault, if that is not the one in hand."""

    def __init__(self, message: str, place: Place, path: str = "") -> None:
        super().__init__(message)
        self.place, self.path = place, path


class Lines:
    """Finds a place's line. Markdown keeps no line numbers, so this matches letters and digits alone."""

    def __init__(self, source: str) -> None:
        body = FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), without_code(source))
        lines = [_letters(unescape(_UNSEEN.sub("", line))) for line in body.split("\n")]
        self._text, self._ends = "".join(lines), list(accumulate(map(len, lines)))
        self._reached = 0

    def of(self, place: Place) -> int | None:
        """Ask in the order of the page, since the search starts where the last one ended."""
        words, before, after = map(_letters, place)
        for lead, tail in ((before, after), (before[-12:], after[:12]), (before[-12:], ""), ("", after[:12]), ("", "")):
            for start in (max(self._reached - len(lead), 0), 0):
                if words and (found := self._text.find(lead + words + tail, start)) >= 0:
                    self._reached = found + len(lead) + 1
                    return bisect_right(self._ends, found + len(lead)) + 1
        return None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
