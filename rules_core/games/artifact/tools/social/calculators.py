"""Calculators and tables for social exchanges."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Check, Field, Headline, Note, Result, Step, Steps, Table, calculator, counted, table

from ...data import (
    INITIATING_ATTRIBUTES,
    MOST_SUCCESSES,
    MOST_TIMES,
    PRESENTED_WITH,
    RELATIONSHIP_ADVANTAGE,
    Attribute,
    Condition,
)
from ...rules.checks import Attempt, legal_skill
from ...rules.sheets.character import Character
from ...rules.social import (
    Exchange,
    every_roll_counts,
    leverage,
    require_presentable,
    resisting_with,
    times_to_next_step,
)
from ...rulings import DefenderSkill
from ..checks.inputs import (
    Advantages,
    Bribe,
    Impairments,
    further_skills,
    modifiers_of,
    more_skills_field,
    percentages,
    score,
    skill_values,
)
from .blocks import effect_of, exchange_check, exchange_working

INITIATOR, DEFENDER = "Initiator", "Defender"


def _presenting(initiator: Character | None, condition: Condition) -> dict[str, str]:
    return {each.id: each.name for each in initiator.presenting(condition)} if initiator else {}


def _further(initiator: Character | None, approach: str) -> dict[str, str]:
    return further_skills(initiator, initiator.approach(approach) if initiator and approach else None)


def _acquaintances(initiator: Character | None, defender: Character | None, condition: Condition) -> dict[str, str]:
    """Those with whom the initiator has a count for this condition. A defender's own sheet already says who it is."""
    bonds = initiator.relationships if initiator and not defender else ()
    return {each.person: each.person for each in bonds if each.condition is condition}


def _resistances(defender: Character | None) -> dict[str, str]:
    return {each.id: each.name for each in defender.resistances()} if defender else {}


def _counted_as() -> str:
    return "counted" if every_roll_counts() else "accepted"


@dataclass(frozen=True)
class ExchangeInputs:
    condition: Annotated[Condition, Field("Condition")] = Condition.ATTACHMENT
    initiator: Annotated[Character | None, Field("Character", group=INITIATOR)] = None
    approach: Annotated[
        str, Field("Rolling", choices=_presenting, when=lambda initiator: initiator, group=INITIATOR)
    ] = ""
    more_skills: Annotated[tuple[str, ...], more_skills_field(_further, INITIATOR)] = ()
    rolled_with: Annotated[
        Attribute,
        Field("Rolling", choices=INITIATING_ATTRIBUTES, when=lambda initiator: not initiator, group=INITIATOR),
    ] = Attribute.CHARISMA
    attribute: Annotated[int, score("Score", lambda initiator: not initiator, INITIATOR)] = 5
    skill: Annotated[tuple[int, ...], skill_values("Skill", lambda initiator: not initiator, INITIATOR)] = ()
    defender: Annotated[Character | None, Field("Character", group=DEFENDER)] = None
    person: Annotated[
        str | None, Field("Relationship with", choices=_acquaintances, when=_acquaintances, group=DEFENDER)
    ] = None
    defender_approach: Annotated[
        str, Field("Resisting with", choices=_resistances, when=lambda defender: defender, group=DEFENDER)
    ] = ""
    defender_attribute: Annotated[int, score("Psy or IQ", lambda defender: not defender, DEFENDER)] = 4
    defender_skill: Annotated[
        tuple[int, ...], skill_values("Skill", lambda defender: not defender and DefenderSkill.ADDED.holds(), DEFENDER)
    ] = ()
    times: Annotated[
        int,
        Field(
            "Relationship's count so far",
            min=0,
            max=MOST_TIMES,
            when=lambda initiator, defender, person: not (initiator and (defender or person)),
            group=DEFENDER,
        ),
    ] = 0
    bribe: Bribe = 0
    advantages: Advantages = ()
    impairments: Impairments = ()
    defender_advantages: Annotated[tuple[int, ...], percentages("Defender's Advantages")] = ()
    defender_impairments: Annotated[tuple[int, ...], percentages("Defender's Impairments")] = ()

    @property
    def initiating(self) -> Attempt:
        """Once the defender has a name, the count on the initiator's sheet stands in for the typed one."""
        one, other = self.initiator, self.defender.name if self.defender else self.person
        times = one.relationship(other, self.condition).times if one and other else self.times
        modifiers = leverage(self.condition, times, self.bribe) + modifiers_of(self.advantages, self.impairments)
        if self.initiator:
            return self.initiator.with_skills(self.initiator.approach(self.approach), self.more_skills).check(modifiers)
        require_presentable(self.condition, self.rolled_with, field="rolled_with")
        return Attempt(self.attribute, legal_skill(self.skill), modifiers)

    @property
    def resisting(self) -> Attempt:
        modifiers = modifiers_of(self.defender_advantages, self.defender_impairments, "defender_")
        if self.defender:
            return self.defender.approach(self.defender_approach).check(modifiers)
        return resisting_with(self.defender_attribute, self.defender_skill, modifiers)


@calculator("Social exchange")
def exchange(inputs: ExchangeInputs = ExchangeInputs()) -> Check:
    """Both sides' checks, and how long the condition lasts."""
    return exchange_check(inputs.condition, inputs.initiating, inputs.resisting).adding(
        Note(f"{inputs.condition}: {effect_of(inputs.condition)}"), turns=lambda *scores: Exchange(*scores).turns
    )


@calculator("Accept or reject")
def exchange_outcome(
    initiator: Annotated[int, Field("Initiator's successes", min=0, max=MOST_SUCCESSES)] = 2,
    defender: Annotated[int, Field("Defender's successes", min=0, max=MOST_SUCCESSES)] = 0,
    rejected: Annotated[bool, Field("The defender rejects the condition")] = False,
    formed: Annotated[bool, Field("They already have this relationship")] = False,
) -> Result:
    """When you have already counted both sides' successes."""
    result = Exchange(initiator, defender, rejected)
    rolling_counts = formed and every_roll_counts()
    if not result.turns:
        headline = Headline("No effect", "No successes are left over", tone="bad")
    elif rejected:
        headline = Headline(
            counted(result.turns, "turn"), f"of another condition, and {result.mental_stress} mental stress"
        )
    else:
        headline = Headline(counted(result.turns, "turn"), "It counts towards a relationship", tone="good")
    return Result(
        headline,
        Note("The roll counts towards the relationship, whatever comes of it.") if rolling_counts else None,
        exchange_working(result),
        turns=result.turns,
        mental_stress=result.mental_stress,
        counts_for_relationship=result.counts_for_relationship or rolling_counts,
    )


@calculator("Relationship")
def relationship(times: Annotated[int, Field("Times counted", min=0, max=MOST_TIMES)] = 3) -> Result:
    """Your Advantage when you present the same condition to the same character again."""
    advantage, more = RELATIONSHIP_ADVANTAGE[times], times_to_next_step(times)
    return Result(
        Headline(f"{advantage}% Advantage" if advantage else "No relationship yet"),
        Steps(
            Step(f"{_counted_as().title()} {counted(times, 'time')}", f"{advantage}%", rule="relationships"),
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
    return Result(Table([f"Times {_counted_as()}", "Advantage"], rows))
