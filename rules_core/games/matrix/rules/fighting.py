"""Attacks during a run."""

from dataclasses import replace

from rules_core import RuleError

from ..data import ATTACKS
from .challenges import ic_hindrance
from .combat import Exchange, Strike, Verdict, exchange, worn_by
from .launching import Effort, can_affect, hindrance
from .pieces import Persona, Piece
from .scene import Run
from .wounds import marked


def decker_exchange(run: Run, place: int, effort: Effort, key: int, resist_pool: int, resist_modifier: int) -> Exchange:
    utility, target = run.decker.utilities[place], run.piece(key)
    if utility.utility not in ATTACKS:
        raise RuleError(f"{utility.name} is not an attack.")
    _check_resist_pool(target, resist_pool)
    return exchange(
        utility.weapon,
        target.defence,
        run.node_of(run.decker).colour,
        hindrance(run, place, effort, target),
        pool=effort.pool,
        resist_pool=resist_pool,
        resist_modifier=resist_modifier,
    )


def ic_exchange(run: Run, attacker: int, key: int, modifier: int, resist_pool: int, resist_modifier: int) -> Exchange:
    ic, target = run.countermeasure(attacker), run.persona(key)
    _check_resist_pool(target, resist_pool)
    return exchange(
        ic.weapon,
        target.defence,
        run.node_of(ic).colour,
        ic_hindrance(run, ic, target, modifier),
        resist_pool=resist_pool,
        resist_modifier=resist_modifier,
    )


def _check_resist_pool(target: Piece, dice: int) -> None:
    if isinstance(target, Persona):
        target.check_pool(dice, "resist_pool")


def caught(run: Run, place: int) -> list[Piece]:
    """Everything in the marked squares that an Area-Effect attack can hurt, friend or foe."""
    utility = run.decker.utilities[place]
    inside = (each for each in run.pieces if any(square in run.marks for square in each.squares))
    return [each for each in inside if not each.out and can_affect(utility, each)]


def landed(run: Run, fight: Exchange, key: int, blow: Strike) -> Run:
    """Spend the target's pool dice if it had to resist, wear its defences on a hit, and mark the damage."""
    target = run.piece(key)
    if isinstance(target, Persona):
        if blow.verdict in (Verdict.HIT, Verdict.CLEAN_MISS):
            target = target.spending(fight.dodge.dice, "resist_pool")
        if blow.hit:
            target = target.wearing(worn_by(fight.weapon.wielder)).hurt(blow.level, fight.weapon.harm)
    else:
        target = replace(target, boxes=marked(target.boxes, blow.level))
    return replace(run.with_pieces(target), acted=True)
