"""Rolling a utility or the Computer skill straight from a decker's sheet."""

from dataclasses import replace
from typing import Annotated

from rules_core import Buttons, Check, Field, Form, RuleError, action

from ...data import ATTACKS, MAX_POOL, MAX_RATING, SABOTEURS, Colour, Harm, UtilityKind
from ...rules.combat.attacks import IcDefence, PersonaDefence, Weapon, exchange, mpcp_limits_pool
from ...rules.deckers import Decker
from ...rules.execution.execution_tests import Hindrance, execution_roll, sabotage_target, system_target
from ...rules.run.play.operations import skill_roll
from ...rules.utilities.buying import Utility
from ...rules.utilities.relocate import relocate_roll, trace_roll
from ...rules.utilities.sleaze import sleaze_roll, sleaze_singles_out_barrier, sleaze_target, sleaze_uses_target
from ..checks.attacks import attack_check
from ..checks.utilities import launch_stakes, plain_stakes, relocate_stakes, sleaze_stakes
from ..inputs.fields import Launch, Modifiers, NodeColour, Pool


def _rolled(decker: Decker, what: str, pool: int, check: Check) -> Check:
    if pool > decker.reflexes.hacking_pool:
        raise RuleError(f"{decker.name}'s Hacking Pool is {decker.reflexes.hacking_pool}.", "pool")
    return check.then(f"{decker.name} rolls {what}", lambda *_: decker)


def _hindrance(decker: Decker, modifiers: Modifiers) -> Hindrance:
    """The sheet knows the wounds of the body, and the form gives those of the persona."""
    return modifiers.hindrance._replace(wounds=modifiers.hindrance.wounds + decker.wounds)


def _is_sleaze(utility: Utility) -> bool:
    return utility.utility is UtilityKind.SLEAZE


def _has_target(utility: Utility, barrier: bool) -> bool:
    return sleaze_uses_target(barrier) if _is_sleaze(utility) else utility.utility in (UtilityKind.RELOCATE, *SABOTEURS)


@action("Roll")
def roll_utility(
    decker: Decker,
    utility: Utility,
    pool: Pool = 0,
    colour: NodeColour = Colour.GREEN,
    barrier: Annotated[
        bool,
        Field("The target is a Barrier", when=lambda utility: _is_sleaze(utility) and sleaze_singles_out_barrier()),
    ] = True,
    system_rating: Annotated[
        int,
        Field("System Rating", min=1, max=MAX_RATING, when=lambda utility, barrier: not _has_target(utility, barrier)),
    ] = 4,
    target_rating: Annotated[int, Field("Target's rating", min=1, max=MAX_RATING, when=_has_target)] = 4,
    earlier_turns: Annotated[int, Field("Turns since your first Sleaze", min=0, max=20, when=_is_sleaze)] = 0,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    kind, rating, burdens = utility.utility, utility.rating, _hindrance(decker, modifiers)
    if kind is UtilityKind.SLEAZE:
        target = sleaze_target(target_rating, system_rating, barrier=barrier)
        check = sleaze_stakes(sleaze_roll(rating, pool, target, earlier_turns, burdens), colour)
    elif kind is UtilityKind.RELOCATE:
        trace = trace_roll(target_rating, decker.deck.masking)
        check = relocate_stakes(relocate_roll(rating, pool, target_rating, burdens), trace, colour)
    elif kind in SABOTEURS:
        check = plain_stakes(
            execution_roll(rating, pool, sabotage_target(target_rating), burdens, utility=kind), colour
        )
    else:
        test = execution_roll(rating, pool, system_target(system_rating), burdens, utility=kind)
        check = launch_stakes(test, colour, kind, rating, decker.deck.mpcp)
    return _rolled(decker, utility.name, pool, check)


def _at_persona(utility: Utility, rival: bool) -> bool:
    return rival or ATTACKS[utility.utility] is not Harm.MATRIX


@action("Attack")
def roll_attack(
    decker: Decker,
    utility: Utility,
    pool: Pool = 0,
    colour: NodeColour = Colour.GREEN,
    rival: Annotated[
        bool, Field("The target is a persona", when=lambda utility: not _at_persona(utility, False))
    ] = False,
    ic_rating: Annotated[
        int, Field("IC's rating", min=1, max=MAX_RATING, when=lambda utility, rival: not _at_persona(utility, rival))
    ] = 4,
    evasion: Annotated[int, Field("Its Evasion", min=1, max=2 * MAX_RATING, when=_at_persona)] = 4,
    bod: Annotated[int, Field("Its Bod", min=1, max=2 * MAX_RATING, when=_at_persona)] = 4,
    hardening: Annotated[int, Field("Its Hardening", min=0, max=2 * MAX_RATING, when=_at_persona)] = 0,
    resist_pool: Annotated[int, Field("Its pool dice", min=0, max=MAX_POOL, when=_at_persona)] = 0,
    mpcp: Annotated[
        int,
        Field(
            "Its MPCP",
            min=1,
            max=MAX_RATING,
            when=lambda utility, rival: _at_persona(utility, rival) and mpcp_limits_pool(),
        ),
    ] = 6,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    weapon = Weapon(utility.rating, utility.damage, area_effect=utility.area_effect > 0, harm=ATTACKS[utility.utility])
    target = PersonaDefence(bod, evasion, hardening, mpcp) if _at_persona(utility, rival) else IcDefence(ic_rating)
    fight = exchange(weapon, target, colour, _hindrance(decker, modifiers), pool, resist_pool)
    return _rolled(decker, utility.name, pool, attack_check(fight))


@action("System operation")
def roll_computer(decker: Decker, launch: Launch = Launch(), modifiers: Modifiers = Modifiers()) -> Check:
    # An operation launches nothing, so only the utilities that are running count.
    test = skill_roll(
        decker.computer, launch.system_rating, launch.pool, _hindrance(decker, replace(modifiers, launching=0))
    )
    return _rolled(decker, "Computer", launch.pool, plain_stakes(test, launch.colour, "succeed"))


def roll_buttons(decker: Decker) -> Buttons:
    return Buttons(
        *(
            Form(it.name, roll_attack if it.utility in ATTACKS else roll_utility, {"utility": it})
            for it in decker.utilities
        ),
        Form(f"Computer {decker.computer}", roll_computer, inputs={"colour": Colour.GREEN})
        if decker.computer
        else None,
        title="Tap to roll",
    )
