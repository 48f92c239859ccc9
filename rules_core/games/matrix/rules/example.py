"""The decker and the scene that readers see first: the original's Phul Throttle against Killer-4."""

from dataclasses import replace

from ..data import Colour, Damage, IcKind, UtilityKind
from .deckers import Deck, Decker
from .floor import Dataline, Node
from .nodes import Square
from .pieces import Ic, jacked_in
from .scene import Run
from .software import Utility

EXAMPLE_DECKER = Decker(
    "Phul Throttle",
    computer=6,
    quickness=4,
    intelligence=6,
    deck=Deck(mpcp=5, hardening=1, response_increase=1, bod=4, evasion=4, masking=4, sensors=3, memory=350),
    utilities=(
        Utility(UtilityKind.ATTACK, 5, Damage.MODERATE),
        Utility(UtilityKind.ARMOR, 4),
        Utility(UtilityKind.SHIELD, 3),
        Utility(UtilityKind.AUTO_EXECUTE, 4),
        Utility(UtilityKind.SLEAZE, 5),
        Utility(UtilityKind.SMOKE, 4),
    ),
)

_MAP = (
    "GGG...",
    "GGG.DD",
    "....DD",
    ".SS...",
    "SSSS..",
    "SSSS..",
    ".SS...",
)


def _squares(letter: str) -> tuple[Square, ...]:
    return tuple(Square(x, y) for y, row in enumerate(_MAP) for x, each in enumerate(row) if each == letter)


def example_run() -> Run:
    """Phul has Armor running and Killer beside him, in a node that demands three successes."""
    phul = jacked_in(EXAMPLE_DECKER, 4, Square(1, 5))
    attack, armor, *others = phul.utilities
    utilities = (replace(attack, last_pool=4), replace(armor, running=True, net=2, held=4, last_pool=4), *others)
    return Run(
        "The payroll job",
        turn=1,
        acting=phul.key,
        nodes=(
            Node(1, "SAN", Colour.GREEN, 3, _squares("G")),
            Node(2, "SPU", Colour.ORANGE, 4, _squares("S")),
            Node(3, "Datastore", Colour.GREEN, 2, _squares("D")),
        ),
        datalines=(
            Dataline(Square(1, 1), Square(1, 3), Square(1, 2)),
            Dataline(Square(3, 4), Square(4, 2), Square(4, 4)),
        ),
        personas=(replace(phul, utilities=utilities, initiative=16),),
        ic=(
            Ic(IcKind.KILLER, 4, key=5, squares=(Square(2, 5),), initiative=14),
            Ic(IcKind.BARRIER, 6, key=6, squares=(Square(3, 4), Square(3, 5))),
            Ic(IcKind.ACCESS, 3, key=7, squares=(Square(1, 1),), initiative=11),
        ),
    )
