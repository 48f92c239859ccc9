"""What a program's win does, and the dice that measure it."""

from typing import NamedTuple

from rules_core.dice import Odds

from ...data.catalogue import Effect
from ...data.checks import Contest
from ...data.design import FREE_DICE, Function
from ...data.throws import Throw, read_throw
from ...rulings import ArmorAndStun
from ..checks import throw_odds
from .minds import DRAINS
from .program import ATTACKERS, Features, Program, works_against


class Hit(NamedTuple):
    """What a win does: its effect, the dice that measure it, and the points that the defending program absorbs."""

    effect: Effect
    throw: Throw = Throw()
    absorbed: int = 0

    def amount(self, rolled: int) -> int:
        return max(0, rolled + self.throw.plus - self.absorbed)

    @property
    def odds(self) -> Odds[int]:
        return throw_odds(self.throw).map(self.amount)


def hit_of(program: Program, function: Function, guard: Program | None = None) -> Hit:
    """What a program does when it wins with one of its functions."""
    if function in ATTACKERS[Contest.DETECTION]:
        return Hit(Effect.DETECTED)
    row = program.listing
    hit = Hit(row.effect, read_throw(row.dice)) if row and row.effect else _designed_hit(program.features, function)
    if guard and _softens(guard, hit.effect) and works_against(guard, program, Function.PROTECTION):
        return hit._replace(absorbed=guard.features.absorbs)
    return hit


def _softens(guard: Program, effect: Effect) -> bool:
    """A guard absorbs damage. Only Armor's entry counts a Stun as that."""
    if effect is Effect.STUNNED and guard.listed == "Armor":
        return ArmorAndStun.current() is ArmorAndStun.NINE_OFF
    return effect is Effect.WOUNDED or effect in DRAINS


def _designed_hit(features: Features, function: Function) -> Hit:
    damage = Throw(features.damage_dice, 6)
    if function is Function.INTRUSION:
        return Hit(Effect.WEAKENED, Throw(FREE_DICE, 6))
    if function is Function.DECRYPTION:
        return Hit(Effect.OPENED)
    if function is Function.ANTI_SYSTEM:
        return Hit(Effect.WRECKED) if features.wrecks else Hit(Effect.DISABLED, Throw(1, 6))
    if function is Function.ANTI_PERSONNEL:
        return Hit(Effect.KILLED) if features.instant_kill else Hit(Effect.WOUNDED, damage)
    if function is Function.ANTI_PROGRAM and features.instant_kill:
        return Hit(Effect.DEREZZED)
    return Hit(Effect.WEAKENED, damage)
