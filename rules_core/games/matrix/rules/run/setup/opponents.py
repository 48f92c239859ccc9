"""Ready-made opponents. All of them are ours."""

from typing import NamedTuple

from ....data import Damage, IcKind, UtilityKind
from ...deckers import Deck, Decker
from ...utilities.buying import Utility
from ..state.pieces import IcDesign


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
