"""Notes on a scene, its people and its places. Their actions return new GmNotes in place of a state."""

from dataclasses import replace
from typing import Annotated, Any

from ...api.blocks.kinds import Buttons, Form, Note, Panel
from ...api.errors import RuleError
from ...api.forms.fields import Field
from ...api.language import Later, tr
from ...api.results import Outcome
from ...api.tools import action
from ...play.nested_records import swapped
from ...play.roster import fresh_id
from ...play.seats import WHOLE_SCENE
from ..saves.gm_notes import GmNotes, Jotting, members_of, subjects_of

MOST_NOTES, LONGEST_NOTE = 200, 2_000
Subject = Annotated[int, Field(Later("About"), choices=lambda scene: subjects_of(scene))]
Shown = Annotated[bool, Field(Later("Show it to the players"))]


@action(Later("Add"))
def add_note(
    scene: Any,
    gm_notes: Any,
    about: Subject,
    text: Annotated[str, Field(Later("Note"), max=LONGEST_NOTE)] = "",
    shown: Shown = False,
) -> Outcome[GmNotes]:
    notes = gm_notes().notes
    if not text:
        raise RuleError(tr("Write the note first."), "text")
    if len(notes) >= MOST_NOTES:
        raise RuleError(tr("A scene has room for {limit} notes.", limit=MOST_NOTES))
    note = Jotting(fresh_id([each.id for each in notes]), about, subjects_of(scene)[about], text, shown)
    line = tr("Added a shown note: {name}.") if shown else tr("Added a secret note: {name}.")
    return Outcome(replace(gm_notes(), notes=(*notes, note)), line.format(name=note.name))


@action(Later("Save"))
def edit_note(
    scene: Any,
    gm_notes: Any,
    number: int,
    text: Annotated[str, Field(Later("Note"), max=LONGEST_NOTE, help=Later("Empty it to remove the note."))] = "",
    shown: Shown = False,
) -> Outcome[GmNotes]:
    old = next(each for each in gm_notes().notes if each.id == number)
    new = replace(old, text=text, shown=shown)
    notes = swapped(gm_notes().notes, old, new if text else None)
    line = tr("Changed a note: {name}.") if text else tr("Removed a note: {name}.")
    return Outcome(replace(gm_notes(), notes=notes), line.format(name=old.name))


def with_scene_note(scene: Any, gm_notes: GmNotes, text: str) -> GmNotes:
    return add_note(scene, lambda: gm_notes, WHOLE_SCENE, text[:LONGEST_NOTE]).state  # type: ignore[no-any-return]


def notes_panel(state: Any, gm_notes: GmNotes) -> Panel:
    names = subjects_of(state) if gm_notes.notes else {}

    def editing(note: Jotting) -> Form:
        label = f"{names.get(note.about, note.name)}: {tr('shown') if note.shown else tr('secret')}"
        args, inputs = {"gm_notes": lambda: gm_notes, "number": note.id}, {"text": note.text, "shown": note.shown}
        return Form(label, edit_note, args, inputs=inputs, detail=note.text)

    return Panel(
        tr("Notes"),
        Buttons(*map(editing, gm_notes.notes)) if gm_notes.notes else None,
        Buttons(Form(tr("Add a note"), add_note, {"gm_notes": lambda: gm_notes})),
        folded=not gm_notes.notes,
    )


def note_lines(state: Any, gm_notes: GmNotes) -> list[str]:
    """The notes on whatever is in this state. Given the scene as players know it, it names nothing else."""
    members = members_of(state)
    return [
        note.text if note.about == WHOLE_SCENE else f"{members[note.about].name}: {note.text}"
        for note in gm_notes.notes
        if note.about == WHOLE_SCENE or note.about in members
    ]


def shown_notes(known: Any, gm_notes: GmNotes) -> Panel | None:
    lines = note_lines(known, gm_notes.without_secret_notes())
    return Panel(tr("Notes"), *map(Note, lines)) if lines else None
