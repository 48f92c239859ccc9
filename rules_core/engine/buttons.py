"""Names each button of a view, so that a press can be matched to what the view offers now."""

from collections.abc import Sequence

from ..api.blocks import Board, Button, buttons_of, walk
from ..api.results import Block
from .records import plain


def keyed_buttons(blocks: Sequence[Block]) -> dict[str, Button]:
    """A key stays the same while its button does the same thing, wherever in the view it moves."""
    keyed: dict[str, Button] = {}
    for block in walk(blocks):
        for button in buttons_of(block):
            if button.action:
                key = f"{button.action.name}{plain(button.args)}"
                key += "" if isinstance(block, Board) or not button.inputs else f" {button.label}"
            else:
                key = f"{getattr(block, 'title', '')}: {button.label}"
            while key in keyed:
                key += "+"
            keyed[key] = button
    return keyed
