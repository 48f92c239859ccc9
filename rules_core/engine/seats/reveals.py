"""The game master's say over what the players know."""

from typing import Annotated, Any

from ...api.blocks.kinds import Button, Buttons, Facts, Form, Note, Panel
from ...api.forms.fields import Field
from ...api.language import Later, tr
from ...api.results import Outcome
from ...api.tools import Tracker, action
from ...play.seats import WHOLE_SCENE, Exposure
from ...play.turns import Actor
from ..saves.gm_notes import GmNotes, members_of, subjects_of


def _exposures(scene: Any, subject: int) -> list[Exposure]:
    if subject == WHOLE_SCENE:
        return [Exposure.REVEALED, Exposure.BY_THE_RULES]
    return [each for each in Exposure if each is not Exposure.PARTY or isinstance(members_of(scene)[subject], Actor)]


@action(Later("Reveal or hide"))
def expose(
    scene: Any,
    gm_notes: Any,
    subject: Annotated[int, Field(Later("Who or what"), choices=lambda scene: subjects_of(scene))],
    exposure: Annotated[Exposure, Field(Later("To the players, it is"), choices=_exposures)],
) -> Outcome[GmNotes]:
    return Outcome(gm_notes().exposing(subject, exposure), f"{subjects_of(scene)[subject]}: {exposure.label}.")


def reveals_panel(tool: Tracker, state: Any, gm_notes: GmNotes, known: Any) -> Panel:
    """`known` is the scene as the players know it, once they have been shown it."""
    aliases = {true.name: each.name for id, each in members_of(known).items() if (true := members_of(state).get(id))}
    aliases = {true: alias for true, alias in aliases.items() if true != alias}
    names = subjects_of(state) if gm_notes.exposures else {}
    args = {"gm_notes": lambda: gm_notes}
    resets = [
        Button(names[id], expose, {**args, "subject": id, "exposure": Exposure.BY_THE_RULES}, detail=exposure.label)
        for id, exposure in gm_notes.exposures
        if id in names
    ]
    return Panel(
        tr("Secrets"),
        None if tool.seats else Note(tr("Players see only whom and what you reveal here."), tone="muted"),
        Facts(aliases, title=tr("The players know them by other names")) if aliases else None,
        Buttons(Form(tr("Reveal or hide"), expose, args)),
        Buttons(*resets, title=tr("Tap one to leave it to the rules again")) if resets else None,
        folded=True,
    )
