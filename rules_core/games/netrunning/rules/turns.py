"""The moves of a netrun that are not attacks: joining, passing time, and coming and going."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_core import RuleError

from ..data.catalogue import Effect
from .checks import Check, Opposed
from .combat import initiative_of
from .loadouts import find, unused_name, with_changed
from .net import log_off_check, route_test
from .programs import Program
from .scene import Barrier, Condition, Ldl, Netrun, Side, Unpacking

MOST_LDLS, MOST_BARRIERS = 30, 50
_STACKING = (Effect.CPU_CRASHED, Effect.CPU_DESTROYED, Effect.TIED_UP, Effect.WRECKED, Effect.ERASING)


def joined(scene: Netrun, side: Side) -> Netrun:
    name = unused_name(side.name, [each.name for each in scene.sides])
    return replace(scene, sides=(*scene.sides, replace(side, name=name)))


def with_runner(side: Side, **changes: Any) -> Side:
    return replace(side, runner=replace(side.runner, **changes)) if side.runner else side


def with_ldl(side: Side, ldl: Ldl) -> Side:
    if len(side.route) >= MOST_LDLS:
        raise RuleError(f"A route holds {MOST_LDLS} LDLs at most.")
    return with_runner(side, route=(*side.route, ldl))


def with_barrier(side: Side, barrier: Barrier) -> Side:
    if len(side.barriers) >= MOST_BARRIERS:
        raise RuleError(f"A side holds {MOST_BARRIERS} walls and gates at most.")
    name = unused_name(barrier.name, [each.name for each in side.barriers])
    return replace(side, barriers=(*side.barriers, replace(barrier, name=name)))


def with_condition(side: Side, condition: Condition) -> Side:
    """Timed effects run side by side. A lasting one is listed once, unless a second does more harm."""
    if condition in side.conditions and condition.effect not in _STACKING:
        return side
    return replace(side, conditions=(*side.conditions, condition))


def after_acting(side: Side, running: str = "") -> Side:
    """Spend one action, on the program named if there is one."""
    if not (can_run(side, find(side.programs, running)) if running else side.actions_left):
        raise RuleError(f"{side.name} has no action left this turn.")
    return replace(side, acted=side.acted + 1, running=running or side.running)


def can_run(side: Side, program: Program) -> bool:
    """A program takes an action. Gatemaster may take one that Virizz has tied up, or no deck could ever run it."""
    return (cleansed(side) if program.effect is Effect.CLEANSED else side).actions_left > 0


def infections(side: Side) -> tuple[Condition, ...]:
    """The effects of Virizz and VIRAL 15, whether or not they have started."""
    return tuple(each for each in side.conditions if each.effect in (Effect.TIED_UP, Effect.ERASING))


def cleansed(side: Side) -> Side:
    """Gatemaster clears every Virizz and VIRAL 15 from its own machine."""
    return replace(side, conditions=tuple(each for each in side.conditions if each not in infections(side)))


def rebuilt(side: Side, name: str) -> Side:
    """ReRezz brings a de-rezzed program back at its full STR."""
    return replace(side, programs=with_changed(side.programs, replace(find(side.programs, name), damage=0)))


def unpacking(side: Side, program: str) -> Side:
    """Unpacking costs an action, and the program is ready two turns later."""
    return replace(after_acting(side), unpacking=(*side.unpacking, Unpacking(program)))


def next_turn(scene: Netrun, rolls: Sequence[int]) -> Netrun:
    """Timers run down, actions come back, and each side's d10 sets its initiative."""
    rolled = (
        replace(side, initiative=initiative_of(side.initiative_modifier, roll))
        for side, roll in zip(upcoming(scene), rolls, strict=True)
    )
    return replace(scene, turn=scene.turn + 1, sides=tuple(rolled))


def upcoming(scene: Netrun) -> tuple[Side, ...]:
    """The sides as they will be when they roll initiative."""
    return tuple(map(_a_turn_later, scene.sides))


def _a_turn_later(side: Side) -> Side:
    conditions = tuple(
        replace(each, waiting=False, turns=each.turns if each.waiting or not each.turns else each.turns - 1)
        for each in side.conditions
        if each.waiting or each.turns != 1
    )
    unpacked = [each.name for each in side.unpacking if each.turns == 1]
    side = replace(
        side,
        acted=0,
        conditions=conditions,
        barriers=tuple(map(_tunnelled, side.barriers)),
        programs=tuple(replace(each, packed=False) if each.name in unpacked else each for each in side.programs),
        unpacking=tuple(replace(each, turns=each.turns - 1) for each in side.unpacking if each.turns > 1),
    )
    return with_runner(side, online=False) if side.suffers(Effect.DECK_CRASHED) else side


def _tunnelled(barrier: Barrier) -> Barrier:
    if barrier.opens_in is None:
        return barrier
    return replace(barrier, opens_in=barrier.opens_in - 1 or None, opened=barrier.opened or barrier.opens_in == 1)


def route_test_for(side: Side) -> Opposed:
    return route_test(side.scores.interface, [ldl.security_level for ldl in side.route])


def log_off_check_for(side: Side) -> Check:
    if side.suffers(Effect.JACKED):
        raise RuleError(f"{side.name} cannot log off yet.")
    return log_off_check(side.scores.interface)
