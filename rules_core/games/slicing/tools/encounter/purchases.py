"""The tracker's actions for spending symbols."""

from typing import Annotated

from rules_core import Field, Outcome, RuleError, action

from ...data.dice import Symbol
from ...data.encounters import Action
from ...data.spends import Price, Spend
from ...rules.encounter import purchases
from ...rules.encounter.state import Effect, Encounter, Scope
from .words import effect_in_words, fragments_held

_DICE = "Dice for a later check"


def _bought(scene: Encounter, spend: Spend, target: str, chosen: Action | None) -> Outcome[Encounter]:
    after = purchases.buy(scene, spend, target, chosen)
    return Outcome(after, f"{scene.turn}'s roll buys {spend}. {_consequence(scene, after, spend, target)}")


def _consequence(before: Encounter, after: Encounter, spend: Spend, target: str) -> str:
    bearer = after.slicer(target or after.turn)
    if bearer.effects != before.slicer(bearer.name).effects and bearer.effects[-1].scope is not Scope.REMINDER:
        return f"{bearer.name}: {effect_in_words(bearer.effects[-1])}."
    if target and spend in (Spend.SIGNATURE_SPOTTED, Spend.ENCRYPTION):
        return fragments_held(after, after.turn, target)
    if target and spend is Spend.GOT_THE_FULL_FIRST_NAME:
        return fragments_held(after, target, after.turn)
    if target and spend is Spend.KEY_VULNERABILITY:
        return f"{target} carries out one command at once, with no check."
    if spend is Spend.FRIED_GEAR:
        return f"Their gear now has {bearer.gear}."
    return spend.effect


@action("Buy")
def buy(scene: Encounter, spend: Spend, target: str) -> Outcome[Encounter]:
    return _bought(scene, spend, target, None)


def _actions_on_offer(scene: Encounter, spend: Spend, target: str) -> tuple[Action, ...]:
    return purchases.offer_of(scene, spend, target).actions


@action("Buy")
def buy_for_action(
    scene: Encounter,
    spend: Spend,
    target: str,
    chosen: Annotated[Action, Field("Which action?", choices=_actions_on_offer)] = Action.ACCESS,
) -> Outcome[Encounter]:
    return _bought(scene, spend, target, chosen)


def symbols_left(scene: Encounter) -> list[Symbol]:
    return [symbol for symbol, count in purchases.bill_of(scene).left.items() if count]


def slicer_names(scene: Encounter) -> dict[str, str]:
    return {each.name: each.name for each in scene.slicers}


@action("Spend")
def improvise(
    scene: Encounter,
    idea: Annotated[str, Field("What happens?", max=80)] = "",
    symbol: Annotated[Symbol, Field("Paid in", choices=symbols_left)] = Symbol.ADVANTAGE,
    amount: Annotated[int, Field("How many", min=1, max=20)] = 1,
    boost: Annotated[int, Field("Boost", min=0, max=10, fold=_DICE)] = 0,
    setback: Annotated[int, Field("Setback", min=0, max=10, fold=_DICE)] = 0,
    bearer: Annotated[str, Field("On the next check by", choices=slicer_names, fold=_DICE)] = "",
) -> Outcome[Encounter]:
    if not idea:
        raise RuleError("Say what the symbols buy.", field="idea")
    price, effect, bearer = Price(amount, symbol), Effect(idea, Scope.NEXT_CHECK, boost, setback), bearer or scene.turn
    return Outcome(
        purchases.improvise(scene, price, effect, bearer),
        f"{scene.turn}'s roll buys “{idea}” for {price}."
        + (f" {bearer}: {effect_in_words(effect)}." if any(effect.dice) else ""),
    )
