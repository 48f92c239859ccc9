"""Play mode, which gives the map, the turn's actions and everything else a part of the window each."""

from collections.abc import Sequence

from ..api.blocks.kinds import Board, Buttons, Spotlight, buttons_of
from ..api.results import Block
from .blocks import Renderer
from .html import Html, join, tag


def stage_html(blocks: Sequence[Block], renderer: Renderer, above: Html | None, below: Html | None) -> Html:
    """A view with no Spotlight has its own rows of buttons for one. `above` and `below` go round the rest."""
    boards: list[Block] = [block for block in blocks if isinstance(block, Board)]
    lit = Spotlight if any(isinstance(block, Spotlight) for block in blocks) else Buttons
    turn: list[Block] = [block for block in blocks if isinstance(block, lit)]
    rest = [block for block in blocks if block not in boards and block not in turn]
    # A form that a square has opened would squeeze the map.
    from_map = join(renderer.beneath.pop(button, None) for board in boards for button in buttons_of(board))
    return join(
        [
            tag(
                "div",
                {"class": "rb-stage", "data-key": "stage"},
                _zone("map", renderer.blocks(boards)),
                _zone("rest", join([above, renderer.blocks(rest), below])),
            ),
            _zone("turn", join([from_map, renderer.blocks(turn)])),
        ]
    )


def _zone(name: str, content: Html) -> Html | None:
    # A part that scrolls must be within the keyboard's reach.
    return tag("div", {"class": f"rb-zone rb-{name}", "data-key": name, "tabindex": 0}, content) if content else None
