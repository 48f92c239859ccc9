"""The moves that are not attacks, and what programs go on doing by themselves at the start of each turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from rules_core import RuleError

from ...data.programs import LISTINGS, RE_REZ_FROM, UNPACKING_TURNS, Effect, Option
from ...rulings import Gatemaster
from ..map.movement import memorised
from ..net.files import Found, erased
from ..programs.loadouts import derezzed, find, ready, with_changed
from ..programs.program import Program
from ..run.pieces import Condition
from ..run.scene import SENSELESS, Netrun, Side
from .hits import without_the_dead


def after_running(scene: Netrun, side: Side, program: str) -> Netrun:
    if not can_run(side, find(side.programs, program)):
        raise RuleError(f"{side.name} has no action left this turn.")
    return scene.update(side, acted=side.acted + 1, running=program)


def can_run(side: Side, program: Program) -> bool:
    """A program takes an action. By our ruling, Gatemaster may take one that Virizz has tied up."""
    unties = program.effect is Effect.CLEANSED and Gatemaster.TIED_ACTION.holds()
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


class Duty(NamedTuple):
    """A roll that the new turn calls for, and what its total does."""

    name: str
    label: str
    dice: str
    apply: Callable[[Netrun, int], Netrun]


def _pick_from(entries: int) -> str:
    return f"d{entries}" if entries > 1 else "1"


def duties(scene: Netrun) -> Iterator[Duty]:
    """`scene` is at the start of its new turn. A Hellhound waits while its victim is out of the Net."""
    for side in without_the_dead(scene).sides:
        for number, bite in enumerate(it for it in side.timers if it.effect is Effect.MAULED and side.present):
            dice = LISTINGS["Hellhound"].dice
            yield Duty(
                f"maul_{side.id}_{number}", f"{bite.by}'s {dice} on {side.name}", dice, partial(_maul, side, bite)
            )
        for number in range(min(side.suffers(Effect.ERASING), len(side.files))):
            dice = _pick_from(len(side.files) - number)
            yield Duty(f"erase_{side.id}_{number}", f"VIRAL 15's {dice} on {side.name}", dice, partial(_erase, side))
        if side.suffers(Effect.HAYWIRE) and side.present and side.actions and (programs := ready(side.programs)):
            dice, names = _pick_from(len(programs)), [each.name for each in programs]
            yield Duty(f"launch_{side.id}", f"Murphy's {dice} on {side.name}", dice, partial(_launch, side, names))
        for number, wreck in enumerate(each for each in derezzed(side.programs) if each.has(Option.AUTO_RE_REZ)):
            label = f"{wreck.name}'s d6 to re-rez"
            yield Duty(f"re_rez_{side.id}_{number}", label, "d6", partial(_re_rez, side, wreck.name))


def _befalling(scene: Netrun, side: Side, news: str) -> Netrun:
    return scene.update(side, befell=(*scene.who(side.id).befell, news)).told(news)


def _maul(victim: Side, bite: Condition, scene: Netrun, rolled: int) -> Netrun:
    side, damage = scene.who(victim.id), max(0, rolled - bite.absorbed)
    total = damage + (side.runner.damage if side.runner else 0)
    news = f"{bite.by} deals {side.name} {damage} PD, {total} in all."
    return _befalling(scene.with_members(side.with_runner(damage=total)), side, news)


def _erase(victim: Side, scene: Netrun, rolled: int) -> Netrun:
    side = scene.who(victim.id)
    file = side.files[rolled - 1]
    return _befalling(erased(scene, Found(side, file)), side, f"VIRAL 15 erases {side.name}'s {file.name}.")


def _launch(side: Side, names: list[str], scene: Netrun, rolled: int) -> Netrun:
    return scene.update(side, forced=names[rolled - 1]).told(f"Murphy makes {side.name} launch {names[rolled - 1]}.")


def _re_rez(owner: Side, name: str, scene: Netrun, rolled: int) -> Netrun:
    if rolled < RE_REZ_FROM:
        return scene.told(f"{name} stays de-rezzed (rolled {rolled}).")
    programs = with_changed(scene.who(owner.id).programs, name, damage=0)
    return _befalling(scene.update(owner, programs=programs), owner, f"{name} rebuilds itself (rolled {rolled}).")
