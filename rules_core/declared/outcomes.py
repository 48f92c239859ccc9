"""What can come of a calculator or an action, and what each outcome does."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from ..api.errors import quoted
from ..api.words import slug
from ..formulas.checking import Scope
from ..formulas.evaluating import Evaluator, Known
from ..formulas.formula import Formula, Template
from ..formulas.values import Span
from . import keys
from .bands import Bands, check_bands
from .places import COMMAS, Place

IN_A_STEP = "Roll them in a step, and use that step's name."
_OTHERWISE = ("otherwise", "else")
_KEYS = "Before the colon goes a band such as 7-9, a condition such as roll <= STR, or otherwise."


class Effect(Protocol):
    throws: bool
    # The name and the label of the box for its dice.
    box: tuple[str, str]

    def amounts(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...] | None:
        """What it is to do, or None if it does not happen."""

    def apply(self, state: Any, *amounts: Any) -> tuple[Any, str]:
        """The state after it, and what anyone may be told of it."""


EffectReader = Callable[[Place, Scope], Sequence[Effect]]


class Branch(NamedTuple):
    """One outcome. It has a `condition`, or the `spans` of a band, or else it takes whatever is left."""

    condition: Formula | None
    spans: Sequence[Span]
    text: Template
    good: bool | None
    effects: Sequence[Effect]


def read_outcomes(place: Place, scope: Scope, bands: Bands, total: str, effects: EffectReader) -> list[Branch]:
    """Bands are read against the step that is named `total`, if there is one."""
    places = place.entries()
    for each in places[:-1]:
        if each.key.lower() in _OTHERWISE:
            raise each.mistake(f"Nothing after {quoted(each.key)} could happen. Put it last.")
    branches = [_branch(each, scope, bands, total, effects) for each in places]
    banded = [each for each in places if each.key in bands]
    check_bands(banded, bands, are_all=banded == places)
    return branches


def _branch(place: Place, scope: Scope, bands: Bands, total: str, effects: EffectReader) -> Branch:
    if not place:
        raise place.mistake(f"The outcome {quoted(place.key)} has no text. {COMMAS}")
    text = place.only(keys.OUTCOME)["text"].required("It opens") if place.is_mapping else place
    spans = bands.get(place.key, ())
    if spans and not total:
        raise place.mistake("A band needs something to read. Add a line such as roll: 2d6")
    return Branch(
        None if spans or place.key.lower() in _OTHERWISE else _condition(place, scope, total),
        spans,
        text.template(scope).without_dice(IN_A_STEP),
        place["good"].flag() if place["good"] else None,
        effects(place["effects"], scope),
    )


def _condition(place: Place, scope: Scope, total: str) -> Formula:
    """One that starts with its sign, as "<= STR" does, is about the total."""
    key = place.key
    words = re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", key) and key.lower().split()
    if words and not any(scope.find(slug(each)) or each in ("true", "false") for each in words):
        raise place.mistake(f"{quoted(key)} does not say when this happens. {_KEYS}")
    formula = Formula(f"{total} {key}" if re.match("[<>=≤≥≠]", key) else key, place.where, scope)
    if formula.tree.kind == "call" and formula.tree.value in ("+", "-"):
        raise place.mistake(f"{quoted(key)} is a sum, and not a condition. {_KEYS}")
    return formula.without_dice(IN_A_STEP)
