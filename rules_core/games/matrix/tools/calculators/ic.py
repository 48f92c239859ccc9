"""Calculators for IC."""

from dataclasses import replace
from typing import Annotated

from rules_core import Check, Field, Headline, Result, Step, Steps, Table, calculator, counted, listed, signed, table

from ...data import KILLER_LOAD_HALVES, MAX_RATING, Colour, Damage, IcKind
from ...rules.combat import Attacker, aims_at_bod, wound_modifier
from ...rules.execution import Hindrance, Modifier
from ...rules.ic import barrier_load, barrier_rating, challenge_roll, ic_movement, killer_load, notices, on_alert
from ...rules.run.setup.ready_made import OPPONENTS, Opponent
from ...rules.run.state.pieces import IcDesign
from ..checks import stakes
from ..inputs import fills
from ..inputs.fields import IcRating, Masking, Smoke, WoundBoxes

PRINTED_RATINGS = range(1, 11)


@calculator("White IC's challenge", sheets={"Decker": fills.masking})
def ic_challenge(
    rating: IcRating = 4, masking: Masking = 4, wound_boxes: WoundBoxes = 0, smoke: Smoke = 0, modifier: Modifier = 0
) -> Check:
    """Whether IC picks out a persona that has not Sleazed it."""
    test = challenge_roll(rating, masking, Hindrance(wound_modifier(wound_boxes), smoke=smoke, other=modifier))
    return stakes.challenge(test).adding(noticed=notices)


@calculator("Barrier")
def barrier(
    rating: IcRating = 6, squares: Annotated[int, Field("Squares covered", min=1, max=MAX_RATING)] = 1
) -> Result:
    """How strong a Barrier is once it is spread out."""
    effective, load = barrier_rating(rating, squares), barrier_load(rating)
    return Result(
        Headline(f"Rating {effective}", f"against Sleaze and attacks; Load {load}"),
        Steps(
            Step("Full rating", rating, rule="barrier"),
            Step("Squares", f"÷ {squares}", rule="barrier"),
            Step("Rating in play", effective, "To the nearest whole number", total=True),
            Step("Load", load, "Half the full rating, rounded down", rule="barrier", total=True),
        ),
        effective=effective,
        load=load,
        movement=ic_movement(IcKind.BARRIER, rating),
    )


@calculator("Killer")
def killer(
    rating: IcRating = 4,
    damage: Annotated[Damage, Field("Base damage", choices=tuple(KILLER_LOAD_HALVES))] = Damage.LIGHT,
) -> Result:
    """Killer's Load and speed."""
    load, movement = killer_load(rating, damage), ic_movement(IcKind.KILLER, rating)
    attribute = "Bod" if aims_at_bod(Attacker.KILLER) else "Evasion"
    return Result(
        Headline(f"Load {load}", f"Moves {counted(movement, 'square')}; attacks {attribute}"),
        Steps(
            Step("Rating", rating, rule="killer"),
            Step(f"{damage} damage", f"× {KILLER_LOAD_HALVES[damage]} ÷ 2", rule="killer"),
            Step("Load", load, "Rounded down", total=True),
            Step("Movement", movement, "Its rating", rule="gray-ic", total=True),
        ),
        load=load,
        movement=movement,
    )


@table("Load Ratings")
def load_table() -> Result:
    rows = [
        (rating, barrier_load(rating), *(killer_load(rating, damage) for damage in KILLER_LOAD_HALVES))
        for rating in PRINTED_RATINGS
    ]
    columns = ("Killer" if damage is Damage.LIGHT else damage.code for damage in KILLER_LOAD_HALVES)
    return Result(Table(("Rating", "Barrier", *columns), rows))


@table("IC's initiative (base game)")
def ic_initiative_table() -> Result:
    rows = [(colour, f"Rating {signed(colour.ic_initiative)} + 1d6") for colour in Colour if colour.ic_initiative]
    return Result(Table(("Node", "Initiative"), rows))


@table("IC's rating during an alert (base game)")
def alert_table() -> Result:
    ratings = range(1, 9)
    return Result(Table(("Rating", *ratings), [("On alert", *map(on_alert, ratings))]))


def described(opponent: Opponent) -> str:
    if isinstance(design := opponent.design, IcDesign):
        return listed([replace(design, title="").label, f"Range {design.range}" if design.range else ""])
    return listed(
        [f"Decker with Computer {design.computer}", f"MPCP {design.deck.mpcp}", *(it.name for it in design.utilities)]
    )


@table("Ready-made opponents (ours)")
def opponent_table() -> Result:
    return Result(Table(("Name", "What it is", "Use"), [(it.name, described(it), it.use) for it in OPPONENTS]))
