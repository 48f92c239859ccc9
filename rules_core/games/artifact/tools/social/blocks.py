"""How conditions and exchanges are shown."""

from rules_core import Block, Check, Member, Step, Steps, Verdict, counted

from ...data import AGGRESSION_IMPAIRS, COERCED_ACTIONS, IMPAIRMENTS, PASSIVE_ACTIONS, Condition
from ...rules.checks import Attempt
from ...rules.sheets.relationships import Relationship
from ...rules.social import Exchange
from ..checks.blocks import D10s, check_summary


def effect_of(condition: Condition, source: str = "the initiator", task: str = "") -> str:
    match condition:
        case Condition.ATTACHMENT:
            return f"{IMPAIRMENTS[condition]}% Impairment on hostile actions against {source}."
        case Condition.AGGRESSION:
            impaired = " and ".join(attribute.label for attribute in AGGRESSION_IMPAIRS)
            return f"Hostile actions must target {source}. {IMPAIRMENTS[condition]}% Impairment on {impaired} checks."
        case Condition.PASSIVE:
            return f"{counted(PASSIVE_ACTIONS, 'action')} lost each turn."
        case Condition.COERCION:
            lost, named = counted(COERCED_ACTIONS, "action"), f": {task.rstrip('.')}" if task else ""
            return f"{lost} lost each turn, unless spent on the task set by {source}{named}."
        case Condition.CONFORMITY:
            return "Must at least seem to act as most of their own group does."


def growth_of(owner: str, before: Relationship, after: Relationship) -> str:
    """A sentence for the log, if the relationship's Advantage has risen."""
    grown = after.advantage > before.advantage
    return f"{owner}'s relationship now gives a {after.advantage}% Advantage." if grown else ""


def exchange_working(exchange: Exchange) -> Block:
    return Steps(
        Step("Initiator's successes", exchange.initiator, rule="exchanges"),
        Step("Defender's successes", -exchange.defender, rule="exchanges"),
        Step("Turns", exchange.turns, "Successes left over", total=True),
        Step("Mental stress to reject", exchange.price_of_rejecting, "1 for each success left over", rule="rejecting")
        if exchange.turns
        else None,
    )


def exchange_check(condition: Condition, initiating: Attempt, resisting: Attempt, *sides: Member) -> Check:
    """The defender rolls only if there is a success to resist. In a scene, the two `sides` own the dice."""

    def read(mine: int, theirs: int) -> Verdict:
        result = Exchange(mine, theirs)
        if not result.turns:
            return Verdict("No effect", False, "no successes are left over", exchange_working(result) if mine else None)
        price = f"rejecting it costs {result.price_of_rejecting} mental stress"
        return Verdict(f"{condition} for {counted(result.turns, 'turn')}", True, price, exchange_working(result))

    rolls = D10s(initiating, "Initiator"), D10s(resisting, "Defender", "defender_", when=lambda mine: mine)
    return Check(
        *([roll.by(side) for roll, side in zip(rolls, sides, strict=True)] if sides else rolls),
        read=read,
        summary=f"{check_summary(initiating)}, against {check_summary(resisting).removeprefix('Targets ')}",
    )
