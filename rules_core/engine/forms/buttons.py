"""Names each button of a view, so that a press can be matched to what the view offers now."""

from collections.abc import Sequence

from ...api.blocks.kinds import Board, Button, Form, buttons_of, walk
from ...api.results import Block
from ...play.roster import Member
from ...play.turns import Scene
from ..saves.records import plain


def moment_of(state: object) -> str:
    """Changes whenever the turn passes."""
    return f"§{state.round}.{state.turns_passed}.{state.acting}" if isinstance(state, Scene) else ""


def keyed_buttons(blocks: Sequence[Block], moment: str = "") -> dict[str, Button]:
    """A key stays the same while its button does the same thing to the same people, wherever in the view it moves."""
    keyed: dict[str, Button] = {}
    for block in walk(blocks):
        for button in buttons_of(block):
            if button.action:
                args = {name: _meaning(value) for name, value in button.args.items() if not callable(value)}
                key = f"{button.action.name}{args}"
                key += (
                    ""
                    if (isinstance(block, Board) and not isinstance(button, Form)) or not button.inputs
                    else f" {button.label}"
                )
            else:
                key = f"{getattr(block, 'title', '')}: {button.label}"
            lasts = moment if getattr(button.action, "in_turn", False) else ""
            while key + lasts in keyed:
                key += "+"
            keyed[key + lasts] = button
    return keyed


def _meaning(argument: object) -> object:
    if isinstance(argument, Member):
        return argument.id
    return list(map(_meaning, argument)) if isinstance(argument, tuple) else plain(argument)


def same_deed(one: Button, other: Button) -> bool:
    """Whether two buttons, perhaps of different views, run one action with the same arguments."""
    return (
        one.action is other.action
        and one.args.keys() == other.args.keys()
        and all(callable(value) or _meaning(value) == _meaning(other.args[name]) for name, value in one.args.items())
    )
