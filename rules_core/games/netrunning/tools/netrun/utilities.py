"""Actions that run a Controller or a Utility, which attack nobody."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from rules_core import Block, Field, Outcome, action
from rules_core.dice import Roller

from ...data.catalogue import Effect
from ...data.design import Function
from ...rules.loadouts import derezzed, find, ready
from ...rules.net import control_test, unopposed_test
from ...rules.programs import Program
from ...rules.scene import Netrun, Side
from ...rules.turns import after_acting, cleansed, infections, rebuilt, unpacking
from ..net import HolderRoll, unopposed_odds, unopposed_steps
from ..showing import Roll, die_shown, either_bars, margins_text, opposed_odds, opposed_outcome, opposed_rolls


def _running(scene: Netrun, who: int, program: str) -> Program:
    return find(ready(scene.sides[who].programs), program)


def _is_controller(scene: Netrun, who: int, program: str) -> bool:
    return _running(scene, who, program).does(Function.CONTROLLER)


def _rebuilds(scene: Netrun, who: int, program: str) -> bool:
    return _running(scene, who, program).effect is Effect.REBUILT


def _wrecks(scene: Netrun, who: int) -> dict[str, str]:
    return {each.name: each.name for each in derezzed(scene.sides[who].programs)}


def has_work(side: Side, program: Program) -> bool:
    """ReRezz and Gatemaster need something to mend."""
    if program.effect is Effect.REBUILT:
        return bool(derezzed(side.programs))
    return program.effect is not Effect.CLEANSED or bool(infections(side))


def _use_preview(
    scene: Netrun, who: int, program: str, holder: int | None, roll: int | None, holder_roll: int | None
) -> Iterator[Block]:
    strength = _running(scene, who, program).strength
    if holder is not None:
        names = program, "The holder"
        yield from opposed_odds(control_test(strength, holder), (roll, holder_roll), "control-remote", names)
        return
    test = unopposed_test(strength)
    yield from (unopposed_odds(test), either_bars(test.chance, "It works", "It fails"), unopposed_steps(test))


def _success(side: Side, program: Program, wreck: str) -> tuple[Side, str]:
    """The side once its program has worked, and the words for that."""
    if program.effect is Effect.REBUILT:
        return rebuilt(side, wreck), f"rebuilds {wreck}"
    if program.effect is Effect.CLEANSED:
        return cleansed(side), "clears every Virizz and VIRAL 15"
    return side, "works"


@action("Run", preview=_use_preview)
def use_program(
    scene: Netrun,
    who: int,
    program: str,
    wreck: Annotated[str, Field("Rebuild", choices=_wrecks, when=_rebuilds)] = "",
    holder: Annotated[
        int | None, Field("Holder's STR", min=0, max=99, help="Blank if there is no rival.", when=_is_controller)
    ] = None,
    roll: Roll = None,
    holder_roll: HolderRoll = None,
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    running, rolls = _running(scene, who, program), opposed_rolls(roll, holder_roll, roller)
    blocks: Iterable[Block | None]
    if holder is None:
        alone, blocks = unopposed_test(running.strength), [die_shown(rolls[0])]
        works, how = alone.works(rolls[0]), f"{rolls[0]}, needing {alone.success_to} or less"
    else:
        test = control_test(running.strength, holder)
        works, how, blocks = test.attacker_wins(*rolls), margins_text(test, *rolls), opposed_outcome(test, *rolls)
    side = after_acting(scene.sides[who], program)
    side, result = _success(side, running, wreck) if works else (side, "fails")
    return Outcome(scene.with_side(who, side), f"{side.name}'s {program} {result} ({how}).", *blocks)


@action("Unpack")
def unpack(scene: Netrun, who: int, program: str) -> Outcome[Netrun]:
    side = scene.sides[who]
    return Outcome(scene.with_side(who, unpacking(side, program)), f"{side.name} starts to unpack {program}.")
