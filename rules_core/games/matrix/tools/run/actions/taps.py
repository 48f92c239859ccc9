"""What a tap on the map does."""

from rules_core import Outcome, RuleError, Square, action, counted, listed, sentences

from ....rules.run import pens
from ....rules.run.play import movement
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run, Tap
from .players_log import utility_heard


@action("Tap a square", in_turn=True)
def tap(run: Run, x: int, y: int) -> Outcome[Run]:
    return tapped(run, Square(x, y))


def tapped(run: Run, square: Square, known_cost: int = 0) -> Outcome[Run]:
    if square not in pens.tappable(run):
        raise RuleError("That square is not on offer.")
    if edit := pens.EDITS.get(run.pen.tool):
        return Outcome(edit(run, square), "", aloud="", recap=False)
    if run.pen.tool == Tap.SEND:
        place = run.pen.subject
        after, cost = movement.sent(run, place, square), movement.flights(run, place)[square]
        log = f"{run.decker.loadout[place].name} moves {counted(cost, 'square')}."
        aloud = f"{run.decker.name} moves {utility_heard(run.decker, place)}."
    else:
        after = movement.move(run, square, known_cost)
        deed = f"{run.actor.name} moves {counted(after.who(run.acting).moved - run.actor.moved, 'square')}"
        log = f"{deed}, {after.floor.whereabouts(square)}."
        aloud = f"{run.actor.name} moves." if isinstance(run.actor, Ic) or run.actor.rival else f"{deed}."
    met = listed(after.who(each.ic).name for each in after.challenges if each not in run.challenges)
    return Outcome(after, sentences(log, met and f"Challenged by {met}."), aloud=aloud)
