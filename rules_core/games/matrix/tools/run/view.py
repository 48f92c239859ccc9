"""The run tracker's view."""

from rules_core import (
    Block,
    Button,
    Buttons,
    Facts,
    Note,
    Panel,
    Result,
    Table,
    counted,
    interrupt,
    listed,
    signed,
    tracker,
)

from ...data import TRACK_BOXES, Alert
from ...migrations import with_ids_and_challenges
from ...rules.example import example_run
from ...rules.floor import Node
from ...rules.personas import Persona
from ...rules.pieces import Ic
from ...rules.scene import Run, Tap
from ..showing import monitor
from .board import node_map
from .controls import off_switch, play_controls
from .key import map_key
from .operations import end_alert, raise_alert
from .pens import pen_controls
from .setup import additions, alterations, removals_panel
from .turns import cut_short
from .utilities import reboot


@tracker("Matrix run", example=example_run(), blank=Run(), migrations=[with_ids_and_challenges])
def run(run: Run) -> Result:
    """A whole run, played on the node map."""
    if run.pen.tool != Tap.MOVE:
        # Whatever is in the way can be removed without putting the pen down.
        clearing = removals_panel(run) if run.pen.tool in Tap.RESHAPING else None
        return Result(*pen_controls(run), *node_map(run), clearing)
    in_play = run.order()
    counts = {piece.name: piece.initiative or None for piece in in_play}
    shown = [each for each in run.personas if not (each.owner and each.out)]
    return Result(
        *play_controls(run),
        None if run.personas else additions(run),
        *(node_map(run) if run.floor.squares else []),
        map_key(run) if run.nodes else None,
        *(Note(_misfit(node), tone="warn") for node in run.nodes if len(node.squares) != node.area),
        Facts(counts, title="Initiative") if any(counts.values()) else None,
        *(block for persona in shown for block in _monitors(persona)),
        *(monitor(each.name, each.boxes) for each in run.ic if not each.out and (each.boxes or each in in_play)),
        *(_persona_panel(run, persona) for persona in shown),
        _files_panel(run) if run.nodes else None,
        _order_panel(run) if run.personas else None,
        Panel("Edit the map", additions(run) if run.personas else None, *alterations(run), folded=True)
        if run.nodes
        else None,
    )


def _misfit(node: Node) -> str:
    return f"{node.name} has {counted(len(node.squares), 'square')}, but {node.code} calls for {node.area}."


def _monitors(persona: Persona) -> list[Block]:
    past_full = f", {persona.physical} in all" if persona.physical > TRACK_BOXES else ""
    body = ((f"Physical{past_full}", persona.physical), ("Stun", persona.stun))
    return [
        monitor(f"{persona.name}: persona", persona.boxes),
        *(monitor(f"{persona.name}: {track}", boxes) for track, boxes in body if boxes),
    ]


def _persona_panel(run: Run, persona: Persona) -> Panel:
    def boosted(base: int, bonus: int) -> str:
        return f"{base} {signed(bonus)}" if bonus else str(base)

    deck, defence = persona.attributes, persona.defence
    fooled = (each for each in run.everyone if persona.hidden_from(each.id) and not each.out)
    hidden = listed(each.name if isinstance(each, Ic) else f"{each.name}'s Scanner" for each in fooled)
    running = [place for place, each in enumerate(persona.utilities) if each.active and run.acting != persona.id]
    files = listed(each.name for each in persona.downloads)
    facts = {
        "Bod": boosted(deck.bod, defence.armor),
        "Evasion": boosted(deck.evasion, defence.mirrors),
        "Masking": boosted(deck.masking, persona.masking - deck.masking),
        "Hardening": boosted(deck.hardening, defence.shield.bonus),
        "Pool free": persona.free_dice,
        "Held": persona.held,
        "Spent": persona.spent,
        "Running utilities": signed(persona.workload().burden.penalty),
    }
    return Panel(
        persona.name if persona.owner else f"{persona.name}'s deck",
        Facts(facts),
        Note(f"Hidden from {hidden}.") if hidden else None,
        Note(f"Downloaded {files}. {persona.free_storage:,} Mp of storage left.") if files else None,
        Buttons(
            *(off_switch(run, persona, place) for place in running),
            None if persona.owner or persona.out else Button("Reboot", reboot, {"persona": persona}),
        ),
        folded=True,
    )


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
