"""Running a program against another side of a netrun."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..data.catalogue import Effect, Split
from ..data.checks import Contest
from ..data.design import Function
from ..data.net import TURNS_PER_HOUR
from .checks import Opposed, Term
from .combat import contest_test
from .loadouts import Loadout, find, ready, with_changed
from .net import Trace, trace_test
from .programs import ATTACKERS, Hit, Program, can_defend, defence_term, hit_of, strength_term
from .scene import Condition, Netrun, Side
from .turns import with_condition, with_runner


class Attack(NamedTuple):
    """One thing that a program could be run against: a side, and the barrier or program that stands in the way."""

    contest: Contest
    function: Function
    program: Program
    victim: int
    defence: Term
    barrier: int | None = None
    defender: Program | None = None

    @property
    def hit(self) -> Hit:
        return hit_of(self.program, self.function, self.defender if self.contest is Contest.PERSONNEL else None)


class Foe(NamedTuple):
    """A side that can be attacked, with its place in the scene and its ready programs."""

    place: int
    side: Side
    programs: Loadout


def foes_of(scene: Netrun, attacker: int) -> list[Foe]:
    others = ((place, side) for place, side in enumerate(scene.sides) if place != attacker and side.present)
    return [Foe(place, side, ready(side.programs)) for place, side in others]


def attacks_for(program: Program, foes: Sequence[Foe]) -> Iterator[Attack]:
    """Everything that a ready program can be run against. It is lazy, as the view asks only whether there is any."""
    for contest, functions in ATTACKERS.items():
        for function in filter(program.does, functions):
            if not (function is Function.ALARM and program.does(Function.DETECTION)):
                for foe in foes:
                    yield from _attacks_on(foe, Attack(contest, function, program, foe.place, Term("No program", 0)))


def listed_attacks(scene: Netrun, attacker: int, name: str) -> list[Attack]:
    """A program's attacks, victim by victim: barriers first, then the strongest defending program.

    Netrunners usually work together, as do systems, so the attacker's own kind comes last.
    """

    def order(attack: Attack) -> tuple[bool, int, int, bool, int]:
        alike = bool(scene.sides[attack.victim].runner) == bool(scene.sides[attacker].runner)
        strength = attack.defence.value if attack.defender else 0
        return alike, attack.victim, list(Function).index(attack.function), attack.barrier is None, -strength

    program = find(ready(scene.sides[attacker].programs), name)
    return sorted(attacks_for(program, foes_of(scene, attacker)), key=order)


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


def attack_test(scene: Netrun, attacker: int, attack: Attack) -> Opposed:
    """Both totals, from each side's scores as they stand."""
    at_gate = attack.function is Function.DECRYPTION and attack.barrier is not None
    strength = strength_term(attack.program, Split.GATES if at_gate else None)
    mine, theirs = (scene.sides[index].current_scores.by_score for index in (attacker, attack.victim))
    return contest_test(attack.contest, strength, mine, attack.defence, theirs)


def after_hit(scene: Netrun, attack: Attack, amount: int) -> Netrun:
    """The scene after a winning attack, whose effect came to `amount`."""
    scene = scene.with_side(attack.victim, _victim_hit(scene.sides[attack.victim], attack, amount))
    return _without_dead_tunnels(scene) if attack.contest is Contest.PROGRAM else scene


def _without_dead_tunnels(scene: Netrun) -> Netrun:
    """A Worm that de-rezzes before it is through leaves the wall shut."""
    for place, side in enumerate(scene.sides):
        if any(barrier.opens_in for barrier in side.barriers):
            programs = (program for other in scene.sides if other is not side for program in ready(other.programs))
            if not any(program.effect is Effect.TUNNELLED for program in programs):
                barriers = tuple(replace(barrier, opens_in=None) for barrier in side.barriers)
                scene = scene.with_side(place, replace(side, barriers=barriers))
    return scene


def _victim_hit(side: Side, attack: Attack, amount: int) -> Side:
    effect = attack.hit.effect
    if attack.barrier is not None:
        return _barrier_hit(side, attack.barrier, effect, amount)
    if attack.contest is Contest.PROGRAM and attack.defender:
        program = find(side.programs, attack.defender.name)
        damage = program.strength if effect is Effect.DEREZZED else min(program.strength, program.damage + amount)
        return replace(side, programs=with_changed(side.programs, replace(program, damage=damage)))
    if effect is Effect.OPENED:
        return side
    if side.runner and effect is Effect.WOUNDED:
        return with_runner(side, damage=side.runner.damage + amount)
    if side.runner and effect in (Effect.BRAINWIPED, Effect.ZOMBIFIED):
        left = max(0, side.runner.m_trait - amount)
        end = Condition(Effect.KILLED if effect is Effect.BRAINWIPED else Effect.MINDLESS)
        return with_runner(side if left else with_condition(side, end), m_trait=left)
    # A victim who has already acted still loses the full number of turns.
    waiting = attack.function is Function.ANTI_SYSTEM or (effect.unit == "turns" and side.acted > 0)
    turns = amount * (TURNS_PER_HOUR if effect.unit == "hours" else 1)
    return with_condition(side, Condition(effect, turns or None, waiting))


def _barrier_hit(side: Side, index: int, effect: Effect, amount: int) -> Side:
    barrier = side.barriers[index]
    if effect is Effect.WEAKENED:
        barrier = replace(barrier, strength=max(0, barrier.strength - amount))
    elif effect is Effect.TUNNELLED:
        barrier = replace(barrier, opens_in=barrier.opens_in or amount)
    else:
        barrier = replace(barrier, opened=True)
    return replace(side, barriers=(*side.barriers[:index], barrier, *side.barriers[index + 1 :]))


def tracers(side: Side) -> tuple[Program, ...]:
    return tuple(program for program in ready(side.programs) if program.traces)


def trace_test_for(tracer: Side, program: Program, quarry: Side) -> Trace:
    values = [ldl.trace_value for ldl in quarry.route]
    return trace_test(values, program.strength, tracer.scores.system_knowledge, quarry.scores.system_knowledge)


def after_trace(quarry: Side, program: Program) -> Side:
    """A traced netrunner is known to the tracer's owner, and a Pit Bull also cuts their line."""
    quarry = with_condition(quarry, Condition(Effect.TRACED))
    return with_runner(quarry, online=False) if program.effect is Effect.CUT_OFF else quarry
