"""Notes on a scene, its people and its places. Their actions return new marks in place of a state."""

from dataclasses import replace
from typing import Annotated, Any

from ..api.blocks import Buttons, Form, Note, Panel
from ..api.errors import RuleError
from ..api.fields import Field
from ..api.language import Later, tr
from ..api.results import Outcome
from ..api.tools import action
from ..play.holding import swapped
from ..play.roster import fresh_id
from ..play.seats import WHOLE_SCENE
from .marks import Jotting, Marks, members_of, subjects_of

MOST_NOTES, LONGEST_NOTE = 200, 2_000
Subject = Annotated[int, Field(Later("About"), choices=lambda scene: subjects_of(scene))]
Shown = Annotated[bool, Field(Later("Show it to the players"))]


@action(Later("Add"))
def add_note(
    scene: Any,
    marks: Any,
    about: Subject,
    text: Annotated[str, Field(Later("Note"), max=LONGEST_NOTE)] = "",
    shown: Shown = False,
) -> Outcome[Marks]:
    notes = marks().notes
    if not text:
        raise RuleError(tr("Write the note first."), "text")
    if len(notes) >= MOST_NOTES:
        raise RuleError(tr("A scene has room for {limit} notes.", limit=MOST_NOTES))
    note = Jotting(fresh_id([each.id for each in notes]), about, subjects_of(scene)[about], text, shown)
    line = tr("Added a shown note: {name}.") if shown else tr("Added a secret note: {name}.")
    return Outcome(replace(marks(), notes=(*notes, note)), line.format(name=note.name))


@action(Later("Save"))
def edit_note(
    scene: Any,
    marks: Any,
    number: int,
    text: Annotated[str, Field(Later("Note"), max=LONGEST_NOTE, help=Later("Empty it to remove the note."))] = "",
    shown: Shown = False,
) -> Outcome[Marks]:
    old = next(each for each in marks().notes if each.id == number)
    new = replace(old, text=text, shown=shown)
    notes = swapped(marks().notes, old, new if text else None)
    line = tr("Changed a note: {name}.") if text else tr("Removed a note: {name}.")
    return Outcome(replace(marks(), notes=notes), line.format(name=old.name))


def notes_panel(state: Any, marks: Marks) -> Panel:
    names = subjects_of(state) if marks.notes else {}

    def editing(note: Jotting) -> Form:
        label = f"{names.get(note.about, note.name)}: {tr('shown') if note.shown else tr('secret')}"
        args, inputs = {"marks": lambda: marks, "number": note.id}, {"text": note.text, "shown": note.shown}
        return Form(label, edit_note, args, inputs=inputs, detail=note.text)

    return Panel(
        tr("Notes"),
        Buttons(*map(editing, marks.notes)) if marks.notes else None,
        Buttons(Form(tr("Add a note"), add_note, {"marks": lambda: marks})),
        folded=not marks.notes,
    )


def note_lines(state: Any, marks: Marks) -> list[str]:
    """The notes on whatever is in this state. Given the scene as players know it, it names nothing else."""
    members = members_of(state)
    return [
        note.text if note.about == WHOLE_SCENE else f"{members[note.about].name}: {note.text}"
        for note in marks.notes
        if note.about == WHOLE_SCENE or note.about in members
    ]


def shown_notes(known: Any, marks: Marks) -> Panel | None:
    lines = note_lines(known, marks.without_secret_notes())
    return Panel(tr("Notes"), *map(Note, lines)) if lines else None
