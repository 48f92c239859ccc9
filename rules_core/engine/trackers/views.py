"""A state as its tracker shows it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...api.blocks.kinds import Button, Note
from ...api.choices import Ruling
from ...api.errors import RuleError
from ...api.results import Block, Result
from ...api.tools import Tracker
from ..caching import ByIdentity
from ..calculators import checked, gist
from ..forms.buttons import keyed_buttons, moment_of
from ..forms.editables import Editable, editables_of
from ..rulings import Ruled
from .pens import with_pen


class View(NamedTuple):
    result: Result
    mattered: Sequence[Ruling]
    buttons: Mapping[str, Button]
    parts: Sequence[Editable]
    aids: Sequence[Block] = ()


def _view(saved: Any, tool: Tracker, pen: str, readings: tuple[Ruling, ...]) -> View:
    """A view that refuses its state shows why, so that the reader can still undo or overrule."""
    state = with_pen(saved, json.loads(pen))
    run = Ruled(lambda: checked(tool(state), tool.function), readings, gist)
    result = Result(Note(str(run.answer), tone="bad")) if isinstance(run.answer, RuleError) else run.answer
    return View(result, run.mattered, keyed_buttons(result.blocks, moment_of(state)), editables_of(state, state.name))


# Each request starts from the view that the last one ended on.
view_of = ByIdentity(_view, size=4)
