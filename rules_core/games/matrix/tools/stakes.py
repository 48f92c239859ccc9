"""How each utility's test is read out, the same in its calculator and in the tracker."""

from collections.abc import Callable

from rules_core import Bars, Block, Headline, Step, Steps, percent, signed

from ..data import DEFENCES, Colour, UtilityKind
from ..rules.dice import Roll, SuccessTest
from ..rules.effects import Guard, hides, misleads, notices, relocate_odds, smoke_penalty
from ..rules.execution import Execution, capacity, execute, successes_needed
from ..rulings import SmokeClouds
from .showing import Reading, Stakes, dice_shown, plural, summary, working


def net_steps(execution: Execution) -> tuple[Step, ...]:
    rolled = Step("Successes", execution.successes, rule="execution-tests")
    node = f"{execution.colour} node"
    if not execution.runs:
        return rolled, Step("Needed", successes_needed(execution.colour), node, rule="security-rating", total=True)
    return (
        rolled,
        Step("Security Rating", signed(-execution.colour.security), node, rule="security-rating"),
        Step("Net successes", execution.net, rule="execution-tests", total=True),
    )


def _stakes(test: SuccessTest, colour: Colour, aim: str, effect: Callable[[Execution], Reading]) -> Stakes:
    def read(successes: int) -> Reading:
        execution = execute(successes, colour)
        reading = effect(execution) if execution.runs else Reading("Fails", False)
        return reading._replace(steps=(*net_steps(execution), *reading.steps))

    return Stakes("Execution Test", test, aim, read)


def plain_stakes(test: SuccessTest, colour: Colour) -> Stakes:
    return _stakes(test, colour, "to run", lambda execution: Reading(f"Runs, net {execution.net}", True))


def operation_stakes(test: SuccessTest, colour: Colour) -> Stakes:
    stakes = _stakes(test, colour, "to succeed", lambda execution: Reading(f"Succeeds, net {execution.net}", True))
    return stakes._replace(title="Your test")


def defence_stakes(test: SuccessTest, colour: Colour, kind: UtilityKind, rating: int) -> Stakes:
    def effect(execution: Execution) -> Reading:
        bonus = Guard(rating, execution.net).bonus
        step = Step(DEFENCES[kind], signed(bonus), f"At most the rating, {rating}", rule="defences", total=True)
        return Reading(f"{DEFENCES[kind]} {signed(bonus)}", bonus > 0, (step,))

    return _stakes(test, colour, "for a bonus", effect)


def auto_execute_stakes(test: SuccessTest, colour: Colour, mpcp: int) -> Stakes:
    def effect(execution: Execution) -> Reading:
        points = capacity(execution.net, mpcp)
        steps = (
            Step("MPCP", f"× {mpcp}", rule="auto-execute"),
            Step("Rating points", points, rule="auto-execute", total=True),
        )
        return Reading(plural(points, "rating point"), points > 0, steps)

    return _stakes(test, colour, "to control anything", effect)


def sleaze_stakes(test: SuccessTest, colour: Colour) -> Stakes:
    def read(successes: int) -> Reading:
        execution = execute(successes, colour)
        return Reading("Hidden" if hides(execution) else "Not hidden", hides(execution), net_steps(execution))

    return Stakes("Execution Test", test, "to hide", read)


def smoke_counts() -> str:
    return "net successes" if SmokeClouds.current() is SmokeClouds.NET else "successes rolled"


def smoke_stakes(test: SuccessTest, colour: Colour) -> Stakes:
    def effect(execution: Execution) -> Reading:
        penalty = smoke_penalty(execution)
        step = Step("Smoke", signed(penalty), f"1 for every 2 {smoke_counts()}", rule="smoke", total=True)
        return Reading(f"Smoke {signed(penalty)}", penalty > 0, (step,))

    return _stakes(test, colour, "for a cloud", effect)


def challenge_stakes(test: SuccessTest) -> Stakes:
    def read(successes: int) -> Reading:
        return Reading("Noticed" if notices(successes) else "Unnoticed", notices(successes))

    return Stakes("IC's test", test, "to notice the persona", read)


def relocate_forecast(
    mine: SuccessTest, trace: SuccessTest, colour: Colour, roll: Roll | None = None, resisted: Roll | None = None
) -> list[Block]:
    odds = relocate_odds(mine.odds(roll), trace.odds(resisted), colour)
    return [
        Headline(percent(odds[True]), f"to mislead Trace: {summary(mine)}. Trace: {summary(trace)}"),
        Bars({"Not misled": odds[False], "Misled": odds[True]}, mark=["Misled"]),
        *relocate_working(mine, trace),
    ]


def relocate_working(mine: SuccessTest, trace: SuccessTest) -> list[Block]:
    return [working(mine, "Execution Test"), working(trace, "Trace's Resistance Test")]


def relocate_outcome(colour: Colour, roll: Roll, resisted: Roll) -> list[Block]:
    execution = execute(roll.successes, colour)
    misled = misleads(execution, resisted.successes)
    detail = f"{execution.net} net against {resisted.successes}"
    return [
        Headline("Misled" if misled else "Not misled", detail, tone="good" if misled else "bad"),
        *dice_shown(roll, "Relocate"),
        *dice_shown(resisted, "Trace"),
        Steps(*net_steps(execution), Step("Trace's successes", resisted.successes, rule="relocate"), title="Result"),
    ]
