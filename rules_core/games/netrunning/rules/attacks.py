"""Running a program against another side of a netrun."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_core import Term, swapped

from ..data.catalogue import Effect, Split
from ..data.checks import Contest
from ..data.design import Function
from ..data.net import TURNS_PER_HOUR
from .checks import Opposed
from .combat import contest_test
from .loadouts import Loadout, find, ready, with_changed
from .net import Trace, trace_test
from .programs import ATTACKERS, Hit, Program, can_defend, defence_term, hit_of, strength_term
from .scene import Barrier, Netrun, Side


class Attack(NamedTuple):
    """One thing that a program could be run against: a side, and the barrier or program that stands in the way."""

    contest: Contest
    function: Function
    program: Program
    victim: Side
    defence: Term
    barrier: int | None = None
    defender: Program | None = None

    @property
    def hit(self) -> Hit:
        return hit_of(self.program, self.function, self.defender if self.contest is Contest.PERSONNEL else None)

    @property
    def id(self) -> str:
        return f"{self.victim.id}/{self.function.id}/{self.barrier}/{self.defender.name if self.defender else ''}"


class Foe(NamedTuple):
    """A side that can be attacked, with its ready programs."""

    side: Side
    programs: Loadout


def foes_of(scene: Netrun, attacker: Side) -> list[Foe]:
    return [Foe(side, ready(side.programs)) for side in scene.others(attacker) if side.present]


def attacks_for(program: Program, foes: Sequence[Foe]) -> Iterator[Attack]:
    """Everything that a ready program can be run against. It is lazy, as the view asks only whether there is any."""
    for contest, functions in ATTACKERS.items():
        for function in filter(program.does, functions):
            if not (function is Function.ALARM and program.does(Function.DETECTION)):
                for foe in foes:
                    yield from _attacks_on(foe, Attack(contest, function, program, foe.side, Term("No program", 0)))


def listed_attacks(scene: Netrun, attacker: Side, name: str) -> list[Attack]:
    """A program's attacks, victim by victim: barriers first, then the strongest defending program.

    Netrunners usually work together, as do systems, so the attacker's own kind comes last.
    """
    places = {side.id: place for place, side in enumerate(scene.sides)}

    def order(attack: Attack) -> tuple[bool, int, int, bool, int]:
        alike = bool(attack.victim.runner) == bool(attacker.runner)
        strength = attack.defence.value if attack.defender else 0
        return alike, places[attack.victim.id], list(Function).index(attack.function), attack.barrier is None, -strength

    return sorted(attacks_for(find(ready(attacker.programs), name), foes_of(scene, attacker)), key=order)


def _attacks_on(foe: Foe, bare: Attack) -> Iterator[Attack]:
    side, contest, function, program = foe.side, bare.contest, bare.function, bare.program
    if function is Function.ANTI_SYSTEM:
        if side.runner or program.effect is not Effect.DECK_CRASHED:
            walls = (0 if each.is_open else each.strength for each in side.barriers if not each.gate)
            yield bare._replace(defence=Term("Data Wall STR", min(walls, default=0)))
        return
    if contest is Contest.SYSTEM:
        for index, barrier in enumerate(side.barriers):
            if not barrier.is_open and barrier.gate == (function is Function.DECRYPTION):
                yield bare._replace(defence=Term(f"{barrier.name} STR", barrier.strength), barrier=index)
    if function is Function.INTRUSION or (contest is Contest.PERSONNEL and not side.runner):
        return
    if contest in (Contest.DETECTION, Contest.PERSONNEL):
        yield bare
    for each in foe.programs:
        # A subprogram is attacked through its Demon.
        if can_defend(contest, each, program) and not (contest is Contest.PROGRAM and each.carrier):
            yield bare._replace(defence=defence_term(contest, each, program), defender=each)


def attack_test(attacker: Side, attack: Attack) -> Opposed:
    """Both totals, from each side's scores as they stand."""
    at_gate = attack.function is Function.DECRYPTION and attack.barrier is not None
    strength = strength_term(attack.program, Split.GATES if at_gate else None)
    mine, theirs = attacker.current_scores.by_score, attack.victim.current_scores.by_score
    return contest_test(attack.contest, strength, mine, attack.defence, theirs)


def after_hit(scene: Netrun, attack: Attack, amount: int) -> Netrun:
    """The scene after a winning attack, whose effect came to `amount`."""
    side, effect = attack.victim, attack.hit.effect
    if attack.barrier is not None:
        barrier = side.barriers[attack.barrier]
        return scene.update(side, barriers=swapped(side.barriers, barrier, _barrier_hit(barrier, effect, amount)))
    if attack.contest is Contest.PROGRAM and attack.defender:
        program = find(side.programs, attack.defender.name)
        damage = program.strength if effect is Effect.DEREZZED else min(program.strength, program.damage + amount)
        return _without_dead_tunnels(
            scene.update(side, programs=with_changed(side.programs, program.name, damage=damage))
        )
    return scene if effect is Effect.OPENED else scene.with_members(_victim_hit(side, attack, amount))


def _without_dead_tunnels(scene: Netrun) -> Netrun:
    """A Worm that de-rezzes before it is through leaves the wall shut."""
    for side in scene.sides:
        programs = (program for other in scene.others(side) for program in ready(other.programs))
        if not any(program.effect is Effect.TUNNELLED for program in programs):
            scene = scene.update(side, barriers=tuple(replace(barrier, opens_in=None) for barrier in side.barriers))
    return scene


def _victim_hit(side: Side, attack: Attack, amount: int) -> Side:
    effect = attack.hit.effect
    if side.runner and effect is Effect.WOUNDED:
        return side.with_runner(damage=side.runner.damage + amount)
    if side.runner and effect in (Effect.BRAINWIPED, Effect.ZOMBIFIED):
        left = max(0, side.runner.m_trait - amount)
        end = Effect.KILLED if effect is Effect.BRAINWIPED else Effect.MINDLESS
        return (side if left else side.suffering(end)).with_runner(m_trait=left)
    # A victim who has already acted still loses the full number of turns.
    waits = attack.function is Function.ANTI_SYSTEM or (effect.unit == "turns" and side.acted > 0)
    turns = amount * (TURNS_PER_HOUR if effect.unit == "hours" else 1)
    return side.suffering(effect, turns or None, starts_in=1 if waits else 0)


def _barrier_hit(barrier: Barrier, effect: Effect, amount: int) -> Barrier:
    if effect is Effect.WEAKENED:
        return replace(barrier, strength=max(0, barrier.strength - amount))
    if effect is Effect.TUNNELLED:
        return replace(barrier, opens_in=barrier.opens_in or amount)
    return replace(barrier, opened=True)


def tracers(side: Side) -> tuple[Program, ...]:
    return tuple(program for program in ready(side.programs) if program.traces)


def trace_test_for(tracer: Side, program: Program, quarry: Side) -> Trace:
    values = [ldl.trace_value for ldl in quarry.route]
    return trace_test(values, program.strength, tracer.scores.system_knowledge, quarry.scores.system_knowledge)


def after_trace(quarry: Side, program: Program) -> Side:
    """A traced netrunner is known to the tracer's owner, and a Pit Bull also cuts their line."""
    quarry = quarry.suffering(Effect.TRACED)
    return quarry.with_runner(online=False) if program.effect is Effect.CUT_OFF else quarry
