"""The buttons that build and change a system."""

from rules_core import Block, Button, Buttons, Form, Panel, removal

from ....data import IcKind, NodeKind
from ....rules.run.state.scene import Run, Tap
from ..actions.setup import (
    add_decker,
    add_file,
    add_ic,
    add_node,
    add_opponent,
    change_node,
    dataline_name,
    datastores,
    drawn_nodes,
    generate,
    load_own_utility,
    personas_with_room,
    remove_dataline,
    remove_file,
    remove_node,
    take_pen,
)


def additions(run: Run) -> Buttons:
    drawn = drawn_nodes(run)
    likely = (NodeKind.SAN, NodeKind.SPU, NodeKind.DATASTORE)[min(len(run.nodes), 2)]
    return Buttons(
        Form("Add a node", add_node, inputs={"kind": likely, "neighbour": drawn[-1] if drawn else None}),
        None if run.nodes else Form("Generate a system", generate),
        Button("Add a dataline", take_pen, {"tool": Tap.JOIN, "subject": 0}) if len(drawn) > 1 else None,
        Form("Add IC", add_ic) if drawn else None,
        Form("Add a decker", add_decker) if drawn else None,
        Form("Add an opponent", add_opponent) if drawn else None,
        Form("Add a file", add_file) if datastores(run) else None,
        Form("Add your own utility", load_own_utility) if personas_with_room(run) else None,
    )


def _row(title: str, buttons: list[Button]) -> Buttons | None:
    return Buttons(*buttons, title=title) if buttons else None


def alterations(run: Run) -> list[Block | None]:
    def pen(label: str, kind: str, subject: int) -> Button:
        return Button(label, take_pen, {"tool": kind, "subject": subject})

    barriers = [each for each in run.ic if each.kind is IcKind.BARRIER and each.square in run.floor.nodes]
    return [
        Buttons(Form("Move or redraw a node", change_node)),
        _row("Place", [pen(f"Place {each.name}", Tap.PLACE, each.id) for each in run.everyone]),
        _row("Spread", [pen(f"Spread {each.name}", Tap.SPREAD, each.id) for each in barriers]),
        removals_panel(run),
    ]


def removals_panel(run: Run) -> Panel | None:
    removals = [
        *map(removal, run.everyone),
        *(
            Button(file.name, remove_file, {"node": node, "file": file}, detail=f"File in {node.name}")
            for node in run.nodes
            for file in node.files
        ),
        *(Button(node.name, remove_node, {"node": node}, detail=node.code) for node in run.nodes),
        *(
            Button("Dataline", remove_dataline, {"line": line}, detail=dataline_name(run, line).split(" ", 1)[1])
            for line in run.datalines
        ),
    ]
    return Panel("Remove", Buttons(*removals), folded=True) if removals else None
