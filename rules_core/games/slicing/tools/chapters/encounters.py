"""Systems, signatures and the slicing actions."""

from collections.abc import Callable
from typing import Annotated

from rules_core import Check, Facts, Field, Headline, Note, Result, RuleError, Step, Steps, Track, calculator, signed

from ...data.dice import Difficulty
from ...data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, TYPICAL_SYSTEMS, Action, Against, Role, SignatureEvent
from ...rules.dice.pools import Modifier, Pool, Skill
from ...rules.encounters import actions
from ...rules.encounters.actions import Attempt, Security
from ...rules.slicers import Computers, DefensiveSlicing, Improved, Intellect, Programs
from ..rolling.checks import pool_check
from ..rolling.inputs import Extras, as_administrator, as_opponent, as_roller
from ..rolling.reports import pool_in_words, pool_row, pool_working
from .spending import spendable

_CIRCUMSTANCES = "Talents and circumstances"


@calculator("System security", sheets={"Administrator": as_administrator})
def system_security(
    security: Annotated[Difficulty, Field("Security")] = Difficulty.HARD,
    defensive_slicing: DefensiveSlicing = 0,
    improved: Improved = False,
) -> Result:
    """The dice that a system adds to the pool of anyone who breaks in."""
    check = actions.security_dice(Security(security, defensive_slicing, improved))
    return Result(
        Headline(pool_in_words(check.pool)),
        pool_row(check.pool, "Added to their pool") if any(check.pool) else None,
        Facts({"Such as": TYPICAL_SYSTEMS[security]}),
        pool_working(check),
        pool=str(check.pool),
    )


@calculator("Signature fragments")
def signature(
    fragments: Annotated[int, Field("Fragments you hold", min=0, max=FULL_SIGNATURE)] = 2,
    event: Annotated[SignatureEvent | None, Field("Then")] = None,
) -> Result:
    """What you know of one slicer's signature, and what it is worth."""
    held = actions.fragments_after(fragments, event) if event else fragments
    boost, penalty = actions.fragment_boost(held), actions.expulsion_penalty(held)
    expulsion = Step("If you expel them", f"+{penalty} purple", "On their Access System", rule="expel")
    return Result(
        Headline(f"{boost} Boost", "on opposed checks against them"),
        pool_row(Pool(boost=boost), "Added to your pool") if boost else None,
        Track(range(1, FULL_SIGNATURE + 1), title="Fragments", filled=held),
        Steps(
            Step("Fragments held", fragments, rule="signatures"),
            Step(event.label, signed(held - fragments), rule="signatures") if event else None,
            Step("Boost dice", boost, "One per fragment", total=True),
            expulsion if penalty else None,
        ),
        fragments=held,
        boost=boost,
    )


@calculator("Which actions are open?")
def open_actions(
    role: Annotated[Role, Field("Role")] = Role.INTRUDER,
    access: Annotated[bool, Field("You have access")] = False,
    programs: Programs = 0,
) -> Result:
    """What you may try right now."""
    obstacles = {action: actions.obstacle(action, role, access=access, programs=programs) for action in SLICING_ACTIONS}
    allowed = [action.label for action, reason in obstacles.items() if not reason]
    return Result(
        Headline(f"{len(allowed)} of {len(obstacles)} actions"),
        Steps(*(Step(action.label, not reason, reason, rule="actions") for action, reason in obstacles.items())),
        allowed=allowed,
    )


def _opposed(action: Action) -> bool:
    return action.opposed


def _intruding(role: Role) -> bool:
    return role is Role.INTRUDER


def _accessing(action: Action) -> bool:
    return action is Action.ACCESS


def _circumstance(label: str, when: Callable[..., bool], help: str = "") -> Field:
    return Field(label, when=when, help=help, fold=_CIRCUMSTANCES)


@calculator("Slicing action", sheets={"Slicer": as_roller, "Opponent": as_opponent, "Administrator": as_administrator})
def action_check(
    action: Annotated[Action, Field("Action")] = Action.ACCESS,
    role: Annotated[Role, Field("Role")] = Role.INTRUDER,
    intellect: Intellect = 3,
    computers: Computers = 2,
    security: Annotated[
        Difficulty, Field("Security", when=lambda action: action.against is Against.SECURITY)
    ] = Difficulty.HARD,
    difficulty: Annotated[
        Difficulty, Field("Difficulty", when=lambda action: action.against is Against.COMMAND)
    ] = Difficulty.AVERAGE,
    opponent_intellect: Annotated[int, Field("Their Intellect", min=1, max=10, when=_opposed)] = 2,
    opponent_computers: Annotated[int, Field("Their Computers", min=0, max=10, when=_opposed)] = 0,
    fragments: Annotated[int, Field("Fragments you hold", min=0, max=FULL_SIGNATURE, when=_opposed)] = 0,
    defensive_slicing: Annotated[
        int, Field("Their Defensive Slicing", min=0, max=10, when=_intruding, fold=_CIRCUMSTANCES)
    ] = 0,
    improved: Annotated[bool, _circumstance("Improved Defensive Slicing", _intruding)] = False,
    authorised: Annotated[bool, _circumstance("Authorised", _accessing)] = False,
    expelled: Annotated[bool, _circumstance("Expelled", _accessing, "By someone with your full signature")] = False,
    telltale: Annotated[
        bool, _circumstance("Telltale Sign", lambda action, role: action.opposed and role is Role.DEFENDER)
    ] = False,
    extras: Extras = Extras(),
) -> Check:
    """The pool for one action in an encounter."""
    if telltale and not (action.opposed and role is Role.DEFENDER):
        raise RuleError("Telltale Sign helps only a defender's Expel User or Trace User.", field="telltale")
    if expelled and action is not Action.ACCESS:
        raise RuleError("Being expelled makes only Access System harder.", field="expelled")
    modifiers = extras.modifiers()
    if telltale:
        modifiers.append(actions.telltale_sign(fragments))
    if expelled:
        modifiers.append(Modifier("Expelled", "expel", Pool(difficulty=actions.expulsion_penalty(FULL_SIGNATURE))))
    skill, opponent = Skill(intellect, computers), Skill(opponent_intellect, opponent_computers)
    system = Security(security, defensive_slicing, improved)
    attempt = Attempt(action, role, skill, system, authorised, difficulty, opponent, fragments)
    check = spendable(pool_check(actions.attempt_check(attempt, modifiers)), role=role)
    return check.adding(Note(f"On a pass: {action.on_a_pass}"))
