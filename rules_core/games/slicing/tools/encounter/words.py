"""The encounter in words, for the view and the log."""

from collections import Counter

from rules_core import counted, listed

from ...data.encounters import FULL_SIGNATURE, Action, Goal
from ...rules.encounter.checks import Plan, commands
from ...rules.encounter.state import Effect, Encounter, Participant, Scope
from ..pictures import pool_in_words


def programs_running(scene: Encounter) -> str:
    return f"{counted(scene.programs, 'program') if scene.programs else 'no programs'} running"


def fragments_held(holder: Participant, owner: Participant) -> str:
    return f"{holder.name} holds {holder.lead_on(owner.name).fragments} of {FULL_SIGNATURE} fragments on {owner.name}."


def effect_in_words(effect: Effect) -> str:
    dice = pool_in_words(effect.dice, signs=True) if any(effect.dice) else ""
    scope = {Scope.BARRED: f"no {effect.action}", Scope.ACTION: f"on {effect.action}"}.get(
        effect.scope, effect.scope.label
    )
    when = "" if effect.rounds is None else "this round" if effect.in_force else "next round"
    return " ".join(filter(None, (dice, scope, when)))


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
    if plan.goal is Goal.SIGNATURE:
        return fragments_held(after.actor, target)
    times = Counter(target.tried).items()
    tried = listed(f"{action} ×{count}" if count > 1 else action.label for action, count in times) or "nothing yet"
    return f"{name} learns {target.name}'s {plan.goal.id}{f': {tried}' if plan.goal is Goal.ACTIVITY else ''}."
