"""A social exchange in a scene: the rolls, and then the defender's answer."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Block, Button, Buttons, Field, Form, Headline, Note, Outcome, Panel, action, percent
from rules_core.dice import Roller

from ...data import PRESENTED_WITH, RESISTING_ATTRIBUTES, Condition
from ...rules.checks import Check, Throw
from ...rules.scene.exchanges import answered, initiating_check, presented
from ...rules.scene.state import Offer, Scene
from ...rules.social import Exchange, alternatives_to, turn_odds
from ..check_blocks import check_summary, count_bars, counted, dice_against, dice_summary, roll_summary
from ..fields import (
    Advantages,
    Bribe,
    DefenderAdvantages,
    DefenderImpairments,
    Impairments,
    d10,
    d10s,
    modifiers_of,
    needs_dice,
    social_approaches,
)
from ..social_blocks import effect_of


def _others(scene: Scene, who: int) -> dict[int, str]:
    return {index: actor.name for index, actor in enumerate(scene.actors) if index != who}


def _is_fond(scene: Scene, who: int, defender: int) -> bool:
    return scene.actors[who].has(Condition.ATTACHMENT, scene.actors[defender].name)


@dataclass(frozen=True)
class ExchangePlan:
    defender: Annotated[int, Field("With", choices=_others)] = 0
    condition: Annotated[Condition, Field("Presenting")] = Condition.ATTACHMENT
    approach: Annotated[
        str,
        Field(
            "Rolling",
            choices=lambda scene, who, condition: social_approaches(scene.actors[who].sheet, PRESENTED_WITH[condition]),
        ),
    ] = ""
    defender_approach: Annotated[
        str,
        Field(
            "Resisting with",
            choices=lambda scene, defender: social_approaches(scene.actors[defender].sheet, RESISTING_ATTRIBUTES),
        ),
    ] = ""
    hostile: Annotated[bool, Field("This is hostile, despite Attachment", when=_is_fond)] = False
    bribe: Bribe = 0
    advantages: Advantages = ()
    impairments: Impairments = ()
    defender_advantages: DefenderAdvantages = ()
    defender_impairments: DefenderImpairments = ()

    def initiating(self, scene: Scene, who: int) -> Check:
        actor, modifiers = scene.actors[who], modifiers_of(self.advantages, self.impairments)
        approach, defender = actor.sheet.approach(self.approach), scene.actors[self.defender]
        return initiating_check(actor, defender, self.condition, approach, modifiers, self.bribe, self.hostile)

    def resisting(self, scene: Scene) -> Check:
        actor = scene.actors[self.defender]
        modifiers = modifiers_of(self.defender_advantages, self.defender_impairments, "defender_")
        return actor.check(actor.sheet.approach(self.defender_approach), modifiers)


ExtraDice = Annotated[
    tuple[int, ...],
    d10s(
        "Initiator's extra dice",
        lambda scene, who, defender, condition, approach, hostile, bribe, advantages, impairments: needs_dice(
            *ExchangePlan(defender, condition, approach, hostile=hostile).initiating(scene, who).modifiers,
            bribe,
            *advantages,
            *impairments,
        ),
    ),
]
DefenderExtraDice = Annotated[
    tuple[int, ...],
    d10s(
        "Defender's extra dice",
        lambda scene, defender, defender_approach, defender_advantages, defender_impairments: needs_dice(
            *ExchangePlan(defender, defender_approach=defender_approach).resisting(scene).modifiers,
            *defender_advantages,
            *defender_impairments,
        ),
    ),
]


def _odds(scene: Scene, who: int, plan: ExchangePlan) -> list[Block]:
    initiating, resisting = plan.initiating(scene, who), plan.resisting(scene)
    odds = turn_odds(initiating, resisting)
    return [
        Headline(f"{percent(odds.at_least(1))} to succeed", f"against {scene.actors[plan.defender].name}"),
        count_bars(odds, "Turns that it lasts"),
        Note(f"{scene.actors[who].name}: {check_summary(initiating)}.", tone="muted"),
        Note(f"{scene.actors[plan.defender].name}: {check_summary(resisting)}.", tone="muted"),
    ]


@action("Exchange", preview=_odds)
def start_exchange(
    scene: Scene,
    who: int,
    plan: ExchangePlan = ExchangePlan(),
    roll: Annotated[int | None, d10("Initiator's d10")] = None,
    defender_roll: Annotated[int | None, d10("Defender's d10")] = None,
    extra_dice: ExtraDice = (),
    defender_extra_dice: DefenderExtraDice = (),
    *,
    roller: Roller,
) -> Outcome[Scene]:
    initiator, defender = scene.actors[who].name, scene.actors[plan.defender].name
    attempt = Throw(roll, extra_dice).completed(plan.initiating(scene, who), roller)
    dice, score = [dice_against(attempt, initiator)], roll_summary(attempt)
    exchange = Exchange(attempt.successes, 0)
    if attempt.successes:
        throw = Throw(defender_roll, defender_extra_dice, "defender_extra_dice")
        defence = throw.completed(plan.resisting(scene), roller)
        exchange = Exchange(attempt.successes, defence.successes)
        dice.append(dice_against(defence, defender))
        score += f" to {defence.successes} ({dice_summary(defence)})"
    log = f"{initiator} {'presents' if exchange.turns else 'fails to present'} {plan.condition} to {defender}: {score}."
    return Outcome(presented(scene, who, plan.defender, plan.condition, exchange), log, *dice)


def exchange_form(scene: Scene, who: int, *, disabled: bool) -> Form:
    """With only one other character in the scene, there is no need to ask with whom."""
    others = list(_others(scene, who))
    only = {"defender": others[0]} if len(others) == 1 else {}
    return Form("Exchange", start_exchange, {"who": who, **only}, disabled=disabled)


@action("Answer")
def answer_offer(scene: Scene, taken: Condition, dropping: str) -> Outcome[Scene]:
    offer = scene.offer
    assert offer, "Only an open offer shows this button."
    after = answered(scene, offer, taken, dropping)
    exchange, initiator, defender = offer.answered(taken), after.actors[offer.initiator], after.actors[offer.defender]
    lasting = f"{taken} for {counted(exchange.turns, 'turn')}"
    if exchange.rejected:
        cost = f"{exchange.mental_stress} mental stress"
        return Outcome(after, f"{defender.name} rejects {offer.condition}, and takes {lasting} and {cost}.")
    log = f"{defender.name} accepts {lasting}."
    log += f" {initiator.name} drops {dropping}." if dropping else ""
    was = scene.actors[offer.initiator].sheet.relationship(defender.name, taken)
    now = initiator.sheet.relationship(defender.name, taken)
    if now.advantage > was.advantage:
        log += f" {initiator.name}'s relationship now gives a {now.advantage}% Advantage."
    return Outcome(after, log)


def offer_panel(scene: Scene, offer: Offer) -> Panel:
    initiator, defender = scene.actors[offer.initiator], scene.actors[offer.defender]
    others = alternatives_to(offer.condition)
    price = offer.answered(others[0])

    def answer(label: str, taken: Condition, dropping: str = "", detail: str = "") -> Button:
        return Button(label, answer_offer, {"taken": taken, "dropping": dropping}, detail=detail)

    full = initiator.sheet.must_make_room(defender.name, offer.condition)
    swaps = (answer(f"Drop {each.name}", offer.condition, each.name) for each in initiator.sheet.formed_relationships)
    return Panel(
        f"{defender.name} answers",
        Note(f"{offer.condition} for {counted(price.turns, 'turn')}. {effect_of(offer.condition, initiator.name)}"),
        Buttons(answer("Accept", offer.condition, detail="Declines a sixth relationship" if full else "")),
        Buttons(*swaps, title=f"Or accept, and {initiator.name} makes room") if full else None,
        Buttons(
            *(answer(other.label, other) for other in others),
            title=f"Or reject, for {price.mental_stress} mental stress",
        ),
        tone="warn",
    )
