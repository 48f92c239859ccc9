"""The scores that a side brings to a contest, and the totals that they make."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, Sum, Term

from ..data.checks import Contest, Formula, Score
from .checks import Opposed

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
