"""The search for the most damaging ways to spend an attack's successes."""

from collections.abc import Iterator
from itertools import chain, product
from operator import le
from typing import NamedTuple

from rules_core.dice import Odds

from ...data import MOST_PICKS
from .damage import Defences, Hit, Picks, Shot, rounds_hitting


def ranked(shot: Shot, defences: Defences, successes: int, most: int) -> list[Hit]:
    """Legal spends, most damage first. One is left out if only some of its picks would do as much."""
    kept: dict[tuple[int, ...], Hit] = {}
    for hit in sorted((Hit(shot, defences, picks) for picks in _candidates(shot, defences, successes)), key=_rank):
        effects = _effects(hit)
        if not any(all(map(le, better, effects)) for better in kept):
            kept[effects] = hit
            if len(kept) == most:
                break
    return list(kept.values())


class Prospects(NamedTuple):
    """An attack that is yet to be rolled: the odds of its successes, and the best spend of each number but none."""

    successes: Odds[int]
    best: dict[int, Hit]

    @property
    def damage(self) -> Odds[int]:
        return self.successes.map(lambda count: self.best[count].damage_taken if count else 0)


def prospects(shot: Shot, defences: Defences, successes: Odds[int]) -> Prospects:
    candidates = {count: list(_candidates(shot, defences, count)) for count in sorted(successes) if count}
    hits = {picks: Hit(shot, defences, picks) for picks in dict.fromkeys(chain(*candidates.values()))}
    best = {count: min((hits[picks] for picks in spends), key=_rank) for count, spends in candidates.items()}
    return Prospects(successes, best)


def _rank(hit: Hit) -> tuple[int, ...]:
    """Spends that do no damage are told apart by what they wear off the armor, and then the shield."""
    wear = (0, 0) if hit.damage_taken else (-hit.armor_stopped, -hit.shield_stopped)
    return -hit.damage_taken, *wear, hit.picks.cost, sum(_effects(hit))


def _effects(hit: Hit) -> tuple[int, ...]:
    """The picks, with every fifth of a burst that landed counted as a Target Hit, whichever success landed it."""
    return hit.fifths, *hit.picks[1:]


def _candidates(shot: Shot, defences: Defences, successes: int) -> Iterator[Picks]:
    """The legal spends that are worth trying.

    Damage Gear and Wear Down never add damage. Nor does Target Hit once every round has landed, or avoiding a defence
    that is not there. Lower Damage is picked only as often as the other picks need it to pay for them.
    """
    enough = 0
    while successes and rounds_hitting(shot, enough) < shot.rounds_left:
        enough += 1
    times = range(MOST_PICKS + 1)
    avoiding = (times if defence else times[:1] for defence in (defences.armor_rating, defences.shield))
    for target_hit, armor, shields, extra in product(range(1, enough + 1), *avoiding, times):
        lower = max(0, target_hit + armor + shields + extra - successes)
        if lower + shot.splits <= MOST_PICKS:
            yield Picks(target_hit, avoid_armor=armor, avoid_shields=shields, extra_damage=extra, lower_damage=lower)
