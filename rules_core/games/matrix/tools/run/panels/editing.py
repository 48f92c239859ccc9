"""The buttons that build and change a system, and those for each of the map's pens."""

from rules_core import Block, Button, Buttons, Form, Headline, Panel, Spotlight, counted, listed, removal

from ....data import ATTACKS, NodeKind
from ....rules.run import pens
from ....rules.run.play import fighting, launching, movement
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from ....rules.run.state.utilities import Loaded
from ..actions import setup
from ..actions.attacks import area_attack
from ..actions.utilities import launch


def additions(run: Run) -> Buttons:
    drawn = setup.drawn_nodes(run)
    likely = (NodeKind.SAN, NodeKind.SPU, NodeKind.DATASTORE)[min(len(run.nodes), 2)]
    return Buttons(
        Form("Add a node", setup.add_node, inputs={"kind": likely, "neighbour": drawn[-1] if drawn else None}),
        None if run.nodes else Form("Generate a system", setup.generate),
        Button("Add a dataline", setup.add_dataline) if len(drawn) > 1 else None,
        Form("Add IC", setup.add_ic) if drawn else None,
        Form("Add a decker", setup.add_decker) if drawn else None,
        Form("Add an opponent", setup.add_opponent) if drawn else None,
        Form("Add a file", setup.add_file) if setup.datastores(run) else None,
        Form("Add your own utility", setup.load_own_utility) if setup.personas_with_room(run) else None,
    )


def alterations(run: Run) -> Buttons:
    return Buttons(
        Form("Move or redraw a node", setup.change_node),
        Form("Place a piece", setup.place_piece) if run.everyone else None,
        Form("Spread a Barrier", setup.spread_barrier) if setup.barriers(run) else None,
    )


def removals(run: Run) -> Panel:
    return Panel(
        "Remove",
        Buttons(*map(removal, run.everyone)) if run.everyone else None,
        Buttons(
            Form("Remove a file", setup.remove_file) if setup.nodes_with_files(run) else None,
            Form("Remove a node", setup.remove_node),
            Form("Remove a dataline", setup.remove_dataline) if run.datalines else None,
        ),
        folded=True,
    )


def _aim_controls(run: Run, utility: Loaded) -> list[Block | None]:
    args: dict[str, object] = {"place": run.pen.subject}
    inputs = {"pool": launching.usual_pool(run, run.pen.subject)}
    if utility.utility in ATTACKS:
        caught = tuple(fighting.caught(run, run.pen.subject))
        detail = listed(each.name for each in caught) or "No target"
        args |= {"targets": caught}
        fire = Form("Attack the area", area_attack, args, inputs=inputs, detail=detail, disabled=not caught)
    else:
        fire = Form("Launch", launch, args, inputs=inputs, disabled=not run.pen.marks)
    marked = f"{len(run.pen.marks)} of {counted(launching.squares_aimed(utility), 'square')}"
    return [Headline(marked, f"Aim {utility.name}"), Spotlight(Buttons(fire, Button("Cancel", setup.drop_pen)))]


def pen_controls(run: Run) -> list[Block | None]:
    piece, node = run.find(run.pen.subject), pens.subject_node(run)
    if utility := pens.aimed_utility(run):
        return _aim_controls(run, utility)
    if utility := pens.sent_utility(run):
        left = counted(movement.moves_left(run.decker, run.pen.subject), "square")
        headline = Headline(f"Move {utility.name}", f"Up to {left}, within your line of sight")
    elif run.pen.tool == Tap.SHIFT and node:
        headline = Headline(f"Move {node.name}", "Tap the square for its top left corner")
    elif run.pen.tool == Tap.DRAW and node:
        advice = f"{node.name}, {node.code}. Tap to add or rub out a square"
        drawn = f"{len(node.squares)} of {counted(node.area, 'square')}"
        headline = Headline(drawn, advice, tone="good" if len(node.squares) == node.area else "warn")
    elif run.pen.tool == Tap.JOIN:
        headline = Headline("New dataline", f"Tap the edge of {'another' if run.pen.marks else 'a'} node")
    elif run.pen.tool == Tap.SPREAD and isinstance(piece, Ic):
        advice = f"{piece.name} over {counted(len(piece.squares), 'square')}. Tap to add or remove one beside it"
        headline = Headline(f"Rating {piece.current_rating}", advice)
    elif run.pen.tool == Tap.PLACE and piece:
        headline = Headline(f"Place {piece.name}", "Tap its square")
    else:
        return [Headline(run.pen.tool, "That no longer applies"), Spotlight(Buttons(Button("Done", setup.drop_pen)))]
    done = Button("Done", setup.drop_pen) if run.pen.tool in Tap.RESHAPING else None
    return [headline, Spotlight(Buttons(done, _cancel(run)))]


def _cancel(run: Run) -> Button:
    """Something that has only just been added is taken away again."""
    if run.pen.tool in Tap.RESHAPING and not run.pen.marks:
        if node := pens.subject_node(run):
            return Button("Cancel", setup.remove_node, {"node": node})
        return removal(run.who(run.pen.subject), label="Cancel")
    return Button("Cancel", setup.cancel_pen)
