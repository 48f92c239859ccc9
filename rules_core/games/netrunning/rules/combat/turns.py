"""The moves of a netrun that are not attacks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from rules_core import RuleError

from ...data.catalogue import UNPACKING_TURNS, Effect
from ...rulings import Gatemaster
from ..map.sight import memorised
from ..programs.loadouts import find
from ..programs.program import Program
from ..run.pieces import Condition
from ..run.scene import Netrun
from ..run.sides import SENSELESS, Side
from .hits import without_the_dead


def after_running(scene: Netrun, side: Side, program: str) -> Netrun:
    if not can_run(side, find(side.programs, program)):
        raise RuleError(f"{side.name} has no action left this turn.")
    return scene.update(side, acted=side.acted + 1, running=program)


def can_run(side: Side, program: Program) -> bool:
    """A program takes an action. By our ruling, Gatemaster may take one that Virizz has tied up."""
    unties = program.effect is Effect.CLEANSED and Gatemaster.current() is Gatemaster.TIED_ACTION
    return (cleansed(side) if unties else side).actions_left > 0 and side.may_run(program.name)


def cleansed(side: Side) -> Side:
    """A machine with no Virizz or VIRAL 15 left in it, whether or not they had started."""
    return replace(side, timers=tuple(it for it in side.timers if it.effect not in (Effect.TIED_UP, Effect.ERASING)))


def can_power_down(side: Side) -> bool:
    """A user who is conscious and not held can switch off a deck that has no actions, or is offline and infected."""
    stuck = not side.actions if side.present else powered_down(side).timers != side.timers
    return bool(side.runner and stuck and not side.suffers(*SENSELESS, Effect.JACKED))


def powered_down(side: Side) -> Side:
    return cleansed(side).free_of(Effect.HAYWIRE).offline()


def logged_on(scene: Netrun, who: Side, word: str) -> Netrun:
    """PadLock wants its code word. A Pit Bull that has traced this netrunner cuts the line again at once."""
    if who.padlock and word.casefold() != who.padlock.casefold():
        raise RuleError("PadLock refuses that code word.", field="word")
    scene = without_the_dead(scene).spend_action(who)
    side = scene.who(who.id)
    if dogs := [each.by for each in side.timers if each.effect is Effect.CUT_OFF]:
        return scene.told(f"{dogs[0]} cuts the line again.")
    return scene.with_members(side.with_runner(online=True))


def unpacking(scene: Netrun, side: Side, program: str) -> Netrun:
    """Unpacking costs an action, and the program is ready two turns later."""
    wait = Condition(f"Unpacking {program}", program=program, rounds=UNPACKING_TURNS)
    return scene.with_members(side.with_timer(wait)).spend_action(side)


def next_turn(scene: Netrun, initiatives: Sequence[int]) -> Netrun:
    scene = without_the_dead(reduce(memorised, scene.sides, scene).next_round())
    for side, initiative in zip(scene.sides, initiatives, strict=True):
        scene = scene.update(side, initiative=initiative)
    return scene
