"""Which slicing actions you may take, the pool for each, and what fragments of a signature are worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_core import VISIBLE, Field

from ...data.dice import Difficulty
from ...data.encounters import (
    EXPELLED_DIFFICULTY,
    FULL_SIGNATURE,
    SLICING_ACTIONS,
    Action,
    Against,
    Role,
    SignatureEvent,
)
from ...rulings import BlockedActions, DefensiveSlicingChecks, ImprovedDefensiveSlicing
from ..dice.pools import Handful, Modifier, Pool, Skill, assemble, build_check, difficulty_modifier

ForData = Annotated[bool, Field("It gets information from the system")]


class Security(NamedTuple):
    """A system's rating, and its administrator's talents."""

    rating: Difficulty
    defensive_slicing: int = 0
    improved: bool = False

    @property
    def talents(self) -> str:
        if not self.defensive_slicing:
            return "no Defensive Slicing"
        return f"{'Improved ' if self.improved else ''}Defensive Slicing {self.defensive_slicing}"


@dataclass(frozen=True)
class Command:
    """Something that this system is known to be able to do. Its members' names are in readers' saves."""

    name: Annotated[str, Field("Command", min=1, max=60)]
    difficulty: Annotated[Difficulty, Field("Difficulty")] = Difficulty.AVERAGE
    for_data: Annotated[ForData, VISIBLE] = False


class Attempt(NamedTuple):
    """Everything about one action that decides its pool."""

    action: Action
    role: Role
    skill: Skill
    security: Security
    authorised: bool = False
    command: Difficulty = Difficulty.AVERAGE
    opponent: Skill = Skill(0, 0)
    fragments: int = 0


def blocked_by_programs(action: Action) -> bool:
    """Whether a running security program denies this action to intruders."""
    if action is Action.ACTIVATE:
        return BlockedActions.ALL_BUT_TWO.holds()
    return action in (Action.ENACT, Action.EXPEL, Action.LOCKDOWN, Action.TRACE)


def obstacle(action: Action, role: Role, *, access: bool, programs: int, lockdown: bool = False) -> str:
    """Why an action cannot be taken, or nothing if it can."""
    if action is Action.RESTART:
        return "" if lockdown else "The system is running"
    if lockdown:
        return "The system is locked down"
    if not access and action is not Action.ACCESS:
        return "Needs access"
    if role is Role.INTRUDER and programs and blocked_by_programs(action):
        return "Blocked by a security program"
    return ""


def defensive_slicing(ranks: int, improved: bool) -> Modifier:
    """Each rank is 1 Setback on an intruder's checks. With the improved talent, each is a difficulty upgrade too."""
    if not (ranks and improved):
        return Modifier(f"Defensive Slicing {ranks}", "defensive-slicing", Pool(setback=ranks))
    setback = ranks if ImprovedDefensiveSlicing.ADDS.holds() else 0
    source = f"Improved Defensive Slicing {ranks}"
    return Modifier(source, "defensive-slicing", Pool(setback=setback), difficulty_upgrades=ranks)


def administrators_dice(security: Security, *, against_security: bool) -> list[Modifier]:
    """What the administrator's talents add to one of an intruder's checks in the system."""
    applies = against_security or DefensiveSlicingChecks.EVERY_CHECK.holds()
    return [defensive_slicing(security.defensive_slicing, security.improved)] if applies else []


def security_dice(security: Security) -> Handful:
    """The dice that a system puts in the pool of anyone who breaks in."""
    defence = defensive_slicing(security.defensive_slicing, security.improved)
    return assemble([difficulty_modifier(security.rating, "security"), defence])


def telltale_sign(fragments: int) -> Modifier:
    """One downgrade of the difficulty for each fragment held."""
    return Modifier("Telltale Sign", "encounter-spends", difficulty_downgrades=fragments)


def fragments_modifier(held: int) -> Modifier:
    return Modifier("Signature fragments", "signatures", Pool(boost=fragment_boost(held)))


def attempt_check(attempt: Attempt, modifiers: Iterable[Modifier] = ()) -> Handful:
    """Intruders face the administrator's talents, and fragments help in any opposed check."""
    standing = []
    if attempt.role is Role.INTRUDER and attempt.action in SLICING_ACTIONS:
        standing += administrators_dice(attempt.security, against_security=attempt.action.against is Against.SECURITY)
    if attempt.action.opposed:
        standing.append(fragments_modifier(attempt.fragments))
    return build_check(attempt.skill, opposition(attempt), [*standing, *modifiers])


def opposition(attempt: Attempt) -> Difficulty | Skill:
    against = attempt.action.against
    if isinstance(against, Difficulty):
        return against
    if against is Against.OPPONENT:
        return attempt.opponent
    if against is Against.COMMAND:
        return attempt.command
    return Difficulty.SIMPLE if attempt.action is Action.ACCESS and attempt.authorised else attempt.security.rating


def fragments_after(held: int, event: SignatureEvent) -> int:
    """You never hold more than a full signature, or less than nothing."""
    return max(0, min(FULL_SIGNATURE, held + event.change))


def fragment_boost(held: int) -> int:
    """Each fragment is 1 Boost on your traces and other opposed checks against that slicer."""
    return held


def expulsion_penalty(held: int) -> int:
    """How much harder it is to get back in for someone you expel. It takes their full signature."""
    return EXPELLED_DIFFICULTY if held == FULL_SIGNATURE else 0
