"""The actions that only a player takes. Their buttons carry nothing that is secret, such as a node's rating."""

from functools import wraps
from typing import Annotated, Any

from rules_core import Check, Field, Outcome, Roll, Verdict, action, signed
from rules_core.dice import Roller

from ....data import Operation
from ....rules.deckers import Decker
from ....rules.nodes.floor import File
from ....rules.run.play import fighting, turns
from ....rules.run.play.challenges import all_challenged
from ....rules.run.play.launching import Effort
from ....rules.run.setup import drawing
from ....rules.run.state.personas import Persona
from ....rules.run.state.pieces import Piece
from ....rules.run.state.scene import Run
from ...checks.successes import Sixes
from ...inputs.fields import Pool
from ..actions.areas import area_check
from ..actions.operations import FoundFile, Task, Wording, system_operation
from ..actions.players_log import alert_heard, sentences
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
    dice, target = max(run.decker.computer, 1), run.node_of(run.decker).rating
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
