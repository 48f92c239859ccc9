"""One input of a form, or one field of a sheet."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from keyword import iskeyword
from typing import Any

from ..api.errors import RuleError, did_you_mean, quoted
from ..api.forms.decoding import check, named_options
from ..api.forms.fields import LONGEST_TEXT, PARAGRAPHS, Field, Input, options_of
from ..formulas.checking import Scope
from ..formulas.evaluating import Known, dice_written
from ..formulas.formula import Formula
from ..formulas.shapes import Sampled, Shape
from ..formulas.values import Row, by_id
from .lookups import Lookups
from .places import Place

WIDEST = 99_999
_TYPES = ("number", "switch", "text", "notes", "dice")
_KINDS = {"choices": "choice", "maximum": "gauge", "track": "track", "clock": "clock", "items": "items"}
_OTHER_TYPES = {
    **dict.fromkeys(
        ("list", "items", "inventory"), "items: {} in its place, with any fields of an item in the braces."
    ),
    **dict.fromkeys(("choice", "select", "dropdown"), "choices: [One, Other] in its place."),
    **dict.fromkeys(("checkbox", "boolean", "bool"), "type: switch"),
    "track": "track: 4 in its place.",
    "clock": "clock: 4 in its place.",
}
# The engine looks for these on a sheet.
_OURS = ("id", "sheet", "missing", "tallies", "with_tallies", "tally_label", "tally_bounds", "news")


class Slot:
    """Its `kind` is a type, or "choice", "gauge", "track", "clock" or "items". A record keeps it under `attribute`."""

    def __init__(self, place: Place, keys: Mapping[str, str], lookups: Lookups, scope: Scope) -> None:
        self.place = place.only(keys) if place.is_mapping else place
        self.name, self.label, self.group = place.name, place.label, place["group"].text()
        self.attribute = f"{self.name}_" if iskeyword(self.name) or self.name in _OURS else self.name
        self.kind, start = _kind(place), place if place.is_text and place.text() not in _TYPES else place["default"]
        self.low, self.high = place["min"].number(-WIDEST), place["max"].number(WIDEST)
        self.options: dict[str, Row] = {}
        # For choices that depend on who is choosing.
        self.offer: Formula | None = None
        self.shape = Shape(rolls=self.kind == "dice")
        if self.kind == "choice":
            self._read_choices(place["choices"] or place, lookups, scope)
        if not -(10**9) <= self.low <= self.high <= 10**9:
            raise place.mistake(f"{quoted(place.key)} needs a min below its max, and both within a thousand million.")
        self.default = self.literal(start) if start and self.kind != "items" else self._nothing

    def _read_choices(self, place: Place, lookups: Lookups, scope: Scope) -> None:
        formula = place.formula(scope, listing=True).without_dice("Offer a list.") if place.is_text else None
        if formula and formula.needs:
            self.offer, self.shape = formula, formula.shape
            return
        self.options = by_id(formula.value({}) if formula else lookups.written_table(place))
        if not self.options:
            raise place.mistake("There is nothing to choose from.")
        self.shape = Sampled(self.options.values(), is_choice=True, within=formula.shape if formula else None)

    @property
    def is_words(self) -> bool:
        return self.kind in ("text", "notes", "dice")

    @property
    def _nothing(self) -> Any:
        if self.kind in ("choice", "items", "switch") or self.is_words:
            return {"items": (), "switch": False}.get(self.kind, next(iter(self.options), ""))
        return min(max(0, self.low), self.high)

    def literal(self, place: Place) -> Any:
        """What a record would hold for a value that is written in the file."""
        with place.blamed():
            if self.kind == "choice":
                return self.option_named(place.text())
            value = place.text() if self.is_words else place.flag() if self.kind == "switch" else place.number()
            check(self.input()._replace(default=value), value)
            return value

    def option_named(self, text: str) -> str:
        if len(found := named_options(text, options_of(labels_of(self.options)))) != 1:
            offer = did_you_mean(text, labels_of(self.options).values())
            raise RuleError(f"{quoted(text)} is not one of the choices. {offer}")
        return found[0].id

    def input(self, **more: Any) -> Input:
        kinds: dict[str, tuple[Any, type, dict[str, Any]]] = {
            "choice": ("choice", str, {"choices": labels_of(self.options)}),
            "switch": ("flag", bool, {}),
            "notes": ("text", str, {"max": 2 * PARAGRAPHS}),
            **dict.fromkeys(("text", "dice"), ("text", str, {"max": LONGEST_TEXT})),
        }
        kind, base, limits = kinds.get(self.kind, ("number", int, {"min": self.low, "max": self.high}))
        field = Field(self.label, **{"help": self.place["help"].text(), "group": self.group, **limits, **more})
        return Input(self.name, field, kind, (base,), False, False, getattr(self, "default", None))

    def offered(self, known: Known) -> dict[str, Row]:
        return by_id(self.offer.value(known)) if self.offer else self.options

    def value(self, held: Any, known: Known | None = None) -> Any:
        """What formulas make of what a form or a record holds."""
        return self.offered(known or {}).get(held) if self.kind == "choice" else held


def labels_of(rows: Mapping[str, Row]) -> dict[str, str]:
    counts = Counter(row.name for row in rows.values())
    return {id: row.name if counts[row.name] == 1 else f"{row.name} ({id})" for id, row in rows.items()}


def _kind(place: Place) -> str:
    if isinstance(place.value, list):
        return "choice"
    if place.is_text and place.text() in (*_TYPES, *_KINDS):
        if place.text() in _KINDS:
            raise place.mistake(f"Say how many or which, as in {place.key}: {{{place.text()}: …}}")
        return place.text()
    kinds = [kind for key, kind in _KINDS.items() if place.is_mapping and key in place.value]
    kinds += ["gauge"] * (place["current"].flag() and "gauge" not in kinds)
    if len(kinds) > 1:
        raise place.mistake(f"{quoted(place.key)} cannot be both a {kinds[0]} and a {kinds[1]}. Make it two fields.")
    if not kinds and (written := place["type"].text().lower()) in _OTHER_TYPES:
        raise place["type"].mistake(f"There is no type {quoted(written)}. Write {_OTHER_TYPES[written]}")
    if kinds or place["type"] or place["min"] or place["max"]:
        return kinds[0] if kinds else place["type"].one_of(_TYPES, "number")
    start = (place if place.is_text else place["default"]).text()
    if start.lower() in ("true", "false", "yes", "no"):
        return "switch"
    if match := re.fullmatch(r"([-+−]?[0-9]+) *(?:-|–|to|\.\.) *([-+−]?[0-9]+)", start):
        raise place.mistake(f"For a range of numbers, write {place.key}: {{min: {match[1]}, max: {match[2]}}}")
    # One with a fraction is kept as text, which formulas read exactly.
    return "number" if re.fullmatch(r"[-+−]?[0-9]+(,[0-9]{3})*", start) else "dice" if dice_written(start) else "text"


class Needing:
    """A helper of a field, such as its `when`, that is given the earlier inputs that it `needs`."""

    def __init__(self, function: Callable[[Mapping[str, Any]], Any], *needs: str) -> None:
        self._function, self.needs = function, needs

    def __call__(self, **values: Any) -> Any:
        return self._function(values)
