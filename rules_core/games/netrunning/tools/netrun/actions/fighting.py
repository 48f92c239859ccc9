"""Running a program against another side, and what the game master and the players each read of it."""

from dataclasses import replace
from typing import Annotated

from rules_core import (
    Button,
    Buttons,
    Check,
    Field,
    Form,
    Note,
    Outcome,
    Roll,
    RuleError,
    Verdict,
    action,
    capitalised,
    counted,
    sentences,
)

from ....data.checks import Contest
from ....data.programs import Effect, Function
from ....rules.combat import hits
from ....rules.combat.attacks import Attack, attack_test, listed_attacks, quarries, trace_test_for, tracers
from ....rules.combat.turns import after_running
from ....rules.map.movement import meeting, memorised
from ....rules.players.aims import defences, is_blind
from ....rules.players.secrets import KnownRun
from ....rules.programs.loadouts import as_run, find
from ....rules.programs.program import Program
from ....rules.run.pieces import Incoming
from ....rules.run.scene import Netrun, Side
from ....rulings import MindDrain
from ...calculators.combat import CONTEST_RULES
from ...calculators.net import trace_roll
from ...calculators.programs import hit_text
from ...rolls import d100, effect_dice, opposed_roll, thrown_by

FINDS = "Something is found", "Nothing is found"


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


def target_label(scene: Netrun, attack: Attack, *, numbered: bool = True) -> str:
    verb = "Detect " if attack.contest is Contest.DETECTION else ""
    if numbered:
        return f"{verb}{_target_name(scene, attack)} ({attack.defence.value})"
    return verb + _target_name(scene, attack._replace(defender=attack.quarry))


def _weakened(victim: Side, attack: Attack, amount: int, *, numbered: bool) -> str:
    if attack.barrier:
        left = attack.barrier.strength - amount
    else:
        left = find(as_run(victim.programs), attack.defender.name).strength if attack.defender else 0
    if left > 0:
        return f", leaving {left}" if numbered else ""
    return ", and it is breached" if attack.barrier else ", and it de-rezzes"


def _aftermath(attacker: Side, victim: Side, attack: Attack, amount: int) -> str:
    """How the target stands after a hit, where the hit's own words do not say."""
    effect = attack.hit.effect
    if effect is Effect.WEAKENED:
        return _weakened(victim, attack, amount, numbered=True)
    if effect is Effect.DETECTED and not attack.unmasks:
        return f", and {attacker.name} is alerted"
    if victim.runner and effect.unit == "M Trait":
        return f", leaving {'M Trait ' * MindDrain.EACH_ATTRIBUTE.holds()}{victim.runner.m_trait}"
    return f", {victim.runner.damage} in all" if victim.runner and effect is Effect.WOUNDED else ""


def parts(target: Attack) -> dict[str, str]:
    wrecks = target and target.hit.effect is Effect.WRECKED
    return {part: part for part in hits.parts_of(target.victim)} if wrecks else {}


def search_line(who: Side, program: str, roll: int, found: bool) -> str:
    return f"{who.name} searches with {program}: {FINDS[not found].lower()} (rolled {roll})."


def _harm_line(after: Netrun, attack: Attack, amount: int) -> str:
    """What a hit is seen to do. It never says how much STR is left, or what a stranger's defence absorbed."""
    if attack.hit.absorbed and not attack.victim.friendly:
        return ""
    victim, weakened = after.who(attack.victim.id), attack.hit.effect is Effect.WEAKENED
    broken = _weakened(victim, attack, amount, numbered=False) if weakened else ""
    return f"{capitalised(hit_text(attack.hit, amount))}{broken}."


def _seen_target(attack: Attack) -> str:
    thing = attack.barrier or attack.file
    part = thing.title if thing else attack.quarry.name if attack.quarry else ""
    return f"{attack.victim.name}'s {part}" if part else attack.victim.name


def attack_check(
    scene: Netrun,
    who: Side,
    target: Attack,
    part: str = "",
    personality: str = "",
    *,
    by_player: bool = False,
    paid: bool = False,
) -> Check:
    """An attack that has waited for its victim's player is `paid` for already."""
    test, hit, reflected = attack_test(who, target), target.hit, hits.is_reflected(who, target)
    program, blind, noticed = target.program.name, is_blind(target), hits.is_noticed(who, target)

    def consequence(attack_roll: int, defence_roll: int, rolled: int) -> Netrun:
        after = memorised(scene, target.victim)
        after = after if paid else after_running(after, who, program)
        after, amount = hits.given_away(after, who, target), hit.amount(rolled)
        after = meeting(after, target.victim, who, program) if noticed else after
        if not test.attacker_wins(attack_roll, defence_roll):
            news = f"It is reflected on to {who.name}: {hit_text(hit, amount)}."
            return hits.after_reflection(after, who, target, rolled).told(news) if reflected else after
        after = meeting(after, who, target.victim, target.quarry.name) if target.quarry else after
        after = hits.after_hit(after, who, target, amount)
        victim = after.who(target.victim.id)
        if hit.effect is Effect.WRECKED:
            return after.with_members(hits.wrecked(victim, part)).told(f"Destroyed for good: {part}.")
        news = f"{capitalised(hit_text(hit, amount))}{_aftermath(who, victim, target, amount)}."
        return after.told(news, personality and f"GM: {personality}")

    def aloud(attack_roll: int, defence_roll: int, rolled: int) -> str:
        wins, ours = test.attacker_wins(attack_roll, defence_roll), by_player or who.friendly
        if ours and blind:
            return search_line(who, program, attack_roll, wins)
        if not (ours or paid or (target.victim.friendly and noticed)):
            spotted = wins and target.victim.friendly and hit.effect is Effect.DETECTED and not target.unmasks
            return f"{target.victim.name} is detected." if spotted else ""
        dice = f"rolled {attack_roll}" if ours else f"{target.victim.name} rolled {defence_roll}"
        deed = f"{target.victim.name} defends" if paid else f"{who.name} {verb} {_seen_target(target)}"
        line = f"{deed}: {program} {'wins' if wins else 'loses'} ({dice})."
        if wins:
            return f"{line} {_harm_line(consequence(attack_roll, defence_roll, rolled), target, hit.amount(rolled))}"
        return line + " It is reflected." * reflected

    effect = effect_dice(program, hit.throw, when=None if reflected else test.attacker_wins)
    names = program, target.victim.name
    verdicts = FINDS if by_player and blind else (f"{program} wins", f"{program} loses")
    check = opposed_roll(test, CONTEST_RULES[target.contest], effect, names=names, verdicts=verdicts)
    away = f" The target is {counted(target.spaces, 'space')} away." if target.spaces else ""
    verb = "looks for" if target.contest is Contest.DETECTION else "attacks"
    check = thrown_by(check, who, target.victim, who).adding(Note(f"On a win: {hit_text(hit)}.{away}"))
    return check.then(f"{who.name} {verb} {_target_name(scene, target)}", consequence, aloud=aloud)


_NONE = "No program"


def _can_ask(scene: Netrun, who: Side, target: Attack) -> bool:
    """A quiet attack cannot be put to a player without giving it away."""
    return bool(target) and target.victim.friendly and hits.is_noticed(who, target) and not scene.incoming


def _sent(scene: Netrun, who: Side, target: Attack, part: str, personality: str) -> Check:
    program, victim = target.program.name, target.victim

    def consequence(attack_roll: int, effect_roll: int) -> Netrun:
        incoming = Incoming(who.id, victim.id, program, defences(scene, who, target), attack_roll, effect_roll, part)
        after = meeting(after_running(scene, who, program), victim, who, program)
        news = f"It rolled {attack_roll}, and waits for the defence."
        return replace(after, incoming=incoming).told(news, personality and f"GM: {personality}")

    rolls = d100("Attacker's d100", "attack_roll"), effect_dice(program, target.hit.throw)
    line = f"{who.name} runs {program} at {_seen_target(target)}."
    return thrown_by(Check(*rolls), who, who).then(line, consequence, aloud=line)


def _guards(scene: Netrun) -> list[str]:
    return [name or _NONE for name, _ in scene.incoming.defences] if scene.incoming else []


def _waiting_attack(scene: Netrun, incoming: Incoming, guard: str) -> Attack:
    ids = [id for name, id in incoming.defences if guard in ("", name or _NONE)][:1]
    for attack in listed_attacks(scene, scene.who(incoming.who), incoming.program):
        if attack.id in ids:
            return attack
    raise RuleError("That attack can no longer be made. Drop it.")


@action("Defend", in_turn=True)
def defend(
    scene: Netrun,
    who: Side,
    guard: Annotated[str, Field("Defend with", choices=_guards, when=lambda scene: _guards(scene)[1:])] = "",
) -> Check:
    incoming, own = scene.incoming, Roll("defence_roll", "Defender's d100", "d100", title="Defender", colour="blue")
    if not incoming or isinstance(scene, KnownRun):
        # A player's form needs only their own die.
        return Check(own.by(who)).then("", lambda _: scene)
    attack, attacker = _waiting_attack(scene, incoming, guard), scene.who(incoming.who)
    check = attack_check(replace(scene, incoming=None), attacker, attack, incoming.part, paid=True)
    attackers_reading = check.read

    def read(*rolls: int) -> Verdict:
        verdict = attackers_reading(*rolls) if attackers_reading else Verdict("", False)
        return Verdict(verdict.text, not verdict.good, verdict.detail, *verdict.blocks)

    attack_roll = Roll("attack_roll", "Attacker's d100", str(incoming.attack_roll))
    effect_roll = Roll("effect_roll", f"{incoming.program}'s dice", str(incoming.effect_roll))
    check.rolls, check.read = (attack_roll, own, effect_roll), read
    return thrown_by(check, attacker, who, attacker)


@action("Drop it")
def drop_attack(scene: Netrun) -> Outcome[Netrun]:
    return Outcome(replace(scene, incoming=None), "The attack is dropped.", aloud="The attack is dropped.")


def defence_buttons(scene: Netrun, incoming: Incoming) -> Buttons:
    victim = scene.who(incoming.victim)
    return Buttons(
        Form("Defend", defend, {"who": victim}, tone="warn"),
        None if isinstance(scene, KnownRun) else Button("Drop it", drop_attack),
        title=f"{victim.name} faces {incoming.program}",
    )


def _targets(scene: Netrun, who: Side, program: str) -> dict[Attack, str]:
    return {it: target_label(scene, it) for it in listed_attacks(scene, who, program)}


def _rewrites(target: Attack) -> bool:
    return bool(target) and target.hit.effect is Effect.REWRITTEN


@action("Run", in_turn=True)
def run_program(
    scene: Netrun,
    who: Side,
    program: str,
    target: Annotated[Attack, Field("Target (STR)", choices=_targets)],
    part: Annotated[str, Field("Part to destroy", choices=parts, when=parts)] = "",
    personality: Annotated[str, Field("GM: who do they become?", when=_rewrites)] = "",
    ask: Annotated[bool, Field("Their player rolls the defence, on a phone", when=_can_ask)] = False,
) -> Check:
    if ask:
        return _sent(scene, who, target, part, personality)
    return attack_check(scene, who, target, part, personality)


@action("Trace", in_turn=True)
def run_trace(
    scene: Netrun,
    who: Side,
    program: Annotated[Program, Field("Program", choices=tracers)],
    quarry: Annotated[Side, Field("Netrunner", choices=quarries)],
) -> Check:
    test, noticed = trace_test_for(who, program, quarry), program.name not in who.hidden

    def consequence(roll: int) -> Netrun:
        after = memorised(meeting(scene, quarry, who, program.name) if noticed else scene, quarry)
        found = after.who(quarry.id)
        found = hits.after_trace(who, program, found) if test.finds(roll) else found
        after = after_running(after, who, program.name).with_members(found)
        return after.told("" if found.present else f"{quarry.name} is cut off for as long as {program.name} survives.")

    def aloud(roll: int) -> str:
        if who.friendly or (quarry.friendly and noticed):
            return sentences(f"{deed}: {'traced' if test.finds(roll) else 'not traced'}.", *consequence(roll).news)
        return f"{quarry.name} is traced." if quarry.friendly and test.finds(roll) else ""

    deed = f"{who.name}'s {program.name} follows {quarry.name}"
    return thrown_by(trace_roll(test), who).then(deed, consequence, aloud=aloud)
