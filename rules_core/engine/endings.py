"""The end of a session: wounds, gains and spent resources go back to the sheets, and the table gets a recap."""

from collections.abc import Sequence
from typing import Any

from ..api.blocks import Buttons, Form, Note, Panel, Recap, Table
from ..api.results import Block, Outcome
from ..api.tools import action
from ..api.words import listed
from .marks import Marks, members_of
from .members import settled
from .notes import note_lines
from .saves import Save
from .ties import Ties

ENDED = "Session ended."


def at_sessions_end(scene: Any) -> Any:
    """Each member, with what they take away written on their copy of their sheet."""
    for id in members_of(scene):
        scene = scene.with_members(members_of(scene)[id].session_ended())
    return scene


def sheet_changes(scene: Any, ties: Ties) -> list[Block]:
    after = settled(scene, at_sessions_end(scene), 0)
    changed = [each for each in ties.carriers(after) if ties.unsaved(each)]
    tables = [
        Table(("Tally", "Now", "After"), ties.changes(each), title=f"{each.name}'s sheet")
        for each in changed
        if ties.key_of(each)
    ]
    untied = listed(f"{each.name} ({ties.described(each)})" for each in changed if not ties.key_of(each))
    waiting = Note(f"These have no sheet of yours, so their changes wait in the scene: {untied}.", tone="warn")
    return [*tables, *[waiting] * bool(untied)] or [Note("No sheet will change.")]


@action("End session", preview=lambda scene, ties: sheet_changes(scene, ties()))
def end_session(scene: Any, ties: Any) -> Outcome[Any]:
    """The changes below are written on the sheets, and you get a recap to copy. The scene stays, to go on with."""
    return Outcome(at_sessions_end(scene), ENDED)


def recaps(save: Save, known: Any) -> list[Recap]:
    """Of the session that has just ended: the game master's, and one with no secrets."""
    ends = [index for index, line in enumerate(save.log[:-1]) if line.startswith(ENDED)]
    start = (ends[-1] + 1 if ends else 0) - len(save.log)

    def recap(title: str, scene: Any, log: Sequence[str], marks: Marks) -> Recap:
        notes = [f"- {line}" for line in note_lines(scene, marks)]
        events = [f"- {line}" for line in log[start:] if line]
        return Recap(title, [scene.name, "", *events, *["", "Notes:"] * bool(notes), *notes])

    theirs = recap("For the players", known, save.aloud, save.marks.without_secret_notes())
    return [recap("For you, with its secrets", save.state, save.log, save.marks), *[theirs] * save.watched]


def ending_panel(ties: Ties, recaps: Sequence[Recap]) -> Block:
    if recaps:
        return Panel("Recap", *recaps, tone="good")
    return Buttons(Form("End session", end_session, {"ties": lambda: ties}))
