"""IC's movement, Barrier's spread, Load, and the roll for IC's challenge, which is ours."""

from rules_core import RuleError, Sum, Term

from ..data import KILLER_LOAD_HALVES, Damage, IcKind
from .execution import Hindrance, SuccessTest


def ic_movement(kind: IcKind, rating: int) -> int:
    """White IC stays where it is put. Other IC moves its rating in squares."""
    return 0 if kind.white else rating


def check_spread(rating: int, squares: int, field: str) -> None:
    if squares > rating:
        raise RuleError(f"A Barrier cannot cover more squares than its rating, which is {rating}.", field)


def barrier_rating(rating: int, squares: int) -> int:
    """A Barrier's rating is divided among its squares, to the nearest whole number, with halves rounding up."""
    check_spread(rating, squares, "squares")
    return (2 * rating + squares) // (2 * squares)


def barrier_load(rating: int) -> int:
    """Half the full rating, rounded down."""
    return rating // 2


def check_killer_damage(damage: Damage) -> None:
    if damage not in KILLER_LOAD_HALVES:
        raise RuleError("Killer does at least Light damage.", "damage")


def killer_load(rating: int, damage: Damage) -> int:
    """Half the rating for each Damage Level, rounded down."""
    check_killer_damage(damage)
    return rating * KILLER_LOAD_HALVES[damage] // 2


def on_alert(rating: int) -> int:
    """During an alert, IC is half as strong again, rounded down (base game)."""
    return rating * 3 // 2


def load_of(kind: IcKind, rating: int, damage: Damage) -> int:
    """Only Barrier's and Killer's are the original's. We count other white IC like Barrier, and the rest in full."""
    if kind is IcKind.KILLER:
        return killer_load(rating, damage)
    return barrier_load(rating) if kind.white else rating


def challenge_roll(ic_rating: int, masking: int, hindrance: Hindrance) -> SuccessTest:
    """IC rolls its rating against Masking to pick a persona out."""
    target = Sum(Term("Masking", masking, "white-ic"), *hindrance.terms)
    return SuccessTest(Sum(Term("IC's rating", ic_rating, "white-ic")), target)


def notices(successes: int) -> bool:
    return successes >= 1


def challenge_result(successes: int) -> str:
    return "Noticed" if notices(successes) else "Unnoticed"
