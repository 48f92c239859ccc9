"""Actions that run a Controller or a Utility, which attack nobody."""

from typing import Annotated

from rules_core import Check, Field, Outcome, action

from ...data.catalogue import Effect
from ...data.design import Function
from ...rules.loadouts import derezzed, with_changed
from ...rules.net import control_test, unopposed_test
from ...rules.programs import Program
from ...rules.scene import Netrun, Side
from ...rules.turns import after_running, cleansed, unpacking
from ..net import control_remote


def has_work(side: Side, program: Program) -> bool:
    """ReRezz and Gatemaster need something to mend."""
    if program.effect is Effect.REBUILT:
        return bool(derezzed(side.programs))
    return program.effect is not Effect.CLEANSED or cleansed(side) != side


def _wrecks(who: Side, program: Program) -> tuple[Program, ...]:
    return derezzed(who.programs) if program.effect is Effect.REBUILT else ()


def _controls(program: Program) -> bool:
    return program.does(Function.CONTROLLER)


@action("Run", in_turn=True)
def use_program(
    scene: Netrun,
    who: Side,
    program: Program,
    wreck: Annotated[Program, Field("Rebuild", choices=_wrecks, when=_wrecks)],
    holder: Annotated[
        int | None, Field("Holder's STR", min=0, max=99, help="Blank if there is no rival.", when=_controls)
    ] = None,
) -> Check:
    def consequence(roll: int, holder_roll: int) -> Netrun:
        after, strength = after_running(scene, who, program.name), program.strength
        if not (
            unopposed_test(strength).works(roll)
            if holder is None
            else control_test(strength, holder).attacker_wins(roll, holder_roll)
        ):
            return after
        if program.effect is Effect.REBUILT:
            return after.update(who, programs=with_changed(who.programs, wreck.name, damage=0)).told(
                f"{wreck.name} is rebuilt."
            )
        if program.effect is Effect.CLEANSED:
            return after.update(who, timers=cleansed(who).timers).told("Every Virizz and VIRAL 15 is cleared.")
        return after

    check: Check = control_remote(program.strength, holder)
    return check.then(f"{who.name} runs {program.name}", consequence)


@action("Unpack", in_turn=True)
def unpack(scene: Netrun, who: Side, program: str) -> Outcome[Netrun]:
    return Outcome(unpacking(scene, who, program), f"{who.name} starts to unpack {program}.")
