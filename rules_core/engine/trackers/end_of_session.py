"""The end of a session: wounds, gains and spent resources go back to the sheets, and the table gets a recap."""

from collections.abc import Callable, Sequence
from typing import Any

from ...api.blocks.kinds import Buttons, Form, Note, Panel, Recap, Table
from ...api.language import Later, tr
from ...api.results import Block, Outcome
from ...api.tools import action
from ...api.words import listed
from ..saves.gm_notes import GmNotes
from ..saves.save import Save
from ..sheets.gains import session_over
from ..sheets.member_sheets import MemberSheets
from .notes import note_lines

ENDED = Later("Session ended.")


def is_ending(line: str) -> bool:
    return line.startswith((ENDED, str(ENDED)))


def sheet_changes(scene: Any, ties: MemberSheets) -> list[Block]:
    changed = [each for each in ties.holders(session_over(scene)) if ties.described(each)]
    tables = [
        Table((tr("Tally"), tr("Now"), tr("After")), ties.changes(each), title=tr("{name}'s sheet", name=each.name))
        for each in changed
        if ties.key_of(each)
    ]
    untied = listed(f"{each.name} ({ties.described(each)})" for each in changed if not ties.key_of(each))
    waiting = Note(
        tr("These have no sheet of yours, so their changes wait in the scene: {untied}.", untied=untied), tone="warn"
    )
    advice = Note(
        tr("These changes are written on the sheets, and you get a recap to copy. The scene stays."), tone="muted"
    )
    return [advice, *([*tables, *[waiting] * bool(untied)] or [Note(tr("No sheet will change."))])]


@action(Later("End session"), preview=lambda scene, ties: sheet_changes(scene, ties()))
def end_session(scene: Any, ties: Any) -> Outcome[Any]:
    return Outcome(session_over(scene), str(ENDED))


def recaps(save: Save, known: Callable[[], Any]) -> list[Recap]:
    """Of the last session that ended: the game master's, and one of the scene as it is `known`, with no secrets."""
    # Counted from the end, since that is where the players' log runs level with the game master's.
    words, count = (ENDED, str(ENDED)), len(save.log)
    ends = [place - count for place, line in enumerate(save.log, 1) if line.startswith(words)]
    if not ends:
        return []
    session = slice(ends[-2] if ends[1:] else None, ends[-1] or None)

    def recap(title: str, scene: Any, log: Sequence[str], gm_notes: GmNotes) -> Recap:
        notes = [f"- {line}" for line in note_lines(scene, gm_notes)]
        lines = zip(reversed(log[session]), reversed(save.log[session]), strict=False)
        events = [f"- {line}" for line, own in lines if line and save.is_play(own)][::-1]
        return Recap(title, [scene.name, "", *events, *["", tr("Notes") + ":"] * bool(notes), *notes])

    own = recap(tr("For you, with its secrets"), save.state, save.log, save.gm_notes)
    if not save.watched:
        return [own]
    return [own, recap(tr("For the players"), known(), save.aloud, save.gm_notes.without_secret_notes())]


def ending_blocks(save: Save, ties: MemberSheets, known: Callable[[], Any]) -> list[Block]:
    ending = Buttons(Form(tr("End session"), end_session, {"ties": lambda: ties}))
    if not (last := recaps(save, known)):
        return [ending]
    if is_ending(save.log[-1]):
        return [Panel(tr("Recap"), *last, tone="good")]
    return [ending, Panel(tr("Last session's recap"), *last, folded=True)]
