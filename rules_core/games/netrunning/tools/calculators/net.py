"""Calculators and tables for getting about the Net."""

from typing import Annotated

from rules_core import (
    Check,
    Facts,
    Field,
    Headline,
    Result,
    Roll,
    Step,
    Steps,
    Table,
    Verdict,
    calculator,
    counted,
    from_sheet,
    table,
)

from ...data.net import MENU, RANGE, SPACES_PER_TURN, TURNS_PER_CT, UNOPPOSED_FACTOR
from ...rules.checks import D100, HIGHEST_STEEP, Opposed
from ...rules.net.rolls import Trace, control_test, journey, log_off_check, route_test, trace_test, unopposed_limit
from ...rules.sheets.fortress import Fortress
from ...rules.sheets.netrunner import Netrunner
from ..rolls import Interface, d100, interface_of, opposed_roll, skill_roll
from ..words import needing_at_most, span, times

Strength = Annotated[int, Field("Program STR", min=0, max=99)]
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
        **trip._asdict(),
    )


def route_roll(test: Opposed) -> Check:
    inputs, verdicts = {"roll": "Your d100", "route_roll": "The LDLs' d100"}, ("You get through", "You are refused")
    return opposed_roll(test, "ldls", inputs=inputs, names=("Netrunner", "The route"), verdicts=verdicts)


@calculator("LDL route", sheets={"Netrunner": interface_of})
def ldl_route(
    security_levels: Annotated[
        tuple[int, ...], Field("Security levels", min=0, max=20, count=(1, 30), help="One for each LDL: 2, 2, 3")
    ] = (2, 2, 3),
    interface: Interface = 45,
) -> Check:
    """Talk your way through a chain of long distance links."""
    return route_roll(route_test(interface, security_levels))


def _needing_at_least(lowest: int) -> str:
    if lowest <= 1:
        return "on any roll"
    return f"needing {lowest} or more" if lowest <= D100.sides else "with no chance"


def trace_roll(test: Trace) -> Check:
    def read(roll: int) -> Verdict:
        return Verdict("Traced" if test.finds(roll) else "Not traced", test.finds(roll))

    target = Step(test.target.label, test.target.value, test.target.note, rule="tracing")
    working = Steps(
        *test.bonus.steps("Added to the d100", "tracing"),
        target,
        Step("Rolls that trace", span(max(1, test.needs), D100.sides), total=True),
    )
    check = Check(d100("Tracer's d100"), read=read, aim="to trace", summary=_needing_at_least(test.needs))
    return check.adding(working, target=test.target.value, traced=test.finds)


_tracer = from_sheet(Fortress | Netrunner, system_knowledge="scores.system_knowledge")


@calculator(
    "Trace", sheets={"Tracer": _tracer, "Netrunner": from_sheet(Netrunner, runner_knowledge="system_knowledge")}
)
def trace(
    trace_values: Annotated[
        tuple[int, ...], Field("Trace values", min=0, max=20, count=(0, 30), help="One for each LDL: 2, 2, 3")
    ] = (2, 2, 3),
    strength: Strength = 12,
    system_knowledge: Annotated[int, Field("Tracer's System Knowledge", min=0, max=HIGHEST_STEEP)] = 0,
    runner_knowledge: Annotated[int, Field("Netrunner's System Knowledge", min=0, max=HIGHEST_STEEP)] = 0,
) -> Check:
    """Follow a netrunner's route back to where they sit."""
    return trace_roll(trace_test(trace_values, strength, system_knowledge, runner_knowledge))


@calculator("Logging off", sheets={"Netrunner": interface_of})
def log_off(interface: Interface = 25) -> Check:
    """Leave the Net, if nothing is holding you in it."""
    return skill_roll(log_off_check(interface), "Interface", "log-off")


@calculator("Control Remote")
def control_remote(strength: Strength = 16, holder: Holder = None) -> Check:
    """Take over a device. With no holder, this is also the roll for a Utility program."""
    if holder is not None:
        inputs, names = {"roll": "Your d100", "holder_roll": "Holder's d100"}, ("Your program", "The holder")
        verdicts = "You take control", "The holder keeps it"
        return opposed_roll(
            control_test(strength, holder), "control-remote", inputs=inputs, names=names, verdicts=verdicts
        )
    highest = unopposed_limit(strength)
    working = Steps(
        Step("Program STR", strength),
        Step("No rival", times(UNOPPOSED_FACTOR), "rounded down, 99 at most", rule="control-remote"),
        Step("Highest roll that works", highest, total=True),
    )
    return Check(
        d100(),
        Roll("holder_roll", "Holder's d100"),
        read=lambda roll, _: Verdict("It works" if roll <= highest else "It fails", roll <= highest),
        aim="to work",
        summary=needing_at_most(highest),
    ).adding(working, attacker_wins=lambda roll, _: roll <= highest)


@table("Time and distance")
def time_table() -> Result:
    facts = {"Turn": "1 second", "CT": f"{TURNS_PER_CT} turns", "Move": f"{SPACES_PER_TURN} spaces"}
    return Result(Facts({**facts, "Range": f"{RANGE} spaces"}))


@table("The Menu")
def menu_table() -> Result:
    return Result(Table(["Command", "Roll"], MENU))
