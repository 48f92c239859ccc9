"""Running a program against another side of a netrun."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..data.catalogue import Effect, Split
from ..data.checks import Contest
from ..data.design import Function
from ..data.net import TURNS_PER_HOUR
from .checks import Opposed, Term
from .combat import contest_test
from .loadouts import find, ready, with_changed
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


def attacks_for(scene: Netrun, attacker: int, program: Program) -> Iterator[Attack]:
    """Everything that a ready program can be run against. Each victim's best defence comes first."""
    contests = {
        function: contest
        for contest, functions in ATTACKERS.items()
        for function in functions
        if program.does(function) and not (function is Function.ALARM and program.does(Function.DETECTION))
    }
    return (
        attack
        for victim, side in enumerate(scene.sides)
        if victim != attacker and side.present
        for function, contest in contests.items()
        for attack in _attacks_on(side, Attack(contest, function, program, victim, Term("No program", 0)))
    )


def _attacks_on(side: Side, bare: Attack) -> Iterator[Attack]:
    contest, function, program = bare.contest, bare.function, bare.program
    if function is Function.ANTI_SYSTEM:
        if side.runner or bare.hit.effect is not Effect.DECK_CRASHED:
            walls = (0 if each.is_open else each.strength for each in side.barriers if not each.gate)
            yield bare._replace(defence=Term("Data Wall STR", min(walls, default=0)))
        return
    if contest is Contest.SYSTEM:
        for index, barrier in enumerate(side.barriers):
            if not barrier.is_open and barrier.gate == (function is Function.DECRYPTION):
                yield bare._replace(defence=Term(f"{barrier.name} STR", barrier.strength), barrier=index)
    if function is Function.INTRUSION or (contest is Contest.PERSONNEL and not side.runner):
        return
    # A subprogram is attacked through its Demon.
    defenders = [
        bare._replace(defence=defence_term(contest, each, program), defender=each)
        for each in ready(side.programs)
        if can_defend(contest, each, program) and not (contest is Contest.PROGRAM and each.carrier)
    ]
    yield from sorted(defenders, key=lambda attack: -attack.defence.value)
    if contest in (Contest.DETECTION, Contest.PERSONNEL):
        yield bare


def attack_test(scene: Netrun, attacker: int, attack: Attack) -> Opposed:
    """Both totals, from each side's scores as they stand."""
    at_gate = attack.function is Function.DECRYPTION and attack.barrier is not None
    strength = strength_term(attack.program, Split.GATES if at_gate else None)
    mine, theirs = (scene.sides[index].current_scores.by_score for index in (attacker, attack.victim))
    return contest_test(attack.contest, strength, mine, attack.defence, theirs)


def after_hit(side: Side, attack: Attack, amount: int) -> Side:
    """The victim of a winning attack, whose effect came to `amount`."""
    effect = attack.hit.effect
    if attack.barrier is not None:
        return _barrier_hit(side, attack.barrier, effect, amount)
    if attack.contest is Contest.PROGRAM and attack.defender:
        program = find(side.programs, attack.defender.name)
        left = 0 if effect is Effect.DEREZZED or amount >= attack.defender.strength else program.strength - amount
        return replace(side, programs=with_changed(side.programs, replace(program, strength=left)))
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
    return tuple(program for program in ready(side.programs) if program.features.traces)


def trace_test_for(tracer: Side, program: Program, quarry: Side) -> Trace:
    values = [ldl.trace_value for ldl in quarry.route]
    return trace_test(values, program.strength, tracer.scores.system_knowledge, quarry.scores.system_knowledge)


def after_trace(quarry: Side, program: Program) -> Side:
    """A traced netrunner is known to the tracer's owner, and a Pit Bull also cuts their line."""
    quarry = with_condition(quarry, Condition(Effect.TRACED))
    cuts_line = program.listing and program.listing.effect is Effect.CUT_OFF
    return with_runner(quarry, online=False) if cuts_line else quarry
