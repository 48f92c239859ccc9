"""Calculators and tables for getting about the Net."""

from typing import Annotated

from rules_core import Facts, Field, Headline, Result, RuleError, Step, Steps, Table, calculator, percent, table
from rules_core.dice import Roller

from ..data.net import MENU, RANGE, SPACES_PER_TURN, TURNS_PER_CT, UNOPPOSED_FACTOR
from ..rules.combat import HIGHEST_STEEP
from ..rules.net import Trace, Unopposed, control_test, journey, log_off_check, route_test, trace_test, unopposed_test
from ..rules.sheets import Fortress, Netrunner
from .showing import (
    Interface,
    Roll,
    check_result,
    counted,
    die_shown,
    either_bars,
    interface_of,
    number,
    opposed_result,
    roll_of,
    term_steps,
    times,
    tone_of,
)

Strength = Annotated[int, Field("Program STR", min=0, max=99)]
RouteRoll = Annotated[int | None, Field("The LDLs' d100", min=1, max=100, rolled=True)]
TraceRoll = Annotated[int | None, Field("Tracer's d100", min=1, max=100, rolled=True)]
HolderRoll = Annotated[
    int | None, Field("Holder's d100", min=1, max=100, rolled=True, when=lambda holder: holder is not None)
]
Holder = Annotated[int | None, Field("Holder's STR", min=0, max=99, help="Blank if there is no rival.")]


@calculator("Movement and range")
def movement(spaces: Annotated[int, Field("Spaces away", min=1, max=999)] = 12) -> Result:
    """How long it takes to get there, and whether your programs reach already."""
    trip = journey(spaces)
    reach = f"In range after {counted(trip.turns_to_range, 'turn')}" if trip.turns_to_range else "In range now"
    return Result(
        Headline(counted(trip.turns, "turn"), reach),
        Steps(
            Step("Spaces", spaces),
            Step("Spaces a turn", f"÷ {SPACES_PER_TURN}", "rounded up", rule="movement"),
            Step("Turns, or seconds", trip.turns, f"within {counted(trip.cts, 'CT')}", rule="turns", total=True),
        ),
        turns=trip.turns,
        cts=trip.cts,
        turns_to_range=trip.turns_to_range,
    )


@calculator("LDL route", sheets={"Netrunner": interface_of})
def ldl_route(
    security_levels: Annotated[
        tuple[int, ...], Field("Security levels", min=0, max=20, count=(1, 30), help="One for each LDL: 2, 2, 3")
    ] = (2, 2, 3),
    interface: Interface = 45,
    roll: Roll = None,
    route_roll: RouteRoll = None,
    roller: Roller | None = None,
) -> Result:
    """Talk your way through a chain of long distance links."""
    test = route_test(interface, security_levels)
    names, verdicts = ("Netrunner", "The route"), ("You get through", "You are refused")
    return opposed_result(test, (roll, route_roll), roller, "ldls", names=names, verdicts=verdicts)


def trace_odds(test: Trace) -> Headline:
    needs = f"It needs {test.needs} or more"
    if test.chance in (0, 1):
        needs = "Any roll traces" if test.chance else f"It would need {test.needs} on d100"
    return Headline(f"{percent(test.chance)} to trace", needs)


def trace_steps(test: Trace) -> Steps:
    return Steps(
        *term_steps(test.bonus, "tracing"),
        Step("Added to the d100", test.bonus.total, total=True),
        Step(test.target.label, test.target.value, test.target.note, rule="tracing"),
        Step("Lowest roll that traces", test.needs, total=True),
    )


def _tracer(tracer: Fortress | Netrunner) -> dict[str, object]:
    return {"system_knowledge": tracer.scores.system_knowledge}


def _traced(runner: Netrunner) -> dict[str, object]:
    return {"runner_knowledge": runner.scores.system_knowledge}


@calculator("Trace", sheets={"Tracer": _tracer, "Netrunner": _traced})
def trace(
    trace_values: Annotated[
        tuple[int, ...], Field("Trace values", min=0, max=20, count=(0, 30), help="One for each LDL: 2, 2, 3")
    ] = (2, 2, 3),
    strength: Strength = 12,
    system_knowledge: Annotated[int, Field("Tracer's System Knowledge", min=0, max=HIGHEST_STEEP)] = 0,
    runner_knowledge: Annotated[int, Field("Netrunner's System Knowledge", min=0, max=HIGHEST_STEEP)] = 0,
    roll: TraceRoll = None,
    roller: Roller | None = None,
) -> Result:
    """Follow a netrunner's route back to where they sit."""
    test, roll = trace_test(trace_values, strength, system_knowledge, runner_knowledge), roll_of(roll, roller)
    if roll is None:
        traced, headline = None, trace_odds(test)
    else:
        traced = test.finds(roll)
        detail = f"Rolled {roll}, needing {number(test.needs)} or more"
        headline = Headline("Traced" if traced else "Not traced", detail, tone=tone_of(not traced))
    return Result(
        headline,
        die_shown(roll) or either_bars(test.chance, "Traced", "Not traced"),
        trace_steps(test),
        chance=test.chance,
        target=test.target.value,
        traced=traced,
    )


@calculator("Logging off", sheets={"Netrunner": interface_of})
def log_off(interface: Interface = 25, roll: Roll = None, roller: Roller | None = None) -> Result:
    """Leave the Net, if nothing is holding you in it."""
    return check_result(log_off_check(interface), roll_of(roll, roller), "Interface", "log-off")


def unopposed_odds(test: Unopposed) -> Headline:
    return Headline(f"{percent(test.chance)} to work", f"You need {test.success_to} or less")


def unopposed_steps(test: Unopposed) -> Steps:
    return Steps(
        Step("Program STR", test.strength),
        Step("No rival", times(UNOPPOSED_FACTOR), "rounded down, 99 at most", rule="control-remote"),
        Step("Highest roll that works", test.success_to, total=True),
    )


@calculator("Control Remote")
def control_remote(
    strength: Strength = 16,
    holder: Holder = None,
    roll: Roll = None,
    holder_roll: HolderRoll = None,
    roller: Roller | None = None,
) -> Result:
    """Take over a device. With no holder, this is also the roll for a Utility program."""
    if holder is not None:
        names, verdicts = ("Your program", "The holder"), ("You take control", "The holder keeps it")
        test = control_test(strength, holder)
        return opposed_result(test, (roll, holder_roll), roller, "control-remote", names=names, verdicts=verdicts)
    if holder_roll:
        raise RuleError("Enter the holder's STR, or leave their roll blank.", field="holder_roll")
    alone, roll = unopposed_test(strength), roll_of(roll, roller)
    if roll is None:
        works, headline = None, unopposed_odds(alone)
    else:
        works = alone.works(roll)
        detail = f"Rolled {roll}, needing {alone.success_to} or less"
        headline = Headline("It works" if works else "It fails", detail, tone=tone_of(works))
    picture = die_shown(roll) or either_bars(alone.chance, "It works", "It fails")
    return Result(headline, picture, unopposed_steps(alone), chance=alone.chance, attacker_wins=works)


@table("Time and distance")
def time_table() -> Result:
    facts = {"Turn": "1 second", "CT": f"{TURNS_PER_CT} turns", "Move": f"{SPACES_PER_TURN} spaces"}
    return Result(Facts({**facts, "Range": f"{RANGE} spaces"}))


@table("The Menu")
def menu_table() -> Result:
    return Result(Table(["Command", "Roll"], MENU))
