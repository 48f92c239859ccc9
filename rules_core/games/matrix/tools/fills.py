"""What each calculator takes from a decker's sheet."""

from collections.abc import Callable

from ..data import ATTACKS, UtilityKind
from ..rules.combat import Attacker
from ..rules.deckers import Decker

Inputs = dict[str, object]


def rating_of(kind: UtilityKind) -> Callable[[Decker], Inputs]:
    """Fill in the rating of the decker's best utility of this kind."""

    def fill(decker: Decker) -> Inputs:
        utility = decker.best(kind)
        return {"rating": utility.rating} if utility else {}

    return fill


def attributes(decker: Decker) -> Inputs:
    return {
        "computer": decker.computer,
        "quickness": decker.quickness,
        "intelligence": decker.intelligence,
        "response_increase": decker.deck.response_increase,
    }


def _weapon(decker: Decker, *kinds: UtilityKind) -> Inputs:
    utility = decker.best(*kinds)
    return {"rating": utility.rating, "damage": utility.damage, "area": utility.area_effect > 0} if utility else {}


def base_damage(decker: Decker) -> Inputs:
    utility = decker.best(UtilityKind.ATTACK) or decker.best(*ATTACKS)
    return {"by_ic": False, "damage": utility.damage} if utility else {}


def attack_on_ic(decker: Decker) -> Inputs:
    return _weapon(decker, UtilityKind.ATTACK)


def attacking_decker(decker: Decker) -> Inputs:
    return {"attacker": Attacker.DECKER, **_weapon(decker, *ATTACKS)}


def persona(decker: Decker) -> Inputs:
    deck = decker.deck
    return {"bod": deck.bod, "evasion": deck.evasion, "hardening": deck.hardening, "mpcp": deck.mpcp}


def masking(decker: Decker) -> Inputs:
    return {"masking": decker.deck.masking}


def auto_execute(decker: Decker) -> Inputs:
    return {"mpcp": decker.deck.mpcp, **rating_of(UtilityKind.AUTO_EXECUTE)(decker)}


def relocate(decker: Decker) -> Inputs:
    return {**masking(decker), **rating_of(UtilityKind.RELOCATE)(decker)}
