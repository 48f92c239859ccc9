"""The check for one attack, and what the game master and the players each read of it."""

from rules_core import Check, Note, counted

from ....data.catalogue import Effect
from ....data.checks import Contest
from ....data.design import Function
from ....rules.combat import hits
from ....rules.combat.attacks import Attack, attack_test
from ....rules.combat.turns import after_running
from ....rules.map.sight import meeting, memorised
from ....rules.players.aims import is_blind
from ....rules.programs.loadouts import as_run, find
from ....rules.programs.minds import drains_each_attribute
from ....rules.run.scene import Netrun
from ....rules.run.sides import Side
from ...calculators.combat import CONTEST_RULES
from ...calculators.programs import hit_text
from ...rolls import effect_dice, opposed_roll
from ...words import sentence
from .players_log import thrown_by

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
        return f", leaving {'M Trait ' * drains_each_attribute()}{victim.runner.m_trait}"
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
    broken = ""
    if attack.hit.effect is Effect.WEAKENED and attack.barrier:
        broken = ", and it is breached" * (amount >= attack.barrier.strength)
    elif attack.hit.effect is Effect.WEAKENED and attack.defender:
        left = find(as_run(after.who(attack.victim.id).programs), attack.defender.name).strength
        broken = ", and it de-rezzes" * (not left)
    return f"{sentence(hit_text(attack.hit, amount))}{broken}."


def seen_target(attack: Attack) -> str:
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
        news = f"{sentence(hit_text(hit, amount))}{_aftermath(who, victim, target, amount)}."
        return after.told(news, personality and f"GM: {personality}")

    def aloud(attack_roll: int, defence_roll: int, rolled: int) -> str:
        wins, ours = test.attacker_wins(attack_roll, defence_roll), by_player or who.friendly
        if ours and blind:
            return search_line(who, program, attack_roll, wins)
        if not (ours or paid or (target.victim.friendly and noticed)):
            spotted = wins and target.victim.friendly and hit.effect is Effect.DETECTED and not target.unmasks
            return f"{target.victim.name} is detected." if spotted else ""
        dice = f"rolled {attack_roll}" if ours else f"{target.victim.name} rolled {defence_roll}"
        deed = f"{target.victim.name} defends" if paid else f"{who.name} {verb} {seen_target(target)}"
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
