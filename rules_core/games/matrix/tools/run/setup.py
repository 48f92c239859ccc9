"""Building a system: nodes, datalines, IC and deckers."""

from typing import Annotated

from rules_core import Block, Button, Buttons, Field, Form, Note, Outcome, Panel, RuleError, action

from ...data import Colour, IcKind, Shape
from ...rules import drawing, turns
from ...rules.deckers import Decker
from ...rules.floor import LONGEST_NAME, Dataline
from ...rules.nodes import area
from ...rules.pieces import IcDesign
from ...rules.scene import Pen, Run
from ..fields import NodeColour, SystemRating
from ..showing import plural


@action("Add a node", preview=lambda colour, rating: [Note(f"{plural(area(colour, rating), 'square')}.")])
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
def add_decker(run: Run, decker: Annotated[Decker, Field("Decker")] = Decker()) -> Outcome[Run]:
    after = drawing.with_persona(run, decker)
    return Outcome(after, f"{after.personas[-1].name} jacks in. Tap a square.")


@action("Edit the map")
def take_pen(run: Run, pen: Pen, subject: int) -> Outcome[Run]:
    return Outcome(run.with_pen(pen, subject), f"{pen}: tap the map.")


@action("Done")
def drop_pen(run: Run) -> Outcome[Run]:
    return Outcome(run.with_pen(), "Back to play.")


@action("Remove")
def remove_piece(run: Run, key: int) -> Outcome[Run]:
    return Outcome(turns.leave(run, key), f"Removed {run.piece(key).name}.")


@action("Remove")
def remove_node(run: Run, key: int) -> Outcome[Run]:
    if not (node := drawing.find_node(run, key)):
        raise RuleError("That node is not on the map.")
    return Outcome(drawing.without_node(run, key), f"Removed {node.name} and its datalines.")


@action("Remove")
def remove_dataline(run: Run, place: int) -> Outcome[Run]:
    return Outcome(drawing.without_dataline(run, place), f"Removed the {dataline_name(run, run.datalines[place])}.")


def dataline_name(run: Run, line: Dataline) -> str:
    return f"dataline from {run.floor.node_for(line.start).name} to {run.floor.node_for(line.end).name}"


def additions(run: Run) -> Buttons:
    drawn = sum(bool(node.squares) for node in run.nodes)
    return Buttons(
        Form("Add a node", add_node),
        Button("Add a dataline", take_pen, {"pen": Pen.JOIN, "subject": 0}, disabled=drawn < 2),
        Form("Add IC", add_ic, disabled=not drawn),
        Form("Add a decker", add_decker, disabled=not drawn),
    )


def _row(title: str, buttons: list[Button]) -> Buttons | None:
    return Buttons(*buttons, title=title) if buttons else None


def alterations(run: Run) -> list[Block | None]:
    def pen(label: str, kind: Pen, subject: int) -> Button:
        return Button(label, take_pen, {"pen": kind, "subject": subject})

    barriers = [each for each in run.ic if each.kind is IcKind.BARRIER and each.square in run.floor.nodes]
    removals = [
        *(Button(each.name, remove_piece, {"key": each.key}) for each in run.pieces),
        *(Button(node.name, remove_node, {"key": node.key}, detail=node.code) for node in run.nodes),
        *(
            Button("Dataline", remove_dataline, {"place": place}, detail=dataline_name(run, line).split(" ", 1)[1])
            for place, line in enumerate(run.datalines)
        ),
    ]
    return [
        _row("Redraw", [pen(f"Redraw {node.name}", Pen.DRAW, node.key) for node in run.nodes]),
        _row("Place", [pen(f"Place {each.name}", Pen.PLACE, each.key) for each in run.pieces]),
        _row("Spread", [pen(f"Spread {each.name}", Pen.SPREAD, each.key) for each in barriers]),
        Panel("Remove", Buttons(*removals), folded=True) if removals else None,
    ]
