"""Play mode, which gives the order of play, the map, the turn and everything else a part of the window each."""

from collections.abc import Sequence
from typing import cast

from ..api.blocks.kinds import Board, Buttons, Dice, Lineup, Spotlight
from ..api.language import tr
from ..api.results import Block
from .blocks import Renderer
from .html import Html, join, tag

FEED_LINES = 8


def stage_html(
    blocks: Sequence[Block],
    renderer: Renderer,
    log: Sequence[str],
    *,
    rolled: Sequence[Block],
    above: Html | None = None,
    below: Html | None,
) -> Html:
    """A view with no Spotlight has its own rows of buttons for one. `above` and `below` go round the rest."""

    def taken(kind: type[Block]) -> list[Block]:
        return [block for block in blocks if isinstance(block, kind)]

    order, boards, turn = taken(Lineup), taken(Board), taken(Spotlight) or taken(Buttons)
    rest = [block for block in blocks if block not in (*order, *boards, *turn)]
    # Wherever its button is, a form opens under the thumb, and leaves the map in view.
    form = renderer.loose_form
    # The faces just rolled stand above the buttons that spend them, and the rest of the outcome beneath.
    faces = [face for block in rolled if isinstance(block, Dice) for face in block.faces]
    thrown = tag("div", {"class": "rb-thrown", "data-key": "thrown"}, renderer.block(Dice(faces))) if faces else None
    return join(
        [
            _zone("order", renderer.blocks(order)),
            tag(
                "div",
                {"class": "rb-stage", "data-key": "stage", "style": _shape(boards)},
                _zone("map", renderer.blocks(boards)),
                _zone("rest", join([above, renderer.blocks(rest), below])),
            ),
            _zone("turn", join([form or thrown, renderer.blocks(turn), outcome_html(rolled, renderer), _feed(log)])),
        ]
    )


def outcome_html(rolled: Sequence[Block], renderer: Renderer) -> Html | None:
    return tag("div", {"class": "rb-outcome", "data-key": "outcome"}, renderer.blocks(rolled)) if rolled else None


def _shape(boards: Sequence[Block]) -> str | None:
    """A phone gives a shallow board only the height that it needs."""
    if len(boards) != 1 or not (cells := cast(Board, boards[0]).cells):
        return None
    columns, rows = {cell.x for cell in cells}, {cell.y for cell in cells}
    return f"--columns:{max(columns) - min(columns) + 1};--rows:{max(rows) - min(rows) + 1}"


def _feed(log: Sequence[str]) -> Html | None:
    latest = zip(range(len(log), 0, -1), reversed(log[-FEED_LINES:]), strict=False)
    lines = (tag("li", {"data-key": number}, line) for number, line in latest)
    return (
        tag("ol", {"class": "rb-feed", "data-key": "feed", "aria-label": tr("What happened")}, *lines) if log else None
    )


def _zone(name: str, content: Html) -> Html | None:
    # A part that scrolls must be within the keyboard's reach.
    attributes = {"class": f"rb-zone rb-{name}", "data-key": name, "tabindex": None if name == "order" else 0}
    return tag("div", attributes, content) if content else None
