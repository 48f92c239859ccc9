"""The three things that can be printed from a sheet or a scene: all of it, a blank, and the players' copy."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...api.blocks.kinds import Note, Panel
from ...api.choices import ruled
from ...api.errors import RuleError
from ...api.language import tr
from ...api.results import Block
from ..forms.editables import editables_of
from ..forms.editing import Edit
from ..saves.gm_notes import GmNotes
from ..trackers.notes import note_lines, shown_notes
from ..trackers.open_save import titled
from ..trackers.session import TrackerSession
from .sheets import own_blocks, sheet_blocks
from .spaces import for_paper

Copy = Literal["whole", "blank", "players"]


class Printout(NamedTuple):
    """The `remark` says who may read it."""

    game: str
    title: str
    name: str
    blocks: Sequence[Block]
    remark: str = ""


def printout(session: TrackerSession, copy: Copy) -> Printout:
    if session.unreadable and copy != "blank":
        raise RuleError(session.unreadable)
    game, tool = session.book.title, session.tool
    with ruled(session.readings):
        if copy == "blank":
            return Printout(game, tool.title, "", _blank(session))
        if copy == "players":
            name = titled(session.known(None).scene if tool.kind == "tracker" else session.save.state).name
            return Printout(game, tool.title, name, _for_players(session), tr("For the players"))
        remark = tr("For the game master only") if tool.kind == "tracker" or tool.handout else ""
        return Printout(game, tool.title, titled(session.save.state).name, _whole(session), remark)


def _edits(session: TrackerSession, state: object) -> list[Edit]:
    parts = filter(session.on_show, editables_of(state, ""))
    return [Edit(part, {}, session.storage.sheet_options) for part in parts]


def _blank(session: TrackerSession) -> list[Block]:
    tool = session.tool
    return sheet_blocks(tool, _edits(session, tool.blank), own_blocks(tool, tool.blank), blank=True)


def _whole(session: TrackerSession) -> list[Block]:
    tool, state = session.tool, session.save.state
    blocks = (own_blocks(tool, state) if tool.paper else []) or for_paper(session.view().result.blocks)
    if tool.kind == "sheet":
        return sheet_blocks(tool, _edits(session, state), blocks, blank=False)
    lines = note_lines(state, session.save.gm_notes)
    return [*[Panel(tr("Notes"), *map(Note, lines))] * bool(lines), *blocks]


def _for_players(session: TrackerSession) -> list[Block]:
    """Without a handout of the book's own, they get what the players' view shows."""
    tool, state = session.tool, session.save.state
    gm_notes = session.save.gm_notes if tool.kind == "tracker" else GmNotes()
    handout = list(tool.handout(state, gm_notes.seat(None))) if tool.handout else []
    if tool.kind == "sheet":
        return for_paper(handout)
    known = session.known(None)
    return for_paper([shown_notes(known.scene, gm_notes), *(handout or known.blocks)])
