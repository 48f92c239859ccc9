"""Actions that run a program against another side."""

from typing import Annotated

from rules_core import Check, Field, Note, action

from ...data.catalogue import Effect
from ...data.checks import Contest
from ...data.design import Function
from ...rules.attacks import Attack, after_hit, after_trace, attack_test, listed_attacks, trace_test_for, tracers
from ...rules.loadouts import as_run, find
from ...rules.programs import Program
from ...rules.scene import Netrun, Side
from ...rules.turns import after_running
from ..combat import CONTEST_RULES
from ..net import trace_roll
from ..programs import hit_text
from ..showing import opposed_roll, sentence, throw_roll


def _target_name(scene: Netrun, attack: Attack) -> str:
    """Who or what is attacked. With only two sides, there is no need to say whose it is."""
    victim, defender = attack.victim, attack.defender
    whose = f"{victim.name}'s " if len(scene.sides) > 2 else ""
    if attack.barrier is not None:
        return whose + victim.barriers[attack.barrier].name
    if attack.function is Function.ANTI_SYSTEM:
        return f"{victim.name}'s {'deck' if victim.runner else 'system'}"
    if defender and attack.contest in (Contest.SYSTEM, Contest.PROGRAM):
        return whose + defender.name + (" file" if attack.contest is Contest.SYSTEM else "")
    return victim.name + (f" behind {defender.name}" if defender else "")


def _targets(scene: Netrun, who: Side, program: str) -> dict[Attack, str]:
    verbs, attacks = {Contest.DETECTION: "Detect "}, listed_attacks(scene, who, program)
    return {it: f"{verbs.get(it.contest, '')}{_target_name(scene, it)} ({it.defence.value})" for it in attacks}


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


@action("Run", in_turn=True)
def run_program(
    scene: Netrun, who: Side, program: str, target: Annotated[Attack, Field("Target (STR)", choices=_targets)]
) -> Check:
    test, hit = attack_test(who, target), target.hit

    def consequence(attack_roll: int, defence_roll: int, rolled: int) -> Netrun:
        after = after_running(scene, who, program)
        if not test.attacker_wins(attack_roll, defence_roll):
            return after
        after = after_hit(after, target, hit.amount(rolled))
        return after.told(
            f"{sentence(hit_text(hit, hit.amount(rolled)))}{_aftermath(after.who(target.victim.id), target)}."
        )

    effect = throw_roll(hit.throw, "effect_roll", "Effect dice total", when=test.attacker_wins)
    names, verdicts = (program, target.victim.name), (f"{program} wins", f"{program} loses")
    check = opposed_roll(test, CONTEST_RULES[target.contest], effect, names=names, verdicts=verdicts)
    return check.adding(Note(f"On a win: {hit_text(hit)}.")).then(
        f"{who.name} attacks {_target_name(scene, target)}", consequence
    )


def quarries(scene: Netrun, who: Side) -> list[Side]:
    return [side for side in scene.others(who) if side.runner and side.present]


@action("Trace", in_turn=True)
def run_trace(
    scene: Netrun,
    who: Side,
    program: Annotated[Program, Field("Program", choices=lambda who: tracers(who))],
    quarry: Annotated[Side, Field("Netrunner", choices=quarries)],
) -> Check:
    test = trace_test_for(who, program, quarry)

    def consequence(roll: int) -> Netrun:
        found = after_trace(quarry, program) if test.finds(roll) else quarry
        after = after_running(scene, who, program.name).with_members(found)
        return after.told("" if found.present else f"{quarry.name} is cut off.")

    return trace_roll(test).then(f"{who.name}'s {program.name} follows {quarry.name}", consequence)
