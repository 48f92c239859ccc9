"""The seats of a tracker that declares none. Nothing is a player's to see until the game master says so."""

import dataclasses
from copy import copy
from dataclasses import replace
from typing import Any

from ...api.blocks.kinds import (
    Board,
    Button,
    Buttons,
    Facts,
    Form,
    Headline,
    Lineup,
    Note,
    Panel,
    Spotlight,
    buttons_of,
    walk,
)
from ...api.forms.fields import record_inputs
from ...api.language import tr
from ...api.results import Block
from ...api.tools import Tracker
from ...api.words import listed
from ...play.roster import Member, Roster
from ...play.seats import Known, Seat
from ...play.secrecy import visible_members
from ...play.turns import Scene
from ..saves.gm_notes import members_of


def nothing_unless_revealed(tool: Tracker, state: Any, seat: Seat) -> Known:
    """The tracker's own view may print any number, so players get it only when they know all that is in it."""
    if not isinstance(state, Roster):
        if seat.knows(state):
            return Known(state, *only_buttons(tool(state).blocks, ()))
        return Known(replace(tool.blank, name=state.name), _nothing_yet())
    scene = seat.known(state, sees=lambda _: False)
    own_view = tool(scene).blocks
    buttons = [button for block in walk(own_view) for button in buttons_of(block) if button.action]

    def is_theirs(button: Button) -> bool:
        if isinstance(who := button.args.get("who"), Member):
            return seat.plays(who)
        return bool(button.action and button.action.in_turn and seat.who) and getattr(scene, "acting", 0) == seat.who

    def takes_a_sheet(button: Button) -> bool:
        inputs = button.action.signature.inputs if button.action else []
        return isinstance(button, Form) and any(each.kind == "sheet" and not each.optional for each in inputs)

    theirs = list(filter(is_theirs, buttons))
    whole = seat.knows(state) and all(map(seat.knows, members_of(scene).values()))
    return Known(
        scene,
        *(only_buttons(own_view, theirs) if whole else _plain_view(scene, seat, theirs)),
        party=[each for each in getattr(scene, "everyone", ()) if seat.in_party(each)],
        odds=[button.action for button in theirs if button.action and whole],
        joining=next(filter(takes_a_sheet, buttons), None) if isinstance(scene, Scene) else None,
    )


def _nothing_yet() -> Note:
    return Note(tr("The game master has not shown you anything yet."), tone="muted")


def _plain_view(scene: Any, seat: Seat, buttons: list[Button]) -> list[Block | None]:
    members = members_of(scene).values()
    if not members:
        return [_nothing_yet()]
    holder = scene.find(scene.acting) if isinstance(scene, Scene) else None
    described = [each for each in members if seat.knows(each) or _facts(each, seat)]
    others = listed(each.name for each in members if each not in described)
    # A button's detail may have been worked out from numbers that only stand in.
    bare = list(map(copy, buttons))
    for button in bare:
        button.detail = ""
    return [
        Headline(holder.name if holder else scene.name, f"{scene.round_name} {scene.round}" if holder else ""),
        Spotlight(Buttons(*bare)) if bare else None,
        *(Facts(_facts(each, seat), title=each.name) for each in described),
        Facts({tr("Also here"): others}) if others else None,
    ]


def _facts(member: Member, seat: Seat) -> dict[str, object]:
    kind: type = member.__class__
    visible = visible_members(kind)
    records = filter(dataclasses.is_dataclass, (getattr(member, "sheet", None), member))
    facts: dict[str, object] = {
        str(entry.field.label): listed(value) if isinstance(value := getattr(record, entry.name), tuple) else value
        for record in records
        for entry in record_inputs(type(record))
        if entry.name not in ("name", "acted") and not entry.field.hidden
        if seat.knows(member) or (record is member and entry.name in visible)
    }
    effects = listed(timer.name for timer in getattr(member, "timers", ()) if timer.in_force)
    return {**facts, tr("Effects"): effects} if effects else facts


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
        if isinstance(block, Board | Lineup):
            block.tokens = list(map(copy, block.tokens))
            for token in block.tokens:
                token.button = token.button if token.button in kept else None
                token.drags = token.drags and bool(kept)
        if isinstance(block, Board):
            block.cells = list(map(copy, block.cells))
            for cell in block.cells:
                if cell.button and cell.button not in kept:
                    cell.label, cell.button = cell.label or cell.button.label, None
        return block

    return [block for block in map(pruned, blocks) if block]
