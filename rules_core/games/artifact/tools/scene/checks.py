"""A plain check in a scene."""

from typing import Annotated

from rules_core import Check, Field, Form, action, counted

from ...data import Condition
from ...rules.scene.encounter import UNSEEN, Encounter
from ...rules.scene.members import Participant
from ...rules.sheets.names import same_name
from ...rules.sheets.skills import Approach
from ..checks.blocks import plain_check
from ..checks.inputs import Advantages, Impairments, modifiers_of

Rolling = Annotated[Approach, Field("Rolling", choices=lambda who: who.sheet.approaches())]


def _fond_of(who: Participant) -> dict[str, str]:
    sources = (each.source for each in who.conditions if each.condition is Condition.ATTACHMENT)
    return {source: source for source in sources if source != UNSEEN}


@action("Check")
def make_check(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    approach: Rolling,
    hostile_to: Annotated[str | None, Field("Hostile to", choices=_fond_of, when=_fond_of)] = None,
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    for victim in scene.others(who):
        if same_name(victim.name, hostile_to or ""):
            scene.require_open_to_hostility(who, victim, field="hostile_to")
    attempt = who.check(approach, modifiers_of(advantages, impairments), hostile_to or "")

    def without_the_skill(successes: int) -> str:
        return f"{who.name} makes a check: {counted(successes, 'success') if successes else 'Failed'}."

    aloud = None if by_player else without_the_skill
    return plain_check(attempt, who).then(f"{who.name}, {approach.name}", lambda _: scene, aloud=aloud)


def check_form(who: Participant, *, by_player: bool) -> Form:
    # Left open, this would be asked in the true scene about someone whom the player cannot see.
    nobody = {} if _fond_of(who) else {"hostile_to": None}
    return Form("Check", make_check, {"who": who, "by_player": by_player, **nobody})
