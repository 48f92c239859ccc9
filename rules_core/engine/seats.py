"""Works out what a seat knows. Nothing that is sent to a player may come from anywhere else."""

from copy import copy
from dataclasses import replace
from typing import Any

from ..api.blocks import Board, Button, Buttons, Form, Note, Panel, buttons_of, walk
from ..api.choices import Ruling, ruled
from ..api.errors import AuthorError, RuleError
from ..api.fields import source_of
from ..api.language import tr
from ..api.results import Block
from ..api.tools import Tracker
from ..play.holding import rebuilt
from ..play.roster import Member
from ..play.seats import Known, Seat
from ..play.turns import Scene
from .caching import ByIdentity
from .marks import Marks, members_of


def _known(state: Any, tool: Tracker, marks: Marks, who: int | None, readings: tuple[Ruling, ...]) -> Known:
    try:
        with ruled(readings):
            known = tool.seats(state, marks.seat(who)) if tool.seats else _all_but_hidden(tool, state, marks.seat(who))
    except RuleError:
        # Its message might give something away.
        return Known(tool.blank, Note(tr("The game master has something to put right in this scene."), tone="warn"))
    if not isinstance(known, Known):
        raise AuthorError("A tracker's seats function must return a Known.", source_of(tool.seats))
    if who is None:
        known.blocks = only_buttons(known.blocks, ())
    return known


known_by = ByIdentity(_known, size=16)


def _all_but_hidden(tool: Tracker, state: Any, seat: Seat) -> Known:
    """For a tracker that declares nothing. Players see its own view, and press what is plainly their character's."""
    scene = rebuilt(state, Member, lambda member: member if seat.sees(member) else None)
    if isinstance(scene, Scene) and not scene.find(scene.acting):
        scene = replace(scene, acting=None)
    blocks = tool(scene).blocks
    buttons = [button for block in walk(blocks) for button in buttons_of(block) if button.action]

    def is_theirs(button: Button) -> bool:
        if isinstance(who := button.args.get("who"), Member):
            return seat.plays(who)
        return bool(button.action and button.action.in_turn) and getattr(scene, "acting", None) == seat.who

    def takes_a_sheet(button: Button) -> bool:
        inputs = button.action.signature.inputs if button.action else []
        return isinstance(button, Form) and any(each.kind == "sheet" and not each.optional for each in inputs)

    theirs = list(filter(is_theirs, buttons))
    party = [each for each in getattr(scene, "everyone", ()) if seat.in_party(each, usually=True)]
    nothing_hidden = members_of(scene).keys() == members_of(state).keys()
    return Known(
        scene,
        *only_buttons(blocks, theirs),
        party=party,
        odds=[button.action for button in theirs if button.action and nothing_hidden],
        joining=next(filter(takes_a_sheet, buttons), None) if isinstance(scene, Scene) else None,
    )


def only_buttons(blocks: list[Block], kept: list[Button] | tuple[()]) -> list[Block]:
    """The blocks with no other buttons. A row or a panel that is left empty goes too."""

    def pruned(block: Block) -> Block | None:
        block = copy(block)
        if isinstance(block, Buttons):
            block.buttons = [button for button in block.buttons if button in kept]
            return block if block.buttons else None
        if isinstance(block, Panel):
            block.blocks = only_buttons(block.blocks, kept)
            return block if block.blocks else None
        if isinstance(block, Board):
            block.cells = list(map(copy, block.cells))
            for cell in block.cells:
                if cell.button and cell.button not in kept:
                    cell.label, cell.button = cell.label or cell.button.label, None
        return block

    return [block for block in map(pruned, blocks) if block]
