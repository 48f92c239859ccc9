"""A social exchange in a scene: the rolls, and then the defender's answer."""

from dataclasses import replace
from typing import Annotated

from rules_core import Button, Buttons, Check, Field, Form, Note, Outcome, Panel, action, counted

from ...data import LONGEST_TASK, PRESENTED_WITH, Condition
from ...rules.scene.exchanges import answered, initiating_check, presented
from ...rules.scene.state import Encounter, Offer, Participant
from ...rules.sheets import Approach
from ...rules.social import Exchange, alternatives_to
from ..fields import (
    Advantages,
    Bribe,
    DefenderAdvantages,
    DefenderImpairments,
    Impairments,
    further_skills,
    modifiers_of,
    more_skills_field,
)
from ..social_blocks import effect_of, exchange_check, growth_of

Task = Annotated[str, Field("The task", max=LONGEST_TASK, when=lambda condition: condition is Condition.COERCION)]


def _presenting(who: Participant, condition: Condition) -> list[Approach]:
    return who.sheet.social_approaches(PRESENTED_WITH[condition])


def _resisting(defender: Participant) -> list[Approach]:
    return defender.sheet.resistances()


def _further(who: Participant, approach: Approach | None) -> dict[str, str]:
    return further_skills(who.sheet, approach)


def _is_fond(who: Participant, defender: Participant) -> bool:
    return who.is_under(Condition.ATTACHMENT, defender.name)


@action("Exchange", in_turn=True)
def start_exchange(
    scene: Encounter,
    who: Participant,
    *,
    defender: Annotated[Participant, Field("With", choices=lambda scene, who: scene.others(who))],
    condition: Annotated[Condition, Field("Presenting")] = Condition.ATTACHMENT,
    approach: Annotated[Approach, Field("Rolling", choices=_presenting)],
    more_skills: Annotated[tuple[str, ...], more_skills_field(_further)] = (),
    defender_approach: Annotated[Approach, Field("Resisting with", choices=_resisting)],
    hostile: Annotated[bool, Field("This is hostile, despite Attachment", when=_is_fond)] = False,
    task: Task = "",
    bribe: Bribe = 0,
    advantages: Advantages = (),
    impairments: Impairments = (),
    defender_advantages: DefenderAdvantages = (),
    defender_impairments: DefenderImpairments = (),
) -> Check:
    approach = who.sheet.with_skills(approach, more_skills)
    mine = initiating_check(who, defender, condition, approach, modifiers_of(advantages, impairments), bribe, hostile)
    theirs = defender.check(defender_approach, modifiers_of(defender_advantages, defender_impairments, "defender_"))

    def offered(successes: int, resisted: int) -> Encounter:
        offer = Offer(who.id, defender.id, condition, Exchange(successes, resisted).turns, task=task)
        after = presented(scene, offer, approach.attribute, bribed=bool(bribe))
        return after.told(growth_of(who.sheet, after.who(who.id).sheet, defender.name, condition))

    return exchange_check(condition, mine, theirs).then(f"{who.name} presents {condition} to {defender.name}", offered)


def exchange_form(scene: Encounter, who: Participant, *, disabled: bool) -> Form:
    """With only one other character in the scene, there is no need to ask with whom."""
    only = {"defender": others[0]} if len(others := scene.others(who)) == 1 else {}
    return Form("Exchange", start_exchange, {"who": who, **only}, disabled=disabled)


@action("Answer")
def answer_offer(scene: Encounter, offer: Offer, taken: Condition, dropping: str) -> Outcome[Encounter]:
    after = answered(scene, offer, taken, dropping)
    exchange, initiator, defender = offer.answered(taken), after.who(offer.who), after.who(offer.defender)
    lasting = f"{taken} for {counted(exchange.turns, 'turn')}"
    if exchange.rejected:
        cost = f"{exchange.mental_stress} mental stress"
        return Outcome(after, f"{defender.name} rejects {offer.condition}, and takes {lasting} and {cost}.")
    log = f"{defender.name} accepts {lasting}."
    log += f" {initiator.name} drops {dropping}." if dropping else ""
    growth = growth_of(scene.who(offer.who).sheet, initiator.sheet, defender.name, taken)
    return Outcome(after, f"{log} {growth}".strip())


@action("Present")
def present_instead(scene: Encounter, offer: Offer, condition: Condition, task: Task = "") -> Outcome[Encounter]:
    after = replace(scene, offer=replace(offer, condition=condition, task=task))
    return Outcome(after, f"{scene.who(offer.who).name} presents {condition} instead.")


def offer_panel(scene: Encounter, offer: Offer) -> Panel:
    initiator, defender = scene.who(offer.who), scene.who(offer.defender)
    others = alternatives_to(offer.condition)
    price = offer.answered(others[0])

    def answer(label: str, taken: Condition, dropping: str = "", detail: str = "") -> Button:
        return Button(label, answer_offer, {"offer": offer, "taken": taken, "dropping": dropping}, detail=detail)

    def change(condition: Condition) -> Button | Form:
        label, args = f"Present {condition}", {"offer": offer, "condition": condition}
        if condition is Condition.COERCION:
            return Form(label, present_instead, args)
        return Button(label, present_instead, {**args, "task": ""})

    full = initiator.sheet.must_make_room(defender.name, offer.condition)
    swaps = (answer(f"Drop {each.name}", offer.condition, each.name) for each in initiator.sheet.formed_relationships)
    changes = [change(each) for each in offer.open_to if each is not offer.condition]
    effect = effect_of(offer.condition, initiator.name, offer.task)
    return Panel(
        f"{defender.name} answers",
        Note(f"{offer.condition} for {counted(price.turns, 'turn')}. {effect}"),
        Buttons(answer("Accept", offer.condition, detail="Declines a sixth relationship" if full else "")),
        Buttons(*swaps, title=f"Or accept, and {initiator.name} makes room") if full else None,
        Buttons(
            *(answer(other.label, other) for other in others),
            title=f"Or reject, for {price.mental_stress} mental stress",
        ),
        Panel(f"{initiator.name} picks another condition", Buttons(*changes), folded=True) if changes else None,
        tone="warn",
    )
