"""The encounter in words, for the view and the logs.

The players are told all that their own characters do, and only what they feel of anyone else.
"""

from collections import Counter

from rules_core import Outcome, Verdict, counted, listed, sentences

from ...data.encounters import FULL_SIGNATURE, Action, Goal
from ...rules.tracker.actions import Plan, commands
from ...rules.tracker.effects import Effect, Scope
from ...rules.tracker.people import Droid, Participant
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand
from ..rolling.reports import change_in_words

# The GM's line counts the programs that are left.
_PROGRAMS = {Action.DISABLE: "One security program stops.", Action.ACTIVATE: "One security program starts."}


def programs_running(scene: Encounter) -> str:
    if scene.programs and not scene.defences_known:
        return "at least one program running"
    return f"{counted(scene.programs, 'program') if scene.programs else 'no programs'} running"


def system_in_words(scene: Encounter) -> str:
    system = f"{scene.rating} system" if scene.defences_known else "Security unknown"
    if not scene.in_rounds:
        return system
    if scene.lockdown:
        return f"{system}, locked down"
    return f"{system}, {programs_running(scene)}" if scene.defences_known or scene.programs else system


def fragments_held(holder: Participant, owner: Participant) -> str:
    return f"{holder.name} holds {holder.lead_on(owner.name).fragments} of {FULL_SIGNATURE} fragments on {owner.name}."


def effect_in_words(effect: Effect) -> str:
    dice = change_in_words(effect.dice, effect.symbols)
    if effect.users:
        dice = f"watches {counted(effect.users, 'user')} and"
    scope = {Scope.BARRED: f"no {effect.action}", Scope.ACTION: f"on {effect.action}"}.get(
        effect.scope, effect.scope.label
    )
    when = "" if effect.rounds is None else "this round" if effect.in_force else "next round"
    return " ".join(filter(None, (dice, scope, when)))


def effect_line(effect: Effect, droid: Droid | None = None) -> str:
    if effect.scope is Scope.FOUND:
        return f"Found: {effect.name}"
    return f"{effect.name}{f' ({droid.name})' if droid else ''}: {effect_in_words(effect)}."


def new_effects(before: Encounter, after: Encounter) -> list[str]:
    """A sentence for each effect that has joined a slicer or a machine."""

    def held(scene: Encounter) -> Counter[tuple[str, Effect]]:
        worn = [(each.name, effect) for each in scene.slicers for effect in each.timers]
        machines = [((scene.droid(effect.droid) or scene).name, effect) for effect in scene.conditions]
        return Counter([*worn, *machines])

    return [_gained(name, effect) for name, effect in held(after) - held(before)]


def _gained(name: str, effect: Effect) -> str:
    if effect.scope is Scope.FOUND:
        return f"{name} finds: {effect.name.rstrip('.')}."
    words = effect_in_words(effect)
    if effect.scope is Scope.SPYING:
        return f"{name}'s spyware {words}."
    return f"{name} {words.removeprefix('it ')}." if words.startswith("it ") else f"{name}: {words}."


def rules_in_play(scene: Encounter) -> str:
    return " + ".join(tier.label for tier in scene.tiers)


def achievement(before: Encounter, after: Encounter, plan: Plan) -> str:
    """What a passed check did."""
    name, target = before.actor.name, plan.target or before.actor
    match plan.action:
        case Action.ACCESS:
            return f"{name} is in."
        case Action.DISABLE | Action.ACTIVATE:
            return f"That leaves {programs_running(after)}."
        case Action.ENACT:
            count = commands(before)
            return f"The system carries out {'the command' if count == 1 else f'{count} commands'}."
        case Action.EXPEL:
            marked = target.timers != after.who(target.id).timers
            return f"{target.name} is thrown out{', and will find it harder to get back in' if marked else ''}."
        case Action.LOCKDOWN:
            return "The system locks everyone out."
        case Action.RESTART:
            return "An hour later, the system is running again."
    if plan.goal is None:
        return f"{name} has traced {target.name}."
    if plan.goal is Goal.ACTIVITY and target.effects(Scope.CONCEALED):
        return f"{target.name} left no trace, so there is nothing to find."
    if plan.goal is Goal.SIGNATURE:
        return fragments_held(after.actor, target)
    times = Counter([*(each.label for each in target.tried), *target.worked]).items()
    tried = listed(f"{deed} ×{count}" if count > 1 else deed for deed, count in times) or "nothing yet"
    return f"{name} learns {target.name}'s {plan.goal.id}{f': {tried}' if plan.goal is Goal.ACTIVITY else ''}."


def openly(scene: Encounter, after: Encounter, line: str) -> Outcome[Encounter]:
    """An outcome that the players hear in full, if the turn is a player character's."""
    return Outcome(after, line, aloud=sentences(line, *after.news) if scene.is_pc(scene.actor) else None)


def is_heard(scene: Encounter, hand: Hand) -> bool:
    return hand is not Hand.GM or scene.is_pc(scene.actor)


def check_heard(deed: str, verdict: Verdict, *news: str) -> str:
    """The pool is left out, since it would give away the numbers behind it."""
    return sentences(f"{deed}: {verdict.text}{f' ({verdict.detail})' if verdict.detail else ''}.", *news)


def news_heard(scene: Encounter, after: Encounter, plan: Plan) -> list[str]:
    tally = achievement(scene, after, plan)
    return [_PROGRAMS.get(plan.action, each) if each == tally else each for each in after.news]


def check_felt(scene: Encounter, after: Encounter, plan: Plan, *, passed: bool) -> str:
    """What the players notice of a check by one of the GM's slicers."""
    if plan.action is Action.EXPEL and plan.target:
        attempt = f"{scene.actor.name} tries to expel {plan.target.name}"
        if not passed:
            return f"{attempt}, and fails."
        return f"{attempt}. {achievement(scene, after, plan)}" if scene.is_pc(plan.target) else f"{attempt}, and does."
    return achievement(scene, after, plan) if passed and plan.action in (Action.LOCKDOWN, Action.RESTART) else ""
