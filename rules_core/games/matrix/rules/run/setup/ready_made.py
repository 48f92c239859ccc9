"""The opening scene, which is the original's Phul Throttle against Killer-4, and ready-made opponents of ours."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import Square

from ....data import Colour, Damage, IcKind, NodeKind, UtilityKind
from ...deckers import Deck, Decker
from ...nodes.floor import Dataline, File, Node
from ...utilities.buying import Utility
from ..state.personas import jacked_in
from ..state.pieces import Ic, IcDesign
from ..state.scene import Run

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
    """Phul has Armor running and Killer beside him, in a node that demands three successes. He came by the SAN."""
    phul = jacked_in(EXAMPLE_DECKER, Square(1, 5)).with_loaded(0, last_pool=4)
    payroll = File("Payroll", 80, "Six of the night guards have not been paid since March.")
    return Run(
        "The payroll job",
        nodes=(
            Node("SAN", Colour.GREEN, 3, _squares("G"), NodeKind.SAN, id=1),
            Node("SPU", Colour.ORANGE, 4, _squares("S"), id=2),
            Node("Datastore", Colour.GREEN, 2, _squares("D"), NodeKind.DATASTORE, (payroll,), id=3),
        ),
        datalines=(
            Dataline(Square(1, 1), Square(1, 3), Square(1, 2), (Square(1, 2),)),
            Dataline(Square(3, 4), Square(4, 2), Square(4, 4), (Square(4, 4), Square(4, 3))),
        ),
        personas=(
            replace(phul.with_loaded(1, running=True, net=2, held=4, last_pool=4), id=4, initiative=16, explored=(1,)),
        ),
        ic=(
            Ic(IcKind.KILLER, 4, id=5, squares=(Square(2, 5),), initiative=14),
            Ic(IcKind.BARRIER, 6, id=6, squares=(Square(3, 4), Square(3, 5))),
            Ic(IcKind.ACCESS, 3, id=7, squares=(Square(1, 1),), initiative=11),
        ),
        round=1,
        acting=4,
    )


class Opponent(NamedTuple):
    name: str
    use: str
    design: IcDesign | Decker


def _ic(name: str, use: str, kind: IcKind, rating: int, damage: Damage = Damage.LIGHT, range: int = 0) -> Opponent:
    return Opponent(name, use, IcDesign(kind, rating, damage, range, title=name))


def _rival(name: str, use: str, skill: int, deck: Deck, *utilities: Utility) -> Opponent:
    return Opponent(name, use, Decker(name, skill, skill - 1, skill, deck, utilities))


OPPONENTS = (
    _ic("Doorman", "Watches a way in", IcKind.ACCESS, 4),
    _ic("Bulkhead", "Seals off a datastore", IcKind.BARRIER, 8),
    _ic("Terrier", "A fair first fight", IcKind.KILLER, 4),
    _ic("Archer", "Strikes from three squares", IcKind.KILLER, 5, Damage.MODERATE, range=2),
    _ic("Bloodhound", "Follows you home", IcKind.TRACE, 5),
    _ic("Undertaker", "Hurts the decker's body", IcKind.BLACK, 7, Damage.SERIOUS),
    _rival(
        "Night operator",
        "Answers an active alert",
        4,
        Deck(),
        Utility(UtilityKind.ATTACK, 4, Damage.LIGHT),
        Utility(UtilityKind.SCANNER, 4),
    ),
    _rival(
        "Security chief",
        "A match for a veteran",
        6,
        Deck(mpcp=8, hardening=4, response_increase=2, bod=6, evasion=6, masking=6, sensors=6, memory=500),
        Utility(UtilityKind.ATTACK, 6, Damage.SERIOUS, range=1),
        Utility(UtilityKind.ARMOR, 5),
        Utility(UtilityKind.SCANNER, 6),
    ),
)
