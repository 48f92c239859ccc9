"""The two kinds of mistake: a reader's and an author's."""

from collections.abc import Iterable

from .language import tr
from .results import Block


class RuleError(ValueError):
    """Input that the rules refuse. The message is shown to the reader, beside `field` if one is named.

    A calculator shows `blocks` in place of its result, such as buttons that would mend the input.
    """

    def __init__(self, message: str, field: str | None = None, *, blocks: Iterable[Block | None] = ()) -> None:
        super().__init__(message)
        self.field, self.blocks = field, [block for block in blocks if block]


class AuthorError(Exception):
    """A mistake in a book. `where` is its file and line, when the traceback would not show them."""

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(message)
        self.where = where


def quoted(text: str) -> str:
    """Someone's own text, cut to a length that fits in a message."""
    return tr("“{text}”", text=text if len(text) <= 40 else text[:39] + "…")


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or all of them when none is near."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    known = list(names)
    folded = {each.lower(): each for each in known}
    if near := get_close_matches(name[:60].lower(), folded, n=1, cutoff=0.5):
        return tr("Did you mean {name}?", name=quoted(folded[near[0]]))
    if not known:
        return tr("There are none to choose from.")
    return tr("Choose from: {names}", names=", ".join(known[:20]) + (", …" if len(known) > 20 else "."))
