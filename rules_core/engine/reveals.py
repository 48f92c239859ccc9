"""The game master's say over what the players know."""

from typing import Annotated, Any

from ..api.blocks import Button, Buttons, Form, Note, Panel
from ..api.fields import Field
from ..api.language import Later, tr
from ..api.results import Outcome
from ..api.tools import Tracker, action
from ..play.seats import WHOLE_SCENE, Exposure
from ..play.turns import Actor
from .marks import Marks, members_of, subjects_of


def _exposures(scene: Any, subject: int, has_secrets: bool) -> list[Exposure]:
    """A tracker that declares no secrets has no numbers to hold back."""
    if subject == WHOLE_SCENE:
        return [Exposure.REVEALED, Exposure.BY_THE_RULES]
    unsuited = [] if has_secrets else [Exposure.SEEN]
    unsuited += [] if isinstance(members_of(scene)[subject], Actor) else [Exposure.PARTY]
    return [each for each in Exposure if each not in unsuited]


@action(Later("Reveal or hide"))
def expose(
    scene: Any,
    marks: Any,
    has_secrets: bool,
    subject: Annotated[int, Field(Later("Who or what"), choices=lambda scene: subjects_of(scene))],
    exposure: Annotated[Exposure, Field(Later("To the players, it is"), choices=_exposures)],
) -> Outcome[Marks]:
    return Outcome(marks().exposing(subject, exposure), f"{subjects_of(scene)[subject]}: {exposure.label}.")


def reveals_panel(tool: Tracker, state: Any, marks: Marks) -> Panel | None:
    if not (tool.seats or members_of(state)):
        return None
    names = subjects_of(state) if marks.exposures else {}
    args = {"marks": lambda: marks, "has_secrets": bool(tool.seats)}
    resets = [
        Button(names[id], expose, {**args, "subject": id, "exposure": Exposure.BY_THE_RULES}, detail=exposure.label)
        for id, exposure in marks.exposures
        if id in names
    ]
    return Panel(
        tr("Secrets"),
        None
        if tool.seats
        else Note(tr("Players see all that you do not hide, apart from secret notes."), tone="muted"),
        Buttons(Form(tr("Reveal or hide"), expose, args)),
        Buttons(*resets, title=tr("Tap one to leave it to the rules again")) if resets else None,
        folded=True,
    )
