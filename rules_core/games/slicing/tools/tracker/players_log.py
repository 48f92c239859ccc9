"""What the players hear. They are told all that their own characters do, and only what they feel of anyone else."""

from rules_core import Outcome, Verdict

from ...data.encounters import Action
from ...rules.tracker.actions import Plan
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand
from .words import achievement

# The GM's line counts the programs that are left.
_PROGRAMS = {Action.DISABLE: "One security program stops.", Action.ACTIVATE: "One security program starts."}


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def openly(scene: Encounter, after: Encounter, line: str) -> Outcome[Encounter]:
    """An outcome that the players hear in full, if the turn is a player character's."""
    return Outcome(after, line, aloud=sentences(line, *after.news) if scene.is_pc(scene.actor) else None)


def is_heard(scene: Encounter, hand: Hand) -> bool:
    return hand is not Hand.GM or scene.is_pc(scene.actor)


def check_heard(deed: str, verdict: Verdict, *news: str) -> str:
    """The pool is left out, since it would give away the numbers behind it."""
    return sentences(f"{deed}: {verdict.text}{f' ({verdict.detail})' if verdict.detail else ''}.", *news)


def news_heard(scene: Encounter, after: Encounter, plan: Plan) -> list[str]:
    counted = achievement(scene, after, plan)
    return [_PROGRAMS.get(plan.action, each) if each == counted else each for each in after.news]


def check_felt(scene: Encounter, after: Encounter, plan: Plan, *, passed: bool) -> str:
    """What the players notice of a check by one of the GM's slicers."""
    if plan.action is Action.EXPEL and plan.target:
        attempt = f"{scene.actor.name} tries to expel {plan.target.name}"
        if not passed:
            return f"{attempt}, and fails."
        return f"{attempt}. {achievement(scene, after, plan)}" if scene.is_pc(plan.target) else f"{attempt}, and does."
    return achievement(scene, after, plan) if passed and plan.action in (Action.LOCKDOWN, Action.RESTART) else ""
