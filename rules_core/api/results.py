"""What a rule or an action returns."""

from collections.abc import Iterable
from typing import Generic, TypeVar

S_co = TypeVar("S_co", covariant=True)


class Block:
    """One part of a result."""


class Result:
    """Blocks for the reader, and named values for scripts and examples. A block that is None is left out."""

    def __init__(self, /, *blocks: Block | None, **values: object) -> None:
        self.blocks, self.values = present(blocks), values


class Outcome(Generic[S_co]):
    """What an action did: the new state, a line for the log, and any blocks that show the roll.

    `aloud` is the line for the players' log, which must hold no secret. An empty one tells them nothing.
    Set-up, such as drawing a map, is left out of the session's `recap`. A `note` is added to the scene's secret notes.
    """

    def __init__(
        self,
        state: S_co,
        log: str,
        *blocks: Block | None,
        aloud: str | None = None,
        recap: bool = True,
        note: str = "",
    ) -> None:
        self.state, self.log, self.blocks, self.aloud, self.recap = state, log, present(blocks), aloud, recap
        self.note = note


class Rolling:
    """A rule that returns one of these leaves its dice to the engine. `Check` is the only kind."""


def present(blocks: Iterable[Block | None]) -> list[Block]:
    kept = [block for block in blocks if block is not None]
    for block in kept:
        if not isinstance(block, Block):
            raise TypeError(f"{block!r} is not a block. Put text in a Note, and a Step in Steps.")
    return kept
