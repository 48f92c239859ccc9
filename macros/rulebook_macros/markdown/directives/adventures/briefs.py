"""A scene or a sheet as an adventure prints it: with nothing to press, and with each note under its subject."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from rules_core.api.blocks.kinds import Facts, Note
from rules_core.api.forms.fields import record_inputs
from rules_core.api.results import Block
from rules_core.api.words import listed
from rules_core.declared.encounters.fighters import Ally, Fighter, Foe
from rules_core.declared.sheets.changes import record_in
from rules_core.engine.saves.gm_notes import members_of
from rules_core.engine.saves.save import Save
from rules_core.engine.seats.defaults import only_buttons
from rules_core.formulas.values import as_text
from rules_core.play.seats import WHOLE_SCENE
from rules_core.render.blocks import Renderer
from rules_core.render.rich_text import Page


def brief_html(save: Save, dom: str) -> str:
    state, brief = save.state, save.tool.brief
    cast = [each for each in members_of(state).values() if not isinstance(each, Ally)]
    records = [state] if save.tool.kind == "sheet" else cast
    blocks = only_buttons(brief(state).blocks, ()) if brief else [_stat_block(each) for each in records]
    return str(Renderer(Page(dom, {}, None), {}).blocks(list(_with_notes(blocks, save))))


def _stat_block(record: Any) -> Block:
    is_declared = isinstance(record, Fighter) or hasattr(record, "_layout")
    return Facts(_declared_figures(record) if is_declared else _figures(record), title=record.name)


def _declared_figures(record: Any) -> dict[str, object]:
    """A rules file's sheet has its fields and steps. A foe has whatever the encounter reads of its entry."""
    subject = record.subject if isinstance(record, Fighter) else record_in(record, None)
    layout, foe = subject.layout, record if isinstance(record, Foe) else None
    steps = (name for name in layout.steps.places if not layout.steps[name].is_hidden)
    names = [*layout.slots, *(foe.rules.foes.used if foe else steps)]
    figures = {layout.label_of(name): as_text(subject.field(name)) for name in names if name != "name"}
    figures |= {name: text for name, text in getattr(foe and foe.row, "attacks", ()) if name not in figures}
    return {label: text for label, text in figures.items() if text}


def _figures(record: Any) -> dict[str, object]:
    """Each field that is filled in, then the names in each list. A member of a scene also has those of its sheet."""
    fields = {
        each.field.label: getattr(record, each.name) for each in record_inputs(type(record)) if each.name != "name"
    }
    for name in (each.name for each in dataclasses.fields(record)):
        if isinstance(value := getattr(record, name), tuple) and all(hasattr(each, "name") for each in value):
            fields[name.replace("_", " ").capitalize()] = tuple(each.name for each in value)
    own = {label: listed(each) if isinstance(each, tuple) else each for label, each in fields.items() if each}
    return (_figures(record.sheet) if getattr(record, "sheet", None) else {}) | own


def _with_notes(blocks: list[Block], save: Save) -> Iterator[Block]:
    """The page itself tells of the whole scene, so those notes are only for the tracker."""
    members = members_of(save.state)
    notes = [(members[each.about].name, each.text) for each in save.gm_notes.notes if each.about != WHOLE_SCENE]
    titles, subject = [getattr(block, "title", "") for block in blocks], ""
    for title, block in zip(titles, blocks, strict=True):
        if title:
            yield from (Note(text) for name, text in notes if name == subject)
            subject = title
        yield block
    yield from (Note(text) for name, text in notes if name == subject)
    yield from (Note(f"{name}: {text}") for name, text in notes if name not in titles)
