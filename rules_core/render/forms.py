"""Forms as native controls."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache

from ..api.entries import is_entry
from ..api.errors import RuleError
from ..api.forms.decoding import flag
from ..api.forms.fields import PARAGRAPHS, Option
from ..api.language import on_change, tr, trn
from ..api.words import folded, shown
from ..engine.forms.filling import SEARCH, Control, FilledForm
from .html import Html, join, tag

# Up to this many options, with labels this long in all, are shown side by side for a single tap.
_MOST_CHIPS, _MOST_CHIP_LETTERS = 6, 60
_LETTERS_A_LINE = 41
# Past this many of a collection's entries, or of any other options, a list gives way to a search.
_MOST_ENTRIES, _MOST_LISTED, _MOST_FOUND = 20, 150, 8
_MOST_DRAWN = 1_000


def form_html(scope: str, *children: str | None, kind: str = "") -> Html:
    """`scope` tells the engine which form an edit came from."""
    attributes = {"class": f"rb-form {kind}".strip(), "data-scope": scope, "data-key": f"form {scope}"}
    return tag("form", {**attributes, "autocomplete": "off", "novalidate": True}, *children)


def command(label: str, name: str, **attributes: object) -> Html:
    """A button that the engine or the page handles itself."""
    extra = {key.replace("_", "-").rstrip("-"): value for key, value in attributes.items()}
    return tag("button", {"type": "button", "class": "rb-button", "data-do": name, **extra}, label)


def select_html(dom: str, name: str, label: str, options: Sequence[Option], chosen: str) -> Html:
    """A labelled drop-down that is not one of a rule's inputs."""
    return tag(
        "div",
        "rb-field rb-wide",
        tag("label", {"for": dom}, label),
        _select({"id": dom, "name": name}, options, chosen),
    )


def fields_html(
    form: FilledForm, dom: str, only: Callable[[Control], bool] | None = None, *, is_record: bool = False
) -> Html:
    """The fields of a record, such as a sheet, are all meant to be set, so its folds do not count them."""
    sections: dict[tuple[str, str], list[Control]] = {}
    previous = ("", "")
    loose = 0
    for control in filter(only, form.controls.values()):
        field = control.entry.field
        if not field.hidden:
            # Loose fields keep their place between the groups.
            loose += not (field.fold or field.group) and previous[0] != "loose"
            previous = (
                ("fold", field.fold) if field.fold else ("group", field.group) if field.group else ("loose", f"{loose}")
            )
            sections.setdefault(previous, []).append(control)

    def section(kind: str, title: str, controls: list[Control]) -> Html:
        fields = tag(
            "div", "rb-fields", *(_field(each, dom, form.errors.get(each.entry.name, "")) for each in controls)
        )
        key = {"data-key": f"{kind} {title}"}
        if kind == "group":
            return tag("fieldset", {"class": "rb-group", **key}, tag("legend", "", title), fields)
        if kind == "loose":
            return tag("div", key, fields)
        # A folded field must never change the answer unseen.
        in_use = sum(form.values.get(each.entry.name) != each.entry.default for each in controls) * (not is_record)
        summary = tag("summary", "", title, tag("small", "", " " + tr("{count} set", count=in_use)) if in_use else None)
        faulty = any(each.entry.name in form.errors for each in controls)
        return tag("details", {"class": "rb-fold", "open": faulty, **key}, summary, fields)

    return join(section(kind, title, controls) for (kind, title), controls in sections.items())


# A keystroke changes one field, and the others are drawn as before.
_drawn: dict[Hashable, Html] = {}
on_change.append(_drawn.clear)


def _field(control: Control, dom: str, error: str) -> Html:
    entry, options = control.entry, tuple([option[:2] for option in control.options])
    key = entry[:-1], options, control.text, control.search, dom, error
    if key not in _drawn:
        if len(_drawn) >= _MOST_DRAWN:
            _drawn.clear()
        _drawn[key] = _field_html(control, dom, error)
    return _drawn[key]


def _field_html(control: Control, dom: str, error: str) -> Html:
    entry, field = control.entry, control.entry.field
    own = f"{dom}-{entry.name}"
    notes = join(
        [
            tag("p", {"class": "rb-error", "id": f"{own}-error"}, error) if error else None,
            tag("p", {"class": "rb-help", "id": f"{own}-help"}, field.help) if field.help else None,
        ]
    )
    described = " ".join(f"{own}-{part}" for part, text in (("error", error), ("help", field.help)) if text) or None
    common = {"id": own, "name": entry.name, "aria-describedby": described, "aria-invalid": "true" if error else None}
    wrapper = {"class": "rb-field rb-wide", "data-key": f"field {entry.name}"}
    label = tag("label", {"for": own}, field.label)

    if entry.kind == "flag":
        box = tag("input", {**common, "type": "checkbox", "value": "true", "data-flag": True, "checked": _on(control)})
        return tag("div", wrapper, tag("label", "rb-switch", box, tag("span", "", field.label)), notes)
    if entry.kind in ("choice", "sheet"):
        options = [*([Option("", tr("None"), None)] if entry.optional else []), *control.options]
        if entry.kind == "choice" and len(options) > (_MOST_ENTRIES if is_entry(entry.types[0]) else _MOST_LISTED):
            return tag("fieldset", {**wrapper, "aria-describedby": described}, *_picker(control, options, own), notes)
        short = len(options) <= _MOST_CHIPS and sum(len(each.label) for each in options) <= _MOST_CHIP_LETTERS
        if entry.many or (short and entry.kind == "choice"):
            legend = tag("legend", "", field.label)
            return tag("fieldset", {**wrapper, "aria-describedby": described}, legend, _chips(control, options), notes)
        return tag("div", wrapper, label, _select(common, options, control.text), notes)

    # Text boxes, because a number box hides what was typed when it does not parse, such as "+3" or "1,000".
    box_attributes = {**common, "type": "text", "value": control.text, "enterkeyhint": "done", "spellcheck": "false"}
    if entry.kind == "text" and (field.max or 0) >= PARAGRAPHS:
        return tag("div", wrapper, label, tag("textarea", {**common, "rows": 3}, control.text), notes)
    if entry.kind == "text" or (entry.many and (field.min or 0) < 0):
        return tag("div", wrapper, label, tag("input", box_attributes), notes)
    if entry.many:
        # A phone's number pad may have no comma.
        comma = {"type": "button", "data-insert": ", ", "aria-label": tr("Type a comma"), "tabindex": -1}
        box = tag("input", {**box_attributes, "inputmode": "numeric"})
        return tag("div", wrapper, label, tag("div", "rb-stepper rb-list", box, tag("button", comma, ",")), notes)
    number = {"inputmode": "numeric", "data-min": field.min, "data-max": field.max}
    stepper = tag(
        "div",
        "rb-stepper",
        _step("−", -1, tr("Decrease {label}", label=field.label)),
        tag("input", {**box_attributes, **number}),
        _step("+", 1, tr("Increase {label}", label=field.label)),
    )
    return tag("div", {**wrapper, "class": "rb-field", "data-rolled": field.rolled}, label, stepper, notes)


def _picker(control: Control, options: Sequence[Option], dom: str) -> list[Html]:
    """A search box over the chosen options and the first few that match, those that start with the words first."""
    entry, words = control.entry, folded(control.search).split()
    found = [each for each in options if all(word in _folded(each.label) for word in words)]
    found.sort(key=lambda each: not _folded(each.label).startswith(" ".join(words)))
    offered = found[:_MOST_FOUND]
    offered = [*(each for each in options if each.id in control.chosen and each not in offered), *offered]
    label = tr("Search: {label}", label=entry.field.label)
    box = {"type": "text", "id": f"{dom}-search", "name": entry.name + SEARCH, "value": control.search}
    count = (
        trn("{count} match", "{count} matches", len(found))
        if words
        else tr("Type to search all {count}.", count=shown(len(options)))
    )
    return [
        tag("legend", "", entry.field.label),
        tag("input", {**box, "placeholder": tr("Search"), "aria-label": label, "spellcheck": "false"}),
        tag("p", {"class": "rb-help", "role": "status"}, count),
        _chips(control, offered),
    ]


_folded = lru_cache(maxsize=8192)(folded)


def _on(control: Control) -> bool:
    try:
        return flag(control.text)
    except RuleError:
        return False


def _step(sign: str, step: int, label: str) -> Html:
    # Out of the tab order: the arrow keys do the same in the box itself.
    return tag("button", {"type": "button", "data-step": step, "aria-label": label, "tabindex": -1}, sign)


def _chips(control: Control, options: Sequence[Option]) -> Html:
    entry, chosen = control.entry, control.chosen
    box = {"type": "checkbox" if entry.many else "radio", "name": entry.name}
    # Options too long for one line on a phone go in even rows.
    crowded = not entry.many and sum(len(option.label) + 2 for option in options) > _LETTERS_A_LINE
    return tag(
        "div",
        {"class": "rb-chips", "data-across": (len(options) + 1) // 2 if crowded else None},
        *(
            tag(
                "label",
                {"data-key": option.id},
                tag("input", {**box, "value": option.id, "checked": option.id in chosen}),
                tag("span", "", option.label),
            )
            for option in options
        ),
    )


def _select(attributes: Mapping[str, object], options: Sequence[Option], chosen: str) -> Html:
    return tag("select", attributes, *[_option(option.id, option.label, option.id == chosen) for option in options])


@lru_cache(maxsize=2048)
def _option(id: str, label: str, selected: bool) -> Html:
    return tag("option", {"value": id, "selected": selected}, label)
