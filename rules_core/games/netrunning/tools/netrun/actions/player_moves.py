"""The actions that only players press. They are played without knowing what the game master knows."""

from typing import Annotated

from rules_core import Check, Field, Outcome, Roll, Square, Verdict, action

from ....rules.combat.turns import after_running
from ....rules.players.aims import Aim, aims_for, nearest_hidden
from ....rules.players.secrets import Stranger
from ....rules.run.scene import Netrun, Side, side_from
from ....rules.sheets.netrunner import Netrunner
from ...rolls import thrown_by
from . import fighting, map_taps


def _aims(scene: Netrun, who: Side, program: str) -> dict[Aim, str]:
    return {
        aim: fighting.target_label(scene, aim.attack, numbered=not isinstance(aim.attack.victim, Stranger))
        for aim in aims_for(scene, who, program)
    }


def _parts(target: Aim) -> dict[str, str]:
    return fighting.parts(target.attack) if target else {}


@action("Run", in_turn=True)
def strike(
    scene: Netrun,
    who: Side,
    program: str,
    target: Annotated[Aim, Field("Target", choices=_aims)],
    part: Annotated[str, Field("Part to destroy", choices=_parts, when=_parts)] = "",
) -> Check:
    return fighting.attack_check(scene, who, target.attack, part, by_player=True)


@action("Search", in_turn=True)
def search(scene: Netrun, who: Side, program: str) -> Check:
    """It looks for the nearest thing that is hidden. If you lose, you cannot tell whether anything was there."""
    if attack := nearest_hidden(scene, who, program):
        return fighting.attack_check(scene, who, attack, by_player=True)
    roll = Roll("attack_roll", "Attacker's d100", "d100", title="Attacker", colour="red")
    check = Check(roll, read=lambda _: Verdict(fighting.FINDS[1], False, "nothing hidden is in range"))
    return thrown_by(check, who).then(
        f"{who.name} searches with {program}",
        lambda _: after_running(scene, who, program),
        aloud=lambda roll: fighting.search_line(who, program, roll, False),
    )


@action("Move", in_turn=True)
def step(scene: Netrun, who: Side, program: str, x: int, y: int) -> Outcome[Netrun]:
    return map_taps.moved(scene, who, program, Square(x, y), aloud=True)


@action("Roll")
def roll_initiative(scene: Netrun, who: Side) -> Check:
    """Your d10 waits until the game master starts the next turn."""

    def line(roll: int) -> str:
        return f"{who.name} rolls {roll} for the next turn's initiative."

    check = Check(Roll("d10", "Your d10", "d10").by(who))
    return check.then("", lambda roll: scene.update(who, next_d10=roll).told(line(roll)), aloud=line)


@action("Join the run")
def join_run(scene: Netrun, sheet: Annotated[Netrunner, Field("Netrunner")]) -> Outcome[Netrun]:
    after = scene.join(side_from(sheet))
    return Outcome(after, f"{after.sides[-1].name} joins the run.")
