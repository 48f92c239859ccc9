"""Calculators for success tests, Execution Tests and several utilities at once."""

from typing import Annotated

from rules_core import (
    Check,
    Field,
    Headline,
    Result,
    Step,
    Steps,
    Sum,
    Table,
    Term,
    calculator,
    counted,
    percent,
    signed,
    table,
)

from ...data import ATTACKS, Colour, UtilityKind
from ...rules.deckers import Decker
from ...rules.execution import D6, LOWEST_TARGET, SuccessTest, burden, execute, successes_needed
from ...rulings import ExecutionPool
from ..checks import stakes
from ..inputs.fields import Launch, Modifiers, PickedDecker, RatingUnlessCarried, rating_in_deck


@calculator("Success test")
def success_test(
    dice: Annotated[int, Field("Dice", min=1, max=60)] = 6,
    target: Annotated[int, Field("Target number", min=-10, max=60)] = 4,
    needed: Annotated[int, Field("Successes needed", min=0, max=60)] = 1,
) -> Check:
    """Any roll of six-sided dice against a target number."""

    def read(successes: int) -> stakes.Reading:
        steps = (Step("Successes", successes, rule="success-tests"), Step("Needed", needed))
        return stakes.Reading(counted(successes, "success"), successes >= needed, steps)

    test = SuccessTest(Sum(Term("Dice", dice, "success-tests")), Sum(Term("Target number", target, "success-tests")))
    check = stakes.single_test(test, "Your test", f"for {needed} or more", read)
    return check.adding(successes=lambda successes: successes, passed=lambda successes: read(successes).good)


@table("One die's chance")
def die_table() -> Result:
    targets = range(LOWEST_TARGET, 14)
    halves = (targets[:6], targets[6:])
    rows = [
        (low, percent(D6.at_least(low)), high, percent(D6.at_least(high))) for low, high in zip(*halves, strict=True)
    ]
    return Result(Table(("Target", "Chance", "Target", "Chance"), rows))


def _launchable(decker: Decker | None) -> list[UtilityKind]:
    """Attacks, Relocate and Sleaze have target numbers of their own."""
    kinds = (kind for kind in UtilityKind if kind not in (*ATTACKS, UtilityKind.RELOCATE, UtilityKind.SLEAZE))
    return [kind for kind in kinds if not decker or decker.best(kind)]


@calculator("Execution Test")
def execution_test(
    decker: PickedDecker = None,
    utility: Annotated[
        UtilityKind | None,
        Field(
            "Utility",
            choices=_launchable,
            when=lambda decker: _launchable(decker) if decker else ExecutionPool.NOT_DEFENSIVE.holds(),
            help="For a combat utility such as Slow, enter the IC's rating or the Evasion as the System Rating.",
        ),
    ] = None,
    rating: RatingUnlessCarried = 4,
    launch: Launch = Launch(),
    modifiers: Modifiers = Modifiers(),
) -> Check:
    """Whether a utility runs, and with how many net successes."""
    test = launch.test(rating_in_deck(decker, utility) or rating, modifiers, utility)
    return stakes.plain(test, launch.colour).adding(
        dice=test.dice,
        target=test.target,
        runs=lambda successes: execute(successes, launch.colour).runs,
        net=lambda successes: execute(successes, launch.colour).net,
    )


@table("Security Ratings")
def security_table() -> Result:
    rows = [(colour, colour.security, successes_needed(colour)) for colour in Colour]
    return Result(Table(("Node", "Security Rating", "Successes to run"), rows))


@calculator("Several utilities")
def utility_penalty(
    running: Annotated[int, Field("Already running", min=0, max=20, help="Leave out Auto Execute.")] = 0,
    launching: Annotated[int, Field("Launching now", min=0, max=10, help="An attack counts.")] = 0,
    auto_execute: Annotated[bool, Field("Auto Execute is running")] = False,
    covered: Annotated[int, Field("Utilities it covers", min=0, max=30, when=lambda auto_execute: auto_execute)] = 0,
) -> Result:
    """What using several utilities at once adds to your target numbers."""
    load = burden(running, launching, auto_execute=auto_execute, covered=covered)
    together = Step("Launched together", signed(load.for_launching), rule="several-utilities")
    how = "+2 each after the first" + ("; at least +2 beside Auto Execute" if auto_execute else "")
    return Result(
        Headline(signed(load.penalty), "to every target number except Damage Resistance"),
        Steps(
            Step("Running", running, rule="several-utilities"),
            Step("Launching", launching, rule="several-utilities"),
            Step("Auto Execute itself", 1, rule="auto-execute") if auto_execute else None,
            Step("Covered", signed(-covered), rule="auto-execute") if covered else None,
            Step("Utilities that count", load.counted, rule="several-utilities", total=True),
            Step("For those", signed(load.for_running), how, rule="several-utilities"),
            together if load.for_launching else None,
            Step("Modifier", signed(load.penalty), total=True),
        ),
        penalty=load.penalty,
    )


@table("Target modifier for several utilities")
def penalty_table() -> Result:
    rows = [(running, *(signed(burden(running, launching).penalty) for launching in range(4))) for running in range(4)]
    return Result(Table(("Running", "No launch", "Launch 1", "Launch 2", "Launch 3"), rows))
