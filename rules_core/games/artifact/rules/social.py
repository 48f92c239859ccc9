"""Social exchanges and the relationships that grow from them."""

from typing import NamedTuple

from rules_core import RuleError

from ..data import HOSTILE_CONDITIONS, PRESENTED_WITH, RELATIONSHIP_ADVANTAGE, Attribute, Condition
from ..rulings import DefenderSkill, RelationshipGrowth
from .checks import Attempt, Modifier, advantages_of, legal_skill


class Exchange(NamedTuple):
    """Each side's successes, and the defender's answer."""

    initiator: int
    defender: int
    rejected: bool = False

    @property
    def turns(self) -> int:
        """A condition lasts a turn for each success that the defender does not cancel."""
        return max(0, self.initiator - self.defender)

    @property
    def price_of_rejecting(self) -> int:
        """One mental stress for each success left over."""
        return self.turns

    @property
    def mental_stress(self) -> int:
        return self.price_of_rejecting if self.rejected else 0

    @property
    def counts_for_relationship(self) -> bool:
        return self.turns > 0 and not self.rejected


def require_presentable(condition: Condition, attribute: Attribute, field: str) -> None:
    """The attribute that the initiator rolls limits the conditions that they can present."""
    if attribute not in PRESENTED_WITH[condition]:
        raise RuleError(f"{condition} cannot be presented with {attribute}.", field=field)


def is_hostile(condition: Condition, bribe: int = 0) -> bool:
    """Ours: goading someone is hostile, and so is coercing them without a large bribe."""
    return condition in HOSTILE_CONDITIONS and not bribe


def alternatives_to(condition: Condition) -> list[Condition]:
    """A defender who rejects a condition takes any other, whichever attribute was rolled."""
    return [other for other in Condition if other is not condition]


def resisting_with(attribute: int, skill: tuple[int, ...], modifiers: tuple[Modifier, ...] = ()) -> Attempt:
    """The check of a defender who has no sheet."""
    added = legal_skill(skill, field="defender_skill") if skill and DefenderSkill.ADDED.holds() else ()
    return Attempt(attribute, added, modifiers)


def every_roll_counts() -> bool:
    """As written, each roll on a relationship that has formed counts, whatever comes of it."""
    return RelationshipGrowth.EVERY_ROLL.holds()


def times_to_next_step(times: int) -> int | None:
    """How many more accepted exchanges raise a relationship's Advantage, or None at the maximum."""
    advantage = RELATIONSHIP_ADVANTAGE[times]
    if advantage == max(percent for _, percent in RELATIONSHIP_ADVANTAGE):
        return None
    more = 1
    while RELATIONSHIP_ADVANTAGE[times + more] == advantage:
        more += 1
    return more


def leverage(condition: Condition, times: int, bribe: int) -> tuple[Modifier, ...]:
    """The initiator's Advantages: one from a relationship, and one from a large bribe that backs Coercion."""
    if bribe and condition is not Condition.COERCION:
        raise RuleError("A bribe helps only with Coercion.", field="bribe")
    return (
        *advantages_of(RELATIONSHIP_ADVANTAGE[times], reason="relationship"),
        *advantages_of(bribe, reason="bribe", field="bribe"),
    )
