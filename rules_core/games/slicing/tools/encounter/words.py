"""The encounter in words, for the view and the log."""

from collections import Counter

from ...data.encounters import FULL_SIGNATURE, Action, Goal
from ...rules.encounter.checks import Plan, commands
from ...rules.encounter.state import Effect, Encounter, Scope
from ..pictures import pool_in_words


def programs_running(scene: Encounter) -> str:
    return f"{scene.programs or 'no'} program{'' if scene.programs == 1 else 's'} running"


def fragments_held(scene: Encounter, holder: str, owner: str) -> str:
    return f"{holder} holds {scene.slicer(holder).lead_on(owner).fragments} of {FULL_SIGNATURE} fragments on {owner}."


def effect_in_words(effect: Effect) -> str:
    dice = pool_in_words(effect.dice, signs=True) if any(effect.dice) else ""
    scope = {Scope.BARRED: f"no {effect.action}", Scope.ACTION: f"on {effect.action}"}.get(
        effect.scope, effect.scope.label
    )
    return " ".join(filter(None, (dice, scope, f"in round {effect.round}" if effect.round else "")))


def achievement(before: Encounter, after: Encounter, plan: Plan) -> str:
    """What a passed check did."""
    match plan.action:
        case Action.ACCESS:
            return f"{before.turn} is in."
        case Action.DISABLE | Action.ACTIVATE:
            return f"That leaves {programs_running(after)}."
        case Action.ENACT:
            count = commands(before)
            return f"The system carries out {'the command' if count == 1 else f'{count} commands'}."
        case Action.EXPEL:
            marked = before.slicer(plan.target).effects != after.slicer(plan.target).effects
            return f"{plan.target} is thrown out{', and will find it harder to get back in' if marked else ''}."
        case Action.LOCKDOWN:
            return "The system locks everyone out."
        case Action.RESTART:
            return "An hour later, the system is running again."
    if plan.goal is Goal.SIGNATURE:
        return fragments_held(after, before.turn, plan.target)
    times = Counter(before.slicer(plan.target).tried).items()
    tried = ", ".join(f"{action} ×{count}" if count > 1 else action.label for action, count in times) or "nothing yet"
    return f"{before.turn} learns {plan.target}'s {plan.goal.id}{f': {tried}' if plan.goal is Goal.ACTIVITY else ''}."
