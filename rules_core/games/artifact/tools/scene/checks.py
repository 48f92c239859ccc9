"""A plain check in a scene."""

from typing import Annotated

from rules_core import Check, Field, action

from ...data import Condition
from ...rules.scene.state import Encounter, Participant
from ...rules.sheets import Approach
from ..check_blocks import plain_check
from ..fields import Advantages, Impairments, modifiers_of

Rolling = Annotated[Approach, Field("Rolling", choices=lambda who: who.sheet.approaches())]


def _fond_of(who: Participant) -> dict[str, str]:
    return {each.source: each.source for each in who.conditions if each.condition is Condition.ATTACHMENT}


@action("Check")
def make_check(
    scene: Encounter,
    who: Participant,
    approach: Rolling,
    hostile_to: Annotated[str | None, Field("Hostile to", choices=_fond_of, when=_fond_of)] = None,
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    attempt = who.check(approach, modifiers_of(advantages, impairments), hostile_to or "")
    return plain_check(attempt).then(f"{who.name}, {approach.name}", lambda _: scene)
