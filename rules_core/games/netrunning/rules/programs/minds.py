"""What Brainwipe and Zombie do to a mind."""

from dataclasses import replace
from typing import NamedTuple

from ...data.catalogue import Effect
from ...rulings import MindDeath, MindDrain
from ..scores import Scores

# Each drain, and the end that it leads to.
DRAINS = {Effect.BRAINWIPED: Effect.KILLED, Effect.ZOMBIFIED: Effect.MINDLESS}


class Drained(NamedTuple):
    scores: Scores
    m_trait: int
    ended: bool


def drains_each_attribute() -> bool:
    return MindDrain.current() is MindDrain.EACH_ATTRIBUTE


def any_loss_ends() -> bool:
    return MindDeath.current() is MindDeath.AT_ONCE


def drained(scores: Scores, m_trait: int, amount: int) -> Drained:
    """A sheet has no Mnemonic Attributes, so those three are taken to share the rest of the M Trait evenly."""
    reasoning = scores.mrcap, scores.mrpow, scores.mrspd
    if drains_each_attribute():
        losses = [min(each, amount) for each in reasoning]
        mnemonic = max(0, m_trait - scores.mr_category)
        loss = min(m_trait, sum(losses) + min(mnemonic, len(reasoning) * amount))
    else:
        loss = min(m_trait, amount)
        losses = [each * loss // max(1, m_trait) for each in reasoning]
    mrcap, mrpow, mrspd = (each - lost for each, lost in zip(reasoning, losses, strict=True))
    ended = loss == m_trait or (loss > 0 and any_loss_ends())
    return Drained(replace(scores, mrcap=mrcap, mrpow=mrpow, mrspd=mrspd), m_trait - loss, ended)
