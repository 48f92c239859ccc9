"""Initiative, actions and the totals of a contest."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules_core import Field, Sum, Term
from rules_core.dice import Odds

from ..data.checks import Contest, Formula, Score
from ..data.net import CPUS_PER_ACTION, KEYBOARD_PENALTY, TRODES_PENALTY, Link
from ..rulings import Trodes
from .checks import D10, Opposed

HIGHEST_STEEP = 300


@dataclass(frozen=True)
class Scores:
    """What a netrunner or a system brings to a contest."""

    interface: Annotated[int, Field("Interface", min=0, max=HIGHEST_STEEP)] = 0
    system_knowledge: Annotated[int, Field("System Knowledge", min=0, max=HIGHEST_STEEP)] = 0
    combat: Annotated[int, Field("Combat, Computer", min=0, max=HIGHEST_STEEP)] = 0
    mrcap: Annotated[int, Field("MRCap", min=0, max=300)] = 0
    mrpow: Annotated[int, Field("MRPow", min=0, max=300)] = 0
    mrspd: Annotated[int, Field("MRSpd", min=0, max=300)] = 0

    @property
    def mr_category(self) -> int:
        return self.mrcap + self.mrpow + self.mrspd

    @property
    def by_score(self) -> dict[Score, int]:
        return {score: getattr(self, score.id) for score in Score}


def initiative_modifier(mrspd: int, deck_speed: int = 0, link: Link = Link.PLUGS, program_speed: int = 0) -> Sum:
    """Add the deck's Speed to a d10 and subtract MRSpd. A computer has no deck."""
    trodes = TRODES_PENALTY if link is Link.TRODES and Trodes.current() is Trodes.SLOWER else -TRODES_PENALTY
    return Sum(
        Term("Deck Speed", deck_speed) if deck_speed else None,
        Term("Program's Speed option", -program_speed) if program_speed else None,
        Term("MRSpd", -mrspd),
        Term(link.label, trodes) if link is Link.TRODES else None,
        Term(link.label, KEYBOARD_PENALTY, note=f"MRSpd counts as {KEYBOARD_PENALTY} lower")
        if link is Link.KEYBOARD
        else None,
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


def contest_total(strength: Term, formula: Formula, scores: Mapping[Score, int]) -> Sum:
    terms = [
        Term(part.label, scores[part.score] // 2, note=f"half of {scores[part.score]}")
        if part.halved
        else Term(part.label, scores[part.score])
        for part in formula
    ]
    return Sum(strength, *terms)


def contest_test(
    contest: Contest, attack: Term, attacker: Mapping[Score, int], defence: Term, defender: Mapping[Score, int]
) -> Opposed:
    """Each side adds two of its own scores to a STR. Halves round down."""
    return Opposed(contest_total(attack, contest.attack, attacker), contest_total(defence, contest.defence, defender))
