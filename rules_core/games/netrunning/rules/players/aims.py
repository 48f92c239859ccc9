"""A player names a target without knowing how it will be defended."""

from typing import NamedTuple

from ...data.checks import Contest
from ...data.programs import Effect, Function, Job
from ..combat.attacks import Attack, listed_attacks
from ..net.files import Found
from ..programs.program import Program
from ..run.scene import Netrun, Side
from .secrets import Stranger


class Aim(NamedTuple):
    """An attack whose id gives nothing away, and is the same in the known run as in the true one."""

    attack: Attack

    @property
    def id(self) -> str:
        it = self.attack
        if it.barrier:
            target = it.barrier.title
        elif it.file:
            target = Found(it.victim, it.file).id
        else:
            target = it.quarry.name if it.quarry else ""
        return f"{it.victim.id}/{it.function.id}/{target}"


def aims_for(scene: Netrun, who: Side, program: str) -> list[Aim]:
    """Each target once. A netrunner meets the attack with their strongest defence, which is listed first."""
    aims: dict[str, Aim] = {}
    for attack in listed_attacks(scene, who, program):
        # A locking program is a target only in a system with no files, and the players cannot tell that.
        if not (attack.contest is Contest.SYSTEM and attack.defender and isinstance(attack.victim, Stranger)):
            aims.setdefault(Aim(attack).id, Aim(attack))
    return list(aims.values())


def defences(scene: Netrun, who: Side, attack: Attack) -> tuple[tuple[str, str], ...]:
    """The programs that could meet an attack, each with the id of that attack. A wall or a program has no choice."""
    alike = (it for it in listed_attacks(scene, who, attack.program.name) if Aim(it).id == Aim(attack).id)
    return tuple((it.defender.name if it.defender and not it.quarry else "", it.id) for it in alike)


def searches(program: Program) -> bool:
    """Whether a program can find something that is hidden."""
    looks = program.does(Function.DETECTION, Function.ALARM) and program.job is not Job.SEES_REAL
    return looks or program.job is Job.SNIFFS


def is_blind(attack: Attack) -> bool:
    """Whether its target is hidden."""
    return bool(attack.victim.suffers(Effect.HIDDEN) or (attack.quarry and attack.quarry.name in attack.victim.hidden))


def nearest_hidden(scene: Netrun, who: Side, program: str) -> Attack | None:
    """What a search meets, if anything. It passes over the searcher's friends."""
    attacks = (it for it in listed_attacks(scene, who, program) if not (it.victim.friendly and who.friendly))
    return min(filter(is_blind, attacks), key=lambda it: it.spaces, default=None)
