"""Actions that run a program against another side."""

from collections.abc import Iterator
from typing import Annotated

from rules_core import Block, Field, Outcome, action
from rules_core.dice import Roller

from ...data.catalogue import Effect
from ...data.checks import Contest
from ...data.design import Function
from ...rules.attacks import Attack, after_hit, after_trace, attack_test, listed_attacks, trace_test_for, tracers
from ...rules.checks import D100
from ...rules.loadouts import as_run, find
from ...rules.scene import Netrun, Side
from ...rules.turns import after_acting
from ..combat import CONTEST_RULES
from ..net import TraceRoll, trace_odds, trace_steps
from ..programs import hit_text
from ..showing import (
    AttackRoll,
    DefenceRoll,
    die_shown,
    either_bars,
    margins_text,
    number,
    opposed_odds,
    opposed_outcome,
    opposed_rolls,
    thrown,
)


def _target_name(scene: Netrun, attack: Attack) -> str:
    """Who or what is attacked. With only two sides, there is no need to say whose it is."""
    victim, defender = scene.sides[attack.victim], attack.defender
    whose = f"{victim.name}'s " if len(scene.sides) > 2 else ""
    if attack.barrier is not None:
        return whose + victim.barriers[attack.barrier].name
    if attack.function is Function.ANTI_SYSTEM:
        return f"{victim.name}'s {'deck' if victim.runner else 'system'}"
    if defender and attack.contest in (Contest.SYSTEM, Contest.PROGRAM):
        return whose + defender.name + (" file" if attack.contest is Contest.SYSTEM else "")
    return victim.name + (f" behind {defender.name}" if defender else "")


def _targets(scene: Netrun, who: int, program: str) -> dict[int, str]:
    def label(attack: Attack) -> str:
        verb = "Detect " if attack.contest is Contest.DETECTION else ""
        return f"{verb}{_target_name(scene, attack)} ({attack.defence.value})"

    return {index: label(attack) for index, attack in enumerate(listed_attacks(scene, who, program))}


def _has_dice(scene: Netrun, who: int, program: str, target: int) -> bool:
    return any(attack.hit.throw.dice for attack in listed_attacks(scene, who, program)[target : target + 1])


def _attack_preview(
    scene: Netrun, who: int, program: str, target: int, attack_roll: int | None, defence_roll: int | None
) -> Iterator[Block]:
    attack = listed_attacks(scene, who, program)[target]
    test, names = attack_test(scene, who, attack), (program, scene.sides[attack.victim].name)
    stakes = f". On a win: {hit_text(attack.hit)}."
    return opposed_odds(test, (attack_roll, defence_roll), CONTEST_RULES[attack.contest], names, stakes)


def _aftermath(victim: Side, attack: Attack) -> str:
    """How the target stands after a hit, where the hit's own words do not say."""
    effect = attack.hit.effect
    if effect is Effect.WEAKENED:
        if attack.barrier is not None:
            left = victim.barriers[attack.barrier].strength
            return f", leaving {left}" if left else ", and it is breached"
        left = find(as_run(victim.programs), attack.defender.name).strength if attack.defender else 0
        return f", leaving {left}" if left else ", and it de-rezzes"
    if victim.runner and effect.unit == "M Trait":
        return f", leaving {victim.runner.m_trait}"
    return f", {victim.runner.damage} in all" if victim.runner and effect is Effect.WOUNDED else ""


@action("Run", preview=_attack_preview)
def run_program(
    scene: Netrun,
    who: int,
    program: str,
    target: Annotated[int, Field("Target (STR)", choices=_targets)] = 0,
    attack_roll: AttackRoll = None,
    defence_roll: DefenceRoll = None,
    effect_roll: Annotated[int | None, Field("Effect dice total", min=1, max=60, rolled=True, when=_has_dice)] = None,
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    side, attack = scene.sides[who], listed_attacks(scene, who, program)[target]
    test, rolls = attack_test(scene, who, attack), opposed_rolls(attack_roll, defence_roll, roller)
    after, name = scene.with_side(who, after_acting(side, program)), _target_name(scene, attack)
    if not test.attacker_wins(*rolls):
        log = f"{side.name}'s {program} fails against {name} ({margins_text(test, *rolls)})."
        return Outcome(after, log, *opposed_outcome(test, *rolls))
    rolled, dice = thrown(attack.hit.throw, effect_roll, roller, "effect_roll")
    amount = attack.hit.amount(rolled or 0)
    after = after_hit(after, attack, amount)
    result = hit_text(attack.hit, amount) + _aftermath(after.sides[attack.victim], attack)
    log = f"{side.name}'s {program} beats {name}: {result} ({margins_text(test, *rolls)})."
    return Outcome(after, log, *opposed_outcome(test, *rolls), dice)


def _tracers(scene: Netrun, who: int) -> dict[str, str]:
    return {program.name: program.name for program in tracers(scene.sides[who])}


def quarries(scene: Netrun, who: int) -> dict[int, str]:
    return {index: side.name for index, side in enumerate(scene.sides) if index != who and side.runner and side.present}


def _trace_preview(scene: Netrun, who: int, program: str, quarry: int) -> list[Block]:
    side = scene.sides[who]
    test = trace_test_for(side, find(tracers(side), program), scene.sides[quarry])
    return [trace_odds(test), either_bars(test.chance, "Traced", "Not traced"), trace_steps(test)]


@action("Trace", preview=_trace_preview)
def run_trace(
    scene: Netrun,
    who: int,
    program: Annotated[str, Field("Program", choices=_tracers)] = "",
    quarry: Annotated[int, Field("Netrunner", choices=quarries)] = 0,
    roll: TraceRoll = None,
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    side, target, roll = scene.sides[who], scene.sides[quarry], roll or roller.roll(D100)[0]
    tracer = find(tracers(side), program)
    test, verb = trace_test_for(side, tracer, target), "fails to trace"
    if test.finds(roll):
        target = after_trace(target, tracer)
        verb = "traces" if target.present else "traces and cuts off"
    log = f"{side.name}'s {program} {verb} {target.name} ({roll}, needing {number(test.needs)} or more)."
    return Outcome(scene.with_side(who, after_acting(side, program)).with_side(quarry, target), log, die_shown(roll))
