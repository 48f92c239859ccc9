"""A player's actions and buttons. They carry nothing secret, and leave out overrules and an opponent's choices."""

from copy import copy
from functools import wraps
from typing import Annotated, Any, cast

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Field,
    Outcome,
    Roll,
    Spotlight,
    Verdict,
    action,
    end_turn,
    sentences,
    signed,
)
from rules_core.dice import Roller

from ....data import Operation
from ....rules.combat import faces_security
from ....rules.deckers import Decker
from ....rules.execution import Pool
from ....rules.nodes.floor import File
from ....rules.run.play import fighting, launching, turns
from ....rules.run.play.challenges import all_challenged, quarry
from ....rules.run.play.launching import Effort
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.setup import drawing
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run
from ....rulings import FrameSecurity
from ...checks.successes import Sixes
from ..actions import utilities
from ..actions.attacks import area_attack, area_check, attack, ic_attack, resist
from ..actions.operations import FoundFile, Task, Wording, system_operation
from ..actions.players_log import alert_heard
from ..actions.setup import cancel_pen, drop_pen
from ..actions.taps import tapped


def blind(deed: Any) -> Any:
    """The same action, for a player who does not know its target number."""

    @wraps(deed.function)
    def rolled_blind(*args: Any, **inputs: Any) -> Check:
        check: Check = deed(*args, **inputs)
        check.rolls = tuple(roll.blinded() if isinstance(roll, Sixes) else roll for roll in check.rolls)
        return check

    return action(deed.title, in_turn=True)(rolled_blind)


@action("Tap a square", in_turn=True)
def step(run: Run, across: int, down: int, cost: int) -> Outcome[Run]:
    """The square is counted from the actor's, so as not to say where on the paper it is."""
    return tapped(run, run.actor.square.shifted(across, down), cost)


@action("End action", in_turn=True)
def finish(run: Run, roller: Roller) -> Outcome[Run]:
    piece = run.actor
    after = all_challenged(run, piece, roller) if isinstance(piece, Persona) else run
    return Outcome(after.end_turn(), "", aloud=sentences(f"{piece.name}'s action ends.", alert_heard(run, after)))


@action("System operation", in_turn=True)
def operate(
    run: Run, operation: Task = Operation.OTHER, file: FoundFile = File(), wording: Wording = "", pool: Pool = 0
) -> Check:
    dice, target = max(run.decker.computer, 1), run.here.rating
    check: Check = system_operation(run, operation, file, wording, dice, target, pool)
    return check


@action("Attack the area", in_turn=True)
def sweep(run: Run, place: int, targets: tuple[Piece, ...], effort: Effort = Effort()) -> Check:
    """It catches whatever is in the marked squares, seen or not, so its verdict does not count them."""
    check = area_check(run, place, tuple(fighting.caught(run, place)), targets, effort, waits=True)
    check.read = lambda *_: Verdict("Fired", True)
    return check


@action("Roll initiative")
def roll_own_initiative(run: Run, persona: Persona) -> Check:
    roll = turns.initiative_of(persona)
    dice = Roll("dice", f"Your {roll.dice}d6 (then {signed(roll.base)})", f"{roll.dice}d6")
    check = Check(dice, read=lambda rolled: Verdict(roll.total(rolled), roll.total(rolled) > 0), aim="to act")
    return check.then(f"{persona.name} rolls initiative", lambda rolled: turns.with_roll(run, persona, rolled))


@action("Jack in")
def jack_in(run: Run, decker: Annotated[Decker, Field("Decker")]) -> Outcome[Run]:
    after = drawing.with_player(run, decker)
    return Outcome(after, f"{after.personas[-1].name} jacks in.")


_UNCHANGED = (utilities.aim, cancel_pen, drop_pen, utilities.reload, utilities.send, utilities.switch_off)
_NO_MODIFIER: dict[str, object] = {"modifier": 0}
_TARGET_RESISTS = {**_NO_MODIFIER, "waits": True, "resist_pool": 0, "resist_modifier": 0}
_OTHER_TESTS = (utilities.launch, utilities.launch_frame, utilities.challenge, sweep)
_AIMED_TESTS = (utilities.sabotage, utilities.use_relocate, utilities.use_sleaze)
# Each test that a player can make, with the inputs that are not theirs to choose.
_TESTS = {
    **dict.fromkeys((*_OTHER_TESTS, *_AIMED_TESTS), _NO_MODIFIER),
    **dict.fromkeys((attack, ic_attack), _TARGET_RESISTS),
    **{test: {} for test in (operate, resist)},
}
_BLIND = {test: blind(test) for test in _TESTS}
# A test that rests on a secret is offered as its blind twin, which is never among these.
TRUE_ODDS = (*_TESTS, roll_own_initiative)


def _are_rated(pieces: list[Piece]) -> bool:
    return not any(isinstance(each, Unrated) for each in pieces)


def _odds_are_known(run: KnownRun, button: Button) -> bool:
    deed, actor = button.action, run.find(run.acting)
    if deed is resist:
        blow = run.blow_at(cast(Piece, button.args["target"]))
        actor = run.find(blow.who) if blow else None
    if not actor or isinstance(actor, Unrated) or deed is area_attack:
        return False
    if isinstance(actor, Ic):
        return deed is resist or _are_rated([*quarry(run, actor)])
    ignores_node = (deed in (attack, resist) and not faces_security(by_ic=False)) or (
        deed is utilities.launch_frame and not FrameSecurity.SUBTRACTED.holds()
    )
    if not (ignores_node or (actor.square in run.floor and run.is_rated(actor.square))):
        return False
    if deed in (attack, *_AIMED_TESTS):
        return _are_rated(launching.targets(run, cast(int, button.args["place"])))
    return True


def _offer(run: KnownRun, button: Button) -> Button | None:
    deed, args, inputs = button.action, button.args, button.inputs
    if deed in _UNCHANGED:
        return button
    if deed is end_turn:
        waits = any(each.who == run.acting for each in run.blows)
        detail = "The target has yet to resist" if waits else button.detail
        return Button(button.label, finish, detail=detail, tone=button.tone, disabled=waits)
    if deed is system_operation:
        deed, inputs = operate, {"operation": inputs["operation"]}
    elif deed is area_attack:
        deed = sweep
    if deed is None or deed not in _TESTS or (deed is utilities.challenge and "target" in args):
        return None
    test = deed if _odds_are_known(run, button) else _BLIND[deed]
    form = copy(button)
    form.action, form.args, form.inputs = test, args | _TESTS[deed], inputs
    return form


def offered(run: KnownRun, block: Block | None) -> Block | None:
    if isinstance(block, Spotlight):
        return Spotlight(*(offered(run, each) for each in block.blocks))
    return Buttons(*(_offer(run, each) for each in block.buttons)) if isinstance(block, Buttons) else block
