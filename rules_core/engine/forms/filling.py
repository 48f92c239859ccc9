"""Fills a form: typed text in; values, messages and the controls to show out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ...api.entries import Entry
from ...api.errors import RuleError
from ...api.forms.decoding import LONGEST_INPUT, all_options, decode, is_dynamic, items, named_options, spell
from ...api.forms.fields import Input, Option, call_by_name, options_of, parameter_names
from ...api.language import tr
from ..saves.storage import picked

# Added to an input's name, the name of its search box.
SEARCH = ".search"
SheetOptions = Callable[[tuple[type, ...]], list[Option]]


class Control(NamedTuple):
    entry: Input
    text: str
    options: Sequence[Option]
    # Among hundreds of options, what the reader has typed to find one.
    search: str = ""

    @property
    def chosen(self) -> list[str]:
        """The ids of the options that are picked."""
        return items(self.entry, self.text) if self.entry.many else [self.text]


class FilledForm:
    """A form's state after reading what was typed.

    On a page, a field that does not apply passes its default and an option no longer on offer is dropped. With
    `strict`, as on the command line, everything typed reaches the rule, so that the rule can refuse it. A choice that
    is `held`, with its label, was on show before something else changed the scene, so nothing may take its place.
    """

    def __init__(
        self,
        inputs: Sequence[Input],
        typed: Mapping[str, str],
        sheets: SheetOptions,
        *,
        known: Mapping[str, object] | None = None,
        start: Mapping[str, object] | None = None,
        strict: bool = False,
        held: Mapping[str, str] | None = None,
    ) -> None:
        self.values: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        self.controls: dict[str, Control] = {}
        self._known = dict(known or {})
        self._typed, self._start, self._held = typed, start or {}, held or {}
        self._sheets, self._strict = sheets, strict
        self.add(inputs)

    def add(self, inputs: Sequence[Input]) -> None:
        for entry in inputs:
            self._fill(entry, self._typed.get(entry.name), self._start.get(entry.name, entry.default))

    def usable_values(self) -> dict[str, Any] | None:
        """Every value, with its first one standing in for a field that is being retyped, if there is one."""
        unsure = any(name not in self._known or self.controls[name].options for name in self.errors)
        return None if unsure else dict(self._known)

    def refuse(self, error: RuleError) -> None:
        """Show a rule's refusal beside its field, or for the whole form if that field is not on show."""
        control = self.controls.get(error.field or "")
        beside = self._strict or (control and not control.entry.field.hidden)
        self.errors[(error.field or "") if beside else ""] = str(error)

    def problem(self) -> str:
        """The first message, with its field's label."""
        name, message = next(iter(self.errors.items()))
        return f"{self.controls[name].entry.field.label}: {message}" if name in self.controls else message

    def _fill(self, entry: Input, typed: str | None, start: object) -> None:
        when = entry.field.when
        applies = when is None or not self._answerable(when) or call_by_name(when, self._known)
        if not applies and not (self._strict and typed is not None):
            self.values[entry.name] = self._known[entry.name] = entry.default
            return
        options = self._options(entry)
        if gone := [
            each
            for each in (start if isinstance(start, tuple) else [start])
            if isinstance(each, Entry) and each.missing
        ]:
            options = [*(Option(each.id, tr("{name} (gone)", name=each.name), each) for each in gone), *options]
        text = spell(entry, start, options) if typed is None else typed
        if len(text) > LONGEST_INPUT:
            # Enough is kept for the refusal, and nothing reads the rest.
            text = text[: LONGEST_INPUT + 1]
        elif entry.name in self._held and text and text not in (option.id for option in options):
            label = self._held[entry.name]
            self.errors[entry.name] = tr("{label} is no longer on offer. Choose again.", label=label)
            self.controls[entry.name] = Control(
                entry, text, [Option(text, tr("{name} (gone)", name=label), None), *options]
            )
            return
        elif entry.kind in ("choice", "sheet") and (typed is None or not self._strict):
            text = _still_offered(entry, text, options)
        try:
            self.values[entry.name] = self._known[entry.name] = picked(decode(entry, text, options))
        except RuleError as error:
            self.errors[entry.name] = str(error)
            # Later fields keep their place while this one is being retyped.
            if start is not None or entry.optional:
                self._known[entry.name] = start
        self.controls[entry.name] = Control(entry, text, options, self._typed.get(entry.name + SEARCH, "")[:100])

    def _answerable(self, helper: Callable[..., object]) -> bool:
        return not any(name in self.errors and name not in self._known for name in parameter_names(helper))

    def _options(self, entry: Input) -> list[Option]:
        if entry.kind == "sheet":
            return self._sheets(entry.types)
        if entry.kind != "choice":
            return []
        every = all_options(entry) or []
        offer: Any = entry.field.choices
        if not is_dynamic(entry) or not self._answerable(offer):
            return every
        offered = options_of(call_by_name(offer, self._known))
        return offered + [option for option in every if option not in offered] if self._strict else offered


def _still_offered(entry: Input, text: str, options: Sequence[Option]) -> str:
    """The ids of whatever `text` names among the options. A single choice falls back to the default, then the first."""

    def ids(text: str) -> list[str]:
        if entry.optional and not entry.many and not text.strip():
            return [""]
        found = (named_options(item, options) for item in (items(entry, text) if entry.many else [text]))
        return [named[0].id for named in found if len(named) == 1]

    if entry.many:
        return ",".join(ids(text))
    return (ids(text) or ids(spell(entry, entry.default, options)) or [option.id for option in options] or [""])[0]
