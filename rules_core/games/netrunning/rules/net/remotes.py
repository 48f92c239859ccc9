"""The devices that a system controls."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import swapped

from ..fortresses.layout import Fitting
from ..map.movement import distance
from ..programs.loadouts import ready
from ..programs.program import Program
from ..run.scene import Netrun, Side


class Remote(NamedTuple):
    owner: Side
    fitting: Fitting

    @property
    def id(self) -> str:
        return f"{self.owner.id}/{self.fitting.name}"


def all_remotes(scene: Netrun) -> list[Remote]:
    return [Remote(side, fitting) for side in scene.sides for fitting in side.fittings if fitting.device]


def remotes_for(scene: Netrun, who: Side, program: Program) -> list[Remote]:
    """The devices of this Controller's kind that it can see."""
    return [
        each
        for each in all_remotes(scene)
        if each.fitting.device
        and program.controls(each.fitting.device)
        and distance(scene, who.places(program.name), [each.fitting.square]) is not None
    ]


def holder_of(scene: Netrun, remote: Remote) -> Side:
    """A device goes back to its system when whoever took it leaves the Net."""
    taker = scene.find(remote.fitting.holder)
    return taker if taker and taker.present else remote.owner


def rival_strength(scene: Netrun, who: Side, remote: Remote) -> int | None:
    """The STR of the best Controller that someone else holds the device with, if they have one."""
    holder, device = holder_of(scene, remote), remote.fitting.device
    rivals = (each.strength for each in ready(holder.programs) if device and each.controls(device))
    return None if holder.id == who.id else max(rivals, default=None)


def taken(scene: Netrun, who: Side, remote: Remote) -> Netrun:
    held = replace(remote.fitting, holder=who.id)
    return scene.update(remote.owner, fittings=swapped(remote.owner.fittings, remote.fitting, held))
