"""Actions that pass time, and the Menu's commands."""

from rules_core import Check, Note, Outcome, Result, Roll, action, listed, percent, shown

from ...rules import turns
from ...rules.combat import initiative_odds, race
from ...rules.net import log_off_check, route_test
from ...rules.scene import Netrun, Side
from ..net import route_roll
from ..showing import skill_roll


@action("Next turn", in_turn=True)
def next_turn(scene: Netrun) -> Check:
    sides = scene.next_round().sides

    def forecast(*_: int | None) -> Result:
        if len(sides) != 2:
            return Result()
        order = race(*(initiative_odds(side.initiative_modifier) for side in sides))
        return Result(Note(f"{percent(order.first)} that {sides[0].name} acts first."))

    def consequence(*initiatives: int) -> Netrun:
        after = turns.next_turn(scene, initiatives)
        order = sorted(after.sides, key=lambda side: side.initiative or 0)
        return after.told(f"Initiative: {listed(f'{side.name} {shown(side.initiative)}' for side in order)}.")

    rolls = (Roll(f"d10_{it.id}", f"{it.name}'s d10", "d10", *it.initiative_modifier, title=it.name) for it in sides)
    return Check(*rolls, forecast=forecast).then("", consequence)


@action("Other action", in_turn=True)
def other_action(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return Outcome(scene.spend_action(who), f"{who.name} spends an action.")


def _connected(scene: Netrun, who: Side, *, online: bool) -> Netrun:
    return scene.with_members(who.with_runner(online=online)).spend_action(who)


@action("Log on", in_turn=True)
def log_on(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return Outcome(_connected(scene, who, online=True), f"{who.name} logs on.")


@action("Dial route", in_turn=True)
def dial_route(scene: Netrun, who: Side) -> Check:
    test = route_test(who.scores.interface, [ldl.security_level for ldl in who.route])
    return route_roll(test).then(
        f"{who.name} dials in", lambda *rolls: _connected(scene, who, online=test.attacker_wins(*rolls))
    )


@action("Log off", in_turn=True)
def leave_net(scene: Netrun, who: Side) -> Check:
    check = log_off_check(who.scores.interface)
    roll = skill_roll(check, "Interface", "log-off")
    return roll.then(
        f"{who.name} tries to log off", lambda roll: _connected(scene, who, online=not check.grade(roll).passed)
    )


@action("Power down")
def power_down(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return Outcome(scene.with_members(turns.powered_down(who)), f"{who.name} switches the deck off.")
