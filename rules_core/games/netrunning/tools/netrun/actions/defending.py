"""An attack that waits while its victim's player chooses a defence and rolls for it."""

from dataclasses import replace
from typing import Annotated

from rules_core import Button, Buttons, Check, Field, Form, Outcome, Roll, RuleError, Verdict, action

from ....rules.combat import hits
from ....rules.combat.attacks import Attack, listed_attacks
from ....rules.combat.turns import after_running
from ....rules.map.sight import meeting
from ....rules.players.aims import defences
from ....rules.players.known import KnownRun
from ....rules.run.pieces import Incoming
from ....rules.run.scene import Netrun
from ....rules.run.sides import Side
from ...rolls import d100, effect_dice
from .contests import attack_check, seen_target
from .players_log import thrown_by

_NONE = "No program"


def can_ask(scene: Netrun, who: Side, target: Attack) -> bool:
    """A quiet attack cannot be put to a player without giving it away."""
    return bool(target) and target.victim.friendly and hits.is_noticed(who, target) and not scene.incoming


def sent(scene: Netrun, who: Side, target: Attack, part: str, personality: str) -> Check:
    program, victim = target.program.name, target.victim

    def consequence(attack_roll: int, effect_roll: int) -> Netrun:
        incoming = Incoming(who.id, victim.id, program, defences(scene, who, target), attack_roll, effect_roll, part)
        after = meeting(after_running(scene, who, program), victim, who, program)
        news = f"It rolled {attack_roll}, and waits for the defence."
        return replace(after, incoming=incoming).told(news, personality and f"GM: {personality}")

    rolls = d100("Attacker's d100", "attack_roll"), effect_dice(program, target.hit.throw)
    line = f"{who.name} runs {program} at {seen_target(target)}."
    return thrown_by(Check(*rolls), who, who).then(line, consequence, aloud=line)


def _guards(scene: Netrun) -> list[str]:
    return [name or _NONE for name, _ in scene.incoming.defences] if scene.incoming else []


def _has_choice(scene: Netrun) -> bool:
    return len(_guards(scene)) > 1


def _waiting_attack(scene: Netrun, incoming: Incoming, guard: str) -> Attack:
    ids = [id for name, id in incoming.defences if guard in ("", name or _NONE)][:1]
    for attack in listed_attacks(scene, scene.who(incoming.who), incoming.program):
        if attack.id in ids:
            return attack
    raise RuleError("That attack can no longer be made. Drop it.")


@action("Defend", in_turn=True)
def defend(
    scene: Netrun, who: Side, guard: Annotated[str, Field("Defend with", choices=_guards, when=_has_choice)] = ""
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
