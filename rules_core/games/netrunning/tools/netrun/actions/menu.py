"""Actions that pass time, and the Menu's commands."""

from typing import Annotated

from rules_core import Check, Field, Note, Outcome, Result, Roll, action, listed, percent, shown

from ....rules.combat import turns
from ....rules.combat.upkeep import duties
from ....rules.initiative import initiative_odds, race
from ....rules.map.sight import memorised
from ....rules.net.rolls import log_off_check, route_test
from ....rules.run.scene import Netrun
from ....rules.run.sides import Side
from ...calculators.net import route_roll
from ...rolls import skill_roll
from .players_log import openly, thrown_by

Word = Annotated[str, Field("PadLock's code word", max=40, when=lambda who: who.padlock)]


@action("Next turn", in_turn=True)
def next_turn(scene: Netrun) -> Check:
    begun = scene.next_round()
    sides, owed = begun.sides, list(duties(begun))

    def forecast(*_: int | None) -> Result:
        if len(sides) != 2 or any(side.next_d10 for side in scene.sides):
            return Result()
        order = race(*(initiative_odds(side.initiative_modifier) for side in sides))
        return Result(Note(f"{percent(order.first)} that {sides[0].name} acts first."))

    def consequence(*scores: int) -> Netrun:
        after = turns.next_turn(scene, scores[: len(sides)])
        order = sorted(after.sides, key=lambda side: side.initiative or 0)
        after = after.told(f"Initiative: {listed(f'{side.name} {shown(side.initiative)}' for side in order)}.")
        for duty, score in zip(owed, scores[len(sides) :], strict=True):
            after = duty.apply(after, score)
        return after

    # A player may have rolled already.
    dice = {side.id: str(side.next_d10 or "d10") for side in scene.sides}
    rolls = (
        Roll(f"d10_{it.id}", f"{it.name}'s d10", dice[it.id], *it.initiative_modifier, title=it.name) for it in sides
    )
    return Check(*rolls, *(Roll(it.name, it.label, it.dice) for it in owed), forecast=forecast).then("", consequence)


@action("Other action", in_turn=True)
def other_action(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return openly(who, scene.spend_action(who), f"{who.name} spends an action.")


@action("Pass", in_turn=True)
def pass_turn(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return openly(who, scene.with_members(who.turn_ended()), f"{who.name} passes.")


def _dropped(scene: Netrun, who: Side) -> Netrun:
    scene = memorised(scene, who)
    return scene.with_members(scene.who(who.id).offline()).spend_action(who)


def _arrival(after: Netrun, who: Side) -> str:
    return f"{who.name} logs on" + ("." if after.who(who.id).present else ", and is cut off again.")


@action("Log on", in_turn=True)
def log_on(scene: Netrun, who: Side, word: Word = "") -> Outcome[Netrun]:
    after = turns.logged_on(scene, who, word)
    return openly(who, after, f"{who.name} logs on.", _arrival(after, who))


@action("Dial route", in_turn=True)
def dial_route(scene: Netrun, who: Side, word: Word = "") -> Check:
    test = route_test(who.scores.interface, [ldl.security_level for ldl in who.route])
    return thrown_by(route_roll(test), who, None).then(
        f"{who.name} dials in",
        lambda *rolls: turns.logged_on(scene, who, word) if test.attacker_wins(*rolls) else _dropped(scene, who),
    )


@action("Log off", in_turn=True)
def leave_net(scene: Netrun, who: Side) -> Check:
    check = log_off_check(who.scores.interface)
    roll = thrown_by(skill_roll(check, "Interface", "log-off"), who)
    return roll.then(
        f"{who.name} tries to log off",
        lambda roll: _dropped(scene, who) if check.grade(roll).passed else scene.spend_action(who),
    )


@action("Power down")
def power_down(scene: Netrun, who: Side) -> Outcome[Netrun]:
    scene = memorised(scene, who)
    return openly(who, scene.with_members(turns.powered_down(scene.who(who.id))), f"{who.name} switches the deck off.")
