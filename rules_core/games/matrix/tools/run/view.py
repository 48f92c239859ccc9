"""The run tracker's view."""

from rules_core import Button, Buttons, Note, Panel, Result, Table, counted, interrupt, tracker

from ...data import Alert
from ...migrations import with_ids_and_challenges
from ...rules.nodes.floor import Node
from ...rules.run.setup.ready_made import example_run
from ...rules.run.state.personas import Persona
from ...rules.run.state.pieces import Ic
from ...rules.run.state.scene import Run, Tap
from .actions.operations import end_alert, raise_alert
from .actions.turns import cut_short
from .actions.utilities import reboot
from .panels.board import map_key, node_map
from .panels.controls import deck_panel, monitors, off_switches, play_controls
from .panels.editing import additions, alterations, pen_controls, removals
from .panels.tokens import order_of_play, piece_tokens
from .paper import floor_plan, keyed_map
from .players.view import seats


@tracker(
    "Matrix run",
    example=example_run(),
    blank=Run(),
    migrations=[with_ids_and_challenges],
    seats=seats,
    paper=keyed_map,
    handout=floor_plan,
)
def run(run: Run) -> Result:
    """A whole run, played on the node map."""
    tokens = piece_tokens(run)
    if run.pen.tool != Tap.MOVE:
        # Whatever is in the way can be removed without putting the pen down.
        clearing = removals(run) if run.pen.tool in Tap.RESHAPING else None
        return Result(*pen_controls(run), node_map(run, tokens), clearing)
    shown = [each for each in run.personas if not (each.owner and each.out)]
    edits = additions(run) if run.personas else None, alterations(run), removals(run)
    return Result(
        *play_controls(run),
        None if run.personas else additions(run),
        order_of_play(run, tokens),
        node_map(run, tokens) if run.floor.squares else None,
        map_key(run) if run.nodes else None,
        *(Note(_misfit(node), tone="warn") for node in run.nodes if len(node.squares) != node.area),
        *(block for persona in shown for block in monitors(persona)),
        *(deck_panel(run, persona, _deck_buttons(run, persona)) for persona in shown),
        _files_panel(run) if run.nodes else None,
        _order_panel(run) if run.personas else None,
        Panel("Edit the map", *edits, folded=True) if run.nodes else None,
    )


def _misfit(node: Node) -> str:
    return f"{node.name} has {counted(len(node.squares), 'square')}, but {node.code} calls for {node.area}."


def _deck_buttons(run: Run, persona: Persona) -> list[Button]:
    rebooting = [] if persona.owner or persona.out else [Button("Reboot", reboot, {"persona": persona})]
    return [*off_switches(run, persona), *rebooting]


def _files_panel(run: Run) -> Panel:
    rows = [
        (f"{file.name}, {file.size:,} Mp, in {node.name}" + (" (found)" if file.found else ""), file.contents)
        for node in run.nodes
        for file in node.files
    ]
    return Panel(
        "Alerts and files",
        Buttons(
            Button("Raise the alert", raise_alert, detail=run.alert.label, disabled=run.alert is Alert.ACTIVE),
            None if run.alert is Alert.NONE else Button("End the alert", end_alert),
        ),
        Table(("File", "Contents"), rows) if rows else None,
        folded=True,
    )


def _order_panel(run: Run) -> Panel:
    able = [each for each in run.everyone if (each.acts if isinstance(each, Ic) else not each.out)]
    return Panel(
        "Act out of order",
        Buttons(
            *(Button(f"{each.name} acts", interrupt, {"who": each}) for each in able if each.id != run.acting),
            Button("End the turn", cut_short) if run.find(run.acting) else None,
        ),
        folded=True,
    )
