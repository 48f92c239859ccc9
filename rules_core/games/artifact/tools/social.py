"""Calculators and tables for social exchanges."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, Headline, Note, Panel, Result, Step, Steps, Table, calculator, percent, table
from rules_core.dice import Roller

from ..data import (
    INITIATING_ATTRIBUTES,
    MOST_SUCCESSES,
    MOST_TIMES,
    PRESENTED_WITH,
    RELATIONSHIP_ADVANTAGE,
    RESISTING_ATTRIBUTES,
    Attribute,
    Condition,
)
from ..rules.checks import Check, Throw, legal_skill
from ..rules.sheets import Character
from ..rules.social import Exchange, leverage, require_presentable, times_to_next_step, turn_odds
from .check_blocks import count_bars, counted, roll_working, target_steps
from .fields import (
    Advantages,
    Bribe,
    DefenderAdvantages,
    DefenderImpairments,
    Impairments,
    d10,
    d10s,
    modifiers_of,
    needs_dice,
    score,
    skill_values,
    social_approaches,
)
from .social_blocks import effect_of, exchange_working

INITIATOR, DEFENDER, DICE = "Initiator", "Defender", "Your dice"


def _times(initiator: Character | None, defender: Character | None, condition: Condition, times: int) -> int:
    """With both sheets picked, the initiator's own count stands in for the typed one."""
    return initiator.relationship(defender.name, condition).times if initiator and defender else times


@dataclass(frozen=True)
class ExchangeInputs:
    condition: Annotated[Condition, Field("Condition")] = Condition.ATTACHMENT
    initiator: Annotated[Character | None, Field("Character", group=INITIATOR)] = None
    approach: Annotated[
        str,
        Field(
            "Rolling",
            choices=lambda initiator, condition: social_approaches(initiator, PRESENTED_WITH[condition]),
            when=lambda initiator: initiator,
            group=INITIATOR,
        ),
    ] = ""
    rolled_with: Annotated[
        Attribute,
        Field("Rolling", choices=INITIATING_ATTRIBUTES, when=lambda initiator: not initiator, group=INITIATOR),
    ] = Attribute.CHARISMA
    attribute: Annotated[int, score("Score", lambda initiator: not initiator, INITIATOR)] = 5
    skill: Annotated[tuple[int, ...], skill_values("Skill", lambda initiator: not initiator, INITIATOR)] = ()
    defender: Annotated[Character | None, Field("Character", group=DEFENDER)] = None
    defender_approach: Annotated[
        str,
        Field(
            "Resisting with",
            choices=lambda defender: social_approaches(defender, RESISTING_ATTRIBUTES),
            when=lambda defender: defender,
            group=DEFENDER,
        ),
    ] = ""
    defender_attribute: Annotated[int, score("Psy or IQ", lambda defender: not defender, DEFENDER)] = 4
    defender_skill: Annotated[tuple[int, ...], skill_values("Skill", lambda defender: not defender, DEFENDER)] = ()
    times: Annotated[
        int,
        Field(
            "Times accepted before",
            min=0,
            max=MOST_TIMES,
            when=lambda initiator, defender: not (initiator and defender),
            group=DEFENDER,
        ),
    ] = 0
    bribe: Bribe = 0
    advantages: Advantages = ()
    impairments: Impairments = ()
    defender_advantages: DefenderAdvantages = ()
    defender_impairments: DefenderImpairments = ()
    roll: Annotated[int | None, d10("Initiator's d10", DICE)] = None
    defender_roll: Annotated[int | None, d10("Defender's d10", DICE)] = None
    extra_dice: Annotated[
        tuple[int, ...],
        d10s(
            "Initiator's extra dice",
            lambda initiator, defender, condition, times, bribe, advantages, impairments: needs_dice(
                RELATIONSHIP_ADVANTAGE[_times(initiator, defender, condition, times)], bribe, *advantages, *impairments
            ),
            DICE,
        ),
    ] = ()
    defender_extra_dice: Annotated[
        tuple[int, ...],
        d10s(
            "Defender's extra dice",
            lambda defender_advantages, defender_impairments: needs_dice(*defender_advantages, *defender_impairments),
            DICE,
        ),
    ] = ()

    @property
    def initiating(self) -> Check:
        times = _times(self.initiator, self.defender, self.condition, self.times)
        modifiers = leverage(self.condition, times, self.bribe) + modifiers_of(self.advantages, self.impairments)
        if self.initiator:
            return self.initiator.approach(self.approach).check(modifiers)
        require_presentable(self.condition, self.rolled_with, field="rolled_with")
        return Check(self.attribute, legal_skill(self.skill), modifiers)

    @property
    def resisting(self) -> Check:
        modifiers = modifiers_of(self.defender_advantages, self.defender_impairments, "defender_")
        if self.defender:
            return self.defender.approach(self.defender_approach).check(modifiers)
        return Check(self.defender_attribute, legal_skill(self.defender_skill, field="defender_skill"), modifiers)


@calculator("Social exchange")
def exchange(inputs: ExchangeInputs = ExchangeInputs(), roller: Roller | None = None) -> Result:
    """Both sides' checks, and how long the condition lasts."""
    initiating, resisting = inputs.initiating, inputs.resisting
    odds = turn_odds(initiating, resisting)
    attempt = Throw(inputs.roll, inputs.extra_dice).read(initiating, roller)
    defence = Throw(inputs.defender_roll, inputs.defender_extra_dice, "defender_extra_dice").read(resisting, roller)
    result = None
    if attempt and not attempt.successes:
        result, defence = Exchange(0, 0), None
    elif attempt and defence:
        result = Exchange(attempt.successes, defence.successes)

    if result:
        headline = _exchange_headline(result, inputs.condition)
    elif attempt:
        headline = Headline(counted(attempt.successes, "success"), "Now enter the defender's d10")
    else:
        headline = Headline(f"{percent(odds.at_least(1))} to succeed")
    turns = result.turns if result else None
    return Result(
        headline,
        Note(f"{inputs.condition}: {effect_of(inputs.condition)}") if turns != 0 else None,
        *(roll_working(attempt, INITIATOR) if attempt else ()),
        *(roll_working(defence, DEFENDER) if defence else ()),
        exchange_working(result) if result and defence else None,
        count_bars(odds, "Turns that it lasts", turns),
        Panel("Targets", target_steps(initiating, INITIATOR), target_steps(resisting, DEFENDER), folded=True),
        turns=turns,
        chance=odds.at_least(1),
    )


def _no_effect() -> Headline:
    return Headline("No effect", "No successes are left over", tone="bad")


def _exchange_headline(result: Exchange, condition: Condition) -> Headline:
    if not result.turns:
        return _no_effect()
    stress = f"Rejecting it costs {result.price_of_rejecting} mental stress"
    return Headline(f"{condition} for {counted(result.turns, 'turn')}", stress, tone="good")


@calculator("Accept or reject")
def exchange_outcome(
    initiator: Annotated[int, Field("Initiator's successes", min=0, max=MOST_SUCCESSES)] = 2,
    defender: Annotated[int, Field("Defender's successes", min=0, max=MOST_SUCCESSES)] = 0,
    rejected: Annotated[bool, Field("The defender rejects the condition")] = False,
) -> Result:
    """When you have already counted both sides' successes."""
    result = Exchange(initiator, defender, rejected)
    if not result.turns:
        headline = _no_effect()
    elif rejected:
        headline = Headline(
            counted(result.turns, "turn"), f"of another condition, and {result.mental_stress} mental stress"
        )
    else:
        headline = Headline(counted(result.turns, "turn"), "It counts towards a relationship", tone="good")
    return Result(
        headline,
        exchange_working(result),
        turns=result.turns,
        mental_stress=result.mental_stress,
        counts_for_relationship=result.counts_for_relationship,
    )


@calculator("Relationship")
def relationship(times: Annotated[int, Field("Times accepted", min=0, max=MOST_TIMES)] = 3) -> Result:
    """Your Advantage when you present the same condition to the same character again."""
    advantage, more = RELATIONSHIP_ADVANTAGE[times], times_to_next_step(times)
    return Result(
        Headline(f"{advantage}% Advantage" if advantage else "No relationship yet"),
        Steps(
            Step(f"Accepted {counted(times, 'time')}", f"{advantage}%", rule="relationships"),
            Step("To the next step", f"{more} more" if more else "At the maximum", rule="relationships"),
        ),
        advantage=advantage,
        times_to_next_step=more,
    )


@table("Social conditions")
def conditions_table() -> Result:
    rows = [(each, " or ".join(map(str, PRESENTED_WITH[each])), effect_of(each)) for each in Condition]
    return Result(Table(["Condition", "Roll", "Effect"], rows))


@table("Relationships")
def relationships_table() -> Result:
    rows = [(times, f"{advantage}%" if advantage else None) for times, advantage in RELATIONSHIP_ADVANTAGE]
    return Result(Table(["Times accepted", "Advantage"], rows))
