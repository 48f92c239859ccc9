"""What the tracker shows: whose turn it is, then a card for each side, then the set-up."""

from collections.abc import Iterator

from rules_core import (
    Button,
    Buttons,
    Facts,
    Form,
    Headline,
    Note,
    Panel,
    Result,
    Table,
    counted,
    listed,
    removal,
    tracker,
)

from ...data.catalogue import Effect
from ...data.design import Function
from ...data.net import TURNS_PER_HOUR
from ...migrations import with_ids_and_timers
from ...rules.attacks import Foe, attacks_for, foes_of, tracers
from ...rules.loadouts import as_run
from ...rules.programs import ATTACKERS, Program
from ...rules.scene import Barrier, Condition, Netrun, Side
from ...rules.turns import can_power_down, can_run
from ..examples import BREAK_IN
from . import fighting, menu, setup, utilities

_ATTACKING = [function for functions in ATTACKERS.values() for function in functions]
_UNOPPOSED = (Function.CONTROLLER, Function.UTILITY, Function.INTERACTIVE)


@tracker("Netrun", example=BREAK_IN, blank=Netrun(), migrations=[with_ids_and_timers])
def netrun(scene: Netrun) -> Result:
    """Play a run turn by turn."""
    next_turn = Form("Next turn", menu.next_turn, detail="Roll initiative", tone="plain" if scene.first_up else "good")
    return Result(
        _headline(scene),
        Buttons(next_turn) if scene.sides else None,
        *(_card(scene, side) for side in scene.sides),
        Panel(
            "Set up the run",
            Buttons(Form("Add from a sheet", setup.add_side)),
            *(block for side in scene.sides for block in _setup(side)),
            folded=scene.round > 0,
        ),
    )


def _headline(scene: Netrun) -> Headline:
    acting = scene.first_up
    if not scene.sides:
        return Headline("Nobody here yet", "Add a netrunner and a fortress")
    if not scene.round and not acting:
        advice = "Roll initiative" if all(side.present for side in scene.sides) else "Dial in, then roll initiative"
        return Headline("Before the first turn", advice if scene.sides[1:] else "Add another side")
    if not acting:
        return Headline(f"Turn {scene.round} is over", "Start the next turn")
    detail = "They act together" if acting[1:] else f"{counted(acting[0].actions_left, 'action')} left"
    return Headline(f"Turn {scene.round}: {' and '.join(side.name for side in acting)}", detail)


def _card(scene: Netrun, side: Side) -> Panel:
    effects = [removal(each, side, detail=_duration(each)) for each in side.timers if each.effect]
    programs, foes = as_run(side.programs), foes_of(scene, side)
    runnable = [each for each in programs if _runs(each) and side.present]
    idle = [_idle_text(each) for each in programs if not _runs(each)]
    return Panel(
        side.name,
        Facts(dict(_statistics(side))),
        Buttons(
            *(button for each in runnable for button in _program_buttons(side, each, foes)),
            *_menu(scene, side),
        ),
        Note(f"Also loaded: {listed(idle)}.", tone="muted") if idle else None,
        Buttons(*effects, title="Effects: tap one to end it") if effects else None,
        tone="good" if side in scene.first_up else "plain",
    )


def _statistics(side: Side) -> Iterator[tuple[str, object]]:
    yield "Initiative", side.initiative
    yield "Actions", f"{side.actions_left} of {side.actions}"
    if side.runner:
        yield "PD", side.runner.damage
        yield "M Trait", side.runner.m_trait
    else:
        yield "CPUs", f"{side.working_cpus} of {side.cpus}"
    for label, gate in (("Wall", False), ("Gates", True)):
        if states := [_barrier_text(each) for each in side.barriers if each.gate == gate]:
            yield label, listed(states)
    if not side.present:
        yield "Line", "Offline"


def _barrier_text(barrier: Barrier) -> str:
    if barrier.is_open:
        return "open"
    return f"{barrier.strength} (opens in {barrier.opens_in})" if barrier.opens_in else str(barrier.strength)


def _duration(condition: Condition) -> str:
    turns = condition.rounds
    if turns and condition.effect and condition.effect.unit == "hours":
        return counted(-(-turns // TURNS_PER_HOUR), "hour")
    parts = (turns and counted(turns, "turn"), condition.starts_in and "from next turn")
    return " ".join(part for part in parts if part)


def _runs(program: Program) -> bool:
    """Whether a program gets a button. The others defend, carry, or are de-rezzed."""
    if program.packed:
        return not program.carrier
    return program.strength > 0 and program.does(*_ATTACKING, *_UNOPPOSED)


def _idle_text(program: Program) -> str:
    return f"{program.name} ({'packed' if program.packed else program.strength or 'de-rezzed'})"


def _program_buttons(side: Side, program: Program, foes: list[Foe]) -> Iterator[Button]:
    """A button to attack with it, one to run it unopposed, or both for a design that does both."""
    args, spent = {"who": side, "program": program.name}, not can_run(side, program)
    if program.packed:
        wait = next((each.rounds for each in side.timers if each.program == program.name), None)
        detail = f"Ready in {counted(wait, 'turn')}" if wait else "Unpack"
        yield Button(program.name, utilities.unpack, args, detail=detail, disabled=not side.actions_left or bool(wait))
        return

    strength = f"STR {program.strength}"
    if attacks := program.does(*_ATTACKING):
        aimless = not any(attacks_for(program, foes))
        detail = "No target" if aimless else strength
        yield Form(program.name, fighting.run_program, args, detail=detail, disabled=spent or aimless)
    if program.does(*_UNOPPOSED):
        idle = not utilities.has_work(side, program)
        jobs = [each.label for each in _UNOPPOSED if attacks and program.does(each)]
        detail = "No target" if idle else listed([strength, *jobs])
        yield Form(
            program.name,
            utilities.use_program,
            {"who": side, "program": program},
            detail=detail,
            disabled=spent or idle,
        )


def _menu(scene: Netrun, side: Side) -> Iterator[Button]:
    args = {"who": side}
    spent = not side.actions_left
    if side.present and tracers(side) and fighting.quarries(scene, side):
        yield Form("Trace", fighting.run_trace, args, disabled=spent)
    if not side.present:
        yield _dial(side) if side.route else Button("Log on", menu.log_on, args, disabled=spent)
    if side.runner and side.present:
        yield Form("Log off", menu.leave_net, args, disabled=spent or bool(side.suffers(Effect.JACKED)))
    if can_power_down(side):
        yield Button("Power down", menu.power_down, args, detail="Takes no action")
    if side.present:
        yield Button("Other action", menu.other_action, args, detail="or pass", disabled=spent)


def _dial(side: Side) -> Form:
    detail = counted(len(side.route), "LDL")
    return Form("Dial route", menu.dial_route, {"who": side}, detail=detail, disabled=not side.actions_left)


def _setup(side: Side) -> Iterator[Buttons | Table]:
    args = {"who": side}
    yield Buttons(
        Form("Add LDL", setup.add_ldl, args) if side.runner else None,
        Button("Drop last LDL", setup.drop_ldl, {**args, "route": side.route}) if side.route else None,
        _dial(side) if side.route and side.present else None,
        Form("Add program", setup.add_listed, args),
        Form("Add wall or gate", setup.add_barrier, args),
        removal(side, label="Remove"),
        title=side.name,
    )
    if side.route:
        rows = ((ldl.name, ldl.security_level, ldl.trace_value) for ldl in side.route)
        yield Table(["LDL", "Security", "Trace"], rows, title=f"{side.name}'s route")
