"""Actions that run a program against another side."""

from typing import Annotated

from rules_core import Check, Field, Note, action, counted

from ...data.catalogue import Effect
from ...data.checks import Contest
from ...data.design import Function
from ...rules import hits
from ...rules.attacks import Attack, attack_test, listed_attacks, quarries, trace_test_for, tracers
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
    if attack.barrier:
        return whose + attack.barrier.name
    if attack.file:
        return f"{whose}{attack.file.title} file"
    if attack.function is Function.ANTI_SYSTEM:
        return f"{victim.name}'s {'deck' if victim.runner else 'system'}"
    if defender and (attack.unmasks or attack.contest in (Contest.SYSTEM, Contest.PROGRAM)):
        return whose + defender.name + (" file" if attack.contest is Contest.SYSTEM else "")
    return victim.name + (f" behind {defender.name}" if defender else "")


def _targets(scene: Netrun, who: Side, program: str) -> dict[Attack, str]:
    verbs, attacks = {Contest.DETECTION: "Detect "}, listed_attacks(scene, who, program)
    return {it: f"{verbs.get(it.contest, '')}{_target_name(scene, it)} ({it.defence.value})" for it in attacks}


def _aftermath(attacker: Side, victim: Side, attack: Attack, amount: int) -> str:
    """How the target stands after a hit, where the hit's own words do not say."""
    effect = attack.hit.effect
    if effect is Effect.WEAKENED:
        if attack.barrier:
            left = attack.barrier.strength - amount
            return f", leaving {left}" if left > 0 else ", and it is breached"
        left = find(as_run(victim.programs), attack.defender.name).strength if attack.defender else 0
        return f", leaving {left}" if left else ", and it de-rezzes"
    if effect is Effect.DETECTED and not attack.unmasks:
        return f", and {attacker.name} is alerted"
    if victim.runner and effect.unit == "M Trait":
        return f", leaving {victim.runner.m_trait}"
    return f", {victim.runner.damage} in all" if victim.runner and effect is Effect.WOUNDED else ""


def _parts(target: Attack) -> dict[str, str]:
    wrecks = target and target.hit.effect is Effect.WRECKED
    return {part: part for part in hits.parts_of(target.victim)} if wrecks else {}


def _rewrites(target: Attack) -> bool:
    return bool(target) and target.hit.effect is Effect.REWRITTEN


@action("Run", in_turn=True)
def run_program(
    scene: Netrun,
    who: Side,
    program: str,
    target: Annotated[Attack, Field("Target (STR)", choices=_targets)],
    part: Annotated[str, Field("Part to destroy", choices=_parts, when=_parts)] = "",
    personality: Annotated[str, Field("GM: who do they become?", when=_rewrites)] = "",
) -> Check:
    test, hit, reflected = attack_test(who, target), target.hit, hits.is_reflected(who, target)

    def consequence(attack_roll: int, defence_roll: int, rolled: int) -> Netrun:
        after, amount = hits.given_away(after_running(scene, who, program), who, target), hit.amount(rolled)
        if not test.attacker_wins(attack_roll, defence_roll):
            news = f"It is reflected on to {who.name}: {hit_text(hit, amount)}."
            return hits.after_reflection(after, who, target, rolled).told(news) if reflected else after
        after = hits.after_hit(after, who, target, amount)
        victim = after.who(target.victim.id)
        if hit.effect is Effect.WRECKED:
            return after.with_members(hits.wrecked(victim, part)).told(f"Destroyed for good: {part}.")
        news = f"{sentence(hit_text(hit, amount))}{_aftermath(who, victim, target, amount)}."
        return after.told(news, personality and f"GM: {personality}")

    effect = throw_roll(hit.throw, "effect_roll", "Effect dice total", when=None if reflected else test.attacker_wins)
    names, verdicts = (program, target.victim.name), (f"{program} wins", f"{program} loses")
    check = opposed_roll(test, CONTEST_RULES[target.contest], effect, names=names, verdicts=verdicts)
    away = f" The target is {counted(target.spaces, 'space')} away." if target.spaces else ""
    verb = "looks for" if target.contest is Contest.DETECTION else "attacks"
    return check.adding(Note(f"On a win: {hit_text(hit)}.{away}")).then(
        f"{who.name} {verb} {_target_name(scene, target)}", consequence
    )


@action("Trace", in_turn=True)
def run_trace(
    scene: Netrun,
    who: Side,
    program: Annotated[Program, Field("Program", choices=tracers)],
    quarry: Annotated[Side, Field("Netrunner", choices=quarries)],
) -> Check:
    test = trace_test_for(who, program, quarry)

    def consequence(roll: int) -> Netrun:
        found = hits.after_trace(who, program, quarry) if test.finds(roll) else quarry
        after = after_running(scene, who, program.name).with_members(found)
        return after.told("" if found.present else f"{quarry.name} is cut off for as long as {program.name} survives.")

    return trace_roll(test).then(f"{who.name}'s {program.name} follows {quarry.name}", consequence)
