"""Sets an adventure up as a game master would: it fills in sheets and presses buttons, so the rules check all of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from rules_core.api.books import Contents
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.tools import Tracker
from rules_core.api.words import slug
from rules_core.declared.places import Place
from rules_core.engine.saves.gm_notes import subjects_of
from rules_core.engine.saves.links import ADVENTURE, AFRESH, Link
from rules_core.engine.saves.save import Save
from rules_core.engine.saves.storage import Storage
from rules_core.engine.trackers.notes import add_note
from rules_core.engine.trackers.session import TrackerSession
from rules_core.engine.widgets.memory import TrackerMemory
from rules_core.play.seats import WHOLE_SCENE

from ....project import Project
from ....sources.yaml_file import YamlFile
from ..steps import played

_KEYS = ("tracker", "name", "sheets", "steps", "notes")
MOST_STEPS = 500


class Adventure(NamedTuple):
    scene: Save
    sheets: list[Save]

    def fragment(self, *, afresh: bool = False) -> str:
        inputs = {ADVENTURE: self.scene.state.name} | ({AFRESH: "true"} if afresh else {})
        return Link(inputs, {}, {"": self.scene.snapshot()}).fragment(self.scene.tool_id)


def read_adventure(project: Project, file: Path) -> tuple[Place, str]:
    """What is written in the file, and the id of its tracker."""
    written = Place(str(file), file.name, YamlFile(file).rules).only(_KEYS)
    place = written["tracker"].required("mine.fight")
    try:
        tool = project.book_with(place.text()).tool(place.text())
    except AuthorError as error:
        raise place.mistake(str(error)) from None
    if tool.kind != "tracker":
        raise place.mistake(f"{quoted(place.text())} is a {tool.kind}. An adventure is played in a tracker.")
    return written, place.text()


def prepared(book: Contents, written: Place) -> Adventure:
    table = _Table(book)
    kinds = {tool.name: tool for tool in book.sheets.values()}
    sheets = [
        table.sheet(kinds[kind.key], each) for kind in written["sheets"].only(kinds).entries() for each in kind.listed()
    ]
    tool = book.tool(written["tracker"].text())
    assert isinstance(tool, Tracker)
    session = table.new(tool)
    table.play(session, written["steps"])
    for note in written["notes"].entries():
        table.note(session, note)
    name = written["name"].required("The sunken mine")
    # Only the scene and its notes go to the reader, who has none of these sheets and needs none of this history.
    save = Save(book.id_of(tool), tool, replace(session.save.state, name=name.text()), gm_notes=session.save.gm_notes)
    with name.blamed():
        return Adventure(Save.read(save.tool_id, tool, save.snapshot()), sheets)


class _Table:
    """A game master who starts with no saves. Any die that a step leaves to chance falls the same way in each build."""

    def __init__(self, book: Contents) -> None:
        self._book, self._storage, self._steps = book, Storage(book), count(1)

    def new(self, tool: Tracker) -> TrackerSession:
        session = TrackerSession(self._book, tool, self._storage, TrackerMemory(), {})
        session.apply([{"type": "do", "name": "new"}], 0)
        return session

    def sheet(self, tool: Tracker, written: Place) -> Save:
        session = self.new(tool)
        written["name"].required("Wren")
        for field in written.entries():
            if field.key != "steps":
                _type(session, field)
        self.play(session, written["steps"])
        return session.save

    def play(self, session: TrackerSession, steps: Place) -> None:
        for step in steps.listed():
            for lines in _presses(step):
                self._press(session, step, lines)

    def note(self, session: TrackerSession, note: Place) -> None:
        subjects = {name: id for id, name in subjects_of(session.save.state).items()} | {"scene": WHOLE_SCENE}
        if note.key not in subjects:
            raise note.mistake(
                f"The scene has nobody and nothing named {quoted(note.key)}. {did_you_mean(note.key, subjects)}"
            )
        adding = next(each for each in session.view().buttons.values() if each.action is add_note)
        for each in note.listed():
            self._press(session, each, {"press": adding.label, "about": str(subjects[note.key]), "text": each.text()})

    def _press(self, session: TrackerSession, place: Place, lines: Mapping[str, str]) -> None:
        if (number := next(self._steps)) > MOST_STEPS:
            raise place.mistake(f"An adventure is past the limit of {MOST_STEPS} steps.")
        try:
            played(session, lines, 1000 * number)
        except RuleError as error:
            raise place.mistake(str(error)) from None


def _presses(step: Place) -> Iterator[dict[str, str]]:
    """A step is played once for each value of a list. Its taps on the map follow."""
    inputs = {each.key: each.listed() or [each] for each in step.entries() if each.key != "tap"}
    if inputs or not step["tap"]:
        for values in product(*inputs.values()):
            yield {name: each.text() for name, each in zip(inputs, values, strict=True)}
    for square in step["tap"].listed():
        yield {"tap": re.sub(r"[, ]+", ",", square.text())}


def _type(session: TrackerSession, field: Place) -> None:
    scopes = {name: edit.part.id for edit in session.edits(on_show=True)[::-1] for name in edit.form.controls}
    name = field.key if field.key in scopes else slug(field.key)
    if name not in scopes:
        raise field.mistake(f"This sheet has no field {quoted(field.key)}. {did_you_mean(field.key, scopes)}")
    session.apply([{"type": "edit", "scope": scopes[name], "values": {name: field.text()}}], 0)
    for edit in session.edits(on_show=True):
        for message in edit.form.errors.values():
            raise field.mistake(f"{quoted(field.key)}: {message}")
