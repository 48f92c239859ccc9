"""What a tap on the map does."""

from rules_core import Outcome, RuleError, Square, action, counted, listed

from ....rules.run import pens
from ....rules.run.play import movement
from ....rules.run.setup import drawing
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from .players_log import sentences, utility_heard
from .setup import dataline_name


@action("Tap a square", in_turn=True)
def tap(run: Run, x: int, y: int) -> Outcome[Run]:
    return tapped(run, Square(x, y))


def tapped(run: Run, square: Square, known_cost: int = 0) -> Outcome[Run]:
    aloud = ""
    if square not in pens.tappable(run):
        raise RuleError("That square is not on offer.")
    match run.pen.tool:
        case Tap.MOVE:
            after = movement.move(run, square, known_cost)
            log = f"{run.actor.name} moves {counted(after.who(run.acting).moved - run.actor.moved, 'square')}"
            is_foe = isinstance(run.actor, Ic) or run.actor.rival
            aloud = f"{run.actor.name} moves." if is_foe else f"{log}."
            log += f", {whereabouts(after, square)}."
        case Tap.DRAW:
            after = pens.drawn(run, square)
            log = "Drew a square." if square in after.floor else "Rubbed out a square."
        case Tap.JOIN:
            after = pens.joined(run, square)
            log = (
                "Now tap the other end." if after.pen.marks else f"Added a {dataline_name(after, after.datalines[-1])}."
            )
        case Tap.PLACE:
            after = pens.put(run, square)
            log = f"Placed {run.who(run.pen.subject).name} {whereabouts(after, square)}."
        case Tap.SPREAD:
            after = pens.spread(run, square)
            barrier = next(each for each in after.ic if each.id == run.pen.subject)
            log = f"{barrier.name} covers {counted(len(barrier.squares), 'square')} at rating {barrier.current_rating}."
        case Tap.SHIFT:
            node = next(each for each in run.nodes if each.id == run.pen.subject)
            after, log = drawing.shifted(run, node, square), f"Moved {node.name}."
        case Tap.SEND:
            place = run.pen.subject
            cost = counted(movement.flights(run, place)[square], "square")
            after, log = movement.sent(run, place, square), f"{run.decker.loadout[place].name} moves {cost}."
            aloud = f"{run.decker.name} moves {utility_heard(run.decker, place)}."
        case _:
            after = pens.aimed(run, square)
            log = f"{counted(len(after.pen.marks), 'square')} marked."
    met = listed(after.who(each.ic).name for each in after.challenges if each not in run.challenges)
    return Outcome(
        after, sentences(log, met and f"Challenged by {met}."), aloud=aloud, recap=run.pen.tool in (Tap.MOVE, Tap.SEND)
    )


def whereabouts(run: Run, square: Square) -> str:
    line = run.floor.datalines.get(square)
    return f"in the {dataline_name(run, line)}" if line else f"in {run.floor.homes[square].name}"
