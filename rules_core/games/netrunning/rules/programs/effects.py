"""What a program's win does, and the dice that measure it."""

from dataclasses import replace
from typing import NamedTuple

from rules_core.dice import Odds

from ...data.checks import Contest, Throw, read_throw
from ...data.programs import FREE_DICE, Effect, Function
from ...rulings import ArmorAndStun, MindDeath, MindDrain
from ..checks import Scores, throw_odds
from .program import ATTACKS, Features, Program, works_against

# Each drain, and the end that it leads to.
DRAINS = {Effect.BRAINWIPED: Effect.KILLED, Effect.ZOMBIFIED: Effect.MINDLESS}


def drained(scores: Scores, m_trait: int, amount: int) -> tuple[Scores, int, bool]:
    """What is left, and whether that is the end. The three Mnemonic Attributes share the rest of the Trait evenly."""
    reasoning = scores.mrcap, scores.mrpow, scores.mrspd
    if MindDrain.EACH_ATTRIBUTE.holds():
        losses = [min(each, amount) for each in reasoning]
        mnemonic = max(0, m_trait - scores.mr_category)
        loss = min(m_trait, sum(losses) + min(mnemonic, len(reasoning) * amount))
    else:
        loss = min(m_trait, amount)
        losses = [each * loss // max(1, m_trait) for each in reasoning]
    mrcap, mrpow, mrspd = (each - lost for each, lost in zip(reasoning, losses, strict=True))
    ended = loss == m_trait or (loss > 0 and MindDeath.AT_ONCE.holds())
    return replace(scores, mrcap=mrcap, mrpow=mrpow, mrspd=mrspd), m_trait - loss, ended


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
    if ATTACKS.get(function) is Contest.DETECTION:
        return Hit(Effect.DETECTED)
    row = program.listing
    hit = Hit(row.effect, read_throw(row.dice)) if row and row.effect else _designed_hit(program.features, function)
    if guard and _softens(guard, hit.effect) and works_against(guard, program, Function.PROTECTION):
        return hit._replace(absorbed=guard.features.absorbs)
    return hit


def _softens(guard: Program, effect: Effect) -> bool:
    """A guard absorbs damage. Only Armor's entry counts a Stun as that."""
    if effect is Effect.STUNNED and guard.listed == "Armor":
        return ArmorAndStun.NINE_OFF.holds()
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
