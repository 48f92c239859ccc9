"""The tracker's actions for spending symbols."""

from typing import Annotated

from rules_core import Field, Outcome, RuleError, action, sentences

from ...data.dice import Symbol
from ...data.encounters import Action
from ...data.questions import Question
from ...data.spends import Price, Spend, Tier
from ...rules.spending import MISHAPS
from ...rules.tracker import purchases
from ...rules.tracker.effects import Effect, Scope
from ...rules.tracker.people import Participant
from ...rules.tracker.purchases import Details
from ...rules.tracker.scene import Encounter
from .words import effect_in_words, fragments_held, new_effects, openly

_DICE = "Dice for a later check"
# The GM's lines for these tell what an opponent holds, or name every ally.
_TELLING = Spend.GOT_THE_FULL_FIRST_NAME, Spend.TRIPPED_SECURITY


@action("Buy", in_turn=True)
def buy(
    scene: Encounter,
    spend: Spend,
    target: Participant | None,
    actions: tuple[Action, ...],
    chosen: Annotated[Action, Field("Which action?", choices=lambda actions: actions, when=lambda actions: actions)],
    details: Details = Details(),
) -> Outcome[Encounter]:
    after = purchases.buy(scene, spend, target, chosen, details)
    bought, consequence = f"{scene.actor.name}'s roll buys {spend}.", ""
    if spend.terms.tier is Tier.ENCOUNTER:
        consequence = _consequence(after, spend, target or scene.actor)
    else:
        after = after.told(*new_effects(scene, after))
    line = sentences(bought, consequence)
    if not scene.is_pc(scene.actor):
        felt = spend is Spend.AUTOMATIC_LOCKDOWN or (spend in purchases.FELT and target and scene.is_pc(target))
        return Outcome(after, line, aloud=line if felt else None)
    if spend in _TELLING:
        return Outcome(after, line, aloud=f"{bought} {_in_the_story(spend, scene.actor)}")
    return openly(scene, after, line)


def _consequence(after: Encounter, spend: Spend, subject: Participant) -> str:
    bearer, aimed = after.who(subject.id), subject.id != after.acting
    if bearer.timers != subject.timers and bearer.timers[-1].scope is not Scope.REMINDER:
        return f"{bearer.name}: {effect_in_words(bearer.timers[-1])}."
    if aimed and spend in (Spend.SIGNATURE_SPOTTED, Spend.ENCRYPTION):
        return fragments_held(after.actor, bearer)
    if aimed and spend is Spend.GOT_THE_FULL_FIRST_NAME:
        return fragments_held(bearer, after.actor)
    if aimed and spend is Spend.KEY_VULNERABILITY:
        return f"{bearer.name} carries out one command at once, with no check."
    return _in_the_story(spend, after.actor)


def _in_the_story(spend: Spend, slicer: Participant) -> str:
    return spend.terms.logged.format(name=slicer.name, gear=slicer.gear) or spend.terms.effect


def symbols_left(scene: Encounter) -> list[Symbol]:
    return [symbol for symbol, count in purchases.bill_of(scene).left.items() if count]


@action("Suffer strain", in_turn=True)
def take_strain(scene: Encounter) -> Outcome[Encounter]:
    return openly(scene, purchases.take_strain(scene), "The GM spends 1 Threat.")


@action("Log the answer", in_turn=True)
def answer(
    scene: Encounter, question: Question, words: Annotated[str, Field("The GM's answer", max=120)] = ""
) -> Outcome[Encounter]:
    if not words:
        raise RuleError("Enter the GM's answer.", field="words")
    return openly(scene, scene.answered(question), f"{question} The GM answers: “{words}”")


@action("Spend", in_turn=True)
def improvise(
    scene: Encounter,
    idea: Annotated[str, Field("What happens?", max=80)] = "",
    symbol: Annotated[Symbol, Field("Paid in", choices=symbols_left)] = Symbol.ADVANTAGE,
    amount: Annotated[int, Field("How many", min=1, max=20)] = 1,
    boost: Annotated[int, Field("Boost", min=0, max=10, fold=_DICE)] = 0,
    setback: Annotated[int, Field("Setback", min=0, max=10, fold=_DICE)] = 0,
    *,
    bearer: Annotated[Participant, Field("On the next check by", choices=lambda scene: scene.slicers, fold=_DICE)],
) -> Outcome[Encounter]:
    if not idea:
        raise RuleError("Say what the symbols buy.", field="idea")
    price, effect = Price(amount, symbol), Effect(idea, Scope.NEXT_CHECK, boost, setback, once=True)
    dice = f" {bearer.name}: {effect_in_words(effect)}." if any(effect.dice) else ""
    after = purchases.improvise(scene, price, effect, bearer)
    line = f"{scene.actor.name}'s roll buys “{idea}” for {price}.{dice}"
    # What the GM makes of Threat may be a secret, such as the lie that a decoy tells.
    heard = f"The GM spends {price}.{dice if scene.is_pc(bearer) else ''}" if symbol in MISHAPS else line
    return Outcome(after, line, aloud=heard if scene.is_pc(scene.actor) else None)
