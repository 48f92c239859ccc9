"""Editing a state's own fields: a sheet's form, and the game master's overrule."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from ...api.errors import RuleError
from ...api.forms.decoding import spell
from ...api.forms.fields import record_inputs
from ...api.language import tr
from ...api.words import listed, shown
from ...play.roster import Member
from .editables import Editable, replaced
from .filling import Control, FilledForm, SheetOptions


class Edit:
    """One part's form, with what has been typed over it, and the changes that this amounts to."""

    def __init__(self, part: Editable, typed: Mapping[str, str], sheets: SheetOptions) -> None:
        self.part = part
        held = {member.name: getattr(part.record, member.name) for member in dataclasses.fields(part.record)}
        inputs = [
            entry._replace(default=held[entry.name]) if entry.default is dataclasses.MISSING else entry
            for entry in record_inputs(type(part.record))
            if entry.kind != "sheet"
        ]
        if isinstance(part.record, Member):
            inputs.sort(key=lambda entry: entry.name != "name")
        self.form = untouched = FilledForm(inputs, {}, sheets, known=held, start=held)
        if typed:
            self.form = FilledForm(inputs, typed, sheets, known=held, start=held)
        # Comparing with the untouched form spares a member that is merely not on show.
        self.changes = {
            name: value
            for name, value in self.form.values.items()
            if value != held[name] and (name in typed or value != untouched.values.get(name))
        }

    def described(self) -> str:
        """Such as "Rating 4 → 5"."""
        return "; ".join(
            f"{control.entry.field.label} {_in_words(control, getattr(self.part.record, name))}"
            f" → {_in_words(control, self.changes[name])}"
            for name, control in self.form.controls.items()
            if name in self.changes
        )


def _in_words(control: Control, value: Any) -> str:
    labels = {option.id: option.label for option in control.options}
    if control.entry.kind == "choice":
        text = listed(labels.get(id, id) for id in spell(control.entry, value, control.options).split(","))
    else:
        text = shown(value) if isinstance(value, int) else spell(control.entry, value)
    return text or tr("none")


def edited(state: Any, edits: Sequence[Edit]) -> Any:
    """The state after every field that could be read, or None if it refuses them, with the reason left on a form."""
    for edit in edits:
        try:
            state = replaced(state, edit.part.path, edit.changes)
        except RuleError as error:
            edit.form.refuse(error)
            return None
    return state
