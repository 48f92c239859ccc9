"""Inputs that several tools share."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field

from ...data import MAX_POOL, MAX_RATING, SABOTEURS, TRACK_BOXES, Colour, Damage, UtilityKind
from ...rules.combat import wound_modifier
from ...rules.deckers import Decker
from ...rules.execution import (
    MODIFIERS,
    Hindrance,
    Modifier,
    Pool,
    SuccessTest,
    burden,
    execution_roll,
    sabotage_target,
    system_target,
)

MAX_DICE = 99

NodeColour = Annotated[Colour, Field("Node colour")]
SystemRating = Annotated[int, Field("System Rating", min=1, max=MAX_RATING)]
Rating = Annotated[int, Field("Utility's rating", min=1, max=MAX_RATING)]
IcRating = Annotated[int, Field("IC's rating", min=1, max=MAX_RATING)]
ResistPool = Annotated[int, Field("Pool dice to resist", min=0, max=MAX_POOL)]
BaseDamage = Annotated[Damage, Field("Base damage")]
Masking = Annotated[int, Field("Masking, with Cloak", min=1, max=2 * MAX_RATING)]
ResistModifier = Annotated[
    int, Field("Modifier to resist", min=-10, max=20, fold=MODIFIERS, help="For Penetration, say.")
]
Smoke = Annotated[int, Field("Smoke", min=0, max=20, fold=MODIFIERS)]
WoundBoxes = Annotated[int, Field("Wound boxes", min=0, max=TRACK_BOXES - 1, fold=MODIFIERS)]
PickedDecker = Annotated[Decker | None, Field("Decker")]


def rating_in_deck(decker: Decker | None, utility: UtilityKind | None) -> int | None:
    carried = decker.best(utility) if decker and utility else None
    return carried.rating if carried else None


RatingUnlessCarried = Annotated[
    int,
    Field("Utility's rating", min=1, max=MAX_RATING, when=lambda decker, utility: not rating_in_deck(decker, utility)),
]


@dataclass(frozen=True)
class Modifiers:
    """What stands in the way of a decker's test."""

    running: Annotated[int, Field("Other utilities running", min=0, max=10)] = 0
    launching: Annotated[int, Field("Launched together", min=1, max=5, fold=MODIFIERS)] = 1
    auto_execute: Annotated[bool, Field("Auto Execute is also running", fold=MODIFIERS)] = False
    covered: Annotated[
        int, Field("Utilities it covers", min=0, max=20, fold=MODIFIERS, when=lambda auto_execute: auto_execute)
    ] = 0
    wound_boxes: WoundBoxes = 0
    smoke: Smoke = 0
    modifier: Modifier = 0

    @property
    def hindrance(self) -> Hindrance:
        load = burden(self.running, self.launching, auto_execute=self.auto_execute, covered=self.covered)
        return Hindrance(wound_modifier(self.wound_boxes), load.penalty, self.smoke, self.modifier)


@dataclass(frozen=True)
class Launch:
    """The pool dice and the node of an ordinary Execution Test."""

    pool: Pool = 0
    colour: NodeColour = Colour.BLUE
    system_rating: SystemRating = 4

    def test(self, rating: int, modifiers: Modifiers, utility: UtilityKind | None = None) -> SuccessTest:
        target = (sabotage_target if utility in SABOTEURS else system_target)(self.system_rating)
        return execution_roll(rating, self.pool, target, modifiers.hindrance, utility=utility)
