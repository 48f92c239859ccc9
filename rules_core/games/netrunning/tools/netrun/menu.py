"""Actions that pass time, and the Menu's commands."""

from collections.abc import Callable, Iterator
from typing import Annotated

from rules_core import Block, Dice, Face, Field, Note, Outcome, RuleError, Step, Steps, action, percent, signed
from rules_core.dice import Roller

from ...rules import turns
from ...rules.checks import D10, D100
from ...rules.combat import initiative_odds, race
from ...rules.scene import Netrun
from ...rules.turns import after_acting, log_off_check_for, route_test_for, with_runner
from ..net import RouteRoll
from ..showing import (
    Roll,
    check_odds,
    die_shown,
    grade_bars,
    margins_text,
    number,
    opposed_odds,
    opposed_outcome,
    opposed_rolls,
)


def _first(scene: Netrun, *, runner: bool) -> list[int]:
    """The place of the first netrunner or the first system, if there is one. Each has a d10 field of its own."""
    return [who for who, side in enumerate(scene.sides) if bool(side.runner) == runner][:1]


def _others(scene: Netrun) -> list[int]:
    firsts = _first(scene, runner=True) + _first(scene, runner=False)
    return [who for who in range(len(scene.sides)) if who not in firsts]


def _d10(label: str, when: Callable[[Netrun], list[int]]) -> Field:
    return Field(label, min=1, max=D10.sides, rolled=True, when=when)


def _initiative_preview(scene: Netrun) -> Iterator[Block]:
    sides = turns.upcoming(scene)
    if others := _others(scene):
        yield Note(f"The others, in order: {', '.join(sides[who].name for who in others)}.")
    if len(sides) == 2:
        order = race(*(initiative_odds(side.initiative_modifier) for side in sides))
        yield Note(f"{percent(order.first)} that {sides[0].name} acts first.")
    yield Steps(*(Step(side.name, signed(side.initiative_modifier.total)) for side in sides), title="Added to each d10")


@action("Next turn", preview=_initiative_preview)
def next_turn(
    scene: Netrun,
    runner_roll: Annotated[int | None, _d10("Netrunner's d10", lambda scene: _first(scene, runner=True))] = None,
    system_roll: Annotated[int | None, _d10("System's d10", lambda scene: _first(scene, runner=False))] = None,
    other_rolls: Annotated[tuple[int, ...], _d10("The others' d10s", _others)] = (),
    *,
    roller: Roller,
) -> Outcome[Netrun]:
    others = _others(scene)
    if other_rolls and len(other_rolls) != len(others):
        raise RuleError(f"Enter {len(others)}, or leave this blank.", field="other_rolls")
    typed = dict.fromkeys(_first(scene, runner=True), runner_roll)
    typed |= dict.fromkeys(_first(scene, runner=False), system_roll) | dict(zip(others, other_rolls, strict=False))
    rolls = [typed.get(who) or rolled for who, rolled in enumerate(roller.roll(D10, len(scene.sides)))]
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


def _route_preview(scene: Netrun, who: int, roll: int | None, route_roll: int | None) -> Iterator[Block]:
    side = scene.sides[who]
    return opposed_odds(route_test_for(side), (roll, route_roll), "ldls", (side.name, "The route"))


@action("Dial route", preview=_route_preview)
def dial_route(
    scene: Netrun, who: int, roll: Roll = None, route_roll: RouteRoll = None, *, roller: Roller
) -> Outcome[Netrun]:
    side = scene.sides[who]
    test, rolls = route_test_for(side), opposed_rolls(roll, route_roll, roller)
    through = test.attacker_wins(*rolls)
    verdict = "gets through the LDLs" if through else "is refused and cut off"
    log = f"{side.name} {verdict} ({margins_text(test, *rolls)})."
    return Outcome(
        scene.with_side(who, with_runner(after_acting(side), online=through)), log, *opposed_outcome(test, *rolls)
    )


def _log_off_preview(scene: Netrun, who: int) -> list[Block]:
    check = log_off_check_for(scene.sides[who])
    return [check_odds(check), grade_bars(check)]


@action("Log off", preview=_log_off_preview)
def leave_net(scene: Netrun, who: int, roll: Roll = None, *, roller: Roller) -> Outcome[Netrun]:
    side, roll = scene.sides[who], roll or roller.roll(D100)[0]
    check = log_off_check_for(side)
    gone = check.grade(roll).passed
    log = f"{side.name} {'logs off' if gone else 'fails to log off'} ({roll}, needing {check.success_to} or less)."
    return Outcome(scene.with_side(who, with_runner(after_acting(side), online=not gone)), log, die_shown(roll))
