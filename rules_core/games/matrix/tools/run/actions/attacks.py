"""Attacks during a run, on one IC or persona."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from rules_core import Check, Field, RuleError, Verdict, action, swapped

from ....data import MAX_POOL
from ....rules.combat.attacks import Exchange, Strike, strike
from ....rules.run.play import fighting, launching
from ....rules.run.play.launching import Effort
from ....rules.run.state.personas import Persona
from ....rules.run.state.pieces import Ic, Piece
from ....rules.run.state.scene import Run
from ...checks.attacks import attack_check, opening_check, resistance_check
from ...inputs.fields import Modifier, ResistModifier
from .players_log import fall_heard, sentences, then_heard
from .utilities import Quarry, Target

Waits = Annotated[bool, Field("Let the target's player resist", when=lambda target: isinstance(target, Persona))]
ResistPool = Annotated[
    int,
    Field(
        "Pool dice to resist", min=0, max=MAX_POOL, when=lambda target, waits: isinstance(target, Persona) and not waits
    ),
]


def landed(run: Run, fight: Exchange, target: Piece, blow: Strike) -> Run:
    run = fighting.landed(run, fight, target, blow)
    if (after := run.who(target.id)).out:
        return run.told(fall_heard(run, after.id))
    if not (isinstance(target, Persona) and isinstance(after, Persona)):
        return run
    pairs = zip(target.utilities, after.utilities, strict=True)
    return run.told(*(f"{new.name} wears to {new.current_rating}." for old, new in pairs if new.wear != old.wear))


def _struck(run: Run, fight: Exchange, target: Piece, effect: str, *scores: int) -> Run:
    """`effect` is what a table's own utility or IC does on a hit, besides damage."""
    blow = strike(fight, *scores)
    return landed(run.told(effect if blow.hit else ""), fight, target, blow)


def _harming(check: Check, deed: str, target: Piece, consequence: Callable[..., Run]) -> Check:
    def line(verdict: Verdict, after: Run) -> str:
        return sentences(f"{deed}: {verdict.text}.", fall_heard(after, target.id))

    return then_heard(check, deed, consequence, line)


def _attacking(after: Run, fight: Exchange, target: Piece, effect: str, resist_modifier: int, *, waits: bool) -> Check:
    """An attack that `waits` leaves a persona to choose its pool dice and resist afterwards."""
    deed = f"{after.actor.name} attacks {target.name}"
    if not (waits and isinstance(target, Persona)):
        return _harming(attack_check(fight, target), deed, target, partial(_struck, after, fight, target, effect))
    opened = partial(fighting.awaiting, after, fight, target, resist_modifier, effect)
    return _harming(opening_check(fight), deed, target, opened)


@action("Resist", in_turn=True)
def resist(
    run: Run, target: Persona, resist_pool: Annotated[int, Field("Pool dice to resist", min=0, max=MAX_POOL)] = 0
) -> Check:
    if not (blow := run.blow_at(target)):
        raise RuleError(f"{target.name} has nothing to resist.")
    fight, after = fighting.resisting(blow, target, resist_pool), replace(run, blows=swapped(run.blows, blow, None))
    consequence = partial(_struck, after, fight, target, blow.effect, blow.successes)
    return _harming(resistance_check(fight, blow.successes), f"{target.name} resists", target, consequence)


@action("Attack", in_turn=True)
def attack(
    run: Run,
    place: int,
    target: Target,
    effort: Effort = Effort(),
    waits: Waits = False,
    resist_pool: ResistPool = 0,
    resist_modifier: ResistModifier = 0,
) -> Check:
    fight = fighting.decker_exchange(run, place, effort, target, resist_pool, resist_modifier)
    effect = run.decker.loadout[place].own_effect
    return _attacking(launching.used(run, place, effort), fight, target, effect, resist_modifier, waits=waits)


@action("Attack", in_turn=True)
def ic_attack(
    run: Run,
    ic: Ic,
    target: Quarry,
    waits: Waits = False,
    resist_pool: ResistPool = 0,
    resist_modifier: ResistModifier = 0,
    modifier: Modifier = 0,
) -> Check:
    fight = fighting.ic_exchange(run, ic, target, modifier, resist_pool, resist_modifier)
    return _attacking(run.with_members(ic.having_acted()), fight, target, ic.effect, resist_modifier, waits=waits)
