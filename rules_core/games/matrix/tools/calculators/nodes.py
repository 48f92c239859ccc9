"""Calculators for nodes, reach and a decker's own figures."""

from typing import Annotated

from rules_core import Board, Cell, Field, Headline, Result, Step, Steps, Table, calculator, counted, signed, table

from ...data import MAX_RATING, Colour, Shape
from ...rules.deckers import Computer, Intelligence, MagicIntelligence, Quickness, ResponseIncrease, reflexes
from ...rules.nodes.area import area, distance, outline, reach_of
from ..inputs import fills
from ..inputs.fields import NodeColour, SystemRating

PRINTED_RATINGS = range(1, 9)


@calculator("Node area")
def node_area(
    colour: NodeColour = Colour.GREEN,
    rating: SystemRating = 4,
    shape: Annotated[Shape, Field("Draw it as")] = Shape.SQUARE,
) -> Result:
    """The squares that a node covers, drawn out."""
    squares = area(colour, rating)
    cells = [Cell(square.x, square.y, colour=colour.id, region="node") for square in outline(shape, squares)]
    return Result(
        Headline(counted(squares, "square"), f"{colour}-{rating}"),
        Board(cells, title=f"{colour}-{rating} on grid paper"),
        Steps(
            Step("System Rating", rating, rule="node-area"),
            Step(f"{colour} node", f"× {colour.area_factor}", rule="node-area"),
            Step("Squares", squares, total=True),
        ),
        squares=squares,
    )


@table("Node area in squares")
def node_area_table() -> Result:
    rows = [(colour, *(area(colour, rating) for rating in PRINTED_RATINGS)) for colour in Colour]
    return Result(Table(("Rating", *PRINTED_RATINGS), rows))


@calculator("Reach")
def reach(
    across: Annotated[int, Field("Squares across", min=0, max=40)] = 0,
    down: Annotated[int, Field("Squares up or down", min=0, max=40)] = 0,
    range: Annotated[int, Field("Points of Range", min=0, max=MAX_RATING)] = 0,
    mobile_rating: Annotated[int, Field("Rating, if it is Mobile", min=0, max=MAX_RATING)] = 0,
) -> Result:
    """Whether a target on open floor is close enough in this action."""
    away, limit = distance(across, down), reach_of(range) + mobile_rating
    reached = away <= limit
    detail = f"{counted(away, 'square')} away; you reach {limit}"
    return Result(
        Headline("In reach" if reached else "Out of reach", detail, tone="good" if reached else "bad"),
        Steps(
            Step("Adjacent squares", reach_of(0), rule="reach"),
            Step("Range", signed(range), rule="range-option"),
            Step("It moves first", signed(mobile_rating), rule="mobility") if mobile_rating else None,
            Step("Reach", limit, total=True),
            Step("Distance", away, rule="movement"),
        ),
        in_reach=reached,
        reach=limit,
        distance=away,
    )


@calculator("Pool, initiative and movement", sheets={"Decker": fills.attributes})
def decker_figures(
    computer: Computer = 6,
    quickness: Quickness = 4,
    intelligence: Intelligence = 6,
    magic_intelligence: MagicIntelligence = 0,
    response_increase: ResponseIncrease = 0,
) -> Result:
    """What a decker's attributes come to in the Matrix."""
    figures = reflexes(computer, quickness, intelligence, magic_intelligence, response_increase)
    detail = f"Initiative {figures.reaction} + {figures.initiative_dice}d6; moves {counted(figures.movement, 'square')}"
    return Result(
        Headline(f"Hacking Pool {figures.hacking_pool}", detail),
        Steps(
            Step("Half of Quickness + Intelligence", figures.natural_reaction, "Rounded down", rule="hacking-pool"),
            Step("Response Increase", signed(figures.response_bonus), rule="hacking-pool"),
            Step("Reaction", figures.reaction, rule="turns", total=True),
            Step("Computer skill", signed(computer), rule="hacking-pool"),
            Step("Hacking Pool", figures.hacking_pool, total=True),
            Step("Movement", figures.movement, "Intelligence, without magic", rule="movement", total=True),
        ),
        hacking_pool=figures.hacking_pool,
        reaction=figures.reaction,
        initiative_dice=figures.initiative_dice,
        movement=figures.movement,
    )
