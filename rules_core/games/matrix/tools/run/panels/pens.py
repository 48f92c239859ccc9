"""The buttons for each of the map's pens."""

from rules_core import Block, Button, Buttons, Form, Headline, Spotlight, counted, listed

from ....data import ATTACKS
from ....rules.run import pens
from ....rules.run.play import fighting, launching, mobility
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from ....rules.run.state.utilities import Loaded
from ..actions.areas import area_attack
from ..actions.setup import cancel_pen, drop_pen, remove_node, withdraw
from ..actions.utilities import launch


def _aim_controls(run: Run, utility: Loaded) -> list[Block | None]:
    args, inputs = {"place": run.pen.subject}, {"pool": launching.usual_pool(run, run.pen.subject)}
    if utility.utility in ATTACKS:
        caught = tuple(fighting.caught(run, run.pen.subject))
        detail = listed(each.name for each in caught) or "No target"
        fire = Form(
            "Attack the area",
            area_attack,
            {**args, "targets": caught},
            inputs=inputs,
            detail=detail,
            disabled=not caught,
        )
    else:
        fire = Form("Launch", launch, args, inputs=inputs, disabled=not run.pen.marks)
    headline = Headline(
        f"{len(run.pen.marks)} of {counted(launching.squares_aimed(utility), 'square')}", f"Aim {utility.name}"
    )
    return [headline, Spotlight(Buttons(fire, Button("Cancel", drop_pen)))]


def pen_controls(run: Run) -> list[Block | None]:
    piece, node = run.find(run.pen.subject), pens.subject_node(run)
    if utility := pens.aimed_utility(run):
        return _aim_controls(run, utility)
    if utility := pens.sent_utility(run):
        left = counted(mobility.moves_left(run.decker, run.pen.subject), "square")
        headline = Headline(f"Move {utility.name}", f"Up to {left}, within your line of sight")
    elif run.pen.tool == Tap.SHIFT and node:
        headline = Headline(f"Move {node.name}", "Tap the square for its top left corner")
    elif run.pen.tool == Tap.DRAW and node:
        advice = f"{node.name}, {node.code}. Tap to add or rub out a square"
        headline = Headline(
            f"{len(node.squares)} of {counted(node.area, 'square')}",
            advice,
            tone="good" if len(node.squares) == node.area else "warn",
        )
    elif run.pen.tool == Tap.JOIN:
        headline = Headline("New dataline", f"Tap the edge of {'another' if run.pen.marks else 'a'} node")
    elif run.pen.tool == Tap.SPREAD and isinstance(piece, Ic):
        advice = f"{piece.name} over {counted(len(piece.squares), 'square')}. Tap to add or remove one beside it"
        headline = Headline(f"Rating {piece.current_rating}", advice)
    elif run.pen.tool == Tap.PLACE and piece:
        headline = Headline(f"Place {piece.name}", "Tap its square")
    else:
        return [Headline(run.pen.tool, "That no longer applies"), Spotlight(Buttons(Button("Done", drop_pen)))]
    return [
        headline,
        Spotlight(Buttons(Button("Done", drop_pen) if run.pen.tool in Tap.RESHAPING else None, _cancel(run))),
    ]


def _cancel(run: Run) -> Button:
    """Something that has only just been added is taken away again."""
    if run.pen.tool in Tap.RESHAPING and not run.pen.marks:
        if node := pens.subject_node(run):
            return Button("Cancel", remove_node, {"node": node})
        return Button("Cancel", withdraw, {"piece": run.who(run.pen.subject)})
    return Button("Cancel", cancel_pen)
