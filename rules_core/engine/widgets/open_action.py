"""The action form that a tracker has open. Its choices hold still when the scene changes underneath it."""

from collections.abc import Mapping
from typing import NamedTuple

from ..forms.filling import FilledForm


class OpenAction(NamedTuple):
    """`shown` has the id and the label of each choice as the reader last saw it, in the scene's `revision`.

    If another tab has changed the scene since, those choices are `held`: no default or fallback takes their place.
    """

    key: str = ""
    inputs: Mapping[str, str] = {}
    shown: Mapping[str, str] = {}
    held: Mapping[str, str] = {}
    revision: str = ""

    def at(self, revision: str) -> "OpenAction":
        if revision == self.revision:
            return self
        shown = {name: text.partition("\n") for name, text in self.shown.items()}
        inputs = {**self.inputs, **{name: id for name, (id, _, _) in shown.items()}}
        held = {**{name: label for name, (_, _, label) in shown.items()}, **self.held}
        return OpenAction(self.key, inputs, {}, held, revision)

    def typing(self, values: Mapping[str, str]) -> "OpenAction":
        held = {name: label for name, label in self.held.items() if name not in values}
        return self._replace(inputs={**self.inputs, **values}, held=held)

    def showing(self, form: FilledForm) -> "OpenAction":
        shown = {
            name: f"{option.id}\n{option.label}"
            for name, control in form.controls.items()
            for option in control.options
            if option.id == control.text and not control.entry.many
        }
        return self._replace(shown=shown)
