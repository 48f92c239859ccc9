"""A book as a row of small pieces of Typst code, such as a paragraph or a table's row. Pages break between them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from urllib.parse import quote

GAP = 5.0
# Stands in the code for a place in the book, until the pages are known.
PLACE = re.compile("\0([^\0]*)\0")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


@dataclass(eq=False)
class Frame:
    """A Typst function that holds pieces, as a box or a table does. Past a break, it is called `again`.

    It is never broken if it takes no more than this share of a column: `whole`.
    """

    call: str
    again: str = ""
    whole: float = 0


@dataclass(eq=False)
class Piece:
    """A `sticky` piece stays with the next. One that `needs` a share of the page starts a new one if less is left."""

    code: str
    frames: tuple[Frame, ...] = ()
    gap: float = GAP
    wide: bool = False
    sticky: bool = False
    needs: float = 0
    anchors: list[str] = field(default_factory=list)
    # The running heads from here on: the book's, and the chapter's.
    heads: tuple[str, str] | None = None


def string(text: str) -> str:
    """An author's words reach Typst only as strings, so none of them is ever read as code."""
    escaped = _UNPRINTABLE.sub("", text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def joined(parts: Iterable[str]) -> str:
    listed = list(parts)
    return listed[0] if len(listed) == 1 else f"{{{';'.join(listed)}}}" if listed else '""'


def anchor(address: str, fragment: str = "") -> str:
    return f"{address}#{quote(fragment)}"


def place(key: str) -> str:
    return f"\0{key}\0"


def framed(code: str, frames: Sequence[Frame]) -> str:
    for frame in reversed(frames):
        code = f"{frame.call}({code})"
    return code


def stacked(pieces: Sequence[Piece], begun: set[Frame], stretch: float = 0, depth: int = 0) -> str:
    """Arguments for a stack: the pieces, within their frames, and the gaps between them."""

    def parts() -> Iterator[str]:
        runs = groupby(pieces, lambda piece: piece.frames[depth] if depth < len(piece.frames) else piece)
        for number, (holder, run) in enumerate(runs):
            held = list(run)
            if number and held[0].gap:
                yield f"{held[0].gap + stretch * (held[0].gap >= GAP):.2f}pt"
            if isinstance(holder, Piece):
                yield holder.code
            else:
                call = holder.again if holder in begun and holder.again else holder.call
                begun.add(holder)
                yield f"{call}({stacked(held, begun, depth=depth + 1)})"

    return ",\n".join(parts())
