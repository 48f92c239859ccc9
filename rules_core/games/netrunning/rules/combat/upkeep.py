"""What programs go on doing by themselves at the start of each turn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ...data.catalogue import LISTINGS, Effect
from ...data.design import RE_REZ_FROM, Option
from ..net.files import Found, erased
from ..programs.loadouts import derezzed, ready, with_changed
from ..run.pieces import Condition
from ..run.scene import Netrun
from ..run.sides import Side
from .hits import without_the_dead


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
