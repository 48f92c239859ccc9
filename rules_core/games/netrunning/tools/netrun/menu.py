"""Actions that pass time, and the Menu's commands."""

from collections.abc import Iterator
from typing import Annotated

from rules_core import Block, Dice, Face, Facts, Field, Note, Outcome, RuleError, action, percent, signed
from rules_core.dice import Roller

from ...data.design import Function
from ...rules import turns
from ...rules.checks import D10, D100
from ...rules.combat import initiative_odds, race
from ...rules.loadouts import find, ready
from ...rules.net import control_test, unopposed_test
from ...rules.scene import Netrun
from ...rules.turns import after_acting, log_off_check_for, route_test_for, with_runner
from ..net import HolderRoll, RouteRoll, unopposed_steps
from ..showing import (
    Roll,
    die_shown,
    either_bars,
    grade_bars,
    margins_text,
    number,
    opposed_dice,
    opposed_odds,
    opposed_rolls,
)


def _d10(index: int) -> Field:
    """The d10 of one of the first sides. Few runs have more, so the others share a list."""
    return Field(
        f"{('First', 'Second')[index]} side's d10",
        min=1,
        max=10,
        rolled=True,
        when=lambda scene: len(scene.sides) > index,
    )


def _initiative_preview(scene: Netrun) -> Iterator[Block]:
    sides = turns.upcoming(scene)
    if len(sides) == 2:
        order = race(*(initiative_odds(side.initiative_modifier) for side in sides))
        yield Note(f"{sides[0].name} has a {percent(order.first)} chance to act first.")
    modifiers = {f"{n}. {side.name}": signed(side.initiative_modifier.total) for n, side in enumerate(sides, 1)}
    yield Facts(modifiers, title="Added to each d10")


@action("Start the turn", preview=_initiative_preview)
def next_turn(
    scene: Netrun,
    first_roll: Annotated[int | None, _d10(0)] = None,
    second_roll: Annotated[int | None, _d10(1)] = None,
    other_rolls: Annotated[
        tuple[int, ...], Field("The others' d10s", min=1, max=10, rolled=True, when=lambda scene: len(scene.sides) > 2)
    ] = (),
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    count = len(scene.sides)
    if other_rolls and len(other_rolls) != count - 2:
        raise RuleError(f"Enter {count - 2}, in the order of the sides, or leave this blank.", field="other_rolls")
    typed = (first_roll, second_roll, *(other_rolls or [None] * (count - 2)))
    rolls = [own or rolled for own, rolled in zip(typed, roller.roll(D10, count), strict=False)]
    after = turns.next_turn(scene, rolls)
    order = sorted(after.sides, key=lambda side: side.initiative or 0)
    log = (
        f"Turn {after.turn}. Initiative: {', '.join(f'{side.name} {number(side.initiative or 0)}' for side in order)}."
    )
    return Outcome(
        after, log, Dice(Face(10, roll, name=side.name) for side, roll in zip(scene.sides, rolls, strict=True))
    )


@action("Other action")
def other_action(scene: Netrun, who: int) -> Outcome[Netrun]:
    side = scene.sides[who]
    return Outcome(scene.with_side(who, after_acting(side)), f"{side.name} spends an action.")


@action("Log on")
def log_on(scene: Netrun, who: int) -> Outcome[Netrun]:
    side = scene.sides[who]
    return Outcome(scene.with_side(who, with_runner(after_acting(side), online=True)), f"{side.name} logs on.")


def _route_preview(scene: Netrun, who: int) -> Iterator[Block]:
    return opposed_odds(route_test_for(scene.sides[who]), "ldls", (scene.sides[who].name, "The route"))


@action("Dial the route", preview=_route_preview)
def dial_route(
    scene: Netrun, who: int, roll: Roll = None, route_roll: RouteRoll = None, *, roller: Roller
) -> Outcome[Netrun]:
    side = scene.sides[who]
    test, rolls = route_test_for(side), opposed_rolls(roll, route_roll, roller)
    through = test.attacker_wins(*rolls)
    verdict = "gets through the LDLs" if through else "is refused and cut off"
    log = f"{side.name} {verdict} ({margins_text(test, *rolls)})."
    return Outcome(scene.with_side(who, with_runner(after_acting(side), online=through)), log, opposed_dice(*rolls))


def _log_off_preview(scene: Netrun, who: int) -> list[Block]:
    check = log_off_check_for(scene.sides[who])
    return [Note(f"{percent(check.pass_chance)} to succeed, on {check.success_to} or less."), grade_bars(check)]


@action("Log off", preview=_log_off_preview)
def leave_net(scene: Netrun, who: int, roll: Roll = None, *, roller: Roller) -> Outcome[Netrun]:
    side, roll = scene.sides[who], roll or roller.roll(D100)[0]
    check = log_off_check_for(side)
    gone = check.grade(roll).passed
    log = f"{side.name} {'logs off' if gone else 'fails to log off'} ({roll}, needing {check.success_to} or less)."
    return Outcome(scene.with_side(who, with_runner(after_acting(side), online=not gone)), log, die_shown(roll))


def _is_controller(scene: Netrun, who: int, program: str) -> bool:
    return find(scene.sides[who].programs, program).does(Function.CONTROLLER)


def _use_preview(scene: Netrun, who: int, program: str, holder: int | None) -> Iterator[Block]:
    strength = find(ready(scene.sides[who].programs), program).strength
    if holder is not None:
        yield from opposed_odds(control_test(strength, holder), "control-remote", (program, "The holder"))
        return
    test = unopposed_test(strength)
    yield Note(f"{percent(test.chance)} to work, on {test.success_to} or less.")
    yield either_bars(test.chance, "It works", "It fails")
    yield unopposed_steps(test)


@action("Run it", preview=_use_preview)
def use_program(
    scene: Netrun,
    who: int,
    program: str,
    holder: Annotated[
        int | None, Field("Holder's STR", min=0, max=99, help="Blank if there is no rival.", when=_is_controller)
    ] = None,
    roll: Roll = None,
    holder_roll: HolderRoll = None,
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    side = scene.sides[who]
    strength, rolls = find(ready(side.programs), program).strength, opposed_rolls(roll, holder_roll, roller)
    if holder is None:
        alone = unopposed_test(strength)
        works, how, dice = alone.works(rolls[0]), f"{rolls[0]}, needing {alone.success_to} or less", die_shown(rolls[0])
    else:
        test = control_test(strength, holder)
        works, how, dice = test.attacker_wins(*rolls), margins_text(test, *rolls), opposed_dice(*rolls)
    log = f"{side.name}'s {program} {'works' if works else 'fails'} ({how})."
    return Outcome(scene.with_side(who, after_acting(side, program)), log, dice)


@action("Unpack")
def unpack(scene: Netrun, who: int, program: str) -> Outcome[Netrun]:
    side = scene.sides[who]
    return Outcome(scene.with_side(who, turns.unpacking(side, program)), f"{side.name} starts to unpack {program}.")
