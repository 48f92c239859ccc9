"""A social exchange in a scene: the roll that starts it."""

from typing import Annotated

from rules_core import Check, Field, Form, action

from ...data import LONGEST_TASK, PRESENTED_WITH, Condition
from ...rules.scene.encounter import Encounter, Offer
from ...rules.scene.exchanges import initiating_check, presented
from ...rules.scene.members import Participant
from ...rules.sheets.skills import Approach
from ...rules.social import Exchange, is_hostile
from ..checks.blocks import plain_check
from ..checks.inputs import Advantages, Impairments, modifiers_of, percentages
from ..social.blocks import exchange_check, growth_of
from ..social.inputs import Bribe, further_skills, more_skills_field

Task = Annotated[str, Field("The task", max=LONGEST_TASK, when=lambda condition: condition is Condition.COERCION)]


def _presenting(who: Participant, condition: Condition) -> list[Approach]:
    return who.sheet.social_approaches(PRESENTED_WITH[condition])


def resistances(defender: Participant) -> list[Approach]:
    return defender.sheet.resistances()


def _at_once(later: bool) -> bool:
    return not later


def _further(who: Participant, approach: Approach | None) -> dict[str, str]:
    return further_skills(who.sheet, approach)


def _may_be_hostile(who: Participant, defender: Participant, condition: Condition) -> bool:
    return who.is_under(Condition.ATTACHMENT, defender.name) and not is_hostile(condition)


@action("Exchange", in_turn=True)
def start_exchange(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    *,
    defender: Annotated[Participant, Field("With", choices=lambda scene, who: scene.others(who))],
    condition: Annotated[Condition, Field("Presenting")] = Condition.ATTACHMENT,
    approach: Annotated[Approach, Field("Rolling", choices=_presenting)],
    more_skills: Annotated[tuple[str, ...], more_skills_field(_further)] = (),
    later: Annotated[
        bool, Field("The defender rolls separately", help="A player can then do so on their phone")
    ] = False,
    defender_approach: Annotated[Approach, Field("Resisting with", choices=resistances, when=_at_once)],
    hostile: Annotated[bool, Field("This is hostile, despite Attachment", when=_may_be_hostile)] = False,
    task: Task = "",
    bribe: Bribe = 0,
    advantages: Advantages = (),
    impairments: Impairments = (),
    defender_advantages: Annotated[tuple[int, ...], percentages("Defender's Advantages", _at_once)] = (),
    defender_impairments: Annotated[tuple[int, ...], percentages("Defender's Impairments", _at_once)] = (),
) -> Check:
    if hostile := hostile or is_hostile(condition, bribe):
        scene.require_open_to_hostility(who, defender, field="condition")
    approach = who.sheet.with_skills(approach, more_skills)
    mine = initiating_check(who, defender, condition, approach, modifiers_of(advantages, impairments), bribe, hostile)
    deed = f"{who.name} presents {condition} to {defender.name}"

    def offered(successes: int, resisted: int = 0) -> Encounter:
        offer = Offer(who.id, defender.id, condition, Exchange(successes, resisted).turns, task=task, unresisted=later)
        after = presented(scene, offer, approach.attribute, bribed=bool(bribe), hostile=hostile)
        if by_player and defender.name not in who.met:
            after = after.update(who, met=(*who.met, defender.name))
        bonds = (each.relationship(defender.name, condition) for each in (who, after.who(who.id)))
        return after.told(growth_of(who.name, *bonds))

    if later:
        return plain_check(mine, who, aim="to pass, before they resist").then(deed, offered)
    theirs = defender.check(defender_approach, modifiers_of(defender_advantages, defender_impairments, "defender_"))
    return exchange_check(condition, mine, theirs, who, defender).then(deed, offered)


def exchange_form(scene: Encounter, who: Participant, *, disabled: bool, by_player: bool) -> Form:
    """With only one other character in the scene, there is no need to ask with whom.

    A player neither chooses nor rolls for the defender, so theirs is always resisted separately.
    """
    focus = scene.open_to_hostility(who)
    others = sorted(scene.others(who), key=lambda each: (each not in focus, each.player == who.player))
    likely = {"defender": others[0]} if others else {}
    args = {
        "who": who,
        "by_player": by_player,
        **(likely if len(others) == 1 else {}),
        **({"later": True} if by_player else {}),
    }
    return Form("Exchange", start_exchange, args, inputs=likely, disabled=disabled)
