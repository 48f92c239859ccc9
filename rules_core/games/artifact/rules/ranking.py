"""The search for the most damaging ways to spend an attack's successes."""

from collections.abc import Iterator
from itertools import product
from operator import le
from typing import NamedTuple

from rules_core.dice import Odds

from ..data import MOST_PICKS
from .attacks import Defences, Hit, Picks, Shot, resolve, rounds_hitting


def ranked(shot: Shot, defences: Defences, successes: int, most: int) -> list[Hit]:
    """Legal spends, most damage first. One is left out if only some of its picks would do as much."""
    kept: list[Hit] = []
    for hit in _by_damage(shot, defences, successes):
        if not any(all(map(le, better.picks, hit.picks)) for better in kept):
            kept.append(hit)
            if len(kept) == most:
                break
    return kept


class Prospects(NamedTuple):
    """An attack that is yet to be rolled: the odds of its successes, and the best spend of each number but none."""

    successes: Odds[int]
    best: dict[int, Hit]

    @property
    def damage(self) -> Odds[int]:
        return self.successes.map(lambda count: self.best[count].damage_taken if count else 0)


def prospects(shot: Shot, defences: Defences, successes: Odds[int]) -> Prospects:
    hits = _by_damage(shot, defences, max(successes))
    best = {count: next(hit for hit in hits if hit.picks.cost <= count) for count in sorted(successes) if count}
    return Prospects(successes, best)


def _by_damage(shot: Shot, defences: Defences, successes: int) -> list[Hit]:
    hits = (resolve(shot, defences, picks) for picks in _candidates(shot) if picks.cost <= successes)
    return sorted(hits, key=lambda hit: (-hit.damage_taken, hit.picks.cost, sum(hit.picks)))


def _candidates(shot: Shot) -> Iterator[Picks]:
    """Damage Gear and Wear Down never add damage, nor does Target Hit once every round has landed."""
    enough = 0
    while rounds_hitting(shot, enough) < shot.rounds_left:
        enough += 1
    times = range(MOST_PICKS + 1)
    lowerings = range(MOST_PICKS - shot.splits + 1)
    for target_hit, armor, shields, extra, lower in product(range(1, enough + 1), times, times, times, lowerings):
        yield Picks(target_hit, avoid_armor=armor, avoid_shields=shields, extra_damage=extra, lower_damage=lower)
