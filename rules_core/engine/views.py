"""A state as its tracker shows it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..api.blocks import Button, Note
from ..api.choices import Ruling
from ..api.errors import RuleError
from ..api.results import Result
from ..api.tools import Tracker
from .buttons import keyed_buttons, moment_of
from .calculators import checked, gist
from .parts import Part, parts_of
from .rulings import Ruled


class View(NamedTuple):
    result: Result
    mattered: Sequence[Ruling]
    buttons: Mapping[str, Button]
    parts: Sequence[Part]


# Each request starts from the view that the last one ended on.
@lru_cache(maxsize=8)
def view_of(tool: Tracker, state: Any, readings: tuple[Ruling, ...]) -> View:
    """A view that refuses its state shows why, so that the reader can still undo or overrule."""
    run = Ruled(lambda: checked(tool(state), tool.function), readings, gist)
    result = Result(Note(str(run.answer), tone="bad")) if isinstance(run.answer, RuleError) else run.answer
    return View(result, run.mattered, keyed_buttons(result.blocks, moment_of(state)), list(parts_of(state, state.name)))
