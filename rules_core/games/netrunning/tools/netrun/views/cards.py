"""Who acts, and each side's card: how it stands, and what it can do now."""

from collections.abc import Iterable, Iterator

from rules_core import Block, Button, Buttons, Facts, Form, Headline, Note, Panel, counted, listed

from ....data.net import TURNS_PER_HOUR
from ....data.programs import Effect, Function, Job, Option
from ....rules.combat.attacks import tracers, with_targets
from ....rules.combat.turns import can_power_down, can_run
from ....rules.fortresses.layout import Barrier
from ....rules.net.files import within_reach
from ....rules.net.remotes import all_remotes
from ....rules.players.secrets import KnownRun, Stranger
from ....rules.programs.loadouts import as_run, derezzed
from ....rules.programs.program import ATTACKS, HIDING, Program
from ....rules.run.pieces import Condition
from ....rules.run.scene import Netrun, Side
from ..actions import fighting, map_taps, menu, setup, utilities

_UNOPPOSED = (Function.CONTROLLER, Function.UTILITY, Function.INTERACTIVE)
_TALKING = (Option.CONVERSATION, Option.PSEUDO_INTELLECT)
_RARE = (
    map_taps.take_pen,
    menu.create_file,
    menu.locate_remote,
    utilities.ask_gm,
    utilities.control,
    utilities.store,
    utilities.talk,
    utilities.work_on_file,
    utilities.work_on_machine,
    utilities.work_on_program,
)


def headline(scene: Netrun) -> Headline:
    acting, theirs = scene.first_up, isinstance(scene, KnownRun)
    if not scene.sides:
        return Headline("Nobody here yet", "Bring a netrunner's sheet" if theirs else "Add a netrunner and a fortress")
    if not scene.round and not acting:
        advice = "Roll initiative" if all(side.present for side in scene.sides) else "Dial in, then roll initiative"
        return Headline("Before the first turn", advice if scene.sides[1:] or theirs else "Add another side")
    if not acting and theirs:
        return Headline(f"Turn {scene.round}", "Waiting for the game master")
    if not acting:
        return Headline(f"Turn {scene.round} is over", "Start the next turn")
    left = "" if isinstance(acting[0], Stranger) else f"{counted(acting[0].actions_left, 'action')} left"
    names = " and ".join(side.name for side in acting)
    return Headline(f"Turn {scene.round}: {names}", "They act together" if acting[1:] else left)


def action_buttons(scene: Netrun, side: Side) -> Iterator[Button]:
    programs = [each for each in as_run(side.programs) if side.present and _runs(side, each)]
    aimed = with_targets(scene, side, filter(_attacks, programs))
    for program in programs:
        yield from _program_buttons(scene, side, program, aimless=program.name not in aimed)
    yield from _menu(scene, side)


def turn_blocks(side: Side, buttons: Iterable[Button], *after: Button | None) -> tuple[Buttons, Panel | None]:
    """Attacks, passing and a netrunner's files stay in view. The rest is folded away, unless Murphy has launched it."""
    usual, rare = list[Button](), list[Button]()
    for button in buttons:
        is_rare = button.action in _RARE or (button.action is menu.use_file and not side.runner)
        (rare if is_rare and side.may_run("") else usual).append(button)
    usual.sort(key=lambda button: button.action in (menu.other_action, menu.pass_turn))
    more = Panel(f"More for {side.name}", Buttons(*rare), folded=True) if rare else None
    return Buttons(*usual, *after, title=side.name), more


def _panel(scene: Netrun, side: Side, *blocks: Block | None) -> Panel:
    names = listed(each.name + (f" (looks like {each.alias})" if each.alias else "") for each in side.files)
    files = Note(f"Files: {names}.", tone="muted") if names else None
    return Panel(side.name, *blocks, files, tone="good" if side in scene.first_up else "plain")


def _effects(scene: Netrun, side: Side) -> Iterator[Block]:
    """The game master can end each one. Players read them, with whatever befell the side as this turn began."""
    effects = [(each, _duration(each)) for each in side.timers if each.effect]
    if isinstance(scene, KnownRun):
        names = listed(f"{it.name} ({time})" if time else it.name for it, time in effects)
        yield from (Note(text, tone="warn") for text in (names and f"{names}.", " ".join(side.befell)) if text)
    elif effects:
        ends = (Button(it.name, setup.remove_effect, {"who": side, "effect": it}, detail=time) for it, time in effects)
        yield Buttons(*ends, title="Effects: tap one to end it")


def card(scene: Netrun, side: Side, buttons: Block | None = None) -> Panel:
    if isinstance(side, Stranger):
        names = listed(each.name + ("" if each.strength else " (de-rezzed)") for each in side.programs)
        barriers = listed(each.name + " (open)" * each.is_open for each in side.barriers if not each.square)
        facts = {"Programs seen": names or "None", **({"Barriers": barriers} if barriers else {})}
        return _panel(scene, side, Facts(facts))
    programs = listed(map(_program_text, as_run(side.programs)))
    murphy = f"Murphy has launched {side.forced}. Run it, or pass with Other action."
    return _panel(
        scene,
        side,
        Facts(dict(_statistics(side))),
        None if side.may_run("") else Note(murphy, tone="warn"),
        *_effects(scene, side),
        buttons,
        Note(f"Programs: {programs}.", tone="muted") if programs else None,
    )


def _statistics(side: Side) -> Iterator[tuple[str, object]]:
    yield "Initiative", side.initiative
    yield "Actions", f"{side.actions_left} of {side.actions}"
    if side.runner:
        yield "PD", side.runner.damage
        yield "M Trait", side.runner.m_trait
    else:
        yield "CPUs", f"{side.working_cpus} of {side.cpus}"
    yield from ((each.name, _wall_text(each)) for each in side.barriers if not each.gate)
    if gates := [each for each in side.barriers if each.gate]:
        yield "Gates", _gates_text(gates)
    if not side.present:
        yield "Line", "Offline"


def _wall_text(wall: Barrier) -> str:
    if wall.is_open:
        return "Breached"
    return f"STR {wall.strength}" + (f", opens in {counted(wall.opens_in, 'turn')}" if wall.opens_in else "")


def _gates_text(gates: list[Barrier]) -> str:
    shut = [each.strength for each in gates if not each.is_open]
    opened = len(gates) - len(shut)
    return listed([f"{opened} open" if opened else None, f"{len(shut)} shut (STR {listed(shut)})" if shut else None])


def _duration(condition: Condition) -> str:
    turns = condition.rounds
    if turns and condition.effect and condition.effect.unit == "hours":
        return counted(-(-turns // TURNS_PER_HOUR), "hour")
    parts = (turns and counted(turns, "turn"), condition.starts_in and "from next turn")
    return f"by {condition.by}" if condition.by else " ".join(part for part in parts if part)


def _attacks(program: Program) -> bool:
    return program.does(*ATTACKS) and program.job is not Job.SEES_REAL


def _hides(side: Side, program: Program) -> bool:
    """A restricted Evasion program only defends, against what it names."""
    return side.runner is not None and program.does(*HIDING) and not program.needs_a_program(*HIDING)


def _runs(side: Side, program: Program) -> bool:
    """Whether a program gets a button. The others defend, carry, or are de-rezzed."""
    if program.packed:
        return not program.carrier
    busy = program.does(*ATTACKS, *_UNOPPOSED) or _hides(side, program) or program.has(*_TALKING)
    return program.strength > 0 and busy


def _program_text(program: Program) -> str:
    return f"{program.name} ({'packed' if program.packed else program.strength or 'de-rezzed'})"


def _program_buttons(scene: Netrun, side: Side, program: Program, *, aimless: bool) -> Iterator[Button]:
    """A button for each way that it can be run. Only a design has more than one."""
    name, spent = program.name, not can_run(side, program)
    args = {"who": side, "program": name}
    if program.packed:
        wait = next((each.rounds for each in side.timers if each.program == name), None)
        detail = f"Ready in {counted(wait, 'turn')}" if wait else "Unpack"
        yield Button(name, utilities.unpack, args, detail=detail, disabled=spent or bool(wait))
        return

    strength = f"STR {program.strength}" + (", hidden" if name in side.hidden else "")
    if attacks := _attacks(program):
        detail = f"{strength}, no target" if aimless else strength
        yield Form(name, fighting.run_program, args, detail=detail, disabled=spent or aimless)
    if program.does(*_UNOPPOSED) or program.job is Job.SEES_REAL:
        errand, has_work = utilities.errand(scene, side, program)
        jobs = [each.label for each in _UNOPPOSED if attacks and program.does(each)]
        detail = listed([strength, *jobs, None if has_work else "no target"])
        inputs = utilities.first_remote(scene, side, program)
        yield Form(
            name, errand, {**args, "program": program}, inputs=inputs, detail=detail, disabled=spent or not has_work
        )
    if _hides(side, program):
        disabled = spent or bool(side.suffers(Effect.HIDDEN))
        yield Button(name, utilities.hide, args, detail=f"{strength}, hide", disabled=disabled)
    if program.has(*_TALKING):
        yield Form(name, utilities.talk, args, detail="Talk")


def _menu(scene: Netrun, side: Side) -> Iterator[Button]:
    args, spent = {"who": side}, not (side.actions_left and side.may_run(""))
    if not side.present:
        yield connection(side)
    else:
        if tracers(scene, side):
            yield Form("Trace", fighting.run_trace, args, disabled=not side.actions_left)
        for name in (each.name for each in derezzed(side.programs) if each.name in side.chips):
            yield Button(f"Reload {name}", utilities.reload_chip, {**args, "program": name}, disabled=spent)
        if within_reach(scene, side):
            aloud = {"aloud": side.friendly}
            yield Form("Files", menu.use_file, args, inputs=aloud, detail="Read, copy, erase", disabled=spent)
    if side.runner and side.present:
        yield Form("Create file", menu.create_file, args, disabled=spent)
        # Players cannot tell beforehand whether there are any.
        if scene.mapped if isinstance(scene, KnownRun) else all_remotes(scene):
            yield Button("Locate Remote", menu.locate_remote, args, disabled=spent)
        yield Form("Log off", menu.leave_net, args, disabled=spent or bool(side.suffers(Effect.JACKED)))
    if can_power_down(side):
        yield Button("Power down", menu.power_down, args, detail="Takes no action")
    if side.present:
        yield Button("Other action", menu.other_action, args, detail="or pass", disabled=not side.actions_left)
        if side.actions_left > 1:
            yield Button("Pass", menu.pass_turn, args, detail=counted(side.actions_left, "action"))


def connection(side: Side) -> Button:
    args, spent = {"who": side}, not side.actions_left
    if side.route:
        return Form("Dial route", menu.dial_route, args, detail=counted(len(side.route), "LDL"), disabled=spent)
    return (Form if side.padlock else Button)("Log on", menu.log_on, args, disabled=spent)
