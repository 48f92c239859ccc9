"""Initiative and the passing of actions."""

from typing import Annotated

from rules_core import Block, Dice, Face, Field, Outcome, Table, action
from rules_core.dice import Roller

from ...rules import turns
from ...rules.challenges import waiting_challengers
from ...rules.scene import MOST, Run
from ..showing import listed


def _up_next(run: Run) -> str:
    piece = run.find(run.acting)
    return f"{piece.name} acts on {piece.initiative}." if piece else "Nobody has an action left this turn."


def _let_pass(run: Run) -> str:
    return "".join(f"{each.name}'s challenge is not rolled. " for each in waiting_challengers(run))


def _who_rolls(run: Run) -> list[Block]:
    rows = [(roll.piece.name, f"{roll.dice}d6", roll.base) for roll in turns.initiative_rolls(run)]
    return [Table(("In this order", "Rolls", "Adds"), rows)]


@action("Start the turn", preview=_who_rolls)
def roll_initiative(
    run: Run,
    totals: Annotated[
        tuple[int, ...],
        Field(
            "Dice totals",
            min=1,
            max=24,
            count=(0, MOST["personas"] + MOST["ic"]),
            rolled=True,
            help="In the order below. The page rolls any that you leave off the end.",
        ),
    ] = (),
    *,
    roller: Roller,
) -> Outcome[Run]:
    thrown = turns.throw_initiative(run, totals, roller)
    after = turns.new_turn(run, (*totals, *map(sum, thrown)))
    in_play = {piece.key: piece for piece in turns.order(after)}
    counts = listed(f"{piece.name} on {piece.initiative}" for piece in in_play.values())
    dice = (
        Dice([Face(turns.INITIATIVE_DIE.sides, face) for face in faces], title=roll.piece.name)
        for roll, faces in zip(turns.initiative_rolls(run)[len(totals) :], thrown, strict=True)
        if roll.piece.key in in_play
    )
    return Outcome(after, f"Turn {after.turn}: {counts or 'nobody acts'}.", *dice)


@action("End the action")
def end_action(run: Run) -> Outcome[Run]:
    after = turns.end_action(run)
    return Outcome(after, _let_pass(run) + _up_next(after))


@action("End the turn")
def end_turn(run: Run) -> Outcome[Run]:
    return Outcome(turns.end_turn(run), f"{_let_pass(run)}Turn {run.turn} ends early.")


@action("Act out of order")
def hand_over(run: Run, key: int) -> Outcome[Run]:
    return Outcome(turns.begin_action(run, key), f"{_let_pass(run)}{run.piece(key).name} takes the action.")
