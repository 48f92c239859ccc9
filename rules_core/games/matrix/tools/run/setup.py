"""Building a system: nodes, datalines, IC and deckers."""

from typing import Annotated

from rules_core import Block, Button, Buttons, Field, Form, Note, Outcome, Panel, action, counted, removal, swapped

from ...data import Colour, IcKind, Shape
from ...rules import drawing
from ...rules.deckers import Decker
from ...rules.floor import LONGEST_NAME, Dataline, Node
from ...rules.nodes import area
from ...rules.pieces import IcDesign
from ...rules.scene import Run, Tap
from ..fields import NodeColour, SystemRating


@action("Add a node", preview=lambda colour, rating: [Note(f"{counted(area(colour, rating), 'square')}.")])
def add_node(
    run: Run,
    name: Annotated[str, Field("Name", min=1, max=LONGEST_NAME)] = "SPU",
    colour: NodeColour = Colour.GREEN,
    rating: SystemRating = 4,
    by_hand: Annotated[bool, Field("Draw it square by square")] = False,
    shape: Annotated[Shape, Field("Shape", when=lambda by_hand: not by_hand)] = Shape.SQUARE,
) -> Outcome[Run]:
    after = drawing.with_node(run, name, colour, rating, None if by_hand else shape)
    return Outcome(after, f"Added {after.nodes[-1].name}, {after.nodes[-1].code}.")


@action("Add IC")
def add_ic(run: Run, design: IcDesign = IcDesign()) -> Outcome[Run]:
    after = drawing.with_ic(run, design)
    return Outcome(after, f"Added {after.ic[-1].name}. Tap its square.")


@action("Add a decker")
def add_decker(run: Run, decker: Annotated[Decker, Field("Decker")]) -> Outcome[Run]:
    after = drawing.with_persona(run, decker)
    return Outcome(after, f"{after.personas[-1].name} jacks in. Tap a square.")


@action("Edit the map")
def take_pen(run: Run, tool: str, subject: int) -> Outcome[Run]:
    return Outcome(run.with_pen(tool, subject), f"{tool}: tap the map.")


@action("Done")
def drop_pen(run: Run) -> Outcome[Run]:
    return Outcome(run.with_pen(), "Back to play.")


@action("Remove")
def remove_node(run: Run, node: Node) -> Outcome[Run]:
    return Outcome(drawing.without_node(run, node), f"Removed {node.name} and its datalines.")


@action("Remove")
def remove_dataline(run: Run, line: Dataline) -> Outcome[Run]:
    after = drawing.redrawn(run, run.nodes, swapped(run.datalines, line, None))
    return Outcome(after, f"Removed the {dataline_name(run, line)}.")


def dataline_name(run: Run, line: Dataline) -> str:
    return f"dataline from {run.floor.node_for(line.start).name} to {run.floor.node_for(line.end).name}"


def additions(run: Run) -> Buttons:
    drawn = sum(bool(node.squares) for node in run.nodes)
    return Buttons(
        Form("Add a node", add_node),
        Button("Add a dataline", take_pen, {"tool": Tap.JOIN, "subject": 0}, disabled=drawn < 2),
        Form("Add IC", add_ic, disabled=not drawn),
        Form("Add a decker", add_decker, disabled=not drawn),
    )


def _row(title: str, buttons: list[Button]) -> Buttons | None:
    return Buttons(*buttons, title=title) if buttons else None


def alterations(run: Run) -> list[Block | None]:
    def pen(label: str, kind: str, subject: int) -> Button:
        return Button(label, take_pen, {"tool": kind, "subject": subject})

    barriers = [each for each in run.ic if each.kind is IcKind.BARRIER and each.square in run.floor.nodes]
    removals = [
        *map(removal, run.everyone),
        *(Button(node.name, remove_node, {"node": node}, detail=node.code) for node in run.nodes),
        *(
            Button("Dataline", remove_dataline, {"line": line}, detail=dataline_name(run, line).split(" ", 1)[1])
            for line in run.datalines
        ),
    ]
    return [
        _row("Redraw", [pen(f"Redraw {node.name}", Tap.DRAW, node.id) for node in run.nodes]),
        _row("Place", [pen(f"Place {each.name}", Tap.PLACE, each.id) for each in run.everyone]),
        _row("Spread", [pen(f"Spread {each.name}", Tap.SPREAD, each.id) for each in barriers]),
        Panel("Remove", Buttons(*removals), folded=True) if removals else None,
    ]
