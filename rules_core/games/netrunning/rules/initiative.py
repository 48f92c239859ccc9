"""Initiative, and the number of actions in a turn."""

from fractions import Fraction
from typing import NamedTuple

from rules_core import Sum, Term
from rules_core.dice import Odds

from ..data.net import CPUS_PER_ACTION, KEYBOARD_PENALTY, TRODES_PENALTY, Link
from ..rulings import Trodes
from .checks import D10


def initiative_modifier(mrspd: int, deck_speed: int = 0, link: Link = Link.PLUGS, program_speed: int = 0) -> Sum:
    """Add the deck's Speed to a d10 and subtract MRSpd. A computer has no deck."""
    trodes = TRODES_PENALTY if link is Link.TRODES and Trodes.SLOWER.holds() else -TRODES_PENALTY
    keyboard = Term(link.label, KEYBOARD_PENALTY, note=f"MRSpd counts as {KEYBOARD_PENALTY} lower")
    return Sum(
        Term("Deck Speed", deck_speed) if deck_speed else None,
        Term("Program's Speed option", -program_speed) if program_speed else None,
        Term("MRSpd", -mrspd),
        Term(link.label, trodes) if link is Link.TRODES else None,
        keyboard if link is Link.KEYBOARD else None,
    )


def initiative_odds(modifier: Sum) -> Odds[int]:
    return D10.total().map(lambda roll: roll + modifier.total)


class Race(NamedTuple):
    first: Fraction
    together: Fraction
    second: Fraction


def race(mine: Odds[int], theirs: Odds[int]) -> Race:
    """The lower initiative acts first, and equals act together."""
    gap = mine.against(theirs, lambda my_result, their_result: my_result - their_result)
    return Race(gap.at_most(-1), gap[0], gap.at_least(1))


def actions_for(cpus: int) -> int:
    """One action, and one more for every two CPUs after the first."""
    return 1 + (cpus - 1) // CPUS_PER_ACTION if cpus > 0 else 0
