"""Turns a sheet's fields, and the blocks of a view, into what paper can hold."""

from collections.abc import Iterable, Iterator

from ...api.blocks.kinds import Buttons, Clock, Facts, Lineup, Panel, Recap, Track
from ...api.blocks.paper import Space, Spaces, boxes
from ...api.forms.fields import PARAGRAPHS
from ...api.results import Block
from ...api.words import listed, shown
from ...play.tallies import tallies_of
from ..forms.editing import Edit
from ..forms.filling import Control

MOST_OPTIONS = 6
_FITS_A_BOX = 9


def field_spaces(edit: Edit) -> Iterator[Spaces]:
    """One row for each group of a record's fields. The sheet's name is left for the heading."""
    own = edit.part.label if edit.part.path else ""
    tallies = tallies_of(edit.part.record)
    groups: dict[str, list[Space]] = {own: []}
    for name, control in edit.form.controls.items():
        field = control.entry.field
        if not field.hidden and (edit.part.path or name != "name"):
            value = getattr(edit.part.record, name)
            # A printed nought would be in the way of a count that is kept in pencil.
            space = _space(control, None if tallies.get(field.label) == value == 0 else value)
            groups.setdefault(str(field.group or field.fold or own), []).append(space)
    return (Spaces(spaces, title) for title, spaces in groups.items() if spaces)


def _space(control: Control, value: object) -> Space:
    entry, label = control.entry, str(control.entry.field.label)
    if entry.kind == "flag":
        return flag(label, bool(value))
    if entry.kind == "choice":
        labels = [option.label for option in control.options]
        picked = [place for place, option in enumerate(control.options) if option.id in control.chosen]
        if 1 < len(labels) <= MOST_OPTIONS:
            return Space(label, "options", boxes=labels, ticked=picked)
        return Space(label, "line", listed(labels[place] for place in picked))
    if entry.kind == "text" or entry.many:
        is_long = entry.kind == "text" and (entry.field.max or 0) >= PARAGRAPHS
        return Space(label, "lines" if is_long else "line", control.text if entry.many else value)
    if entry.field.boxes:
        return boxes(label, entry.field.boxes, value if isinstance(value, int) else 0)
    return Space(label, "number", value)


def flag(label: str, is_on: bool) -> Space:
    return Space("", "options", boxes=[label], ticked=[0] * is_on)


def fact(label: str, value: object) -> Space:
    if isinstance(value, bool):
        return flag(label, value)
    return Space(label, "number" if len(shown(value)) <= _FITS_A_BOX else "line", value)


def for_paper(blocks: Iterable[Block | None]) -> list[Block]:
    """Without buttons or folds. Tracks and clocks that follow each other share a row."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Track | Clock):
            last = kept[-1] if kept else None
            if not (isinstance(last, Spaces) and all(each.look in ("boxes", "clock") for each in last.spaces)):
                kept.append(last := Spaces(()))
            last.spaces.append(_marked(block))
        elif isinstance(block, Facts):
            kept.append(Spaces((fact(str(label), value) for label, value in block.facts.items()), block.title))
        elif isinstance(block, Panel):
            inner = for_paper(block.blocks)
            kept += [Panel(block.title, *inner)] if inner and block.title else inner
        elif not isinstance(block, Buttons | Lineup | Recap | None):
            kept.append(block)
    return kept


def _marked(block: Track | Clock) -> Space:
    if isinstance(block, Clock):
        return Space(block.title, "clock", boxes=[""] * block.segments, ticked=range(block.filled))
    marks = ["" if box is None else shown(box) for box in block.boxes]
    return Space(block.title, "boxes", boxes=marks, ticked=range(block.filled) if block.mark is None else [block.mark])
