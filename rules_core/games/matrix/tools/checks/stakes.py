"""What is at stake in each utility's test, the same in its calculator and in the tracker."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules_core import Check, Step, Steps, Verdict, counted, signed

from ...data import DEFENCES, Colour, UtilityKind
from ...rules.execution import Execution, SuccessTest, capacity, execute, successes_needed
from ...rules.ic import challenge_result, notices
from ...rules.utilities import effects
from ...rules.utilities.effects import Guard
from ...rulings import FrameSecurity, SmokeClouds
from .successes import Sixes, summary


class Reading(NamedTuple):
    """What one number of successes comes to."""

    text: str
    good: bool
    steps: tuple[Step, ...] = ()


def single_test(test: SuccessTest, title: str, aim: str, reading: Callable[[int], Reading]) -> Check:
    def read(successes: int) -> Verdict:
        (text, good, steps), scored = reading(successes), counted(successes, "success")
        return Verdict(text, good, "" if text == scored else scored, Steps(*steps, title="Result") if steps else None)

    return Check(Sixes(test, title), read=read, aim=aim, summary=summary(test))


def _net_steps(execution: Execution) -> tuple[Step, ...]:
    rolled, node = Step("Successes", execution.successes, rule="execution-tests"), f"{execution.colour} node"
    if not execution.runs:
        return rolled, Step("Needed", successes_needed(execution.colour), node, rule="security-rating", total=True)
    security = Step("Security Rating", signed(-execution.colour.security), node, rule="security-rating")
    return rolled, security, Step("Net successes", execution.net, rule="execution-tests", total=True)


def _execution(
    test: SuccessTest, colour: Colour, aim: str, effect: Callable[[Execution], Reading], failure: str = "Fails"
) -> Check:
    def read(successes: int) -> Reading:
        execution = execute(successes, colour)
        text, good, steps = effect(execution) if execution.runs else Reading(failure, False)
        return Reading(text, good, (*_net_steps(execution), *steps))

    return single_test(test, "Execution Test", aim, read)


def plain(test: SuccessTest, colour: Colour, verb: str = "run") -> Check:
    return _execution(
        test, colour, f"to {verb}", lambda execution: Reading(f"{verb.title()}s, net {execution.net}", True)
    )


def defence(test: SuccessTest, colour: Colour, kind: UtilityKind, rating: int) -> Check:
    def effect(execution: Execution) -> Reading:
        bonus = Guard(rating, execution.net).bonus
        step = Step(DEFENCES[kind], signed(bonus), f"At most the rating, {rating}", rule="defences", total=True)
        return Reading(f"{DEFENCES[kind]} {signed(bonus)}", bonus > 0, (step,))

    return _execution(test, colour, "for a bonus", effect)


def auto_execute(test: SuccessTest, colour: Colour, mpcp: int) -> Check:
    def effect(execution: Execution) -> Reading:
        points, times = capacity(execution.net, mpcp), Step("MPCP", f"× {mpcp}", rule="auto-execute")
        return Reading(counted(points, "rating point"), points > 0, (times, Step("Rating points", points, total=True)))

    return _execution(test, colour, "to control anything", effect)


def frame(test: SuccessTest, colour: Colour, mpcp: int, ratings: Sequence[int]) -> Check:
    def read(successes: int) -> Reading:
        load = effects.frame_load(execution := execute(successes, colour), mpcp, ratings)
        plainly = [Step("Successes", successes, rule="frames")]
        steps = (
            *(_net_steps(execution) if FrameSecurity.SUBTRACTED.holds() else plainly),
            Step("MPCP", f"× {mpcp}", rule="auto-execute"),
            Step("Rating points controlled", load.capacity, total=True),
            Step("In the frame", load.points, "All controlled" if load.fits else "Not all controlled", rule="frames"),
        )
        return Reading(counted(load.capacity, "rating point"), load.fits, steps)

    return single_test(test, "Execution Test", "to control it all", read)


def launch(test: SuccessTest, colour: Colour, kind: UtilityKind, rating: int, mpcp: int) -> Check:
    """For any utility that has no target."""
    if kind in DEFENCES:
        return defence(test, colour, kind, rating)
    if kind is UtilityKind.AUTO_EXECUTE:
        return auto_execute(test, colour, mpcp)
    return smoke(test, colour) if kind is UtilityKind.SMOKE else plain(test, colour)


def sleaze(test: SuccessTest, colour: Colour) -> Check:
    def effect(execution: Execution) -> Reading:
        return Reading("Hidden" if effects.hides(execution) else "Not hidden", effects.hides(execution))

    return _execution(test, colour, "to hide", effect, "Not hidden")


def smoke_counts() -> str:
    return "net successes" if SmokeClouds.NET.holds() else "successes rolled"


def smoke(test: SuccessTest, colour: Colour) -> Check:
    def effect(execution: Execution) -> Reading:
        penalty = effects.smoke_penalty(execution)
        step = Step("Smoke", signed(penalty), f"1 for every 2 {smoke_counts()}", rule="smoke", total=True)
        return Reading(f"Smoke {signed(penalty)}" if penalty else "No cloud", penalty > 0, (step,))

    return _execution(test, colour, "for a cloud", effect)


def challenge(test: SuccessTest) -> Check:
    return single_test(
        test, "IC's test", "to notice the persona", lambda hits: Reading(challenge_result(hits), notices(hits))
    )


def relocate(mine: SuccessTest, trace: SuccessTest, colour: Colour) -> Check:
    def read(successes: int, resisted: int) -> Verdict:
        misled = effects.misleads(execution := execute(successes, colour), resisted)
        counts = effects.relocate_successes(execution)
        detail = f"{counts}{' net' if counts == execution.net else ''} against {resisted}"
        return Verdict("Misled" if misled else "Not misled", misled, detail)

    def result(successes: int, resisted: int) -> Steps:
        answer = Step("Trace's successes", resisted, rule="relocate")
        return Steps(*_net_steps(execute(successes, colour)), answer, title="Result")

    answer = Sixes(trace, "Trace's Resistance Test", "resisted", "Trace's successes").by(None)
    both = f"{summary(mine)}. Trace: {summary(trace)}"
    return Check(Sixes(mine, "Execution Test"), answer, read=read, aim="to mislead Trace", summary=both).adding(result)
