"""What the players hear, and whose dice are whose."""

from rules_core import Check, Outcome

from ....rules.run.scene import Netrun
from ....rules.run.sides import Side


def openly(who: Side, after: Netrun, line: str, aloud: str = "") -> Outcome[Netrun]:
    """The players hear what their own netrunners do."""
    return Outcome(after, line, aloud=(aloud or line) if who.friendly else None)


def thrown_by(check: Check, *throwers: Side | None) -> Check:
    """Marks each of a new check's rolls, in order. None is the game master."""
    check.rolls = tuple(roll.by(who) for roll, who in zip(check.rolls, throwers, strict=True))
    return check
