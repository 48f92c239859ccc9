"""Attacks during a run."""

from dataclasses import replace

from ....data import Damage, UtilityKind
from ...combat import Ending, Exchange, Strike, Weapon, attack_roll, exchange, marked, worn_by
from ...execution import SuccessTest
from ..state.personas import Persona, Piece
from ..state.pieces import Ic
from ..state.scene import Blow, Run
from .challenges import ic_hindrance
from .launching import Effort, can_affect, execution_of, hindrance, launched


def decker_exchange(
    run: Run, place: int, effort: Effort, target: Piece, resist_pool: int, resist_modifier: int
) -> Exchange:
    if isinstance(target, Persona):
        target.check_pool(resist_pool, "resist_pool")
    weapon, colour = run.decker.loadout[place].weapon, run.here.colour
    burdens = hindrance(run, place, effort, target)
    return exchange(weapon, target.defence, colour, burdens, effort.pool, resist_pool, resist_modifier)


def ic_exchange(run: Run, ic: Ic, target: Persona, modifier: int, resist_pool: int, resist_modifier: int) -> Exchange:
    target.check_pool(resist_pool, "resist_pool")
    burdens = ic_hindrance(run, ic, target, modifier)
    return exchange(ic.weapon, target.defence, run.node_of(ic).colour, burdens, 0, resist_pool, resist_modifier)


def awaiting(run: Run, fight: Exchange, target: Piece, resist_modifier: int, effect: str, successes: int) -> Run:
    """An attack that gets through waits for its target to resist."""
    blow = Blow(run.actor.id, target.id, fight.weapon, fight.colour, successes, resist_modifier, effect)
    return replace(run, blows=(*run.blows, blow)) if fight.gets_through(successes) else run


def resisting(blow: Blow, target: Persona, resist_pool: int) -> Exchange:
    """The rest of an attack that waits. Its own roll has been made."""
    target.check_pool(resist_pool, "resist_pool")
    return exchange(
        blow.weapon, target.defence, blow.colour, resist_pool=resist_pool, resist_modifier=blow.resist_modifier
    )


def sabotage_attempt(run: Run, place: int, effort: Effort, target: Piece) -> SuccessTest:
    """A combat utility's attack is its Execution Test, even if it does no damage."""
    weapon = Weapon(run.decker.loadout[place].current_rating, Damage.NONE)
    return attack_roll(weapon, effort.pool, target.defence, hindrance(run, place, effort, target))


def sabotaged(run: Run, place: int, effort: Effort, target: Piece, successes: int, *, keep_running: bool) -> Run:
    """A successful attack on Evasion wears Mirrors."""
    if isinstance(target, Persona) and execution_of(run, successes).runs:
        run = run.with_members(target.wearing((UtilityKind.MIRRORS,)))
    return launched(run, place, effort, successes, keep_running=keep_running)


def caught(run: Run, place: int) -> list[Piece]:
    """Everything in the marked squares that an Area-Effect attack can hurt, friend or foe."""
    utility = run.decker.loadout[place]
    inside = (each for each in run.everyone if any(square in run.pen.marks for square in each.squares))
    return [each for each in inside if not each.out and can_affect(utility, each)]


def landed(run: Run, fight: Exchange, target: Piece, blow: Strike) -> Run:
    """Spend the target's pool dice if it had to resist, wear its defences on a hit, and mark the damage."""
    if not isinstance(target := run.who(target.id), Persona):
        return run.update(target, boxes=marked(target.boxes, blow.level))
    if blow.verdict in (Ending.HIT, Ending.CLEAN_MISS):
        target = target.spending(fight.dodge.dice, "resist_pool")
    if blow.hit:
        target = target.wearing(worn_by(fight.weapon.wielder)).hurt(blow.level, fight.weapon.harm)
    return run.with_members(target)
