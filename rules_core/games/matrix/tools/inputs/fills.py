"""What each calculator takes from a decker's sheet."""

from collections.abc import Callable

from rules_core import from_sheet

from ...data import ATTACKS, UtilityKind
from ...rules.combat import Attacker
from ...rules.deckers import Decker


def _best(figure: str, *kinds: UtilityKind) -> Callable[[Decker], object]:
    return lambda decker: getattr(decker.best(*kinds), figure, None)


def _weapon(*kinds: UtilityKind) -> dict[str, Callable[[Decker], object]]:
    def area(decker: Decker) -> bool | None:
        return utility.area_effect > 0 if (utility := decker.best(*kinds)) else None

    return {"rating": _best("rating", *kinds), "damage": _best("damage", *kinds), "area": area}


def base_damage(decker: Decker) -> dict[str, object]:
    utility = decker.best(UtilityKind.ATTACK) or decker.best(*ATTACKS)
    return {"by_ic": False, "damage": utility.damage} if utility else {}


attributes = from_sheet(Decker, "computer", "quickness", "intelligence", "magic_intelligence", "response_increase")
attack_on_ic = from_sheet(Decker, **_weapon(UtilityKind.ATTACK))
attacking_decker = from_sheet(Decker, attacker=lambda _: Attacker.DECKER, **_weapon(*ATTACKS))
persona = from_sheet(Decker, "bod", "evasion", "hardening", "mpcp")
masking = from_sheet(Decker, "masking")
auto_execute = from_sheet(Decker, "mpcp", rating=_best("rating", UtilityKind.AUTO_EXECUTE))
relocate = from_sheet(Decker, "masking", rating=_best("rating", UtilityKind.RELOCATE))
sleaze = from_sheet(Decker, rating=_best("rating", UtilityKind.SLEAZE))
smoke = from_sheet(Decker, rating=_best("rating", UtilityKind.SMOKE))
